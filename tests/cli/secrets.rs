//! Secrets that a seat could once find out. `tests/inside/secrecy.rs` tests the property behind them.

use serde_json::{Value, json};

use crate::Folder;
use crate::toys::{json_lines, ruleset, words};

/// What the first seat is told, for each question.
fn told(game: &str, questions: &[&str]) -> Vec<Value> {
    let input: String = questions.iter().map(|question| format!("{}\n", json!({ "why": question }))).collect();
    let run = Folder::new().run_with_input(&words(&format!("play {game} --json")), &input);
    let is_answer = |line: &Value| line["type"] == "why" || line["type"] == "error";
    let answers: Vec<Value> = json_lines(&run.ok().stdout).into_iter().filter(is_answer).collect();
    assert_eq!(answers.len(), questions.len());
    answers
}

#[test]
fn an_objective_in_the_box_is_like_one_that_is_face_down() {
    let objectives = [
        "planets_5",
        "three_specialties",
        "technologies_5",
        "spend_6_trade_goods",
        "spend_10_resources",
        "spend_10_influence",
        "three_docks",
        "planets_10",
        "technologies_9",
        "spend_20_resources",
        "domination",
        "supremacy",
    ];
    let [one, other] = [1, 2].map(|seed| told(&format!("ti3 --seats human,human,human --seed {seed}"), &objectives));
    assert_eq!(one, other);
}

#[test]
fn fog_hides_the_map_and_the_rivals_from_why() {
    let questions = [
        "map",
        "factions",
        "technology_deck green",
        "sheet_lines red green",
        "tokens_on_sheet green",
        "mentak",
        "jol_nar",
        "tile_2",
        "tile_12",
    ];
    let [one, other] = ["mentak", "jol_nar"].map(|rival| {
        told(
            &format!("ti4 --mod fog-of-war --seats human,human,human --seed 1 --set factions=sol,xxcha,{rival}"),
            &questions,
        )
    });
    assert_eq!(one, other);
}

#[test]
fn a_thing_out_of_sight_does_not_sway_a_bot() {
    let rules = |guards: usize, seen_by: &str| {
        format!(
            r#"
            [kind.guard]
            created = true
            seen_by = "{seen_by}"
            state.post = "int"

            [step.play]
            do = """
            for n in 1 to {guards} {{ create guard {{ post = 1 }} }}
            let gate = ask red "Which gate?" from [1, 2] prefer 5 - it - 3 * count(g in every guard where g.post == it)
            end game won by (if gate == 1 and not any(every guard) or gate == 2 and any(every guard) then red else blue)
            """
            "#
        )
    };
    for bot in ["greedy", "search"] {
        let red_wins = |guards, seen_by| {
            let run = ruleset(&rules(guards, seen_by)).run(&words(&format!("play toy --seats {bot} --seed 1 --json")));
            json_lines(&run.ok().stdout).last().unwrap()["winners"] == json!([1])
        };
        // It takes the first gate unless it sees a guard there.
        assert!(
            red_wins(0, "viewer == blue") && red_wins(1, "viewer == red") && !red_wins(1, "viewer == blue"),
            "{bot}"
        );
    }
}

#[test]
fn bots_answer_the_first_of_two_sealed_questions() {
    let rules = r#"
        [step.play]
        do = "litter(-1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1); vote()"
        [step.litter]
        args = { a = "int", b = "int", c = "int", d = "int", e = "int", f = "int", g = "int", h = "int", i = "int", j = "int", k = "int", l = "int", m = "int", n = "int", o = "int", q = "int" }
        [step.vote]
        do = """
        let first_picks = together ask p "Which?" from 1 to 3 for p in players
        let second_picks = together ask p "And?" from 1 to 3 for p in players
        """"#;
    ruleset(rules).run(&["sim", "./toy", "--games", "1"]).ok();
}
