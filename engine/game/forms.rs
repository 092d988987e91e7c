//! The panels that are in no view: the reference, the form that lays out a decision, and the odds of a plan.

use indexmap::IndexMap;

use super::link::Code;
use super::link::ops::Op;
use super::machine::Machine;
use super::machine::decisions::Opt;
use super::{Fault, Game, Mark, Panel, Part, Wording};
use crate::compile::program::{Purpose, StepId};
use crate::compile::reports;
use crate::compile::types::Type;
use crate::compile::value::{self, NO_INT, Val};

/// How many games are imagined for a panel of odds, and how many answers they may take in all.
const TRIALS: u64 = 200;
const MOST_ANSWERS: usize = 30_000;

/// What the rules say of the open decision's form.
#[derive(Clone, Debug, Default)]
pub(crate) struct Sheet {
    pub panel: Panel,
    pub layout: &'static str,
    pub filled: bool,
    pub follows: bool,
    pub room: Option<i64>,
    pub goal: Option<i64>,
    pub unit: String,
    pub if_none: String,
}

/// The steps and abilities that are under way, each with the instruction that it has come to.
#[derive(Clone, Debug, Default)]
pub(crate) struct Place(Vec<(u32, u32)>);

impl Place {
    /// Whether this is in the step that was running at an earlier place, or in something that the step has started.
    pub fn is_within(&self, earlier: &Self) -> bool {
        let Some((&(routine, _), outer)) = earlier.0.split_last() else { return false };
        self.0.starts_with(outer) && self.0.get(outer.len()).is_some_and(|frame| frame.0 == routine)
    }

    /// The same, but not in that step itself.
    pub fn is_below(&self, earlier: &Self) -> bool {
        self.0.len() > earlier.0.len() && self.is_within(earlier)
    }
}

impl Game {
    /// The panels that a seat can look up at any time.
    pub fn reference(&self, seat: usize) -> Result<Vec<Panel>, Fault> {
        let (code, mut m) = (self.rules.veiled(), self.reader_for(seat));
        let panels = code.program.panels.iter().filter(|panel| panel.at == "reference");
        let panels = panels.flat_map(|panel| m.panels(code, panel)).collect();
        m.outcome(panels)
    }

    pub(crate) fn place(&self) -> Place {
        Place(self.machine.frames.iter().map(|frame| (frame.routine, frame.pc)).collect())
    }

    /// Whether the rules lay out the open decision as a form.
    pub(crate) fn has_form(&self) -> bool {
        self.find_form().is_some()
    }

    /// What a seat has been told since this was last called.
    pub(crate) fn take_lines(&mut self, seat: usize) -> Vec<Vec<Part>> {
        let told = self.take_events().into_iter().filter_map(|event| {
            let (text, mentions) = event.text.into_iter().zip(event.mentions).nth(seat.checked_sub(1)?)?;
            Some(Wording { text: text?, mentions })
        });
        told.map(|wording| wording.parts(self.rules.program())).collect()
    }

    /// The name of the ability whose option has this id.
    pub(crate) fn ability_name(&self, id: &str) -> Option<String> {
        self.rules.program().abilities.values().find(|ability| ability.id == id).map(|ability| ability.name.clone())
    }

    /// The option that the rules `prefer`. Call it on a game that holds only what the deciding seat knows.
    pub(crate) fn preferred(&self) -> usize {
        self.reader().preferred(self.rules.code())
    }

    /// The form of the open decision. Call it on a game that holds only what the deciding seat knows.
    pub(crate) fn sheet(&self) -> Result<Option<Sheet>, Fault> {
        let Some((mut m, panel, form, (subject, id))) = self.find_form() else { return Ok(None) };
        let (code, args) = (self.rules.veiled(), [m.viewer, subject]);
        let [room, goal] =
            [form.room, form.goal].map(|function| Some(m.apply(code, function, &args)).filter(|&it| it != NO_INT));
        let [unit, if_none] = [form.unit, form.if_none].map(|function| {
            let text = m.apply(code, function, &args);
            m.worded(code, text, &Type::Text, args[0])
        });
        let (panel, &reports::Form { layout, filled, follows, .. }) = (m.panel(code, panel, subject, id), form);
        m.outcome(Some(Sheet { panel, layout, filled, follows, room, goal, unit, if_none }))
    }

    /// Where several forms fit, a mod's comes before its ruleset's.
    fn find_form(&self) -> Option<(Machine, &reports::Panel, &reports::Form, (Val, String))> {
        let (seat, step, code) = (self.seat()?, self.machine.asking_step(self.rules.code())?, self.rules.veiled());
        code.program.panels.iter().rev().find_map(|panel| {
            let form = panel.form.as_ref().filter(|_| panel.steps.contains(&step))?;
            let mut m = self.read_by(seat);
            let subject = m.subjects(code, panel).into_iter().next()?;
            Some((m, panel, form, subject))
        })
    }

    /// The odds that the rules give once the deciding seat has taken this option. Each mark counts per cent.
    pub(crate) fn odds(&self, option: usize) -> Result<Vec<Panel>, Fault> {
        let Some(seat) = self.seat() else { return Ok(Vec::new()) };
        let (code, mut m) = (self.rules.veiled(), self.read_by(seat));
        let mut panels = Vec::new();
        for panel in code.program.panels.iter().filter(|panel| panel.at == "odds") {
            for (subject, id) in m.subjects(code, panel).into_iter().take(8) {
                // Only a thing stays where it is as a game goes on.
                if !value::is_list(subject) {
                    let marks = self.outcomes(panel, subject, seat, option);
                    panels.push(Panel { id, at: panel.at, marks, ..m.face(code, &panel.face, subject) });
                }
            }
        }
        m.outcome(panels)
    }

    fn outcomes(&self, panel: &reports::Panel, subject: Val, seat: usize, option: usize) -> Vec<Mark> {
        let (mut seen, mut ended, mut answers) = (IndexMap::<String, (Mark, i64)>::new(), 0, MOST_ANSWERS);
        for trial in 0..TRIALS {
            let Some(marks) = self.imagine(seat, trial).play_out(panel, subject, seat, option, &mut answers) else {
                continue;
            };
            ended += 1;
            for mark in marks {
                seen.entry(mark.label.clone()).or_insert((mark, 0)).1 += 1;
            }
        }
        seen.sort_by(|_, (_, a), _, (_, b)| b.cmp(a));
        // Halves go to the even side, so that two outcomes add up to 100.
        let per_cent = |times: i64| (100.0 * times as f64 / f64::from(ended)).round_ties_even() as i64;
        seen.into_values().map(|(mark, times)| Mark { count: Some(per_cent(times)), ..mark }).collect()
    }

    /// Plays on as bots would, with nobody reacting, and gives the panel's marks as they then stand.
    fn play_out(
        mut self,
        panel: &reports::Panel,
        subject: Val,
        seat: usize,
        mut option: usize,
        answers: &mut usize,
    ) -> Option<Vec<Mark>> {
        let (rules, until) = (self.rules.clone(), panel.until?);
        self.machine.mode = Default::default();
        loop {
            *answers = answers.checked_sub(1)?;
            self.answer(option).ok()?;
            let mut m = self.read_by(seat);
            if self.seat().is_none() || m.apply(rules.veiled(), until, &[m.viewer, subject]) != 0 {
                let marks = m.marks(rules.veiled(), &panel.face, subject);
                return m.outcome(marks).ok();
            }
            let m = &mut self.machine;
            let is_window = matches!(m.instruction(rules.code(), m.frames.len() - 1), Some((_, Op::Window { .. })));
            let pass = m.options.iter().position(|&option| is_window && option == Opt::Decline);
            option = pass.unwrap_or_else(|| m.preferred(rules.code()));
        }
    }

    fn read_by(&self, seat: usize) -> Machine {
        let mut m = self.reader();
        m.viewer = self.seats().nth(seat.wrapping_sub(1)).unwrap_or_else(|| m.onlooker(self.rules.veiled()));
        m
    }
}

impl Machine {
    /// Whether what is said now goes with a panel on the stage.
    pub(super) fn is_on_stage(&self, code: &Code) -> bool {
        let staged = code.program.panels.iter().filter(|panel| panel.at == "stage");
        staged.flat_map(|panel| &panel.steps).any(|&step| self.frame_of(step) != 0)
    }

    /// The step that asks the open decision itself, and not through a window or an ability.
    fn asking_step(&self, code: &Code) -> Option<StepId> {
        let (routine, op) = self.instruction(code, self.frames.len().checked_sub(1)?)?;
        match (routine.purpose, op) {
            (Purpose::Step(step), Op::Ask(_)) => Some(step),
            _ => None,
        }
    }
}
