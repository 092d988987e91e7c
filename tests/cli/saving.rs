//! Files as people save them: under any name, in any encoding, beside litter, and with a word processor's habits.

use crate::garden::{GARDEN, a_mod, codes, garden};
use crate::packages::check;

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
fn a_file_of_any_name_is_found_by_its_path_and_by_its_id() {
    for name in ["a.TOML", "a.toml.txt", "A.Toml.TXT", "Règle de la maison (2).toml"] {
        let path = format!("mods/{name}");
        let folder = garden().file(&path, a_mod("mine", "[patch.plant.rose]\ncost = 9"));
        for given in [&path, "mine"] {
            let shown = folder.run(&["show", GARDEN, "plant.rose.cost", "--mod", given, "--json"]);
            assert_eq!(shown.ok().json()["value"], 9, "{name}");
        }
    }
}

#[test]
fn an_ending_that_the_file_manager_hides_is_pointed_out() {
    let folder = garden().file("a.toml.txt", a_mod("a", ""));
    for args in [&["check", "a.toml"][..], &["check", GARDEN, "--mod", "a.toml"], &["check", GARDEN, "--mod", "a"]] {
        assert!(folder.run(args).stderr.contains("did you mean `a.toml.txt`?"), "{args:?}");
    }
}

#[test]
fn a_place_is_counted_in_the_file_as_saved() {
    let text =
        format!("\u{feff}{}", a_mod("a", "[patch.plant]\nrose = { name = 'é', cots = 1 }").replace('\n', "\r\n"));
    for bytes in [text.encode_utf16().flat_map(u16::to_le_bytes).collect(), text.into_bytes()] {
        let run = check(&garden().file("a.toml", bytes), "a.toml");
        assert!(run.stdout.contains(r#""line":5,"column":22"#), "{run:?}");
    }
}

#[test]
fn a_slip_gets_one_report_with_its_cure() {
    for (rest, cure) in [
        ("[patch.plant.rose]\nname = “Tea”", "straight quotes"),
        ("[patch.plant.rose]\nname = \"Tea”", "straight quotes"),
        ("[patch.plant.rose]\nname = ‘Tea’", "straight quotes"),
        ("[ability.a]\non = 'after sow'\ndo = 'say “sown”'", "straight quote"),
        ("[patch.plant.rose]\ncost = \"3\"", "quotes"),
        ("[patch.plant.rose]\ncost = { add = \"3\" }", "quotes"),
        ("[patch.setting.years]\nvalue = '3'", "quotes"),
        ("[patch.plant.rose]\nhardy = \"true\"", "write `true`"),
        ("[patch.plant.rose]\nhardy = True", "`true`"),
        ("[patch.plant.rose]\ncost\u{a0}= 3", "space"),
        ("[patch.plant.rose]\ncost = { add = –1 }", "write `cost = { add = -1 }`"),
        ("[patch.plant.Rose]\ncost = 3", "did you mean `rose`?"),
        ("[patch.Plant.rose]\ncost = 3", "did you mean `plant`?"),
        ("[Patch.plant.rose]\ncost = 3", "did you mean `patch`?"),
        ("[patch.plant.rose]\nCOST = 3", "did you mean `cost`?"),
        ("[patch.plant.rose]\nrival = 'Broad Bean'", "did you mean `broad_bean`?"),
        ("[ability.a]\non = 'After sow'\ndo = 'rain()'", "did you mean `after sow`?"),
        ("[ability.a]\non = 'after sow'\ndo = 'Rain()'", "did you mean `rain`?"),
        ("requires = ['No-Leeks']", "no-leeks"),
    ] {
        let run = check(&garden().file("a.toml", a_mod("a", rest)), "a.toml");
        assert!(codes(&run).len() == 1 && run.stdout.contains(cure), "{rest}: {}", run.stdout);
    }
    assert!(check(&garden(), "No-Leeks").stdout.contains("did you mean `no-leeks`?"));
}

#[test]
fn a_word_processors_file_is_named_for_what_it_is() {
    for bytes in [&b"{\\rtf1\\ansi [mod]\\\nid = \"a\"}"[..], b"PK\x03\x04\x14\0\x06\0\xff"] {
        let run = check(&garden().file("a.toml", bytes), "a.toml");
        assert!(codes(&run).len() == 1 && run.stdout.contains("plain text"), "{}", run.stdout);
    }
}

#[test]
fn litter_among_installed_mods_is_no_mod_but_an_unreadable_file_is_listed() {
    let litter = ["no-leeks.toml~", "._no-leeks.toml", "no-leeks.toml.bak", "__MACOSX/mod.toml", ".DS_Store"];
    let folder = litter.iter().fold(garden(), |folder, name| folder.file(&format!("mods/{name}"), b"\xff["));
    let folder = folder.file("mods/ansi.toml", b"[mod]\nid = 'ansi'\nname = 'Ros\xe9'").file("mods/blank.toml", "");
    let run = folder.run(&["list", GARDEN, "mod", "--json"]).ok();
    assert_eq!(run.json(), serde_json::json!(["ansi", "blank", "cheap-roses", "no-leeks"]));
    assert!(run.stderr.contains("`ansi` has errors") && run.stderr.contains("`blank` has errors"), "{}", run.stderr);
    assert_eq!(codes(&check(&folder, "ansi")), ["bad-encoding"]);
}

#[test]
fn utf_16_without_its_mark_gets_the_message_on_encodings() {
    let bytes: Vec<u8> = a_mod("a", "").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(codes(&check(&garden().file("a.toml", bytes), "a.toml")), ["bad-encoding"]);
}
