use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde_json::{Value, json};

use super::*;
use crate::shelf::{self, MemoryDesk};

const MOD: &str = "[mod]\nid = 'short'\nfor = 'tic-tac-toe'\n";

struct Bench(Workshop);

impl Bench {
    fn with(files: &[(&str, &[u8])]) -> Self {
        let desk = Arc::new(MemoryDesk::default());
        files.iter().for_each(|(path, bytes)| desk.write(path.as_ref(), bytes).unwrap());
        Self(Workshop::new(desk))
    }

    fn ask(&self, route: &str, body: Value) -> Result<Value, String> {
        let reply = self.0.handle(route, body.to_string().as_bytes()).unwrap();
        reply.map(|json| serde_json::from_str(&json).unwrap()).map_err(|refusal| refusal.message)
    }

    fn drop_file(&self, name: &str, bytes: &[u8]) -> Result<Value, String> {
        self.ask("desk/import", json!({ "name": name, "base64": STANDARD.encode(bytes) }))
    }

    fn bytes(&self, path: &str) -> Vec<u8> {
        self.0.desk.read(path.as_ref()).unwrap()
    }
}

#[test]
fn a_save_keeps_the_files_manner_and_never_overwrites_what_was_not_seen() {
    let windows = |text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n")).into_bytes();
    let bench = Bench::with(&[("mods/short.toml", &windows(MOD))]);
    let file = bench.ask("desk/open", json!({ "place": "mods/short.toml" })).unwrap()["files"][0].take();
    assert_eq!(file["text"], MOD);
    let save = |text: &str| {
        let asked = json!({ "place": "mods/short.toml", "path": "short.toml", "stamp": file["stamp"], "text": text });
        bench.ask("desk/save", asked).unwrap()
    };
    let (first, second) = (format!("{MOD}# one\n"), format!("{MOD}# two\n"));
    assert_eq!(save(&first)["written"], true);
    assert_eq!(save(&first)["written"], true, "a repeat is no clash");
    let clash = save(&second);
    assert_eq!((&clash["written"], &clash["file"]["text"]), (&json!(false), &json!(first)));
    assert_eq!(bench.bytes("mods/short.toml"), windows(&first));
}

#[test]
fn a_save_that_would_lock_the_work_is_refused() {
    let (big, names) = (vec![b' '; (8 << 20) - 100], (0..8).map(|n| format!("mods/short/{n}.txt")).collect::<Vec<_>>());
    let files = names.iter().map(|name| (name.as_str(), &big[..])).chain([("mods/short/mod.toml", MOD.as_bytes())]);
    let bench = Bench::with(&files.collect::<Vec<_>>());
    let refusal = bench.ask("desk/save", json!({ "place": "mods/short", "path": "a.txt", "text": " ".repeat(999) }));
    assert!(refusal.unwrap_err().contains("no room for a.txt"));
    assert!(bench.0.open("mods/short").is_ok());
}

#[test]
fn only_the_files_of_a_work_can_be_read_or_written() {
    let bench = Bench::with(&[("mods/short/mod.toml", MOD.as_bytes()), ("mods/one.toml", b""), ("else/a.toml", b"")]);
    for place in ["else/a.toml", "mods/../else/a.toml", "mods", "mods/short/mod.toml", ""] {
        assert!(bench.ask("desk/open", json!({ "place": place })).is_err(), "{place}");
        assert!(bench.ask("desk/remove", json!({ "place": place })).is_err(), "{place}");
    }
    let paths =
        ["../one.toml", "/a.toml", "a\\b.toml", "run.exe", ".hidden.toml", "c:a.toml"].map(|it| ("mods/short", it));
    for (place, path) in paths.into_iter().chain([("mods/one.toml", "other.toml")]) {
        assert!(bench.ask("desk/save", json!({ "place": place, "path": path, "text": "" })).is_err(), "{path}");
    }
}

#[test]
fn what_arrives_takes_no_other_mods_id_and_is_kept_once() {
    let bench = Bench::with(&[("mods/mine.toml", MOD.as_bytes())]);
    assert_eq!(bench.drop_file("short.toml", MOD.as_bytes()).unwrap()["place"], "mods/mine.toml");
    let other = format!("{MOD}doc = 'Another.'\n");
    for _ in 0..2 {
        assert_eq!(bench.drop_file("Short.TOML", other.as_bytes()).unwrap()["id"], "short-2");
    }
    assert_eq!(bench.bytes("mods/mine.toml"), MOD.as_bytes());
    assert_eq!(bench.ask("desk/list", json!({})).unwrap().as_array().unwrap().len(), 2);
}

#[test]
fn what_is_damaged_or_no_mod_is_refused_in_a_sentence_and_leaves_nothing() {
    let bench = Bench::with(&[]);
    let link = |files: &[(&str, &str)]| {
        let files = files.iter().map(|(path, text)| (path.to_string(), text.as_bytes().to_vec())).collect();
        bench.ask("desk/import", json!({ "link": shelf::to_link(&files).unwrap() }))
    };
    for (refused, words) in [
        (bench.drop_file("a.zip", b"PK"), "is not a zip file, or is damaged"),
        (bench.drop_file("a.docx", b"x"), "ends in .toml or .zip"),
        (bench.drop_file("Cargo.toml", b"[package]"), "no line `[mod]`"),
        (link(&[("mod.toml", MOD), ("../a.toml", "")]), "a file called `../a.toml`"),
        (link(&[("a.toml", MOD), ("b.toml", "")]), "no mod.toml"),
        (link(&[("mod.toml", MOD), ("pictures/a.png", "<svg/>")]), "pictures/a.png is not a PNG"),
        (bench.ask("desk/import", json!({ "link": "1.abc" })), "damaged or cut short"),
    ] {
        let message = refused.unwrap_err();
        assert!(message.contains(words), "{message}");
    }
    assert!(bench.0.desk.names("mods".as_ref()).is_empty());
}

#[test]
fn a_shared_link_and_zip_give_the_unsaved_text_to_another_host() {
    let bench = Bench::with(&[("mods/short/mod.toml", MOD.as_bytes()), ("mods/short/more.toml", b"# old\n")]);
    let shared =
        bench.ask("workshop/share", json!({ "place": "mods/short", "texts": { "more.toml": "# new\n" } })).unwrap();
    for origin in [json!({ "link": shared["link"] }), json!({ "name": "short.zip", "base64": shared["zip_base64"] })] {
        let friend = Bench::with(&[]);
        assert_eq!(friend.ask("desk/import", origin).unwrap()["place"], "mods/short");
        assert_eq!(
            [friend.bytes("mods/short/mod.toml"), friend.bytes("mods/short/more.toml")],
            [MOD, "# new\n"].map(str::as_bytes)
        );
    }
}

#[test]
fn a_mod_of_one_file_unfolds_into_a_folder() {
    let bench = Bench::with(&[("mods/short.toml", MOD.as_bytes())]);
    assert_eq!(bench.ask("desk/unfold", json!({ "place": "mods/short.toml" })).unwrap()["place"], "mods/short");
    assert_eq!(bench.bytes("mods/short/mod.toml"), MOD.as_bytes());
    assert_eq!(bench.0.desk.names("mods".as_ref()), ["short"]);
}

#[test]
fn what_arrives_stands_in_for_no_bundled_mod_whatever_it_is_for() {
    for rest in ["", "for = ['pig', 'ti4']\n", "for = 'ti4'\n[[mod.name.list]]\n"] {
        let text = format!("[mod]\nid = 'pok'\n{rest}");
        assert_eq!(Bench::with(&[]).drop_file("a.toml", text.as_bytes()).unwrap()["id"], "pok-2", "{rest}");
    }
}

#[test]
fn opening_a_work_spoils_no_letter_and_no_picture() {
    let text = [MOD.as_bytes(), "# ñ ".as_bytes(), b"caf\xE9\n"].concat();
    let bench = Bench::with(&[("mods/short/mod.toml", &text), ("mods/short/art/cut.PNG", b"\x89PN")]);
    let files = bench.ask("desk/open", json!({ "place": "mods/short" })).unwrap()["files"].take();
    assert_eq!(files[0]["text"], format!("{MOD}# ñ café\n"));
    assert_eq!((&files[1]["path"], &files[1]["text"]), (&json!("art/cut.PNG"), &Value::Null));
}

#[test]
fn no_file_of_rules_is_left_behind_in_silence() {
    let bench = Bench::with(&[("mods/short/mod.toml", MOD.as_bytes()), ("mods/short/cards.tml", b"")]);
    let files = vec![("mod.toml".to_owned(), MOD.into()), ("cards.tml".to_owned(), Vec::new())];
    for refused in [
        bench.ask("workshop/share", json!({ "place": "mods/short", "texts": {} })),
        bench.drop_file("short.zip", &shelf::zip("short", &files, "").unwrap()),
    ] {
        assert!(refused.unwrap_err().starts_with("cards.tml must be plain text"));
    }
}
