//! `houserule show`: an entry or a field after all mods, and who wrote it.

mod workings;

use serde_json::{Value, json};

use super::load;
use super::{Outcome, RulesArgs, output};
use crate::author::outline::outline;
use crate::author::users::Users;
use crate::compile::Tests;
use crate::package::{Inspection, Tree, as_toml};
use crate::shelf;
use crate::shelf::Checked;
use crate::source::{Code, Diagnostic, Sources, Span, printable};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    rules: RulesArgs,

    /// An entry, as KIND.ID; a field, as KIND.ID.FIELD; or the id of a setting, a step or a query
    path: String,

    /// How many levels of a step's tree of steps to draw
    #[arg(long, value_name = "N", default_value_t = 3)]
    depth: u8,
}

pub fn run(args: Args) -> Outcome {
    let tests = if args.path.split('.').next() == Some("test") { Tests::Run } else { Tests::None };
    let Checked { rules, order, .. } = &load::checked(&args.rules, None, tests)?;
    let (tree, sources) = (rules.tree(), rules.sources());
    let mut path: Vec<String> = args.path.split('.').map(String::from).collect();
    if tree.ids(&args.path).is_none() {
        let has_it = |section: &&str| tree.root.get(*section).is_some_and(|entries| entries.get(&args.path).is_some());
        let section = ["setting", "step", "query"].into_iter().chain(tree.sections()).find(has_it);
        path.splice(..0, section.map(String::from));
    }
    if let ([kind, name], None) = (&path[..], tree.inspect(&path)) {
        let declarations = ["state", "field"].map(|group| ["kind", kind, group, name].map(String::from).to_vec());
        path = declarations.into_iter().find(|declared| tree.inspect(declared).is_some()).unwrap_or(path);
    }
    let Some(Inspection { value, history }) = tree.inspect(&path) else {
        let mut typed = Sources::default();
        let error = nothing_at(tree, &path, shelf::typed("PATH", &args.path, &mut typed));
        return Err(load::refuse(&[error], &typed, order, args.rules.json));
    };
    let history = history.iter().map(|&(package, span)| (&tree.packages[package].id, sources.locate(span)));
    let (users, steps) = match &path[..] {
        [section, id] => {
            let step = rules.program().steps.get_index_of(id).filter(|_| section == "step");
            (Users::of(rules).find(section, id), step.map(|step| outline(rules, step, args.depth.into())))
        }
        _ => (None, None),
    };
    if args.rules.json {
        let history = history.map(|(package, at)| json!({ "package": package, "file": at.file, "line": at.line }));
        let mut shown = json!({ "value": value, "history": history.collect::<Vec<_>>() });
        users.into_iter().for_each(|users| shown["users"] = json!(users));
        steps.into_iter().for_each(|outline| shown["steps"] = json!(outline.steps));
        return output::json(&shown);
    }

    let mut text = match &value {
        Value::Object(keys) => format!("[{}]\n{}", path.join("."), as_lines("", keys)),
        value => format!("{} = {}\n", path.join("."), as_toml(value)),
    };
    text.push('\n');
    text.extend(tree.models.get(&path.join(".")).map(|model| format!("# like {model}\n")));
    for (index, (package, at)) in history.enumerate() {
        let verb = if index == 0 { "written" } else { "changed" };
        text += &format!("# {verb} by {package} at {}:{}\n", at.file, at.line);
    }
    text.extend(steps.filter(|outline| !outline.steps.is_empty()).map(|outline| workings::tree(&outline)));
    text.extend(users.map(|users| workings::users(&users)));
    output::text(printable(&text))
}

/// Points at the first key of the path that leads nowhere.
fn nothing_at(tree: &Tree, path: &[String], span: Span) -> Diagnostic {
    let known = (1..path.len()).take_while(|&length| tree.inspect(&path[..length]).is_some()).count();
    let (parent, word) = (path[..known].join("."), &path[known]);
    let start = parent.len() + usize::from(known > 0);
    let remover = tree.removed.iter().find(|removal| removal.section == parent && removal.id == *word);
    let (code, message) = match remover {
        Some(removal) => {
            (Code::RemovedName, format!("`{}` removes `{parent}.{word}`", tree.packages[removal.package].id))
        }
        None if known == 0 => (Code::UnknownName, format!("`{word}` is not a kind of entry, or has no entries")),
        None => (Code::UnknownName, format!("`{parent}` has no `{word}`")),
    };
    // A word alone may be an id of any kind.
    let sections = tree
        .root
        .iter()
        .filter(|(section, _)| path.len() == 1 && !["synonym", "text_term"].contains(&section.as_str()));
    let ids = sections.filter_map(|(_, section)| section.table()).flat_map(|entries| entries.keys());
    let error = Diagnostic::error(code, message)
        .label(span.within(start..start + word.len()), "")
        .help("`houserule search` finds entries by a word")
        .suggest(word, tree.keys(&path[..known]));
    if error.fixes.is_empty() { error.suggest_near(word, ids.map(String::as_str)) } else { error }
}

/// A table as a mod would write it, with dotted keys for the tables that hold other tables or long text.
fn as_lines(prefix: &str, table: &serde_json::Map<String, Value>) -> String {
    let line = |(key, value): (&String, &Value)| match value {
        Value::Object(inner) if as_toml(value).len() > 80 => as_lines(&format!("{prefix}{key}."), inner),
        Value::Null => format!("# {prefix}{key} is not set\n"),
        _ => format!("{prefix}{key} = {}\n", as_toml(value)),
    };
    table.iter().map(line).collect()
}
