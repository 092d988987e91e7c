//! Turns the TOML value of a field or a setting into a value of its type.

use crate::compile::Compiler;
use crate::compile::program::FieldId;
use crate::compile::reading::inside;
use crate::compile::types::Type;
use crate::compile::value::{self, Val};
use crate::package::{Node, Value};

const MAX_COUNT: i64 = 1000;

impl Compiler<'_> {
    /// A field's value, within the range that its declaration allows.
    pub(super) fn bounded_constant(&mut self, node: &Node, field: FieldId, declaration: &Node) -> Val {
        let mut bound = |key| declaration.get(key).and_then(|bound| self.number(bound, i64::MIN, i64::MAX));
        let range = (bound("at_least").unwrap_or(i64::MIN), bound("at_most").unwrap_or(i64::MAX));
        let value = self.constant(node, &self.program.fields[field].ty.clone(), range);
        if declaration.get("inverse").is_none() && !self.program.fields[field].ty.item().kinds().is_empty() {
            let listed = value::is_list(value).then(|| self.program.heap[value::extent(value)].to_vec());
            listed.unwrap_or(vec![value]).into_iter().for_each(|entry| self.note_named(entry, node.span));
        }
        value
    }

    fn constant(&mut self, node: &Node, ty: &Type, range: (i64, i64)) -> Val {
        match (ty, &node.value) {
            (Type::Unknown, _) => 0,
            (Type::MaybeInt | Type::Thing(_, true), Value::Text(text)) if text == "none" => ty.blank(),
            (Type::Int | Type::MaybeInt, _) => self.number(node, range.0, range.1).unwrap_or(0),
            (Type::Bool, Value::Bool(flag)) => Val::from(*flag),
            (Type::Text, Value::Text(text)) => self.intern(text),
            (Type::Thing(kinds, _), Value::Text(id)) => self.entry_named(id, inside(node), kinds).unwrap_or(0),
            (Type::List(item), Value::List(items)) => {
                let items: Vec<Val> = items.iter().map(|node| self.constant(node, item, range)).collect();
                self.constant_list(&items)
            }
            (Type::List(item), Value::Table(counts)) if !item.kinds().is_empty() => {
                let mut items = Vec::new();
                for (id, count) in counts {
                    let entry = self.entry_named(id, count.key, item.kinds()).unwrap_or(0);
                    items.resize(items.len() + self.number(count, 0, MAX_COUNT).unwrap_or(0) as usize, entry);
                }
                self.constant_list(&items)
            }
            _ => {
                self.wrong_shape(node, &ty.spoken(&self.program));
                0
            }
        }
    }
}
