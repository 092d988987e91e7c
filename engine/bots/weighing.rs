//! Weighs an ability that has no `prefer` by what it does, in games that the bot imagines.
//!
//! The ability is played to its end, once as it is and once as a blank, and the rules' `evaluate` tells the difference.

use super::Stream;
use crate::game::Game;

const WORLDS: usize = 2;
const MOST_TARGETS: usize = 12;
const MOST_DECISIONS: usize = 40;
/// An ability that gains is left alone at one decision in this many, so that a free one does not hold up the game.
const RESTS_EVERY: usize = 4;

/// The option to take, where `prefer` alone has picked `favourite`.
pub fn revise(game: &Game, favourite: usize, stream: &mut Stream) -> usize {
    let (own, Some(seat)) = (game.option_count(), game.seat()) else { return favourite };
    let is_aiming = game.is_aiming_unweighed();
    if favourite >= own || !is_aiming && !(0..own).any(|option| game.is_unweighed(option)) {
        return favourite;
    }
    let mut worlds: Vec<Game> = (0..WORLDS).map(|_| game.imagine(seat, stream.seed())).collect();
    worlds.iter_mut().for_each(Game::stop_after_ability);
    if is_aiming {
        let worth =
            |option| worlds.iter().map(|world| Some(play(world.clone(), seat, option, 0)?.0)).sum::<Option<i64>>();
        let targets = best_liked(&mut worlds[0].clone(), |_| true).into_iter().take(MOST_TARGETS);
        return targets.chain([favourite]).max_by_key(|&option| worth(option)).unwrap_or(favourite);
    }
    let gain = |option| (option, worlds.iter().map(|world| gain(world, seat, option).unwrap_or(0)).sum::<i64>());
    let gains: Vec<(usize, i64)> = (0..own).filter(|&option| game.is_unweighed(option)).map(gain).collect();
    let is_harmless = |option| gains.iter().all(|&(weighed, gain)| weighed != option || gain >= 0);
    match gains.iter().max_by_key(|(_, gain)| *gain) {
        Some(&(option, 1..)) if stream.below(RESTS_EVERY) > 0 => option,
        _ if is_harmless(favourite) => favourite,
        _ => best_liked(&mut worlds[0], is_harmless).first().copied().unwrap_or(favourite),
    }
}

/// What an ability does for a seat. A loss counts only if nothing that `evaluate` cannot judge may make up for it.
fn gain(world: &Game, seat: usize, option: usize) -> Option<i64> {
    let mut blank = world.clone();
    blank.blank(option);
    let ((with, changed), (without, unchanged)) =
        (play(world.clone(), seat, option, 1)?, play(blank, seat, option, 0)?);
    let gain = with - without;
    (gain > 0 || !world.is_an_outlay(option) && changed.intangibles() == unchanged.intangibles()).then_some(gain)
}

/// The seat's lead once the ability has ended, with the best of its first `aims` targets, and the game by then.
/// None if a rule fails, since the imagined game need not be the true one.
fn play(mut world: Game, seat: usize, mut option: usize, aims: usize) -> Option<(i64, Game)> {
    for _ in 0..MOST_DECISIONS {
        world.answer(option).ok()?;
        let Some(deciding) = world.seat() else { break };
        let liked = best_liked(&mut world, |_| true);
        if aims > 0 && deciding == seat && world.is_aiming_unweighed() {
            let ends = liked.into_iter().take(MOST_TARGETS).filter_map(|it| play(world.clone(), seat, it, aims - 1));
            return ends.max_by_key(|(lead, _)| *lead);
        }
        option = *liked.first()?;
    }
    let standings = world.standings().ok()?;
    let lead = standings.len() as i64 * standings[seat - 1] - standings.iter().sum::<i64>();
    let winners = world.winners();
    let ending = if winners.contains(&seat) { 1 } else { -i64::from(!winners.is_empty()) };
    Some((lead + (ending << 40), world))
}

/// Those of the allowed options that share the highest `prefer`.
fn best_liked(world: &mut Game, allowed: impl Fn(usize) -> bool) -> Vec<usize> {
    let options = (0..world.option_count()).filter(|&option| allowed(option));
    let scored: Vec<(usize, i64)> = options.map(|option| (option, world.preference(option).unwrap_or(0))).collect();
    let top = scored.iter().map(|&(_, score)| score).max();
    scored.into_iter().filter(|&(_, score)| Some(score) == top).map(|(option, _)| option).collect()
}
