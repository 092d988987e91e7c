//! Whole studies of a lottery, in which the true win rates are known.

use std::sync::Arc;

use super::report::{Entry, Report, Verdict};
use super::{Question, Study};
use crate::bots::Bot;
use crate::lab::Halt;
use crate::shelf::{Memory, Request, Store};
use crate::study::stats::excludes;

/// Each player has 10 tickets, and those that their charm adds.
const LOTTERY: &str = r#"
    [ruleset]
    id = "lottery"
    [game]
    start = "play"
    seats = ["red", "blue", "green", "yellow"]
    default_players = 4
    [kind.charm]
    field.tickets = "int"
    [kind.player]
    state.charm = "charm?"
    [charm.plain]
    [handout.charm]
    of = "charm"
    on = "before play"
    do = "you.charm = this"
    [step.play]
    do = """
    let ticket = roll(sum(10 + p.charm.tickets for p in players) ?? 1)
    for p in players {
      ticket -= 10 + p.charm.tickets
      if ticket <= 0 { end game won by p }
    }
    """
"#;

/// Hats do nothing. One may come with a charm.
const HATS: &str = r#"
    [kind.hat]
    field.charm = "charm?"
    [patch.kind.player]
    state.hat = "hat?"
    [handout.hat]
    of = "hat"
    part_of = "this.charm"
    on = "before play"
    do = "you.hat = this"
"#;

/// Plays until it is answered, or for at most `games`, a few games at a time. Both sides have `base`.
fn studied(base: &str, change: &str, seed: u64, games: u64) -> Report {
    let mut files = Memory::default();
    files.write("lottery/ruleset.toml", LOTTERY.as_bytes().to_vec());
    files.write("base.toml", format!("[mod]\nid = 'base'\n{base}").into_bytes());
    files.write("new.toml", format!("[mod]\nid = 'new'\nrequires = ['base']\n{change}").into_bytes());
    let request = Request { ruleset: "./lottery".into(), mods: vec!["new.toml".into()], sets: Vec::new() };
    let store: Arc<dyn Store> = Arc::new(files);
    let question = Question { request, base: vec!["base.toml".into()], ..Question::default() };
    let Ok(contest) = question.load(&store) else { panic!("it does not load") };
    let mut study = Study::new(contest, &[Bot::Greedy; 4], seed..=seed + games - 1, false);
    while study.play(50, &Halt::default(), None) && !study.is_answered() {}
    study.report()
}

fn entry(report: &Report, path: &str) -> Entry {
    report.variants[0].entries.iter().find(|entry| entry.path == path).unwrap().clone()
}

fn judged(tickets: i64, seed: u64, games: u64) -> (Entry, bool) {
    let report = studied("", &format!("[charm.new]\ntickets = {tickets}"), seed, games);
    (entry(&report, "charm.new"), report.answered)
}

#[test]
fn intervals_hold_beside_a_thing_of_another_kind_that_decides_the_game() {
    let runs = (0..60).map(|run| studied(HATS, "[charm.new]\ntickets = 1000\n[hat.top]", run * 1000, 100));
    let misses = runs.filter(|report| excludes(entry(report, "hat.top").interval.unwrap(), 0.25)).count();
    assert!(misses <= 5, "{misses} missed");
}

#[test]
fn intervals_hold_when_a_study_stops_as_soon_as_it_can_answer() {
    // These win over twice their share, and under half of it, so studies stop early, at a look that luck decides.
    for tickets in [45, -8] {
        let truth = (10 + tickets) as f64 / (40 + tickets) as f64;
        let runs: Vec<_> = (0..60).map(|run| judged(tickets, run * 10_000, 400)).collect();
        let misses = runs.iter().filter(|(entry, _)| excludes(entry.interval.unwrap(), truth)).count();
        let early = runs.iter().filter(|(_, answered)| *answered).count();
        assert!(misses <= 5 && early >= 10, "{tickets}: {misses} missed, {early} stopped early");
    }
}

#[test]
fn the_verdict_follows_the_truth() {
    for (tickets, games, verdict) in [
        (1000, 5000, Verdict::FarTooStrong),
        (6, 1000, Verdict::TooStrong),
        (0, 5000, Verdict::Balanced),
        (0, 40, Verdict::Unclear),
        (-4, 1000, Verdict::TooWeak),
        (-10, 5000, Verdict::FarTooWeak),
    ] {
        let (entry, _) = judged(tickets, 0, games);
        assert_eq!(entry.verdict, verdict, "{entry:?}");
    }
}

#[test]
fn a_fair_thing_is_not_blamed_for_its_rivals() {
    let report = studied("", "[charm.new]\ntickets = 1000\n[charm.fair]", 0, 200);
    let (strong, fair) = (entry(&report, "charm.new"), entry(&report, "charm.fair"));
    assert_eq!((strong.verdict, fair.verdict), (Verdict::FarTooStrong, Verdict::Unclear), "{fair:?}");
    assert!(fair.evidence.ends_with("measure it alone."), "{fair:?}");

    let report = studied("", "[charm.new]\ntickets = -10\n[charm.fair]", 0, 400);
    let (weak, fair) = (entry(&report, "charm.new"), entry(&report, "charm.fair"));
    assert_eq!((weak.verdict, fair.verdict), (Verdict::FarTooWeak, Verdict::Unclear), "{fair:?}");
}

#[test]
fn a_part_is_not_blamed_for_its_whole() {
    let report = studied(&format!("{HATS}\n[charm.cursed]\ntickets = -10"), "[hat.top]\ncharm = 'cursed'", 0, 100);
    assert_eq!(entry(&report, "hat.top").verdict, Verdict::BelowShare);
}

#[test]
fn what_is_seldom_used_is_not_called_balanced() {
    let base = "[kind.game.state.omen]\ntype = 'int'\n[ability.omen]\non = 'before play'\ndo = 'game.omen = roll(50)'\n\
                [patch.handout.charm]\nuses = 'game.omen == 1'";
    let seldom = entry(&studied(base, "[charm.new]", 0, 3000), "charm.new");
    assert!(seldom.headline.starts_with("The bots seldom used"), "{seldom:?}");
}
