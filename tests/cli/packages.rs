//! How mods are found, put in order and read from disk.

use serde_json::json;

use crate::garden::{GARDEN, a_mod, codes, garden, with_mods};
use crate::{Folder, Run};

fn check(folder: &Folder, name: &str) -> Run {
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
fn what_is_passed_over_is_mentioned() {
    let folder = garden().file("mods/copy.toml", a_mod("no-leeks", ""));
    assert!(check(&folder, "no-leeks").ok().stderr.contains("mods/copy.toml"));
    assert_eq!(check(&folder, "cheap-roses").ok().stderr, "");
    let folder = folder.file("a/mod.toml", a_mod("a", "")).file("a/more.toml.rtf", "");
    assert_eq!(codes(&check(&folder, "a")), ["unreadable"]);
}

#[test]
fn a_folders_files_merge_and_its_litter_is_skipped() {
    let folder = garden()
        .file("Ma règle/MOD.TOML", a_mod("a", "[plant.aster]\ncost = 1"))
        .file("Ma règle/more/aster.toml.txt", "[plant.aster.ability.tall]\nmodify = 'yield'\nadd = 2");
    let litter =
        ["mod.toml~", ".mod.toml.swp", "._mod.toml", "#mod.toml#", "mod.toml.bak", "__MACOSX/mod.toml", "README.md"];
    let folder = litter.iter().fold(folder, |folder, name| folder.file(&format!("Ma règle/{name}"), b"\xff["));
    for path in ["Ma règle", "Ma règle/MOD.TOML"] {
        let shown = folder.run(&["show", GARDEN, "plant.aster.ability.tall.add", "--mod", path, "--json"]);
        assert_eq!(shown.ok().json()["value"], 2);
    }
    let run = check(&folder.file("Ma règle/z.toml", "[plant.aster]\ncost = 2"), "Ma règle");
    assert_eq!(codes(&run), ["duplicate"]);
    let labels = &run.json()["diagnostics"][0]["labels"];
    assert_eq!([&labels[0]["file"], &labels[1]["file"]], ["Ma règle/z.toml", "Ma règle/MOD.TOML"]);
}

#[test]
fn every_unicode_encoding_and_line_ending_gives_the_same_rules() {
    let text = a_mod("a", "[patch.plant.rose]\nname = 'Rosé'\ntext = '''\none\ntwo'''");
    let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect::<Vec<u8>>();
    let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let saved = [
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        utf16(&text, u16::to_le_bytes),
        text.replace('\n', "\r").into_bytes(),
        marked.into_bytes(),
    ];
    for bytes in saved {
        let shown = garden().file("a.toml", bytes).run(&["show", GARDEN, "plant.rose", "--mod", "a.toml", "--json"]);
        let rose = &shown.ok().json()["value"];
        assert_eq!([&rose["name"], &rose["text"]], ["Rosé", "one\ntwo"]);
    }
}

#[test]
fn another_encoding_is_refused_with_the_cure() {
    let run = check(&garden().file("a.toml", b"[mod]\nid = 'a'\nname = 'Ros\xe9'"), "a.toml");
    assert_eq!(codes(&run), ["bad-encoding"]);
    assert!(run.stdout.contains("UTF-8") && run.stdout.contains(r#""line":3,"column":12"#), "{run:?}");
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
