//! `houserule list`: the rulesets; a ruleset's kinds, settings and mods; or a kind's entries.

use unicode_width::UnicodeWidthStr;

use super::args::Changes;
use super::load;
use super::{Outcome, RulesArgs, output};
use crate::author::users::{User, Users};
use crate::compile::{Tests, engine_words};
use crate::game::Rules;
use crate::package::{self, Node, Recipe, Role, Tree};
use crate::shelf::Checked;
use crate::shelf::{self, Found};
use crate::source::{Code, Diagnostic, Sources, printable};

#[derive(clap::Args)]
pub struct Args {
    /// A bundled ruleset's id, or a ruleset's folder
    ruleset: Option<String>,

    /// A kind of entry, such as `setting`, `step` or `mod`
    kind: Option<String>,

    #[command(flatten)]
    changes: Changes,

    /// Write an array of ids, for programs to read
    #[arg(long)]
    json: bool,

    /// Write every name that a mod may use, with its signature, as Markdown
    #[arg(long, requires = "ruleset", conflicts_with_all = ["kind", "json"])]
    public: bool,
}

struct Row {
    id: String,
    about: String,
}

pub fn run(Args { ruleset, kind, changes, json, public }: Args) -> Outcome {
    let Some(ruleset) = ruleset else {
        if !changes.mods.is_empty() || !changes.sets.is_empty() {
            return Err(super::Failure::Usage("--mod and --set need a ruleset".to_owned()));
        }
        return print(&[("", shelf::rulesets().iter().map(describe).collect())], json);
    };
    if public {
        let rules = load::rules(&RulesArgs { ruleset, changes, json }, None, Tests::None)?;
        return output::text(printable(&crate::author::public::page(&rules)));
    }
    let tests = if kind.as_deref().is_none_or(|kind| kind == "test") { Tests::Run } else { Tests::None };
    let checked = load::checked(&RulesArgs { ruleset, changes, json }, None, tests)?;
    let tree = checked.rules.tree();
    let groups = match kind.as_deref() {
        None => {
            let settings = entries(&checked.rules, "setting").unwrap_or_default();
            vec![("Kinds", kinds(tree)), ("Settings", settings), ("Mods", mods(&checked))]
        }
        Some("mod") => vec![("", mods(&checked))],
        Some("setting") => vec![("", entries(&checked.rules, "setting").unwrap_or_default())],
        Some(kind) => vec![("", entries(&checked.rules, kind).ok_or_else(|| no_kind(kind, &checked, json))?)],
    };
    print(&groups, json)
}

fn kinds(tree: &Tree) -> Vec<Row> {
    let row = |kind: &str| {
        let count = tree.ids(kind).map_or(0, |ids| ids.len());
        let doc = tree.root.get("kind").and_then(|kinds| kinds.get(kind)?.get("doc")?.text());
        Row { id: kind.to_owned(), about: format!("{count:>4}  {}", doc.unwrap_or("")) }
    };
    // What the game is made of comes before the sections that every game has.
    let mut sections = tree.sections();
    sections.sort_by_key(|&section| (tree.root.get("kind").and_then(|kinds| kinds.get(section)).is_none(), section));
    sections.into_iter().filter(|&section| section != "game").map(row).collect()
}

fn entries(rules: &Rules, kind: &str) -> Option<Vec<Row>> {
    let (tree, users) = (rules.tree(), Users::of(rules));
    let row = |id: &str| {
        let entry = tree.root.get(kind).and_then(|section| section.get(id));
        let key = |key| entry.and_then(|entry| entry.get(key));
        let value = tree.inspect(&[kind, id, "value"].map(String::from)).filter(|_| kind == "setting");
        let words = key("doc")
            .or(key("name"))
            .or(key("text").filter(|_| key("do").or(key("steps")).is_some()))
            .and_then(Node::text)
            .map(str::to_owned);
        let users = users.find(kind, id).and_then(|users| used_by(&users));
        let parts = [entry.and_then(args), value.map(|setting| format!("= {}", setting.value)), words, users];
        Row { id: id.to_owned(), about: parts.into_iter().flatten().collect::<Vec<_>>().join("  ") }
    };
    Some(tree.ids(kind)?.into_iter().map(row).collect())
}

/// The names of an entry's args, in brackets.
pub fn args(entry: &Node) -> Option<String> {
    Some(format!("({})", entry.get("args")?.table()?.keys().map(String::as_str).collect::<Vec<_>>().join(", ")))
}

fn used_by(users: &[User]) -> Option<String> {
    Some(match users {
        [] => return None,
        [only] => format!("[used by {}]", only.path),
        [first, rest @ ..] => format!("[used by {} and {} more]", first.path, rest.len()),
    })
}

fn mods(checked: &Checked) -> Vec<Row> {
    let ruleset =
        package::Manifest::peek(&checked.rules.recipe().ruleset).filter(|manifest| manifest.role == Role::Ruleset);
    let row = |found: &Found| {
        let recipe = || Recipe {
            ruleset: checked.rules.recipe().ruleset.clone(),
            mods: vec![found.files.clone()],
            ..Recipe::default()
        };
        if found.bundled || !package::load(recipe(), &checked.shelves, &engine_words()).problems.has_errors() {
            return describe(found);
        }
        let note = format!("the mod `{}` has errors; `houserule check` with `--mod {0}` shows them", found.id);
        output::note(format_args!("warning: {}", printable(&note)));
        Row { id: found.id.clone(), about: "(broken)".to_owned() }
    };
    ruleset.map_or_else(Vec::new, |ruleset| checked.shelves.mods(&ruleset.id).iter().map(row).collect())
}

fn describe(found: &Found) -> Row {
    let about = match &found.manifest {
        None => "(broken)".to_owned(),
        Some(manifest) if manifest.doc.is_empty() => manifest.name.clone(),
        Some(manifest) => format!("{}: {}", manifest.name, manifest.doc),
    };
    Row { id: found.id.clone(), about }
}

fn no_kind(kind: &str, checked: &Checked, json: bool) -> super::Failure {
    let mut sources = Sources::default();
    let error = Diagnostic::error(Code::UnknownName, format!("`{kind}` is not a kind of entry"))
        .label(shelf::typed("KIND", kind, &mut sources), "")
        .help("leave it out to list the kinds, or look for the word with `houserule search`")
        .suggest(kind, checked.rules.tree().sections().into_iter().chain(["mod"]));
    load::refuse(&[error], &sources, &checked.order, json)
}

fn print(groups: &[(&str, Vec<Row>)], json: bool) -> Outcome {
    if json {
        return output::json(&groups.iter().flat_map(|(_, rows)| rows).map(|row| &row.id).collect::<Vec<_>>());
    }
    let mut blocks = Vec::new();
    for (title, rows) in groups.iter().filter(|(_, rows)| !rows.is_empty()) {
        let width = rows.iter().map(|row| row.id.width()).max().unwrap_or(0);
        let (mut block, indent) = if title.is_empty() { (String::new(), "") } else { (format!("{title}\n"), "  ") };
        for Row { id, about } in rows {
            let line = format!("{indent}{id}{}  {about}", " ".repeat(width - id.width()));
            block += line.replace('\n', " ").trim_end();
            block.push('\n');
        }
        blocks.push(block);
    }
    output::text(printable(&blocks.join("\n")))
}
