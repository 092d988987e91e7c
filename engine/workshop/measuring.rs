//! The lab, a few games or trials at a time, so that a page can show how far it has come, and stop.

use std::sync::PoisonError;

use super::Workshop;
use super::draft::{MISTAKE, request};
use crate::author::comparison;
use crate::bots::Bot;
use crate::compile::Tests;
use crate::lab::Halt;
use crate::lab::odds::{self, Chances, Odds};
use crate::protocol::{Laboratory, Measured, PlayMore, Refusal, Reply, RunExperiment, WorkDraft};
use crate::study::{self, Question, Study};

const KEPT_STUDIES: usize = 3;
const MOST_GAMES_AT_ONCE: u64 = 2000;
const MOST_TRIALS: u64 = 100_000;

impl Workshop {
    pub(super) fn laboratory(&self, draft: &WorkDraft) -> Reply<Laboratory> {
        let rules = self.checked(draft, Tests::None)?.rules;
        let program = rules.program();
        let players = (program.min_players..=program.max_players).collect();
        Ok(Laboratory { players, usual_players: program.default_players, experiments: odds::forms(&rules) })
    }

    pub(super) fn measure(&self, asked: &PlayMore) -> Reply<Measured> {
        let studies = || self.studies.lock().unwrap_or_else(PoisonError::into_inner);
        let earlier = {
            let mut studies = studies();
            studies.iter().position(|(run, _)| *run == asked.run).and_then(|at| studies.remove(at))
        };
        let mut study = earlier.map_or_else(|| self.study(asked), |(_, study)| Ok(study))?;
        study.play(asked.games.min(MOST_GAMES_AT_ONCE), &Halt::default(), None);
        let report = study.report();
        let mut studies = studies();
        studies.push_front((asked.run, study));
        studies.truncate(KEPT_STUDIES);
        Ok(Measured { page: comparison::page(&report), report })
    }

    fn study(&self, PlayMore { draft, players, .. }: &PlayMore) -> Reply<Study> {
        let question = Question { request: request(&draft.place), players: *players, ..Question::default() };
        let contest = question.load(&self.overlaid(draft)?).map_err(|refusal| match refusal {
            study::Refusal::Load(_) => Refusal::unfit(MISTAKE),
            study::Refusal::Senseless(_) => Refusal::unfit("Only a mod can be measured, against the game without it."),
        })?;
        let bots = vec![Bot::Greedy; players.unwrap_or(contest.baseline.1.program().default_players)];
        Ok(Study::new(contest, &bots, 1..=u64::from(u32::MAX), false))
    }

    pub(super) fn experiment(&self, RunExperiment { draft, id, values, trials }: &RunExperiment) -> Reply<Chances> {
        let (rules, trials) = (self.checked(draft, Tests::None)?.rules, (*trials).clamp(1, MOST_TRIALS));
        let mut odds = Odds::new(&rules, id, values, 1, trials).map_err(|wrong| Refusal::unfit(wrong.message))?;
        odds.run(trials).map_err(Refusal::unfit)?;
        Ok(odds.report())
    }
}
