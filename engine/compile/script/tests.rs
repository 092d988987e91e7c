use std::sync::Arc;

use rhai::Dynamic;

use super::*;

/// Things numbered from 1, each with a `number` and a `next`.
struct Row;

impl Host for Row {
    fn global(&self, name: &str) -> Answer<Option<Dynamic>> {
        Ok((name == "size").then(|| 3.into()))
    }

    fn property(&self, thing: Thing, name: &str) -> Answer<Dynamic> {
        Ok(if name == "next" { Dynamic::from(Thing(thing.0 + 1)) } else { thing.0.into() })
    }

    fn call(&self, name: &str, _: &[Dynamic]) -> Answer<Option<Dynamic>> {
        Ok((name == "every").then(|| (1..=3).map(Thing).collect()))
    }

    fn is(&self, thing: Thing, other: &Dynamic) -> Answer<bool> {
        Ok(other.clone().try_cast() == Some(thing) || other.to_string() == self.id(thing)?)
    }

    fn id(&self, thing: Thing) -> Answer<String> {
        Ok(format!("tile_{}", thing.0))
    }
}

const FILE: &str = "fn double(n) { n * 2 }\nfn refuse(n) {\n  throw `no ${n}`\n}";

fn vocabulary() -> Vocabulary {
    let tile = [("number".into(), vec![]), ("next".into(), vec!["tile".into()])];
    let function = |count, acts| Function { args: count..=count, acts };
    Vocabulary {
        globals: [("size".into(), vec![])].into(),
        functions: [("every", function(1, false)), ("entry", function(2, false)), ("flip", function(1, true))]
            .map(|(name, function)| (name.into(), function))
            .into(),
        properties: [("tile".into(), tile.into()), ("card".into(), [("cost".into(), vec![])].into())].into(),
        things: ["every", "entry", "next"].map(String::from).into(),
        entries: [("tile".into(), vec!["tile_1".into()])].into(),
    }
}

/// The result of `code`, or the first report: the word at fault, the message, and the help.
fn outcome(code: &str) -> String {
    let (vocabulary, mut out) = (vocabulary(), Vec::new());
    let library = Library::compile(&[(FileId(1), FILE)], &vocabulary, &mut out);
    let variables = [("this".into(), vec!["tile".into()])];
    let script = Script::compile((code, Span::default()), &variables, false, &library, &vocabulary, &mut out);
    out.extend(script.iter().flat_map(Script::doubts).cloned());
    let report = match script.filter(|_| out.is_empty()) {
        None => out.remove(0),
        Some(script) => {
            match script.run([("this", Dynamic::from(Thing(1)))], Arc::new(Row), &Meter::new(200_000_000)) {
                Ok(value) => return value.to_string(),
                Err(Stopped(report)) => report,
            }
        }
    };
    let Span { start, end, inner, .. } = report.labels[0].span;
    let word = inner.map_or(&FILE[start as usize..end as usize], |(start, end)| &code[start as usize..end as usize]);
    let help = report.help.map_or(String::new(), |help| format!(" ({help})"));
    format!("{} at «{word}»: {}: {}{help}", report.code.as_str(), report.message, report.labels[0].text)
}

#[test]
fn code_reads_its_host_and_calls_what_is_allowed() {
    let cases = [
        ("double(this.next.number) + size + this[\"number\"]", "8"),
        ("fn f() { size } f()", "3"),
        (r#"every("tile").filter(|t| t != this && t.number < size).join("+")"#, "tile_2"),
        (r#"[this == "tile_1", "tile_2" == this, this == (), this in every("tile")]"#, "[true, false, false, true]"),
        (r#"let s = " 1,2  3 "; s.replace(",", " "); s.trim(); s.split().map(|n| parse_int(n))"#, "[1, 2, 3]"),
        ("let a = [2, 3, 1]; a.sort(); let b = a; b.sort(|x, y| y - x); a + b", "[1, 2, 3, 3, 2, 1]"),
        ("let m = #{ a: 1 }; m.b = 2; m.a += m.b; for n in 0..2 { m.a += n } m.a + m.keys().len", "6"),
        (r#"let n = 0; try { n = parse_int("x") } catch (why) { n = -1 } `${n} ${this} ` + this"#, "-1 tile_1 tile_1"),
        ("let a = []; for n in range(0, 3000) { a.push(n) } a.reduce(|sum, n| sum + n, 0)", "4498500"),
    ];
    for (code, result) in cases {
        assert_eq!(outcome(code), result, "{code}");
    }
}

#[test]
fn mistakes_are_reported_at_the_word() {
    let cases = [
        "1 +",
        "let é = 1",
        "\"é\";\r\n  siez",
        "let total = 1; totl",
        "fn f() { this } 1",
        "tile_1",
        "[1].map(|n| n + missing)",
        "loop { break dubble(1) }",
        "double(1, 2)",
        "2.double()",
        "fn double(n) { n } 1",
        "this.next.cost",
        "let t = this; t.numbr",
        "this.number = 2",
        "this.default",
        "every(\"tiel\")",
        "entry(\"tile\", \"tile_9\")",
        "flip(this)",
        "refuse(2)",
        "[1].map(|n| refuse(n))",
        "let a = [2, 1]; a.sort(|x, y| x / 0); a",
        "let t = (); t.number",
        "this * 2",
        "[1][4]",
        "import \"secrets\" as s; 1",
        "eval(\"1\")",
        "sleep(100)",
        "print(1)",
        "timestamp()",
        "Fn(\"sleep\").call(100)",
        "let f = || 1; 1",
        "let n = 1; [1].reduce(|a, b| a, || n)",
        "fn crop() { } \"a\".crop(1)",
    ];
    insta::assert_snapshot!(cases.map(|code| format!("{code:?}\n    {}\n", outcome(code))).concat());
}

#[test]
fn runaway_code_is_stopped() {
    let cases = [
        "loop { }",
        "loop { try { loop { } } catch { } }",
        "fn f(n) { f(n + 1) } f(0)",
        "fn f(n) { [1].map(|x| f(n)) } f(0)",
        "fn f(n) { if n > 0 { f(n - 1); f(n - 1) } } f(40)",
        "let s = \"a\"; loop { s += s }",
        "let s = \"a\"; loop { s = `${s}${s}` }",
        "let s = \"a\"; for n in 0..15 { s += s } s.replace(\"\", s); s",
        "let a = [1]; loop { a += a }",
        "let a = []; loop { a = [a] }",
        "let a = []; a.pad(9000, 0); let b = []; b.pad(9000, a)",
        "let a = [1, 1]; loop { a[0] = a; a[1] = a }",
        "let s = \"a\"; for n in 0..15 { s += s } let m = #{}; for n in 0..99999 { m[`${n}${s}`] = 1 }",
        "let a = []; for n in 0..4000 { a.push([n]) } loop { let b = a; }",
        "let a = []; for n in 0..4000 { a.push(n) } let b = a; b.map(|n| a)",
    ];
    for code in cases {
        assert!(outcome(code).starts_with("over-limit"), "{code}: {}", outcome(code));
    }
    for (before, after) in [("(", ")"), ("- ", ""), ("", "+1"), ("", ".len"), ("", "[0]"), ("if true {} else ", "")] {
        let code = format!("{}size{}", before.repeat(5000), after.repeat(5000));
        assert!(outcome(&code).starts_with("too-deep"), "{before}{after}: {}", outcome(&code));
    }
}

#[test]
fn a_closure_that_reads_the_array_it_is_sorting_is_refused() {
    assert!(outcome("let a = [2, 1]; a.sort(|x, y| a.len); a").contains("is working through"));
    assert_eq!(
        outcome("let a = [[1]]; let b = [2]; let c = b.map(|x| a.len); let i = 0; a[i].map(|x| x + i) + c"),
        "[1, 1]"
    );
}

#[test]
fn a_file_holds_only_functions_whose_names_are_known() {
    let mut out = Vec::new();
    Library::compile(
        &[(FileId(0), "let a = 1;\nfn f() { g() + h() }"), (FileId(1), "fn g() { 1 }")],
        &vocabulary(),
        &mut out,
    );
    let messages: Vec<&str> = out.iter().map(|report| report.message.as_str()).collect();
    assert_eq!(messages, ["a .rhai file holds only functions", "`h` is not a function that a hook can call"]);
}
