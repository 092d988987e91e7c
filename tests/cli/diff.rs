//! `houserule diff`.

use crate::garden::{GARDEN, a_mod, garden, with_mods};
use crate::houserule;
use crate::toys::words;

const CHANGES: &str = r#"name = "Wet Year"
doc = "It rains more."

[remove]
plant = ["leek", "rose.ability.scent"]

[patch.plant.rose]
cost = { add = 1 }

[plant.water_lily]
text = "It floats."
cost = 2

[patch.bed.north]
plants = { append = ["water_lily"] }

[step.drain]

[patch.step.year]
steps = { insert = "drain", before = "harvest" }

[ability.rot]
text = "The yield is 1 less."
modify = "yield"
add = -1

[test.no_rule]
then = ["yield > 0"]
"#;

#[test]
fn each_sort_of_change_is_put_in_words() {
    let run = garden()
        .file("wet.toml", a_mod("wet", CHANGES))
        .run(&["diff", GARDEN, "--mod", "wet.toml", "--set", "years=5"]);
    insta::assert_snapshot!(run.ok().stdout);
}

#[test]
fn json_has_both_values_and_the_inner_workings() {
    let report = with_mods("diff", &[("wet", CHANGES)], &[]).ok().json();
    let change = |path| report["mods"][0]["changes"].as_array().unwrap().iter().find(|it| it["path"] == path).unwrap();
    assert_eq!([&change("plant.rose.cost")["before"], &change("plant.rose.cost")["after"]], [4, 5]);
    assert_eq!(change("step.drain")["inner"], true);
}

#[test]
fn a_bundled_mod_and_no_mod() {
    assert!(houserule(&words("diff ti4 --mod long-war")).ok().stdout.contains("14 instead of 10"));
    assert!(houserule(&words("diff pig")).ok().stdout.starts_with("Nothing is changed"));
}
