//! Layers: the parts of packages that apply as one, and which of two has the last word.

use std::collections::BTreeSet;

use super::{Package, PackageId, Table, Value};
use crate::source::{Code, Diagnostic};

/// A layer's index in [`Ranks`]. Layers are applied in this order.
pub(super) type LayerId = usize;

/// What a package says by itself, or under one `[with.OTHER]`.
pub(super) struct Layer {
    pub rank: Rank,
    pub entries: Table,
    pub patches: Table,
    pub removals: Table,
}

#[derive(Clone)]
pub(super) struct Rank {
    pub package: PackageId,
    /// The packages that it applies only with.
    pub with: Vec<PackageId>,
}

#[derive(Default)]
pub(super) struct Ranks {
    pub layers: Vec<Rank>,
    /// For each package, those that it comes after by `requires` or `after`, however indirectly.
    pub earlier: Vec<BTreeSet<PackageId>>,
}

impl Ranks {
    /// Whether one layer was written in the knowledge of another, and not the reverse, and so may overrule it.
    pub fn outranks(&self, layer: LayerId, other: LayerId) -> bool {
        self.knows(layer, other) && !self.knows(other, layer)
    }

    fn knows(&self, layer: LayerId, other: LayerId) -> bool {
        let (layer, other) = (&self.layers[layer], &self.layers[other]);
        if layer.package == other.package {
            return other.with.iter().all(|package| layer.with.contains(package));
        }
        let mut known = layer.with.iter().chain([&layer.package]);
        known.any(|&package| package == other.package || self.earlier[package].contains(&other.package))
    }
}

impl Rank {
    /// A layer applies once its package, and all that it is with, are loaded.
    pub fn turn(&self) -> (PackageId, usize) {
        (self.with.iter().copied().fold(self.package, usize::max), self.with.len())
    }
}

/// Splits what a package says into the layers that apply with these packages.
pub(super) fn split(
    mut body: Table,
    rank: Rank,
    packages: &[Package],
    layers: &mut Vec<Layer>,
    out: &mut Vec<Diagnostic>,
) {
    let [patches, removals, conditional] =
        [("patch", "[patch.KIND.ID]"), ("remove", "[remove]"), ("with", "[with.OTHER_MOD.patch.KIND.ID]")].map(
            |(key, form)| match body.shift_remove(key).map(|node| (node.key, node.value)) {
                None => Table::default(),
                Some((_, Value::Table(table))) => table,
                Some((span, _)) => {
                    out.push(not_a_table(key, form).label(span, ""));
                    Table::default()
                }
            },
        );
    layers.push(Layer { rank: rank.clone(), entries: body, patches, removals });

    for (id, node) in conditional {
        match (packages.iter().position(|package| package.id == id), node.value) {
            (Some(other), Value::Table(body)) => {
                let with = rank.with.iter().copied().chain([other]).collect();
                split(body, Rank { with, ..rank }, packages, layers, out);
            }
            (None, Value::Table(_)) => {
                let is_slip = |package: &&Package| strsim::osa_distance(&id.to_lowercase(), &package.id) <= 1;
                out.extend(packages.iter().find(|package| id.len() > 2 && is_slip(package)).map(|meant| {
                    Diagnostic::warning(Code::UnknownName, format!("no mod `{id}` is loaded, so this does not apply"))
                        .label(node.key, "")
                        .help(format!("did you mean `{}`?", meant.id))
                }));
            }
            _ => out.push(not_a_table(&id, &format!("[with.{id}.patch.KIND.ID]")).label(node.key, "")),
        }
    }
}

pub(super) fn not_a_table(key: &str, form: &str) -> Diagnostic {
    Diagnostic::error(Code::WrongType, format!("`{key}` must be a heading, with lines below it"))
        .help(format!("write `{form}` on a line of its own, with its keys below it"))
}
