//! Mods as people pass them on: zipped, unzipped into a folder, and packed.

use std::io::{Cursor, Write};

use serde_json::json;

use crate::Folder;
use crate::toys::words;

const MANIFEST: &str = "[mod]\nid = 'short'\nfor = 'pig'\n";
const PATCH: &str = "[patch.setting.target]\nvalue = 20\n";

fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (path, bytes) in files {
        zip.start_file(*path, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

#[track_caller]
fn assert_loads(folder: &Folder, name: &str) {
    assert_eq!(folder.run(&["show", "pig", "setting.target.value", "--mod", name, "--json"]).ok().json()["value"], 20);
}

#[test]
fn a_mod_loads_however_it_was_zipped_or_unzipped() {
    let (manifest, patch, whole) = (MANIFEST.as_bytes(), PATCH.as_bytes(), [MANIFEST, PATCH].concat());
    let layouts: [&[(&str, &[u8])]; 5] = [
        &[("mod.toml", manifest), ("rules/a.toml", patch)],
        &[("Short/mod.toml", manifest), ("Short/a.toml", patch), ("__MACOSX/Short/._a.toml", b"\0\x05")],
        &[("Short\\Short\\mod.toml", manifest), ("Short\\Short\\a.toml", patch), ("Short\\README.md", b"Hello")],
        &[("short.toml", whole.as_bytes())],
        &[("main/short.toml", whole.as_bytes()), ("main/art/cover.png", b"")],
    ];
    for files in layouts {
        assert_loads(&Folder::new().file("Got It.ZIP", zipped(files)), "Got It.ZIP");
        assert_loads(&Folder::new().file("mods/got.zip", zipped(files)), "short");
        let unzip = |folder: Folder, (path, bytes): &(&str, &[u8])| {
            folder.file(&format!("mods/got/{}", path.replace('\\', "/")), bytes)
        };
        let unzipped = files.iter().fold(Folder::new(), unzip);
        assert_loads(&unzipped, "mods/got");
        assert_loads(&unzipped, "short");
    }
}

#[test]
fn a_bad_zip_is_named_with_its_fault() {
    let good = zipped(&[("mod.toml", MANIFEST.as_bytes())]);
    let cases = [
        (good[..good.len() / 2].to_vec(), "is damaged"),
        (zipped(&[("../mod.toml", b"")]), "leads out of it"),
        (zipped(&[("mod.toml", MANIFEST.as_bytes()), ("a.toml", &vec![b' '; 65 << 20])]), "is too large"),
        (zipped(&[("a.toml", b""), ("b.toml", b"")]), "such as `a.toml` and `b.toml`"),
        (zipped(&[("mod.toml", MANIFEST.as_bytes()), ("a.toml", b"[patch.setting.tagret]")]), "m.zip/a.toml"),
    ];
    for (bytes, words) in cases {
        let run = Folder::new().file("m.zip", bytes).run(&["check", "pig", "--mod", "m.zip", "--json"]);
        assert!(run.code == 1 && run.stdout.contains(words) && run.stdout.contains("m.zip"), "{words}: {run:?}");
    }
}

#[test]
fn pack_takes_a_mods_rules_and_pictures_and_nothing_else() {
    let files =
        [("mod.toml", MANIFEST), ("a.toml", PATCH), ("pictures/a.png", "p"), ("friday.save", "s"), (".git/x.md", "")];
    let folder = files.iter().fold(Folder::new(), |folder, (path, text)| folder.file(&format!("my/{path}"), text));
    let packed = json!(["a.toml", "mod.toml", "pictures/a.png"]);
    assert_eq!(folder.run(&words("pack my --out out.zip --json")).ok().json()["files"], packed);
    assert_eq!(folder.run(&words("pack out.zip --json")).ok().json()["files"], packed);
    std::fs::remove_dir_all(folder.path().join("my")).unwrap();
    assert_loads(&folder, "short.zip");

    let folder = folder.file("bad.toml", [MANIFEST, "[patch.setting.tagret]"].concat());
    assert_eq!(folder.run(&words("pack bad.toml --out bad.zip")).code, 1);
    assert!(!folder.path().join("bad.zip").exists());
}
