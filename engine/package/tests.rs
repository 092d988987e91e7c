//! Properties that hold for any mods at all. What particular mods do is tested through the binary.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use super::{EngineWords, File, Files, Loaded, Recipe, Shelf, load};

const RULESET: &str = r#"
[ruleset]
id = "base"
[kind.box]
field = { size = "int", holds = "[box]" }
[box.a]
size = 1
holds = { a = 2 }
ability.x = { add = 1 }
[box.b]
like = "a"
[setting.n]
type = "[int]"
"#;

fn package(text: impl Into<Vec<u8>>) -> Files {
    Files { files: vec![File { path: "a.toml".to_owned(), bytes: text.into().into() }], ..Files::default() }
}

fn path() -> impl Strategy<Value = String> {
    let entry = select(vec!["box.a", "box.b", "box.c", "kind.box", "kind.player", "game", "setting.n", "box", "n"]);
    let field = select(vec![
        "",
        ".size",
        ".holds",
        ".holds.a",
        ".like",
        ".ability.x",
        ".ability.x.add",
        ".field.size",
        ".field.size.value",
        ".value",
    ]);
    (entry, field).prop_map(|(entry, field)| format!("{entry}{field}"))
}

fn value() -> impl Strategy<Value = &'static str> {
    select(vec![
        "1",
        "2.5",
        "'a'",
        "\"b\"",
        "'é'",
        "[]",
        "['a', 'b']",
        "['a.ability.x', 'b.size', '.']",
        "{}",
        "{ a = 1 }",
        "{ add = 1 }",
        "{ multiply = 9223372036854775807 }",
        "{ remove = 'a' }",
        "{ insert = 'b', after = 'a' }",
        "{ rhai = '1' }",
        "[",
        "\"\"\"",
        "“é”",
        "1,é",
        "",
    ])
}

fn body() -> impl Strategy<Value = String> {
    let verb = select(vec!["patch.", "patch.", "patch.", "", "remove.", "with.m0.patch.", "with.m1."]);
    let line = (verb, path(), value()).prop_map(|(verb, path, value)| format!("{verb}{path} = {value}\n"));
    prop::collection::vec(line, 0..4).prop_map(|lines| lines.concat())
}

fn recipe() -> impl Strategy<Value = Recipe> {
    let mods = prop::collection::vec((body(), select(vec!["", "after = 'm0'", "requires = 'm1'"])), 0..3);
    let sets = prop::collection::vec((path(), value()).prop_map(|(path, value)| format!("{path}={value}")), 0..3);
    (mods, sets).prop_map(|(mods, sets)| {
        let mods =
            mods.iter().enumerate().map(|(n, (body, order))| package(format!("{body}[mod]\nid = 'm{n}'\n{order}")));
        Recipe { ruleset: package(RULESET), mods: mods.collect(), sets, ..Recipe::default() }
    })
}

/// All that a user could see of a load.
fn outcome(Loaded { tree, order, sources, problems, .. }: &Loaded) -> String {
    let reports: String = problems.all().iter().map(|problem| problem.render(sources, false)).collect();
    let sections = tree.iter().flat_map(|tree| tree.root.keys().map(|key| tree.inspect(std::slice::from_ref(key))));
    format!("{order:?} {reports} {:?}", sections.map(|section| section.map(|it| it.value)).collect::<Vec<_>>())
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn the_order_of_flags_never_matters(recipe in recipe()) {
        let mut reversed = recipe.clone();
        reversed.mods.reverse();
        reversed.sets.reverse();
        prop_assert_eq!(outcome(&load(recipe, &(), &EngineWords::default())), outcome(&load(reversed, &(), &EngineWords::default())));
    }

    #[test]
    fn a_damaged_file_loads_or_is_reported(
        damage in prop::collection::vec((0..RULESET.len(), prop_oneof![any::<u8>(), select(&b"\n\r\"'[]{}=.\\"[..])]), 1..4),
    ) {
        let mut bytes = RULESET.as_bytes().to_vec();
        damage.into_iter().for_each(|(at, byte)| bytes[at] = byte);
        let loaded = load(Recipe { ruleset: package(bytes), ..Recipe::default() }, &(), &EngineWords::default());
        prop_assert!(loaded.tree.is_some() || loaded.problems.has_errors());
        prop_assert!(!outcome(&loaded).contains(|character: char| character.is_control() && !matches!(character, '\n' | '\t')));
    }
}

#[test]
fn the_recipe_of_a_load_needs_no_shelf() {
    struct One;
    impl Shelf for One {
        fn find(&self, _: &str, _: &str) -> Option<Files> {
            Some(package("[mod]\nid = 'far'\n[box.c]\nsize = 3"))
        }

        fn ids(&self, _: &str) -> Vec<String> {
            Vec::new()
        }
    }
    let mods = vec![package("[mod]\nid = 'near'\nrequires = 'far'")];
    let first = load(
        Recipe { ruleset: package(RULESET), mods, sets: vec!["n=1,2".to_owned()], ..Recipe::default() },
        &One,
        &EngineWords::default(),
    );
    assert_eq!(first.order, ["base", "far", "near"]);
    assert_eq!(outcome(&load(first.recipe.clone(), &(), &EngineWords::default())), outcome(&first));
}
