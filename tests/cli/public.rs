//! The names that mods build on. Their lists are pages of the manual, so that no change to one goes unseen.

use std::fs;

use crate::houserule;
use crate::manual::page;
use crate::toys::words;

/// Each page under docs/public, and the packages that it lists.
const LISTS: [(&str, &str); 6] = [
    ("ti4", "ti4"),
    ("pok", "ti4 --mod pok --mod exploration --mod leaders --mod mechs"),
    ("codex", "ti4 --mod codex --mod codex-action-cards --mod omega"),
    ("thunders-edge", "ti4 --mod thunders-edge"),
    ("ti3", "ti3"),
    ("ti3-expansions", "ti3 --mod shattered-empire --mod shards-of-the-throne"),
];

#[test]
fn the_lists_of_public_names_are_current() {
    for (name, rules) in LISTS {
        let listed = houserule(&words(&format!("list {rules} --public"))).ok().stdout;
        if std::env::var_os("HOUSERULE_UPDATE").is_some() {
            fs::write(format!("{}/docs/public/{name}.md", env!("CARGO_MANIFEST_DIR")), &listed).unwrap();
        }
        let page = page(&format!("public/{name}"));
        let lost: Vec<&str> = page.lines().filter(|line| !listed.contains(line)).collect();
        assert!(
            listed == page,
            "docs/public/{name}.md is out of date. If no mod can break, run this test with HOUSERULE_UPDATE=1. \
            These lines are changed or gone: {lost:#?}"
        );
    }
}

#[test]
fn the_guides_to_hooks_show_only_public_names() {
    let is_letter = |letter: char| letter.is_alphanumeric() || letter == '_';
    for (guide, ruleset) in [("ti4", "ti4"), ("ti4-tactical", "ti4"), ("ti3", "ti3")] {
        let public = page(&format!("public/{ruleset}")) + page("reference").as_str() + page("language").as_str();
        let known: Vec<&str> = public.split(|letter| !is_letter(letter)).collect();
        let guide = page(guide);
        let code = guide.lines().filter(|line| line.starts_with('|')).flat_map(|row| row.split('`').skip(1).step_by(2));
        // A name of several words that is no part of a path.
        let names = code.filter(|it| !it.contains(['/', '.'])).flat_map(|it| it.split(|letter| !is_letter(letter)));
        let is_defined = |name: &&str| known.contains(name) || houserule(&["show", ruleset, name]).code == 0;
        let unknown: Vec<&str> =
            names.filter(|name| name.find('_').is_some_and(|at| at > 0) && !is_defined(name)).collect();
        assert_eq!(unknown, [""; 0]);
    }
}
