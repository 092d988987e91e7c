use super::outline;
use crate::source::Span;
use crate::syntax::ast::ExprKind;
use crate::syntax::*;

fn values(cases: &[(&str, &str)]) {
    for (text, tree) in cases {
        assert_eq!(parse_value(text, Span::default()).map(|it| outline::value(&it)).as_deref(), Ok(*tree), "{text}");
    }
}

fn effects(cases: &[(&str, &str)]) {
    for (text, tree) in cases {
        let found = parse_effects(text, Span::default()).map(|it| outline::block(&it));
        assert_eq!(found, Ok(format!("{{{tree}}}")), "{text}");
    }
}

#[test]
fn operators_bind_in_order() {
    values(&[
        ("a or b and not c == 1", "(a Or (b And (not (c Equal 1))))"),
        ("n in 1 to m ?? 2 + 3 * -4", "(n In (1 To (m OrElse (2 Add (3 Multiply (- 4))))))"),
        ("a - b - c % 2", "((a Subtract b) Subtract (c Remainder 2))"),
        ("a not in b and x is not tile", "((not (a In b)) And (not (x is tile)))"),
        ("(x as tile).n >= hand[1].cost(p, n = 2,)", "((x as tile).n GreaterOrEqual hand[1]->cost(p, n=2))"),
        ("1 + if a then b else if c then none else true", "(1 Add (if a b (if c #none #true)))"),
        ("can walk(p) and can rest or during turn", "(((can walk(p)) And (can rest())) Or (during turn))"),
    ]);
}

#[test]
fn most_keywords_are_also_names() {
    values(&[
        ("distance(from, to, next) + x.from.if", "(distance(from, to, next) Add x.from.if)"),
        (
            "[index, order, android, move, label, top, end, menu]",
            "[index, order, android, move, label, top, end, menu]",
        ),
        ("entries in random and f(for = asked, if = tile.18)", "((entries In random) And f(for=asked, if=tile.18))"),
        ("entries card + every tile", "((entries card) Add (every tile))"),
    ]);
    effects(&[
        ("move(p)\nmove = to\nlabel += 1\nfrom.n = 2", "move(p), set move to, Add label 1, set from.n 2"),
        ("resolve_card(c); stop.n = 1; ending()", "resolve_card(c), set stop.n 1, ending()"),
    ]);
    for word in RESERVED {
        assert!(parse_effects(&format!("let {word} = 1"), Span::default()).is_err(), "{word}");
    }
}

#[test]
fn comprehensions_need_no_brackets() {
    values(&[
        ("p in players", "(p In players)"),
        ("p in a + b where p.n > 0 by -p.n", "<p: (a Add b) where (p.n Greater 0) by (- p.n)>"),
        (
            "sum(c.n for p in ps where p.ok for c in p.hand by c.n)",
            "sum(<p: ps where p.ok, c: p.hand by c.n give c.n>)",
        ),
        ("take(p in players by p.n, 2)", "take(<p: players by p.n>, 2)"),
        ("[p.n for p in ps]", "<p: ps give p.n>"),
        ("[(p.n for p in ps)]", "[<p: ps give p.n>]"),
    ]);
    let binder = parse_binder("p in players\n where p.ok", Span::default()).unwrap();
    assert_eq!(outline::comprehension(&binder), "<p: players where p.ok>");
}

#[test]
fn line_breaks_end_only_what_is_finished() {
    values(&[
        (
            "\n# é\nlet a = 1 +\r\n 2 # it's\r\n\nlet b = x\n for x in xs\n[a]\n== b\n",
            "(let a (1 Add 2) (let b <x: xs give x> ([a] Equal b)))",
        ),
        ("let a = 1\n-a", "(let a 1 (- a))"),
    ]);
    effects(&[
        ("", ""),
        ("\nx = a\n  # why\n  and b\n  .c\nf(1,\n2\n)\n", "set x (a And b.c), f(1, 2)"),
        ("if a {\n return\n}\nelse if let b = c { break } else {}", "if a {return} {if b=c {Break} {}}"),
        ("let xs = ys\nfor x in xs { f(x); g(x) }", "let xs ys, for <x: xs> {f(x), g(x)}"),
    ]);
}

#[test]
fn text_holds_values() {
    values(&[(r#""{{a}} #{n + 1} {join(xs, ", ")}'s""#, "'{a} #<(n Add 1)> <join(xs, ', ')>'s'"), ("''", "''")]);
    let text = parse_text(" {p}'s \"{if a then 'x{n}' else \"\"}\" ", Span::default()).unwrap();
    assert_eq!(outline::value(&text), "' <p>'s \"<(if a 'x<n>' '')>\" '");
}

#[test]
fn every_effect_parses() {
    effects(&[
        ("let xs: [a|b] = []; let y: int? = none; xs -= y", "let xs:[a, b] [], let y:int? #none, Subtract xs y"),
        ("while let c = first(deck) { repeat 2 { cancel } }", "while c=first(deck) {repeat 2 {Cancel}}"),
        ("move c to top of deck; move [a] to none", "move c deck top=true, move [a] #none top=false"),
        ("move random from p.hand to top", "move (random p.hand) top top=false"),
        ("move c in hand where c.n in (1 to 2)\n to deck", "move <c: hand where (c.n In (1 To 2))> deck top=false"),
        ("reveal hand to p in players where p.ok", "reveal hand <p: players where p.ok>"),
        ("grant boost(2) to you\n until end of turn; grant b to p", "grant boost(2) you turn, grant b() p ever"),
        ("end game won by p in ps where p.ok", "won <p: ps where p.ok>"),
        ("shuffle deck; conceal c; delete c; stop turn", "shuffle deck, conceal c, delete c, stop turn"),
        ("say 'a'; fail 'b'; expect c; promise d", "say 'a', fail 'b', expect c, promise d"),
        ("resolve; revoke; return x for x in xs", "Resolve, Revoke, return with <x: xs give x>"),
        ("create piece {\n move = 1,\n to = b\n from = c }", "(create piece move=1, to=b, from=c)"),
    ]);
}

#[test]
fn every_ask_parses() {
    effects(&[
        ("if ask a.b 'Go?' { say 'Gone' }", "if (ask a.b about 'Go?') {say 'Gone'} {}"),
        ("if ask p 'Go?' {\n say 'x'\n if a { }\n}", "if (ask p about 'Go?') {say 'x', if a {} {}} {}"),
        ("if ask p 'Go?' prefer n - 1 { f() }", "if (ask p about 'Go?' prefer (n Subtract 1)) {f()} {}"),
        ("ask (a ?? b) c.question from 1 to 3", "(ask (a OrElse b) about c.question from (1 To 3))"),
        (
            "x = may ask p 'Which?'\n from c in hand\n label '{c}'\n prefer -c.n\n else 'Done'",
            "set x (may p about 'Which?' from <c: hand> label '<c>' prefer (- c.n) else 'Done')",
        ),
        ("while may ask p from menu turn else 'End' { }", "while (may p menu turn else 'End') {}"),
        ("ask p 'Eat?' from menu prefer 1", "(ask p about 'Eat?' from menu prefer 1)"),
        (
            "ask p 'Now?' {\n say 'Talk' { }\n move 'Walk' if n in 1 to 2 prefer 2 { f() } stop 'Stop' { }\n}",
            "(ask p about 'Now?' branches say 'Talk' {}, move 'Walk' if (n In (1 To 2)) prefer 2 {f()}, stop 'Stop' {})",
        ),
        (
            "x = together ask p 'Bid?' from n in ns where n > 0\n for p in ps",
            "set x <p: ps give (ask p about 'Bid?' from <n: ns where (n Greater 0)>)>",
        ),
        ("x = if a then ask p 'b' else false", "set x (if a (ask p about 'b') #false)"),
    ]);
}

#[test]
fn spans_are_offsets_in_the_string() {
    let value = parse_value("# é\n a.b + c(1)  ", Span::default()).unwrap();
    assert_eq!(value.span.inner, Some((6, 16)));
    let ExprKind::Binary(_, left, _) = value.kind else { panic!("not a sum") };
    let ExprKind::Field(_, name) = left.kind else { panic!("not a field") };
    assert_eq!(name.span.inner, Some((8, 9)));
}
