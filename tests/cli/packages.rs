//! How mods are found, put in order and read from disk.

use serde_json::json;

use crate::garden::{GARDEN, a_mod, codes, garden, with_mods};
use crate::{Folder, Run};

pub fn check(folder: &Folder, name: &str) -> Run {
    folder.run(&["check", GARDEN, "--mod", name, "--json"])
}

#[test]
fn order_follows_requires_and_after_then_id() {
    let mods = [("c", ""), ("a", "after = ['c', 'absent']"), ("b", "requires = ['no-leeks ^1', 'garden >=1.2, <2']")];
    let expected = json!(["weather", "garden", "c", "a", "no-leeks", "b"]);
    assert_eq!(with_mods("check", &mods, &[]).ok().json()["order"], expected);
    assert_eq!(with_mods("check", &[mods[2], mods[1], mods[0]], &[]).ok().json()["order"], expected);
    assert_eq!(codes(&with_mods("check", &[("a", "requires = 'b'"), ("b", "after = 'a'")], &[])), ["cycle"]);
}

#[test]
fn naming_a_mod_twice_applies_it_once() {
    let more = ["plant.rose.cost", "--mod", "a", "--mod", "./mods/a.toml", "--mod", "mods/a.toml"];
    assert_eq!(with_mods("show", &[("a", "[patch.plant.rose]\ncost = { add = 1 }")], &more).ok().json()["value"], 5);
    let folder = garden().file("1.toml", a_mod("a", "")).file("2.toml", a_mod("a", "[plant.aster]"));
    assert_eq!(codes(&folder.run(&["check", GARDEN, "--mod", "1.toml", "--mod", "2.toml", "--json"])), ["duplicate"]);
}

#[test]
#[cfg(target_os = "linux")]
fn requirements_are_found_where_mods_are_kept() {
    let folder = garden()
        .file("data/houserule/mods/any name/mod.toml", a_mod("installed", ""))
        .file("downloads/base.toml", a_mod("base", ""))
        .file("downloads/group.toml", a_mod("group", "requires = ['installed', 'base']"));
    assert_eq!(
        check(&folder, "downloads/group.toml").ok().json()["order"],
        json!(["weather", "garden", "base", "installed", "group"])
    );
}

#[test]
#[cfg(target_os = "linux")]
fn an_id_is_looked_for_in_the_working_folder_before_the_data_folder() {
    let mut folder = garden();
    for (cost, place) in [(5, "data/houserule/mods"), (6, "data/houserule/mods/garden"), (7, "mods")] {
        folder = folder.file(&format!("{place}/a.toml"), a_mod("a", &format!("[patch.plant.rose]\ncost = {cost}")));
        let shown = folder.run(&["show", GARDEN, "plant.rose.cost", "--mod", "a", "--json"]);
        assert_eq!(shown.ok().json()["value"], cost);
    }
}

#[test]
fn a_range_of_versions_is_checked() {
    let with =
        |range| with_mods("check", &[("a", &format!("requires = ['b {range}']")), ("b", "version = '1.4.0'")], &[]);
    for range in [">=1.2, <2", "^1", "~1.4", "=1.4.0", "1.3"] {
        with(range).ok();
    }
    for range in [">=1.5", "^2", "~1.3", "<1.4"] {
        assert_eq!(codes(&with(range)), ["wrong-version"], "{range}");
    }
    assert_eq!(codes(&with("newest")), ["bad-manifest"]);
}

#[test]
fn what_is_passed_over_is_mentioned() {
    let folder = garden().file("mods/copy.toml", a_mod("no-leeks", ""));
    assert!(check(&folder, "no-leeks").ok().stderr.contains("mods/copy.toml"));
    assert_eq!(check(&folder, "cheap-roses").ok().stderr, "");
    let folder = folder.file("a/mod.toml", a_mod("a", "")).file("a/more.toml.rtf", "");
    assert_eq!(codes(&check(&folder, "a")), ["unreadable"]);
}

#[test]
fn limits_end_in_a_short_report_that_names_the_mod() {
    let chain: String = (0..200).map(|n| format!("[plant.p{n}]\nlike = 'p{}'\n", n + 1)).collect();
    let heirs: String = (0..200).map(|n| format!("[plant.p{n}]\nlike = 'big'\n")).collect();
    for (rest, code) in [
        (format!("#{}", "x".repeat(9 << 20)), "over-limit"),
        (format!("x = {}", "[".repeat(50_000)), "too-deep"),
        (format!("x = {}", "{a=".repeat(50_000)), "too-deep"),
        (format!("[{}b]", "a.".repeat(50_000)), "too-deep"),
        (format!("{chain}[plant.p200]"), "too-deep"),
        (format!("[plant.big]\ntext = '{}'\n{heirs}", "x".repeat(4 << 20)), "over-limit"),
        ("[patch.bed.north]\nplants = { append = { rose = 4000000000 } }".to_owned(), "out-of-range"),
    ] {
        let run = garden().file("huge.toml", a_mod("huge", &rest)).run(&["check", GARDEN, "--mod", "huge.toml"]);
        assert!(run.code == 1 && run.stderr.len() < 2000, "{code}: {} bytes", run.stderr.len());
        assert!(run.stderr.contains(code) && run.stderr.contains("huge.toml"), "{code}: {}", run.stderr);
    }
    let many = (0..5000).fold(garden(), |folder, n| folder.file(&format!("many/{n}.toml"), ""));
    assert_eq!(codes(&check(&many.file("many/mod.toml", a_mod("many", "")), "many")), ["over-limit"]);
}

#[test]
#[cfg(unix)]
fn a_link_out_of_the_folder_is_refused_unread() {
    for (target, name) in [("../private/notes.toml", "a/notes.toml"), ("../private", "a/more")] {
        let folder = garden().file("a/mod.toml", a_mod("a", "")).file("private/notes.toml", "not for mods");
        std::os::unix::fs::symlink(".", folder.path().join("a/loop")).unwrap();
        check(&folder, "a").ok();
        std::os::unix::fs::symlink(target, folder.path().join(name)).unwrap();
        let run = check(&folder, "a");
        assert_eq!(codes(&run), ["unreadable"]);
        assert!(run.stdout.contains(name));
    }
}

#[test]
fn a_mod_may_remove_a_bundled_test() {
    let text = "[mod]\nid = 'a'\nfor = 'ti4'\n[remove]\ntest = ['a_free_unit_needs_a_figure']";
    crate::Folder::new().file("a.toml", text).run(&["check", "a.toml"]).ok();
}
