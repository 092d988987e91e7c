//! Changes that depend on the value they meet, such as `{ add = 1 }`, and so combine across mods.

use super::layer::{LayerId, Ranks};
use super::{Node, Value, schema};
use crate::source::{Code, Diagnostic, Span};

pub const RELATIVE_CHANGES: &[(&str, &str)] = &[
    ("add", "Adds to a number"),
    ("multiply", "Multiplies a number"),
    ("append", "Adds items at the end of a list"),
    ("prepend", "Adds items at the start of a list"),
    ("insert", "Puts an item `after` or `before` another"),
    ("remove", "Takes the first match of each item out of a list"),
];
/// The most items that one change may name, and that a table of counts may stand for.
const MAX_ITEMS: usize = 1000;

pub(super) struct Change {
    pub layer: LayerId,
    /// The table as it was written.
    pub node: Node,
    edits: Vec<Edit>,
}

enum Edit {
    Add(i64),
    Multiply(i64),
    Append(Vec<Node>),
    Prepend(Vec<Node>),
    Insert { items: Vec<Node>, beside: Box<Node>, after: bool },
    Remove(Vec<Node>),
}

impl Change {
    pub fn is_written(node: &Node) -> bool {
        RELATIVE_CHANGES.iter().any(|(verb, _)| node.get(verb).is_some())
    }

    pub fn read(layer: LayerId, node: Node) -> Result<Self, Diagnostic> {
        let mut edits = Vec::new();
        for (verb, operand) in node.table().into_iter().flatten() {
            edits.push(match verb.as_str() {
                "add" => Edit::Add(number(verb, operand)?),
                "multiply" => Edit::Multiply(number(verb, operand)?),
                "append" => Edit::Append(items(operand)?),
                "prepend" => Edit::Prepend(items(operand)?),
                "remove" => Edit::Remove(items(operand)?),
                "insert" => match (node.get("after"), node.get("before")) {
                    (Some(beside), None) | (None, Some(beside)) => {
                        let after = node.get("after").is_some();
                        Edit::Insert { items: items(operand)?, beside: Box::new(beside.clone()), after }
                    }
                    _ => {
                        let error = Diagnostic::error(Code::Patch, "`insert` needs either `after` or `before`");
                        return Err(error.label(operand.key, "").help("write `{ insert = \"new\", after = \"old\" }`"));
                    }
                },
                "after" | "before" if node.get("insert").is_some() => continue,
                _ => {
                    let error = Diagnostic::error(Code::UnknownKey, format!("`{verb}` is not a way to change a value"));
                    return Err(error
                        .label(operand.key, "")
                        .suggest(verb, RELATIVE_CHANGES.iter().map(|(verb, _)| *verb).chain(["after", "before"])));
                }
            });
        }
        Ok(Self { layer, node, edits })
    }

    /// Takes the change to make next. Among mods with no order, additions precede products, and removals come last.
    pub fn take_next(changes: &mut Vec<Self>, ranks: &Ranks) -> Option<Self> {
        let is_free = |&index: &usize| !changes.iter().any(|other| ranks.outranks(changes[index].layer, other.layer));
        let mut by_stage: Vec<usize> = (0..changes.len()).collect();
        by_stage.sort_by_key(|&index| changes[index].edits.iter().map(Edit::stage).max());
        let next = by_stage.iter().copied().find(is_free).or(by_stage.first().copied())?;
        Some(changes.remove(next))
    }

    /// How many times it goes over the field: once, and once more for each item that it names.
    pub fn passes(&self) -> usize {
        let named = |edit: &Edit| match edit {
            Edit::Add(_) | Edit::Multiply(_) => 0,
            Edit::Append(items) | Edit::Prepend(items) | Edit::Insert { items, .. } | Edit::Remove(items) => {
                items.len()
            }
        };
        1 + self.edits.iter().map(named).sum::<usize>()
    }

    pub fn is_for_lists(&self) -> bool {
        !matches!(self.edits.first(), Some(Edit::Add(_) | Edit::Multiply(_)))
    }

    /// Changes a field. `gone` holds the items that earlier changes took out of it.
    pub fn apply(self, name: &str, field: &mut Node, gone: &mut Vec<Node>) -> Result<(), Diagnostic> {
        let span = self.node.span;
        let one_or_many = name.rsplit('.').next().is_some_and(schema::takes_one_or_many);
        if self.is_for_lists() && (schema::is_counts(field) || (one_or_many && field.text().is_some())) {
            field.value = Value::List(items(field)?);
        } else if let Some(number) = field.text().and_then(|rule| rule.trim().parse().ok()) {
            field.value = Value::Int(number);
        }
        let too_large =
            || Diagnostic::error(Code::OutOfRange, format!("this makes `{name}` too large")).label(span, "");
        for edit in self.edits {
            match (edit, &mut field.value) {
                (Edit::Add(more), Value::Int(value)) => *value = value.checked_add(more).ok_or_else(too_large)?,
                (Edit::Multiply(by), Value::Int(value)) => *value = value.checked_mul(by).ok_or_else(too_large)?,
                (Edit::Append(items), Value::List(list)) => list.extend(items),
                (Edit::Prepend(items), Value::List(list)) => drop(list.splice(..0, items)),
                (Edit::Insert { items, beside, after }, Value::List(list)) => {
                    insert(name, list, items, &beside, after)?
                }
                (Edit::Remove(items), Value::List(list)) => remove(name, list, items, gone)?,
                (edit, _) => return Err(mismatch(name, &edit, span, field)),
            }
        }
        field.earlier = field.history();
        (field.span, field.package) = (span, self.node.package);
        Ok(())
    }
}

impl Edit {
    fn stage(&self) -> u8 {
        match self {
            Edit::Add(_) | Edit::Append(_) | Edit::Prepend(_) => 0,
            Edit::Multiply(_) | Edit::Insert { .. } => 1,
            Edit::Remove(_) => 2,
        }
    }
}

fn number(verb: &str, operand: &Node) -> Result<i64, Diagnostic> {
    let help = match &operand.value {
        Value::Int(number) => return Ok(*number),
        Value::Text(text) if text.trim().parse::<i64>().is_ok() => "take away the quotes",
        _ => "to add to a list, use `append`",
    };
    Err(Diagnostic::error(Code::WrongType, format!("`{verb}` needs a whole number")).label(operand.span, "").help(help))
}

/// The items of a list, of a table of counts, or one item alone.
fn items(node: &Node) -> Result<Vec<Node>, Diagnostic> {
    let Some(counts) = node.table().filter(|_| schema::is_counts(node)) else {
        return Some(node.items())
            .filter(|items| items.len() <= MAX_ITEMS)
            .map(<[_]>::to_vec)
            .ok_or_else(|| too_many(node));
    };
    let mut items = Vec::new();
    for (id, count) in counts {
        let times = if let Value::Int(times) = count.value { usize::try_from(times).ok() } else { None };
        let times = times.filter(|times| *times <= MAX_ITEMS - items.len()).ok_or_else(|| too_many(count))?;
        items.extend(std::iter::repeat_n(Node::new(Value::Text(id.clone()), count.key, count.package), times));
    }
    Ok(items)
}

fn too_many(node: &Node) -> Diagnostic {
    Diagnostic::error(Code::OutOfRange, format!("a change to a list deals with 0 to {MAX_ITEMS} items"))
        .label(node.span, "")
}

/// An item that is a table goes by its `step`.
fn identity(item: &Node) -> &Node {
    item.get("step").unwrap_or(item)
}

fn position(list: &[Node], wanted: &Node) -> Option<usize> {
    list.iter().position(|item| identity(item).same_value(identity(wanted)))
}

fn insert(
    name: &str,
    list: &mut Vec<Node>,
    mut items: Vec<Node>,
    beside: &Node,
    after: bool,
) -> Result<(), Diagnostic> {
    if position(&items, beside).is_some() {
        return Err(Diagnostic::error(Code::Patch, "an item cannot be put beside itself").label(beside.span, ""));
    }
    position(list, beside).ok_or_else(|| not_in_list(name, list, beside))?;
    for item in &mut items {
        // An item that is there moves, and keeps its conditions unless new ones are given.
        if let Some(old) = position(list, item).map(|at| list.remove(at)).filter(|_| item.table().is_none()) {
            *item = old;
        }
    }
    let at = position(list, beside).map_or(list.len(), |at| at + usize::from(after));
    list.splice(at..at, items);
    Ok(())
}

fn remove(name: &str, list: &mut Vec<Node>, items: Vec<Node>, gone: &mut Vec<Node>) -> Result<(), Diagnostic> {
    for item in items {
        match position(list, &item) {
            Some(at) => gone.push(list.remove(at)),
            None if position(gone, &item).is_some() => {}
            None => return Err(not_in_list(name, list, &item)),
        }
    }
    Ok(())
}

fn not_in_list(name: &str, list: &[Node], item: &Node) -> Diagnostic {
    let item = identity(item);
    let Some(word) = item.text() else {
        return Diagnostic::error(Code::UnknownName, format!("this is not in `{name}`")).label(item.span, "");
    };
    Diagnostic::error(Code::UnknownName, format!("`{word}` is not in `{name}`"))
        .label(item.span.within(0..word.len()), "")
        .suggest(word, list.iter().filter_map(|item| identity(item).text()))
}

fn mismatch(name: &str, edit: &Edit, span: Span, field: &Node) -> Diagnostic {
    let wanted = if matches!(edit, Edit::Add(_) | Edit::Multiply(_)) { "a number" } else { "a list" };
    let help = match field.value {
        Value::Int(_) => "a number takes `add` or `multiply`",
        Value::List(_) => "a list takes `append`, `prepend`, `insert` or `remove`",
        _ => "give it a whole new value or, if it is a rule, hook an ability on to it",
    };
    Diagnostic::error(Code::Patch, format!("`{name}` is not {wanted}"))
        .label(span, format!("this changes {wanted}"))
        .label(field.span, "its value")
        .help(help)
}
