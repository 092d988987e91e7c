//! Changes one key of a TOML text, and leaves every other byte as it is.

use std::ops::Range;

use serde_json::{Map, Value};
use toml_edit::{Document, Item, Key, Table};

use crate::package::as_toml;

/// The text with the key at `path` set to `value`, or taken out if that is null. Its lines end in `\n`.
pub fn edit(text: &str, path: &[String], value: &Value) -> Result<String, String> {
    let broken = "The text has a mistake that forms cannot read past. Mend it in the text first.";
    let (document, values) = (Document::parse(text).map_err(|_| broken)?, read(text).ok_or(broken)?);
    if at(&values, path).unwrap_or(&Value::Null) == value || path.is_empty() {
        return Ok(text.to_owned());
    }
    // The tables on the way, as far as they are written, and what stands at the end of them.
    let (mut tables, mut found) = (vec![document.as_table()], None);
    for key in path {
        found = tables[tables.len() - 1].get(key);
        match found {
            Some(Item::Table(table)) => tables.push(table),
            _ => break,
        }
    }
    let depth = tables.len();
    let edited = match found {
        Some(Item::Table(table)) => {
            let without = replaced(text, lines_of(text, table).into_iter().map(|lines| (lines, String::new())));
            if value.is_null() || without == text { without } else { edit(&without, path, value)? }
        }
        Some(Item::Value(old)) => {
            let (span, mut new) =
                (old.span().unwrap_or_default(), at(&values, &path[..depth]).cloned().unwrap_or_default());
            set(&mut new, &path[depth..], value);
            let (lines, mut kept) = (whole_lines(text, span.clone()), comments_inside(text, old));
            if new.is_null() {
                kept.extend(comments(&text[span.end..lines.end]));
                replaced(text, [(lines, kept)])
            } else {
                replaced(text, [(lines.start..lines.start, kept), (span, as_toml(&new))])
            }
        }
        Some(_) => return Err("Forms cannot change a list of tables. Change it in the text.".to_owned()),
        None => replaced(text, [insertion(text, &tables, path, value)]),
    };
    let is_right = read(&edited).is_some_and(|values| at(&values, path).unwrap_or(&Value::Null) == value);
    if is_right { Ok(edited) } else { Err("That change does not fit what is written. Make it in the text.".to_owned()) }
}

/// All that a text says, in the order written. None if it is not TOML.
pub fn read(text: &str) -> Option<Value> {
    toml_edit::de::from_str(text).ok()
}

fn at<'a>(values: &'a Value, path: &[String]) -> Option<&'a Value> {
    path.iter().try_fold(values, |value, key| value.get(key))
}

fn set(place: &mut Value, path: &[String], value: &Value) {
    let Some((key, rest)) = path.split_first() else { return place.clone_from(value) };
    let mut table = if let Value::Object(table) = place.take() { table } else { Map::new() };
    set(table.entry(key).or_insert(Value::Null), rest, value);
    table.retain(|_, value| !value.is_null());
    *place = table.into();
}

/// A new key goes after the last of its table. A new table goes after the rest of its entry, or else at the end.
fn insertion(text: &str, tables: &[&Table], path: &[String], value: &Value) -> (Range<usize>, String) {
    let dotted = |keys: &[String]| keys.iter().map(|key| Key::new(key).to_string()).collect::<Vec<_>>().join(".");
    let (depth, parent) = (tables.len() - 1, path.len() - 1);
    let home = tables.iter().rposition(|table| !table.is_dotted()).unwrap_or(0);
    let has_heading = home > 0 && !tables[home].is_implicit();
    let (end, lines) = if (has_heading && depth == parent) || home < depth || parent == 0 {
        let ends = own_lines(text, tables[home]).into_iter().map(|lines| lines.end);
        (ends.max().unwrap_or(0), format!("{} = {}\n", dotted(&path[home..]), as_toml(value)))
    } else {
        let entry_end = lines_of(text, tables[depth]).into_iter().map(|lines| lines.end).max().filter(|_| depth >= 2);
        let lines = format!("\n[{}]\n{} = {}\n", dotted(&path[..parent]), dotted(&path[parent..]), as_toml(value));
        (entry_end.unwrap_or(text.len()), lines)
    };
    let is_open = end > 0 && !text[..end].ends_with('\n');
    (end..end, if is_open { format!("\n{lines}") } else { lines })
}

/// The lines of a table's heading and of the keys under that.
fn own_lines(text: &str, table: &Table) -> Vec<Range<usize>> {
    let heading = table.span().filter(|span| !table.is_implicit() && !table.is_dotted() && !span.is_empty());
    let heading = heading.filter(|span| text[span.start..].starts_with('[')).map(|span| span.start..span.start);
    let keys = table.get_values().into_iter().filter_map(|(_, value)| value.span());
    heading.into_iter().chain(keys).map(|span| whole_lines(text, span)).collect()
}

/// The same, and those of the tables inside it. A heading takes the blank line above it along.
fn lines_of(text: &str, table: &Table) -> Vec<Range<usize>> {
    let listed = table.iter().filter_map(|(_, item)| item.as_array_of_tables()).flatten();
    let inner = table.iter().filter_map(|(_, item)| item.as_table()).chain(listed);
    let inner = inner.flat_map(|inner| lines_of(text, inner));
    let mut lines: Vec<_> = own_lines(text, table).into_iter().chain(inner).collect();
    for range in lines.iter_mut().filter(|range| text[range.start..].starts_with('[')) {
        range.start -= usize::from(text[..range.start].ends_with("\n\n"));
    }
    lines.sort_by_key(|range| range.start);
    lines.dedup();
    lines
}

/// Those between the items of a list, each as a line.
fn comments_inside(text: &str, value: &toml_edit::Value) -> String {
    let Some(list) = value.as_array() else { return String::new() };
    let (whole, mut kept) = (list.span().unwrap_or_default(), String::new());
    let mut done = whole.start;
    for (item, span) in list.iter().filter_map(|item| Some((item, item.span()?))) {
        kept.extend(comments(&text[done..span.start]).chain([comments_inside(text, item)]));
        done = span.end;
    }
    kept.extend(comments(&text[done..whole.end]));
    kept
}

fn comments(gap: &str) -> impl Iterator<Item = String> {
    gap.lines().filter_map(|line| Some(format!("{}\n", &line[line.find('#')?..])))
}

fn whole_lines(text: &str, span: Range<usize>) -> Range<usize> {
    let start = text[..span.start].rfind('\n').map_or(0, |at| at + 1);
    start..text[span.end..].find('\n').map_or(text.len(), |at| span.end + at + 1)
}

/// `changes` are in order.
fn replaced(text: &str, changes: impl IntoIterator<Item = (Range<usize>, String)>) -> String {
    let (mut edited, mut done) = (String::new(), 0);
    for (range, new) in changes {
        edited.extend([&text[done..range.start.max(done)], &new]);
        done = done.max(range.end);
    }
    edited + &text[done..]
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    const TEXT: &str = "# Top\n[mod]\nid = 'a'   # why\n\n# A card\n[card.x]\ncost=1\nsize.w = 2\nbox = { a = 1 }\n\n[card.x.ability.y]\ndo = '''\nf()\n'''\n\n[card.z]\n";

    #[track_caller]
    fn assert_edit(path: &str, value: Value, old: &str, new: &str) {
        let path: Vec<String> = path.split('.').map(String::from).collect();
        assert_eq!(edit(TEXT, &path, &value).unwrap(), TEXT.replacen(old, new, 1));
    }

    #[test]
    fn only_the_key_changes() {
        assert_edit("mod.id", json!("b"), "'a'", "\"b\"");
        assert_edit("mod.id", json!("a"), "", "");
        assert_edit("mod.name", json!("N"), "why\n", "why\nname = \"N\"\n");
        assert_edit("card.x.cost", Value::Null, "cost=1\n", "");
        assert_edit("card.x.size.h", json!(3), "1 }\n", "1 }\nsize.h = 3\n");
        assert_edit("card.x.size", json!(3), "size.w = 2\nbox = { a = 1 }\n", "box = { a = 1 }\nsize = 3\n");
        assert_edit("card.x.box.b", json!(true), "{ a = 1 }", "{ a = 1, b = true }");
        assert_edit("card.z.cost", json!(2), "[card.z]\n", "[card.z]\ncost = 2\n");
    }

    #[test]
    fn comments_outlive_their_values() {
        assert_edit("mod.id", Value::Null, "id = 'a'   # why", "# why");
        let (text, path) = ("a = [ # all\n  '#1', # one\n  2,\n  # more\n] # end\n", ["a".to_owned()]);
        assert_eq!(edit(text, &path, &json!([3])).unwrap(), "# all\n# one\n# more\na = [3] # end\n");
        assert_eq!(edit(text, &path, &Value::Null).unwrap(), "# all\n# one\n# more\n# end\n");
    }

    #[test]
    fn a_table_goes_with_its_lists_of_tables() {
        let (text, path) = ("[a]\nx = 1\n[[a.b.c]]\ny = 2\n[[a.b.c]]\n[d]\n", ["a", "b"].map(String::from));
        assert_eq!(edit(text, &path, &Value::Null).unwrap(), "[a]\nx = 1\n[d]\n");
        assert_eq!(edit(text, &path, &json!(3)).unwrap(), "[a]\nx = 1\nb = 3\n[d]\n");
    }

    #[test]
    fn tables_come_and_go_beside_their_entry() {
        assert_edit("card.x.ability.w.on", json!("t"), "'''\n\n", "'''\n\n[card.x.ability.w]\non = \"t\"\n\n");
        assert_edit("patch.card.q.cost", json!(1), "[card.z]\n", "[card.z]\n\n[patch.card.q]\ncost = 1\n");
        assert_edit("card.x.ability.y", Value::Null, "\n[card.x.ability.y]\ndo = '''\nf()\n'''\n", "");
    }
}
