//! `replay`: verifying a save, trying it under today's rules, and turning it into a test.

use crate::Folder;
use crate::toys::{json_lines, pig_mod, words};

/// Written in format 1. It must open for as long as that format is read.
const SAMPLE: &str = include_str!("../saves/pig.save");

/// Changes a save as a forger would, with new checksums.
fn forged(save: &str, from: &str, to: &str) -> Folder {
    assert!(save.contains(from), "{from}");
    let (changed, mut sum) = (save.replacen(from, to, 1), crc32fast::Hasher::new());
    let mut text = "houserule save 1\n".to_owned();
    for json in changed.lines().skip(1).map(|line| &line[9..]) {
        sum.update(json.as_bytes());
        text += &format!("{:08x} {json}\n", sum.clone().finalize());
    }
    Folder::new().file("game", text)
}

#[test]
fn the_sample_save_replays_whatever_its_seed_or_its_line_breaks() {
    let verdict = Folder::new().file("game", SAMPLE).run(&words("replay game --json")).ok().stdout;
    insta::assert_snapshot!(verdict, @r#"{"finished":true,"decisions":104,"digest":"7c9db69434c73251","winners":[2],"scores":[66,101]}"#);
    for folder in [forged(SAMPLE, "\"seed\":5", "\"seed\":6"), Folder::new().file("game", SAMPLE.replace('\n', "\r\n"))]
    {
        assert_eq!(folder.run(&words("replay game --json")).ok().stdout, verdict);
    }
}

#[test]
fn a_forged_save_is_checked_by_playing_it() {
    for (from, to, message) in [
        ("\"id\":\"roll\"", "\"id\":\"\\u001b[2J\"", "at answer 1, seat 1 answered"),
        ("\"seat\":1", "\"seat\":0", "at answer 1, seat 0 answered `roll`"),
        (",6]]", ",6],[1,6]]", "rolls and shuffles draw"),
        ("[[3,6]]", "[[7,6]]", "has number 7 of 6"),
        ("\"winners\":[", "\"winners\":[9,", "but in the save it ends with winners [9,"),
        ("[\"greedy\",", "[", "this game is for 2 to"),
        ("[\"greedy\",", "[\"oracle\",", "seats a `oracle`"),
        ("[game]", "[gmae]", "The rules in this save do not load"),
        ("{\"start\":{\"chance\":", "{\"undo\":{\"keep\":", "is damaged at line"),
    ] {
        let run = forged(SAMPLE, from, to).run(&words("replay game"));
        assert!(run.code == 1 && run.stderr.contains(message) && !run.stderr.contains('\x1b'), "{message}: {run:?}");
    }
}

#[test]
fn a_path_in_a_save_shows_nothing_of_a_file_that_is_not_its_package() {
    let folder = forged(SAMPLE, "\"ruleset\":\"pig\"", "\"ruleset\":\"./diary.toml\"").file("diary.toml", "dear diary");
    assert!(!folder.run(&words("replay game --rules current")).stderr.contains("dear"));
}

#[test]
fn todays_rules_are_compared_up_to_the_first_difference() {
    let toy = |rules: &str| std::fs::read(pig_mod(rules).path().join("toy.toml")).unwrap();
    let folder = pig_mod("");
    let played = folder.run(&words("play pig --mod toy.toml --seats greedy --seed 5 --save game --json")).ok();
    let same = folder.run(&words("replay game --rules current --json")).ok().json();
    assert_eq!(same["digest"], json_lines(&played.stdout).pop().unwrap()["digest"]);
    assert!(same["difference"].is_null());

    let folder = folder.file("toy.toml", toy("[ability.cheer]\non = 'before bust'\ndo = \"say 'hard luck'\""));
    let run = folder.run(&words("replay game --rules current --save cheered"));
    assert!(run.code == 1 && run.stdout.contains("current: hard luck\nEvery saved answer still fits."), "{run:?}");
    assert!(folder.run(&words("replay cheered --log")).ok().stdout.contains("    hard luck"));

    let folder = folder.file("toy.toml", toy("[ability.short]\non = 'before bust'\ndo = 'end game won by player'"));
    let short = folder.run(&words("replay game --rules current --json")).json();
    assert_eq!(short["decisions"], short["difference"]["answer"]);
    assert!(short["difference"]["stops"].as_str().unwrap().contains("but in the save it goes on"));
    assert_eq!(folder.run(&words("replay game --json")).ok().json()["digest"], same["digest"]);
}

#[test]
fn a_position_becomes_a_test_that_passes_until_the_rules_change() {
    let folder = Folder::new().file("game", SAMPLE);
    for to in ["--to 0", "--to 25", ""] {
        let _ = std::fs::remove_file(folder.path().join("bug.toml"));
        folder.run(&words(&format!("replay game --test bug.toml {to}"))).ok();
        assert_eq!(folder.run(&words("test bug.toml --json")).ok().json()["passed"], 1);
    }
    let changed = folder.run(&words("test bug.toml --set target=30"));
    assert!(changed.code == 1 && changed.stderr.contains("no longer follows its history"), "{changed:?}");
    assert_eq!(folder.run(&words("replay game --test bug.toml")).code, 1);
    assert_eq!(folder.run(&words("replay game --to 9999")).code, 2);
}

#[test]
fn a_large_game_with_mods_and_settings_replays_and_becomes_a_test() {
    let folder = Folder::new();
    let play = "play ti4 --mod long-war --set victory_points=3 --players 3 --seats greedy --seed 1 --json --save game";
    let end = json_lines(&folder.run(&words(play)).ok().stdout).pop().unwrap();
    let verdict = folder.run(&words("replay game --test end.toml --json")).ok().json();
    assert_eq!((&verdict["digest"], &verdict["finished"]), (&end["digest"], &true.into()));
    folder.run(&words("replay game --to 100 --test middle.toml")).ok();
    for test in ["end.toml", "middle.toml"] {
        assert_eq!(folder.run(&["test", test, "--json"]).ok().json()["passed"], 1);
    }
}

#[test]
fn a_recorded_test_outlives_the_cards_and_factions_that_its_mod_gains() {
    let card = |id: &str| format!("[action_card.{id}]\noffer = 'action'\ndo = 'gain_trade_goods(you, 1)'\n");
    let rules = format!("[mod]\nid = 'mine'\nfor = 'ti4'\n{}", card("early"));
    let folder = Folder::new().file("mine.toml", &rules);
    let play = "play ti4 --mod mine.toml --set victory_points=3 --players 3 --seats greedy --seed 1 --json --save game";
    folder.run(&words(play)).ok();
    folder.run(&words("replay game --to 100 --test moment.toml")).ok();
    let moment = std::fs::read_to_string(folder.path().join("moment.toml")).unwrap();
    let test = &moment[moment.find("[test.").unwrap()..];
    assert!(test.contains("known = [\"action_card.early\"]"), "{test}");
    folder.run(&words("new ti4 newcomers --template faction")).ok();
    let faction = std::fs::read_to_string(folder.path().join("newcomers.toml")).unwrap();
    let faction = &faction[faction.find("\n[faction.").unwrap()..faction.find("\n[test.").unwrap()];
    let grown = format!("{rules}{}{faction}\n{test}", card("late"));
    let folder = folder.file("mine.toml", &grown);
    assert_eq!(folder.run(&words("test mine.toml --json")).ok().json()["passed"], 1);
    let folder = folder.file("mine.toml", grown.replace("known = ", "# known = "));
    assert_eq!(folder.run(&words("test mine.toml")).code, 1);
}
