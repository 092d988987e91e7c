//! Finds what fails in every game by playing a few, and plays a failed game again to tell what led up to it.

use super::{MAX_DECISIONS, Plan};
use crate::bots::Bot;
use crate::game::{Fault, Game, Rules, Setup};
use crate::source::{Diagnostic, Span};

/// A fault is taken to come in every game if it comes in this many.
const GAMES: u64 = 5;
/// A trial game is left unfinished after this many decisions, or this much work.
const TRIAL_DECISIONS: u64 = 5_000;
const TRIAL_WORK: u64 = 40_000_000;
/// How many mods a fault is laid at the door of.
const SUSPECTS: usize = 3;

/// Plays a random game. If it fails, that is an error or a warning, by whether the next few fail too.
pub fn try_out(rules: &Rules, players: usize) -> Option<Diagnostic> {
    let plan = Plan::new(rules.clone(), vec![Bot::Random; players]);
    let fault = plan.trial(0).err()?;
    // Running out of work takes long, and seldom depends on luck.
    let is_slow = fault.work() > TRIAL_WORK;
    let always = (1..if is_slow { 2 } else { GAMES }).all(|seed| plan.trial(seed).is_err());
    let fault = plan.again(0, &fault, true).unwrap_or(fault).explained();
    let report = if always {
        Diagnostic::error(fault.code, format!("every trial game fails: {}", fault.message))
    } else {
        Diagnostic::warning(fault.code, format!("a trial game fails: {}", fault.message))
    };
    Some(Diagnostic { help: fault.help, labels: fault.labels, ..report })
}

impl Plan {
    fn trial(&self, seed: u64) -> Result<(), Fault> {
        let mut game =
            Game::new(&self.rules, Setup { players: self.bots.len(), seed, narrate: true, ..Setup::default() })?;
        for _ in 0..TRIAL_DECISIONS {
            let Some(seat) = game.seat().filter(|_| game.work_done() < TRIAL_WORK) else { break };
            self.step(&mut game, seat, seed, true)?;
        }
        game.view(1)?;
        game.scores().map(drop)
    }

    /// Makes one decision. A bot needs no words, but a player does, and a rule can fail in those alone.
    fn step(&self, game: &mut Game, seat: usize, seed: u64, is_worded: bool) -> Result<(), Fault> {
        game.keep_last_events();
        if is_worded {
            game.decision()?;
        }
        let index = self.bots[seat - 1].pick(game, seed)?;
        game.answer(index)
    }

    /// The same fault of the game with this seed, with the last events and the mods' last rules. A game that passed a
    /// limit is not played again.
    pub fn retold(&self, seed: u64, fault: &Fault) -> Option<Fault> {
        self.again(seed, fault, false)
    }

    fn again(&self, seed: u64, fault: &Fault, is_worded: bool) -> Option<Fault> {
        if fault.is_over_limit() {
            return None;
        }
        let setup = Setup {
            players: self.bots.len(),
            seed,
            verify: self.verify,
            narrate: true,
            coverage: true,
            ..Setup::default()
        };
        // For each path of the coverage: its count, and the decision after which that last rose.
        let mut uses = vec![(0, 0); self.rules.program().coverage.len()];
        let mut play = || {
            let mut game = Game::new(&self.rules, setup)?;
            for decision in 1..MAX_DECISIONS {
                let Some(seat) = game.seat() else { break };
                let answered = self.step(&mut game, seat, seed, is_worded);
                let risen = uses.iter_mut().zip(game.coverage()).filter(|((known, _), count)| known != *count);
                risen.for_each(|(used, &count)| *used = (count, decision));
                answered?;
            }
            Ok::<(), Fault>(())
        };
        let mut retold = play().err().filter(|again| again.diagnostic().message == fault.diagnostic().message)?;
        retold.suspect(self.suspects(&uses));
        Some(retold)
    }

    /// The rule of each mod that took effect last. Bundled mods are suspected only if no other did anything.
    fn suspects(&self, uses: &[(u32, u64)]) -> Vec<(Span, String)> {
        let program = self.rules.program();
        let abilities = program.abilities.values().map(|ability| (ability.coverage, ability.span));
        let effects = program.routines.iter().filter_map(|routine| Some((routine.coverage?, routine.span)));
        let rules = abilities.chain(effects).filter(|&(path, _)| uses[path].0 > 0);
        let mut used: Vec<_> = rules.filter_map(|(path, span)| Some((program.mod_at(span)?, path, span))).collect();
        let is_homemade = |id: &str| !program.intent.bundled.contains(id);
        let has_homemade = used.iter().any(|(id, ..)| is_homemade(id));
        used.retain(|(id, ..)| is_homemade(id) == has_homemade);
        used.sort_by_key(|&(_, path, _)| std::cmp::Reverse(uses[path].1));
        let mut named = rustc_hash::FxHashSet::default();
        used.retain(|&(id, ..)| named.insert(id));
        let suspects = used.into_iter().take(SUSPECTS).map(|(id, path, span)| {
            (span, format!("`{}` was the last rule of `{id}` to take effect", program.coverage[path]))
        });
        suspects.collect()
    }
}
