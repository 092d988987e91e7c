//! Every mistake is reported in one run, and its best fix gives what the author meant.

use std::path::Path;

use serde_json::Value;

use crate::Folder;
use crate::garden::{codes, with_mods};

const MANIFEST: &str = "[mod]\nid = \"m\"\nfor = \"ti4\"\n";

/// What stands before each case, what was written, and what was meant.
fn cases(file: &str) -> Vec<[String; 3]> {
    let text = std::fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/advice").join(file)).unwrap();
    let (mut before, mut all) = ("", Vec::new());
    for line in text.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
        match (line.strip_prefix('@'), line.split_once(" → ")) {
            (Some(context), _) => before = context.trim(),
            (_, Some((wrong, right))) => all.push([before, wrong, right].map(|text| text.replace('⏎', "\n"))),
            _ => panic!("{line}"),
        }
    }
    all
}

fn diagnostics(text: &str) -> Vec<Value> {
    let run = Folder::new().file("m.toml", text).run(&["check", "m.toml", "--json"]);
    run.json()["diagnostics"].as_array().unwrap().clone()
}

/// The text after the best fix of each diagnostic, all at once.
fn fixed(text: &str, diagnostics: &[Value]) -> String {
    let offset = |line: &Value, column: &Value| {
        let start: usize = text.split_inclusive('\n').take(line.as_u64().unwrap() as usize - 1).map(str::len).sum();
        start + text[start..].chars().take(column.as_u64().unwrap() as usize - 1).map(char::len_utf8).sum::<usize>()
    };
    let edits = diagnostics.iter().filter_map(|it| it["fixes"][0]["edits"].as_array()).flatten();
    let edit = |it: &Value| {
        let (start, end) = (offset(&it["line"], &it["column"]), offset(&it["end_line"], &it["end_column"]));
        (start, end, it["text"].as_str().unwrap().to_owned())
    };
    let mut edits: Vec<_> = edits.map(edit).collect();
    edits.sort();
    assert!(edits.windows(2).all(|pair| pair[0].1 <= pair[1].0), "fixes overlap in {text}: {edits:?}");
    edits.iter().rev().fold(text.to_owned(), |text, (start, end, new)| [&text[..*start], new, &text[*end..]].concat())
}

/// What a file says, whatever its spaces and line breaks.
fn meaning(text: &str) -> Value {
    fn plain(value: &mut Value) {
        match value {
            Value::String(text) => *text = text.split_whitespace().collect::<Vec<_>>().join(" "),
            Value::Array(items) => items.iter_mut().for_each(plain),
            Value::Object(table) => table.values_mut().for_each(plain),
            _ => {}
        }
    }
    let mut value = toml::from_str(text).unwrap_or_default();
    plain(&mut value);
    value
}

#[test]
fn slips_in_rule_text_are_cured() {
    let mut failures = Vec::new();
    for batch in cases("rule-text.txt").chunks(10) {
        let file = |side: usize| -> String {
            let ability = |(at, case): (usize, &[String; 3])| {
                format!("[ability.a{at}]\n{} = \"\"\"\n{}\"\"\"\n", case[0], case[side])
            };
            [MANIFEST.to_owned()].into_iter().chain(batch.iter().enumerate().map(ability)).collect()
        };
        let (got, meant) = (meaning(&fixed(&file(1), &diagnostics(&file(1)))), meaning(&file(2)));
        for (at, [_, wrong, _]) in batch.iter().enumerate() {
            let [got, meant] = [&got, &meant].map(|file| &file["ability"][format!("a{at}")]);
            failures.extend((got != meant).then(|| format!("{wrong}\n    gives {got}")));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn slips_in_toml_are_cured() {
    let mut failures = Vec::new();
    for [before, wrong, right] in cases("tables.txt") {
        let (mut text, meant) = (format!("{before}{wrong}\n"), meaning(&format!("{before}{right}\n")));
        assert!(meant.is_object(), "{right}");
        // What a cure writes may show a second slip in the same place.
        for _ in 0..2 {
            if meaning(&text) != meant {
                text = fixed(&text, &diagnostics(&text));
            }
        }
        failures.extend((meaning(&text) != meant).then(|| format!("{wrong:?}\n    gives {text:?}")));
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

fn reports(rules: &str) -> Vec<String> {
    let run = with_mods("check", &[("a", rules)], &[]);
    let lines = run.json()["diagnostics"].as_array().unwrap().clone();
    lines.iter().zip(codes(&run)).map(|(it, code)| format!("{} {code}", it["labels"][0]["line"])).collect()
}

#[test]
fn every_mistake_in_a_string_is_reported_and_nothing_follows_from_one() {
    let rules = "[ability.z]\non = 'after sow'\ndo = '''\nlet a = 1 +* 2\nlet b = 3 +* 4\nnosuch()\n\
        for p in players where = {\n  say '{p} {a + b} {nobody}'\n}\n'''";
    assert_eq!(reports(rules), ["7 bad-syntax", "8 bad-syntax", "9 unknown-name", "10 bad-syntax", "11 unknown-name"]);
}

#[test]
fn a_slip_in_toml_hides_nothing_else_in_its_file() {
    let rules = "[plant.tulip\ncost: 2\nname = \"Tulip\n[patch.plant.rose]\ncots = 1\n[patch.bed.north]\nplants = ['tulip', 'tulpi']";
    assert_eq!(reports(rules), ["4 bad-toml", "5 bad-toml", "6 bad-toml", "8 unknown-key", "10 unknown-name"]);
}

#[test]
fn a_wrong_moment_hides_no_mistake_in_the_effect() {
    assert_eq!(reports("[ability.z]\non = 'after sowing'\ndo = 'nosuch()'"), ["5 unknown-name", "6 unknown-name"]);
}

#[test]
fn a_thousand_mods_load_together() {
    let mut folder = Folder::new();
    let mut args = vec!["check".to_owned(), "pig".to_owned()];
    for n in 0..1000 {
        let ability = format!("[ability.a{n}]\non = 'after bust'\ndo = 'player.banked += 1'");
        folder = folder.file(&format!("m{n}.toml"), format!("[mod]\nid = 'm{n}'\nfor = 'pig'\n{ability}"));
        args.push(format!("--mod=m{n}.toml"));
    }
    let run = folder.run(&args.iter().map(String::as_str).collect::<Vec<_>>());
    assert!(run.ok().stdout.contains("m999"));
}

#[test]
fn only_the_first_of_thousands_of_mistakes_get_advice() {
    let rules: String = (0..3000).map(|n| format!("[query.q{n}]\nreturns = 'int'\nvalue = 'yeild'\n")).collect();
    let report = with_mods("check", &[("a", &rules)], &[]).json();
    let all = report["diagnostics"].as_array().unwrap();
    assert_eq!((all.len(), &all[0]["help"], &all[999]["help"]), (1000, &"did you mean `yield`?".into(), &Value::Null));
}

#[test]
fn a_mistake_with_no_sure_cure_says_what_would_fit() {
    let rule = |step, code| format!("[ability.{step}]\non = 'after {step}'\ndo = '{code}'\n");
    let found = diagnostics(
        &[
            MANIFEST.to_owned(),
            rule("win_combat", "steal_trade_goods(winner, loser, 1)"),
            rule("setup", "retreat(red, blue)"),
        ]
        .concat(),
    );
    let help: Vec<&str> = found.iter().map(|it| it["help"].as_str().unwrap()).collect();
    assert!(help[0].contains("`give_trade_goods(giver, taker, amount)`"), "{help:?}");
    assert_eq!(help[1], "`retreat` is told a player, and then a system");
}
