use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::source::{Code, Diagnostic, Span};
use crate::syntax::*;

/// The text with the first label's words in «», then the message, the label and the help.
fn report(text: &str, diagnostic: Diagnostic) -> String {
    let label = &diagnostic.labels[0];
    let (start, end) = label.span.inner.map_or((0, 0), |(start, end)| (start as usize, end as usize));
    let marked = format!("{}«{}»{}", &text[..start], &text[start..end], &text[end..]).replace('\n', "⏎");
    let help = diagnostic.help.map_or(String::new(), |help| format!("\n    help: {help}"));
    format!("{marked}\n    {}: {}{help}\n", diagnostic.message, label.text)
}

#[test]
fn reports_name_the_word_and_what_was_expected() {
    let span = Span::default();
    let values = [
        "",
        "a = 1",
        "a && b",
        "a || b",
        "!a",
        "“hi”",
        "f(a, (b)",
        "f(a]",
        "a)",
        "'it's'",
        "\"{a\"",
        "'{}'",
        "1.5",
        "2147483648",
        "a +",
        "a and or b",
        "a b",
        "f(a b)",
        "f(a,,b)",
        "a.",
        "if a then b",
        "if a { b }",
        "a => 1",
        "x is none",
        "f (x)",
        "hand where n > 1",
        "let a = 1",
        "2nd",
        "1..6",
        "a ? b : c",
        "x for x of xs",
        "3(x)",
        "p in ps where p.n = 1",
        "a\u{a0}b",
    ];
    let effects = [
        "if a = 1 { }",
        "if a then f()",
        "if a\nf()",
        "let if = 1",
        "let x == 1",
        "x *= 2",
        "f() g()",
        "move a",
        "move a to",
        "grant x",
        "grant x to p until turn",
        "end game",
        "end game won p",
        "for x { }",
        "ask p from xs",
        "ask p 'a' from xs else 'b'",
        "ask p 'a' { b 'B' { } c { } }",
        "say",
        "stop",
        "if a { } elif b { }",
        "f()\n, g()",
        "x = create piece { a: 1 }",
        "together ask p 'a'",
        "// note",
        "x =\n",
        "cancel turn",
    ];
    let mut reports = String::new();
    reports.extend(values.map(|text| report(text, parse_value(text, span).expect_err(text))));
    reports.extend(effects.map(|text| report(text, parse_effects(text, span).expect_err(text))));
    reports.extend(["", "[int]?", "a b", "[]"].map(|text| report(text, parse_type(text, span).expect_err(text))));
    reports.extend(["players", "1"].map(|text| report(text, parse_binder(text, span).expect_err(text))));
    reports.extend(["a {b", "a {b c}"].map(|text| report(text, parse_text(text, span).expect_err(text))));
    insta::assert_snapshot!(reports);
}

#[test]
fn depth_is_bounded() {
    let shapes = [
        ("(", "a", ")", 64),
        ("'{", "a", "}'", 32),
        ("not ", "a", "", 240),
        ("-", "a", "", 240),
        ("", "a", ".a", 240),
        ("", "a", "[1]", 240),
        ("", "a", " as b", 240),
        ("a ?? ", "a", "", 240),
        ("a + ", "a", "", 240),
        ("if a then b else ", "a", "", 100),
        ("if ", "a", " then b else c", 100),
        ("random from ", "a", "", 100),
        ("ask p q from ", "a", "", 100),
        ("let a = 1\n", "a", "", 240),
        ("", "a", " for a in b", 240),
    ];
    for (before, core, after, allowed) in shapes {
        let parse = |times| parse_value(&[&before.repeat(times), core, &after.repeat(times)].concat(), Span::default());
        assert_eq!(parse(allowed).err(), None, "{before}{core}{after}");
        assert_eq!(parse(5000).unwrap_err().code, Code::TooDeep, "{before}{core}{after}");
    }
    let worst = ["if a then b else ".repeat(100), "f(".repeat(64), "-".repeat(80), "a".into(), ")".repeat(64)];
    assert_eq!(parse_value(&worst.concat(), Span::default()).err(), None);
    let chain = |times| parse_effects(&("if a { }\nelse ".repeat(times) + "{ }"), Span::default());
    assert!(chain(100).is_ok());
    assert_eq!(chain(5000).unwrap_err().code, Code::TooDeep);
    assert!(parse_effects(&"if a { x = a.b + 1 }\n".repeat(1000), Span::default()).is_ok());
}

/// Each of these would take longer than anyone could wait if a failed part were tried twice.
#[test]
fn a_mistake_deep_inside_is_found_at_once() {
    let shapes = [
        ("f(", ")"),
        ("if a then b else c + (", ")"),
        ("ask p q from ask p q from xs prefer (", ")"),
        ("ask p q from random from x in xs where (", ")"),
        ("may ask p q from may ask p q else (", ")"),
        ("ask p random from (", ")"),
        ("ask p (", ")"),
        ("ask p [", "]"),
        ("ask p q from menu (", ")"),
        ("can f(", ")"),
        ("x for x in together ask p q for p in (", ")"),
        ("ask p q { say 'a' { if ", " { } } }"),
        ("ask p q { a 'a' { move (", ") to b } }"),
    ];
    for (before, after) in shapes {
        let times = 45 / after.matches([')', ']', '}']).count();
        let text = format!("x = {}a b{}", before.repeat(times), after.repeat(times));
        assert_eq!(parse_effects(&text, Span::default()).unwrap_err().code, Code::Syntax, "{before}");
    }
}

fn rule_like_text() -> impl Strategy<Value = String> {
    let words = "a b 1 1.5 ( ) [ ] { } {{ ' \" 'x' , . ; : = == + - ?? ? | # é \n \r @@ if then else for in where by let \
                 not is as to from ask may together menu label prefer move say grant every can create random return";
    let word = prop::sample::select(words.split(' ').collect::<Vec<_>>());
    let spaced = (word, any::<bool>()).prop_map(|(word, space)| if space { format!("{word} ") } else { word.into() });
    prop_oneof![9 => prop::collection::vec(spaced, 0..10).prop_map(|words| words.concat()), 1 => ".*"]
}

proptest! {
    #![proptest_config(Config { cases: 3000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_text_gives_a_tree_or_a_report_that_points_into_it(text in rule_like_text()) {
        let span = Span::default();
        let errors = [
            parse_value(&text, span).err(),
            parse_effects(&text, span).err(),
            parse_text(&text, span).err(),
            parse_type(&text, span).err(),
            parse_binder(&text, span).err(),
        ];
        for error in errors.into_iter().flatten() {
            prop_assert!(!report(&text, error).contains("cannot be read"));
        }
    }
}
