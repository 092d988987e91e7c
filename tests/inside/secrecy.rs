//! A property of the whole engine: change what a seat cannot see, ask it everything, and nothing differs.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use crate::bots::Bot;
use crate::game::{Follower, Game, Might, Rules, Taste};

/// How many times more is asked when `HOUSERULE_FULL` is set.
fn scale() -> usize {
    if std::env::var_os("HOUSERULE_FULL").is_some() { 20 } else { 1 }
}

fn load(ruleset: &str, mods: &[&str]) -> Rules {
    Rules::load(ruleset, mods, &["game.playouts=8"]).unwrap()
}

/// Positions from a game between bots, about one decision in `every`.
fn positions(rules: &Rules, seed: u64, every: u64, most: usize) -> Vec<Game> {
    let players = rules.program().min_players.max(rules.program().max_players.min(4));
    let (mut game, mut positions) = (Game::start(rules, players, seed).unwrap().unrecorded(), Vec::new());
    while game.seat().is_some() && positions.len() < most {
        if game.decisions() % every == seed % every {
            positions.push(game.clone());
        }
        let option = [Bot::Greedy, Bot::Random][usize::from(game.decisions() % 4 > 0)].pick(&mut game, seed).unwrap();
        game.answer(option).unwrap();
        game.take_events();
    }
    positions
}

/// Questions for `why`: an entry, or a query, a step or a field with entries of the kinds that it takes.
fn questions(rules: &Rules, random: &mut Pcg64Mcg, count: usize) -> Vec<String> {
    let program = rules.program();
    let kinds = |params: &[crate::compile::program::Param]| params.iter().map(|it| it.ty.kinds().to_vec()).collect();
    let queries = program.queries.iter().map(|(name, query)| (name.as_str(), kinds(&query.params)));
    let steps = program.steps.iter().map(|(name, step)| (name.as_str(), kinds(step.params())));
    let fields = program.fields.iter().map(|field| (field.name.as_str(), vec![vec![field.kind]]));
    let forms: Vec<(&str, Vec<Vec<usize>>)> = queries.chain(steps).chain(fields).collect();
    let mut question = || {
        if random.random_ratio(1, 3) {
            return program.entries.choose(random).unwrap().id.clone();
        }
        let (name, params) = forms.choose(random).unwrap();
        let args = params.iter().filter_map(|kinds| {
            let ids: Vec<_> = program.kinds[*kinds.choose(random)?].entries.keys().take(60).collect();
            ids.choose(random).map(|id| format!(" {id}"))
        });
        format!("{name}{}", args.collect::<String>())
    };
    (0..count).map(|_| question()).chain([String::new()]).collect()
}

/// All that a seat can get from a game, as text.
fn told(game: &Game, seat: usize, questions: &[String]) -> Vec<String> {
    let mut told = vec![format!("{:?} {:?}", game.view(seat).unwrap(), game.stage(seat).unwrap())];
    told.extend(questions.iter().map(|question| format!("why {question}: {:?}", game.why(seat, question))));
    told.push(format!("{:?} {:?}", game.reactions(seat), game.interjections(seat)));
    told.push(format!("{:?}", game.reference(seat).unwrap()));
    told.extend(
        game.gathering()
            .map(|gathering| format!("{:?}", game.ahead(seat, gathering, &[]).map(|ahead| ahead.decision().ok()))),
    );
    if game.seat() == Some(seat) {
        told.push(format!("{:?} {:?}", game.decision().unwrap(), game.suggestion()));
        told.extend(
            [Bot::Greedy, Bot::Search].map(|bot| format!("{bot:?} {:?}", bot.pick(&mut game.clone(), 3).unwrap())),
        );
        let mut plan = game.rehearsal(seat);
        let _ = plan.answer(0);
        told.push(format!("plan {:?} {:?}", plan.take_events(), plan.decision().ok()));
    }
    told
}

/// Gives how many hidden things were changed in all.
fn nothing_differs(rules: &Rules, every: u64, most: usize, asked: usize) -> usize {
    let (mut random, mut changes) = (Pcg64Mcg::seed_from_u64(every), 0);
    for mut game in (1..=scale() as u64).flat_map(|seed| positions(rules, seed, every, most)) {
        let decider = game.seat().unwrap();
        // The short cut that spares a bot the copy gives what the copy does.
        let (mut known, options) = (game.known_by(decider), 0..game.option_count());
        let blind: Vec<_> = options.clone().map(|option| known.preference(option).unwrap_or(0)).collect();
        let mut taste = Taste::of(&mut game);
        assert_eq!(options.map(|option| taste.score(option).unwrap()).collect::<Vec<_>>(), blind);

        for seat in [decider, decider % game.players() + 1] {
            let ((twin, changed), questions) =
                (game.scrambled(seat, random.random()), questions(rules, &mut random, asked));
            for (real, other) in told(&game, seat, &questions).into_iter().zip(told(&twin, seat, &questions)) {
                let same = real.bytes().zip(other.bytes()).take_while(|(a, b)| a == b).count().saturating_sub(300);
                let part = |text: &str| text.chars().skip(same).take(600).collect::<String>();
                assert!(real == other, "seat {seat}, after {}:\n{}\n{}", game.decisions(), part(&real), part(&other));
            }
            changes += changed;
        }
    }
    changes
}

#[test]
fn no_bundled_game_gives_a_secret_away() {
    let folders = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/rulesets")).unwrap();
    let ids = folders.map(|folder| folder.unwrap().file_name().into_string().unwrap());
    let games = ids.filter(|id| Rules::load(id, &[], &[]).is_ok());
    let changes: usize = games.map(|id| nothing_differs(&load(&id, &[]), 41, 8, 20)).sum();
    assert!(changes > 1000, "{changes}");
}

#[test]
fn fog_gives_no_secret_away() {
    let changes = nothing_differs(&load("ti4", &["fog-of-war"]), 37, 5, 20);
    assert!(changes > 1000, "{changes}");
}

#[test]
fn the_seat_next_door_does_notice() {
    let game = positions(&load("ti4", &[]), 1, 41, 3).pop().unwrap();
    assert_ne!(game.scrambled(1, 0).0.view(2).unwrap(), game.view(2).unwrap());
}

/// Gives how many questions were put only because of a hidden card.
fn every_holder_is_a_suspect(rules: &Rules, seed: u64, most: u64) -> usize {
    let mut game = Game::start(rules, rules.program().min_players.max(3), seed).unwrap();
    let (mut follower, mut last, mut asked) = (Follower::of(&game), None::<Follower>, 0);
    while let Some(seat) = game.seat().filter(|_| game.decisions() < most) {
        if let Some(last) = last.as_ref().filter(|_| game.asks_of_a_hand()) {
            let is_suspect = last.moment(&[seat]).seats.iter().any(|it| it.might != Might::Nothing);
            assert!(is_suspect, "seed {seed}: {:?}", game.decision());
            asked += 1;
        }
        let option = Bot::Greedy.pick(&mut game, seed).unwrap();
        game.answer(option).unwrap();
        assert!(follower.follow(game.history().moves.last().unwrap()));
        while follower.is_at_moment() {
            last = Some(follower.clone());
            follower.go_on();
        }
        assert_eq!(follower.game().digest(), game.digest());
    }
    asked
}

#[test]
fn whoever_can_play_a_hidden_card_is_among_those_who_might() {
    for (ruleset, mods) in [("ti4", &[][..]), ("ti4", &["pok"]), ("ti4", &["fog-of-war"]), ("ti3", &[])] {
        let rules = load(ruleset, mods);
        let asked: usize = (1..=scale() as u64).map(|seed| every_holder_is_a_suspect(&rules, seed, 800)).sum();
        assert!(asked > 0, "{ruleset} {mods:?}");
    }
}
