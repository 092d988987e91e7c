//! A query that is remembered gives just what working it out again would.

use crate::{Folder, Run};

fn run(rules: &str, command: &str) -> Run {
    let game = "[ruleset]\nid = 'toy'\n[game]\nstart = 'play'\nseats = ['red']\nmin_players = 1\nmax_players = 1\n";
    let state = "[kind.player]\nstate.gold = 'int'\n[query.total]\nargs = { n = 'int' }\nreturns = 'int'\n";
    let total = "value = 'sum(i + red.gold + play.bonus for i in 1 to n) ?? 0'\n";
    let folder = Folder::new().file("toy/ruleset.toml", format!("{game}{state}{total}{rules}"));
    folder.run(&command.split(' ').collect::<Vec<_>>())
}

#[test]
fn each_sort_of_change_is_seen() {
    let rules = r#"
        [lasting.double]
        modify = "total"
        whose = "anyone"
        multiply = 2
        [step.raise]
        do = "play.bonus += 1"
        [step.play]
        state.bonus = "int"
        do = """
        expect total(100) == 5050 and total(100) == 5050
        red.gold = 1
        expect total(100) == 5150
        bonus = 1
        expect total(100) == 5250
        raise()
        expect total(100) == 5350
        grant double to red
        expect total(100) == 10700
        """
        [test.t]
        when = "play()"
        then = ["total(100) == 10300"]"#;
    assert!(run(rules, "test ./toy").ok().stdout.contains("1 passed"));
}

#[test]
fn two_calls_give_two_options() {
    for (returns, value) in [("text", "'{total(n)} coins'"), ("[int]", "[total(n), n]")] {
        let rules = format!(
            "[query.purse]\nargs = {{ n = 'int' }}\nreturns = '{returns}'\nvalue = \"{value}\"\n[step.play]\nstate.bonus = 'int'\n\
             do = \"let taken = ask red 'Which?' from (purse(n) for n in [90, 90, 90])\""
        );
        assert_eq!(run(&rules, "sim ./toy --games 1 --json").ok().json()["decisions"], 1, "{returns}");
    }
}

#[test]
fn queries_may_be_no_deeper_for_being_remembered() {
    let rules = r#"
        [query.steps]
        args = { n = "int" }
        returns = "int"
        value = "if n == 0 then total(100) else 1 + steps(n - 1)"
        [step.play]
        state.bonus = "int"
        do = "let all = steps(100 * n) for n in 1 to 9"
        "#;
    assert!(run(rules, "sim ./toy --games 1").stderr.contains("more than 128 deep"));
}
