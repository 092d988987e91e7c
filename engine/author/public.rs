//! The names that mods may build on, with their signatures, as a page of the manual.

use indexmap::IndexMap;

use crate::compile::program::{Param, Program};
use crate::game::Rules;
use crate::package::{Node, Tree, Value, bare};

/// The steps, queries, menus, general rules, settings, zones and fields of the packages that the command is about.
pub fn page(rules: &Rules) -> String {
    let (program, tree) = (rules.program(), rules.tree());
    let ids: Vec<&str> = tree.packages.iter().filter(|it| it.subject).map(|it| it.id.as_str()).collect();
    let mut page = format!(
        "# Public names of `{}`\n\nA mod can hook, call and patch all of these. `houserule list --public` writes this page.\n",
        ids.join("`, `")
    );
    let mut topics: IndexMap<String, Vec<String>> = IndexMap::new();
    for section in ["step", "query", "menu", "ability", "lasting", "setting", "zone"] {
        for (id, node) in public(tree, tree.root.get(section)) {
            let line = row(section, &signature(program, section, id, node), node);
            topics.entry(topic(rules, node)).or_default().push(line);
        }
    }
    topics.sort_keys();
    for (kind, node) in tree.root.get("kind").and_then(Node::table).into_iter().flatten() {
        for (group, (id, field)) in
            ["field", "state"].into_iter().flat_map(|it| public(tree, node.get(it)).map(move |one| (it, one)))
        {
            let Some(found) = program.kinds.get(kind).and_then(|kind| kind.fields.get(id)) else { continue };
            let (found, name) = (&program.fields[*found], format!("{}.{}", bare(kind), bare(id)));
            let result =
                if field.get("effect").is_some() { String::new() } else { format!(": {}", found.ty.written(program)) };
            let inverse = field
                .get("inverse")
                .and_then(Node::text)
                .map_or(String::new(), |it| format!(", inverse `{}`", bare(it)));
            let signature = format!("`{name}{}{result}`{inverse}", params(program, &found.params));
            topics.entry("Fields".to_owned()).or_default().push(row(group, &signature, field));
        }
    }
    for (topic, rows) in topics {
        page += &format!("\n## {topic}\n\n| Sort | Name | Means |\n|---|---|---|\n{}", rows.concat());
    }
    page
}

fn public<'a>(tree: &'a Tree, table: Option<&'a Node>) -> impl Iterator<Item = (&'a String, &'a Node)> {
    table.and_then(Node::table).into_iter().flatten().filter(|(_, node)| {
        let is_private = node.get("private").is_some_and(|flag| matches!(flag.value, Value::Bool(true)));
        let author = tree.author_of(node.key.file);
        author.is_some_and(|it| it.subject) && !is_private && !tree.test_files.contains(&node.key.file)
    })
}

/// The folder that it is written in, or its file if that is at the top of its package.
fn topic(rules: &Rules, node: &Node) -> String {
    let author = rules.tree().author_of(node.key.file).map_or("", |package| &package.id);
    let path = rules.sources().name(node.key.file);
    let inside = path.split_once(&format!("{author}/")).map_or(author, |(_, inside)| inside);
    let first = inside.split(['/', '.']).next().filter(|it| !["mod", "ruleset", "library"].contains(it));
    crate::package::title_case(first.unwrap_or(author))
}

fn row(sort: &str, signature: &str, node: &Node) -> String {
    let means = ["doc", "text"].iter().find_map(|key| node.get(key)?.text()).unwrap_or("");
    let cell = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ").replace('|', "\\|");
    format!("| {sort} | {} | {} |\n", cell(signature), cell(means))
}

fn params(program: &Program, params: &[Param]) -> String {
    let param = |param: &Param| {
        let default = if param.default.is_some() { " = …" } else { "" };
        format!("{}: {}{default}", param.name, param.ty.written(program))
    };
    if params.is_empty() {
        String::new()
    } else {
        format!("({})", params.iter().map(param).collect::<Vec<_>>().join(", "))
    }
}

fn signature(program: &Program, section: &str, id: &str, node: &Node) -> String {
    let name = bare(id);
    match (section, program.steps.get(id), program.queries.get(id)) {
        ("step", Some(step), _) => {
            let result = step.returns.as_ref().map_or(String::new(), |ty| format!(": {}", ty.written(program)));
            let state = &step.variables[step.arity..step.variables.len() - usize::from(step.returns.is_some())];
            let state = if state.is_empty() { String::new() } else { format!(", state `{}`", params(program, state)) };
            let about = node.get("about").and_then(Node::text);
            let about = about.map_or(String::new(), |about| format!(", about `{about}`"));
            format!("`{name}{}{result}`{state}{about}", params(program, step.params()))
        }
        ("query", _, Some(query)) => {
            format!("`{name}{}: {}`", params(program, &query.params), query.returns.written(program))
        }
        ("setting" | "zone", ..) => {
            let ty = node.get("type").or(node.get("of")).and_then(Node::text).unwrap_or("");
            let holder = node.get("per").and_then(Node::text).map_or(String::new(), |kind| format!("{kind}."));
            format!("`{holder}{name}: {ty}`")
        }
        _ => format!("`{name}`"),
    }
}
