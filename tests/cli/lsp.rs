//! `houserule lsp`, spoken to as an editor speaks to it.

use std::io::BufReader;
use std::process::{Child, ChildStdout, Stdio};

use lsp_server::{Message, Notification, Request};
use serde_json::{Value, json};

const RULESET: &str = r#"[ruleset]
id = "orchard"
[game]
start = "season"
seats = ["ann", "bob"]
[kind.player.state]
apples = { type = "int", doc = "Apples in the basket." }
tree = { type = "tree?" }
[kind.tree.field]
height = { type = "int", doc = "In feet." }
hardy = { type = "bool" }
parent = { type = "tree?" }
[tree.oak]
height = 9
[tree.elm]
name = "Old [Elm](http://example.org)"
[step.season]
do = "for p in players { pick(p, ripe(p)) }; end game won by players"
[step.pick]
doc = "Takes apples from a tree."
args = { picker = "player", amount = "int" }
do = "picker.apples += amount"
[query.ripe]
args = { player = "player" }
returns = "int"
value = "2"
"#;
const MOD: &str = "[mod]\nid = \"m\"\nfor = \"orchard\"\n";

struct Client {
    server: Child,
    replies: BufReader<ChildStdout>,
    folder: tempfile::TempDir,
}

impl Client {
    fn start() -> Self {
        let folder = tempfile::Builder::new().prefix("my rules é").tempdir().unwrap();
        std::fs::create_dir(folder.path().join("orchard")).unwrap();
        std::fs::write(folder.path().join("orchard/ruleset.toml"), RULESET).unwrap();
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_houserule"));
        command.arg("lsp").env("HOME", folder.path()).env("XDG_CACHE_HOME", folder.path().join("cache"));
        let mut server = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut client = Self { replies: BufReader::new(server.stdout.take().unwrap()), server, folder };
        assert_eq!(client.ask("initialize", json!({ "capabilities": {} }))["capabilities"]["hoverProvider"], true);
        client.tell("initialized", json!({}));
        client
    }

    fn uri(&self, file: &str) -> String {
        let path = self.folder.path().join(file).to_string_lossy().replace('\\', "/");
        format!("file:///{}", path.trim_start_matches('/').replace(' ', "%20").replace('é', "%C3%A9"))
    }

    fn tell(&mut self, method: &str, params: Value) {
        Message::from(Notification::new(method.into(), params)).write(self.server.stdin.as_mut().unwrap()).unwrap();
    }

    fn next(&mut self) -> Value {
        json!(Message::read(&mut self.replies).unwrap().expect("the server has stopped"))
    }

    fn ask(&mut self, method: &str, params: Value) -> Value {
        Message::from(Request::new(1.into(), method.into(), params))
            .write(self.server.stdin.as_mut().unwrap())
            .unwrap();
        let reply = std::iter::repeat_with(|| self.next()).find(|message| message["id"] == 1).unwrap();
        reply.get("error").unwrap_or(&reply["result"]).clone()
    }

    /// Opens a file with a text, and gives its problems.
    fn open(&mut self, file: &str, text: &str) -> Vec<Value> {
        let uri = self.uri(file);
        let document = json!({ "uri": uri, "languageId": "toml", "version": 1, "text": text });
        self.tell("textDocument/didOpen", json!({ "textDocument": document }));
        let news = std::iter::repeat_with(|| self.next()).find(|message| message["params"]["uri"] == uri).unwrap();
        news["params"]["diagnostics"].as_array().unwrap().clone()
    }

    /// Asks about the place of the `|` in the text of a mod.
    fn at(&mut self, method: &str, text: &str) -> Value {
        let text = if text.starts_with("[mod]") { text.to_owned() } else { format!("{MOD}{text}") };
        let before = text.split('|').next().unwrap();
        let character = before.rsplit('\n').next().unwrap().encode_utf16().count();
        let position = json!({ "line": before.matches('\n').count(), "character": character });
        self.open("m.toml", &text.replace('|', ""));
        let context = json!({ "includeDeclaration": true, "diagnostics": [] });
        let (document, range) = (json!({ "uri": self.uri("m.toml") }), json!({ "start": position, "end": position }));
        let params = json!({ "textDocument": document, "position": position, "range": range, "context": context });
        self.ask(&format!("textDocument/{method}"), params)
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        _ = self.server.kill();
        _ = self.server.wait();
    }
}

/// A range as `LINE:COLUMN-COLUMN`, after the end of its file's name.
fn place(location: &Value) -> String {
    let (start, end) = (&location["range"]["start"], &location["range"]["end"]);
    let file = location["uri"].as_str().and_then(|uri| uri.rsplit('/').next()).unwrap_or("");
    format!("{file} {}:{}-{}", start["line"], start["character"], end["character"]).trim().to_owned()
}

#[test]
fn problems_follow_the_unsaved_text_and_their_fixes_cure_them() {
    let mut client = Client::start();
    let wrong = "[ability.a]\r\non = \"after season\"\r\ndo = \"say '🍎'; pi|kc(ann, 1)\"\r\n";
    let problems = client.open("m.toml", &format!("{MOD}{}", wrong.replace('|', "")));
    assert_eq!(problems.iter().map(place).collect::<Vec<_>>(), ["5:16-20"]);
    assert!(problems[0]["message"].as_str().unwrap().ends_with("did you mean `pick`?"));
    let edit = client.at("codeAction", wrong)[0]["edit"]["changes"][client.uri("m.toml")][0].clone();
    assert_eq!((place(&edit).as_str(), &edit["newText"]), ("5:16-20", &json!("pick")));

    let changes = json!([{ "text": format!("{MOD}{}", wrong.replace("pi|kc", "pick")) }]);
    let document = json!({ "uri": client.uri("m.toml"), "version": 2 });
    client.tell("textDocument/didChange", json!({ "textDocument": document, "contentChanges": changes }));
    assert_eq!(client.next()["params"]["diagnostics"], json!([]));
}

#[test]
fn a_file_is_checked_with_its_folder_and_other_toml_is_left_alone() {
    let mut client = Client::start();
    let other = json!({ "uri": client.uri("Cargo.toml"), "languageId": "toml", "version": 1, "text": "[package]" });
    client.tell("textDocument/didOpen", json!({ "textDocument": other }));
    assert_eq!(client.ask("textDocument/semanticTokens/full", json!({ "textDocument": other })), Value::Null);
    let problems = client.open("orchard/trees/more.toml", "[tree.ash]\nheight = 3\nparent = \"oka\"");
    assert_eq!(problems.iter().map(place).collect::<Vec<_>>(), ["2:10-13"]);
}

#[test]
fn completion_offers_what_fits_even_in_unfinished_text() {
    let (mut client, mut failures) = (Client::start(), Vec::new());
    for (text, first) in [
        ("[ability.a]\non = \"after pick\"\ndo = \"pick(|", "picker"),
        ("[ability.a]\non = \"after pick\"\ndo = \"pick(picker, |)\"", "amount"),
        ("[ability.a]\non = \"after pick\"\ndo = \"seas|\"", "season"),
        ("[ability.a]\non = \"after pick\"\nif = \"picker.ap|\"", "apples"),
        ("[ability.a]\non = \"after pick\"\nif = \"picker.tree == |\"", "oak"),
        ("[ability.a]\non = \"after pick\"\ndo = '''\nsay \"a\"\nif picker.tree.hei|\nsay \"b\"'''", "height"),
        ("[ability.a]\non = \"after pick\"\ndo = \"\"\"\nfor other in players {\n  say '{oth|\n\"\"\"", "other"),
        ("[ability.a]\non = \"after pi|\"", "pick"),
        ("[ability.a]\non = \"af|\"", "after"),
        ("[ability.a]\nmodify = \"ri|", "ripe"),
        ("[ability.a]\nmodify = \"ripe\"\nmul|", "multiply = "),
        ("[patch.tr|", "tree"),
        ("[patch.tree.o|]", "oak"),
        ("[patch.tree.oak]\nhei| = 3", "height"),
        ("[patch.tree.oak]\nheight = { | }", "add = "),
        ("[patch.tree.oak]\nhardy = |", "true"),
        ("[patch.tree.oak]\nparent = el|", "\"elm\""),
        ("[patch.tree.oak]\ntext = \"pi|\"", ""),
        ("[patch.tree.oak]\n# hei|", ""),
    ] {
        let got = client.at("completion", text)[0]["textEdit"]["newText"].clone();
        failures.extend((got.as_str().unwrap_or("") != first).then(|| format!("{text:?} gives {got}")));
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn hover_explains_names_and_keys() {
    let mut client = Client::start();
    for (text, expected) in [
        ("[ability.a]\non = \"after pi|ck\"", "pick(picker: player, amount: int)\n```\n\nTakes apples from a tree."),
        ("[ability.a]\non = \"after pick\"\ndo = \"+\"\nif = \"picker.app|les > 1\"", "player.apples: int"),
        ("[ability.a]\non = \"after pick\"\nif = \"cou|nt(players) > 1\"", "How many items"),
        ("[ability.a]\non = \"after pick\"\nopti|onal = true", "Whether the player may decline"),
        ("[patch.tree.oak]\nhei|ght = 3", "In feet."),
        ("[patch.tree.oak]\nheight = 3\n[patch.tree.elm]\nparent = \"o|ak\"", "height: 3"),
        ("[patch.tree.el|m]\nheight = 3", "Old \\[Elm]"),
    ] {
        let hover = client.at("hover", text);
        assert!(hover["contents"]["value"].as_str().is_some_and(|it| it.contains(expected)), "{text}: {hover}");
    }
}

#[test]
fn definitions_and_references_cross_packages() {
    let mut client = Client::start();
    let ability = |code: &str| format!("[ability.a]\non = \"after pick\"\ndo = \"{code}\"");
    assert_eq!(place(&client.at("definition", &ability("sea|son()"))), "ruleset.toml 16:6-12");
    assert_eq!(place(&client.at("definition", &ability("say '{amo|unt}'"))), "ruleset.toml 20:28-34");
    assert_eq!(place(&client.at("definition", &ability("let amount = 1; say '{amo|unt}'"))), "m.toml 5:10-16");
    let found = client.at("references", "[patch.query.ripe]\nvalue = \"3\"\n[ability.a]\nmodify = \"ri|pe\"\nadd = 1");
    let found: Vec<String> = found.as_array().unwrap().iter().map(place).collect();
    assert_eq!(found, ["ruleset.toml 17:33-37", "ruleset.toml 22:7-11", "m.toml 3:13-17", "m.toml 6:10-14"]);
}

#[test]
fn a_bundled_definition_is_shown_in_a_copy_that_has_help_too() {
    let mut client = Client::start();
    let found = client.at("definition", "[mod]\nid = \"m\"\nfor = \"pig\"\n[ability.a]\non = \"after ba|nk\"");
    assert!(found["uri"].as_str().unwrap().contains("/rulesets/pig"), "{found}");
    let params = json!({ "textDocument": { "uri": found["uri"] }, "position": found["range"]["start"] });
    assert!(client.ask("textDocument/hover", params)["contents"]["value"].as_str().unwrap().contains("bank(player"));
}

#[test]
fn rule_text_is_coloured_and_prose_is_not() {
    let text = "[ability.a]\ntext = \"if\"\non = \"after pick\"\ndo = \"if amount > 1 { say '🍎{oak}' }\"|";
    let data = Client::start().at("semanticTokens/full", text)["data"].clone();
    let words: Vec<[u64; 5]> = serde_json::from_value::<Vec<u64>>(data).unwrap().as_chunks().0.to_vec();
    let (keyword, step, entry, variable, number, text, sign) = (0, 1, 4, 6, 7, 8, 10);
    let expected = [
        [5, 12, 4, step],
        [1, 6, 2, keyword],
        [0, 3, 6, variable],
        [0, 7, 1, sign],
        [0, 2, 1, number],
        [0, 2, 1, sign],
        [0, 2, 3, keyword],
        [0, 4, 3, text],
        [0, 3, 1, sign],
        [0, 1, 3, entry],
    ];
    assert_eq!(words.iter().take(10).map(|word| &word[..4]).collect::<Vec<_>>(), expected);
}

#[test]
fn no_place_in_a_broken_file_stops_the_server() {
    let (mut client, text) = (Client::start(), "é = [\n[patch.\"é\"\n[ability.a]\ndo = \"é{'{\\\"(\\\nx = {'''\n[[");
    for (at, _) in text.char_indices() {
        for method in ["completion", "hover", "references", "semanticTokens/full"] {
            let answer = client.at(method, &format!("{}|{}", &text[..at], &text[at..]));
            assert!(answer.get("code").is_none(), "{answer}");
        }
    }
    assert_eq!(client.ask("textDocument/hover", json!({}))["code"], -32602);
    assert_eq!(client.ask("textDocument/rename", json!({}))["code"], -32601);
    assert_eq!(client.ask("shutdown", Value::Null), Value::Null);
    client.tell("exit", Value::Null);
    assert!(client.server.wait().unwrap().success());
}
