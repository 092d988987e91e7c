//! Working out a plan before it is confirmed.

use serde_json::{Value, json};

use super::{Host, Page, TOY};

const FORM: &str = r#"
[panel.basket]
at = "form"
step = "shop"
layout = "basket"
unit = "points"
if_none = "You buy nothing."
mark.fruit = { for = "f in every fruit by -f.worth", worth = "f.worth", caution = "{if f.worth > 1 then 'Heavy.' else ''}" }
"#;

/// The plan that these picks come to, each a form's key and its ids.
fn plan(page: &Page, picks: &[(&str, &str)]) -> Value {
    let picked = |ids: &str| ids.split(' ').map(|id| json!({ "id": id, "label": "" })).collect::<Value>();
    let picks: Value = picks.iter().map(|&(key, ids)| (key, picked(ids))).collect();
    page.ask("plan", page.filled(json!({ "picks": picks }))).unwrap()
}

fn ids(plan: &Value) -> Vec<&str> {
    plan["answers"].as_array().unwrap().iter().map(|answer| answer["id"].as_str().unwrap()).collect()
}

#[test]
fn a_basket_keeps_what_fits_and_warns_and_changes_nothing_until_it_is_confirmed() {
    let host = Host::new(&format!("{TOY}{FORM}"));
    let [red, _] = host.pages(&host.launch(&["human", "human"]));
    let before = red.state();
    let empty = plan(&red, &[("turn", "shop")]);
    assert_eq!((ids(&empty), &empty["cautions"]), (vec!["shop", "decline"], &json!(["You buy nothing."])));

    let full = plan(&red, &[("turn", "shop"), ("basket", "pear plum apple pear")]);
    assert_eq!(ids(&full), ["shop", "pear", "apple", "pear", "decline"]);
    let basket = &full["forms"][1];
    assert_eq!((&basket["total"], &basket["items"][0]["count"]), (&json!(5), &json!(2)));
    assert_eq!(full["cautions"], json!(["Heavy."]));
    assert_eq!(red.state(), before);

    red.act(json!({ "do": "confirm", "answers": full["answers"] })).unwrap();
    assert_eq!(red.events().last().unwrap(), "Red has 5");
    let offer = red.act(json!({ "do": "back" })).unwrap()["offer"].take();
    assert_eq!(red.ask("plan", red.filled(json!({ "answers": offer }))).unwrap()["answers"], full["answers"]);
}

#[test]
fn a_plan_shows_no_die_no_hidden_card_and_no_reaction() {
    let host = Host::new(TOY);
    let [red, blue] = host.pages(&host.launch(&["human", "human"]));
    for id in ["throw", "draw"] {
        let plan = plan(&red, &[("turn", id)]);
        assert_eq!((ids(&plan), &plan["chance"], &plan["lines"]), (vec![id], &json!(true), &json!([])));
    }
    let shout = plan(&red, &[("turn", "shout")]);
    assert_eq!((ids(&shout), shout["lines"].as_array().unwrap().len()), (vec!["shout"], 1));
    assert_eq!(blue.ask("plan", json!({ "number": 1 })).unwrap_err().status, 409);
}
