//! Runs a scenario test: its position, its scripted answers and dice, and its expectations.

use super::link::Code;
use super::machine::{Machine, Mode, Status, Tape};
use super::{Choice, Decision, Rules};
use crate::compile::reports::{Answer, Test};
use crate::source::{self, Diagnostic, Span};

const MAX_DECISIONS: usize = 100_000;

#[derive(Default)]
pub struct TestRun {
    /// Empty if the test passed.
    pub failures: Vec<Diagnostic>,
    /// What was said and answered during `when`.
    pub events: Vec<String>,
    /// How often each path in `Program::coverage` took effect.
    pub coverage: Vec<u32>,
    pub work: u64,
}

/// Runs a test, if need be `without` one path of `Program::coverage`.
pub fn run_test(rules: &Rules, index: usize, without: Option<usize>) -> TestRun {
    let (code, test) = (rules.code(), &rules.program().tests[index]);
    if !test.broken.is_empty() {
        return TestRun { failures: test.broken.clone(), ..TestRun::default() };
    }
    let mut m = rules.untouched(test.players);
    m.reseed(test.seed);
    m.mode.automatic = true;
    m.coverage = vec![0; code.program.coverage.len()];
    without.into_iter().for_each(|path| m.leave_out(code, path));
    m.enter(code, test.routine, 0);
    m.run(code);

    let mut script = Script { test, next: 0, seen: vec![false; test.offered.len()], run: TestRun::default() };
    if m.status == Status::Paused {
        m.mode = Mode { narrate: true, stop_at_forced: true, without, ..Mode::default() };
        m.tape = test.chance.as_ref().map(|(script, _)| Box::new(Tape { script: script.clone(), drawn: Vec::new() }));
        let dice = test.dice.as_ref().map(|(dice, _)| dice.iter().rev().copied().collect());
        m.dice = dice.clone().filter(|_| test.history.is_none());
        m.status = Status::Running;
        m.run(code);
        if test.history.as_ref().is_none_or(|history| script.retrace(code, &mut m, history)) {
            m.dice = m.dice.take().or(dice);
            script.play(code, &mut m);
        }
    }
    if m.fault.is_none() && script.run.failures.is_empty() {
        script.check_leftovers(&m);
        m.skip_to_checks(code);
        m.run(code);
    }
    match (&m.fault, &test.fails) {
        (Some(fault), Some((text, _))) if fault.diagnostic().message.contains(text) => {}
        (Some(fault), _) => script.run.failures.push(fault.explained()),
        (None, Some((_, span))) => {
            script.fail(*span, "the rules were expected to fail, and did not", "never happened", None)
        }
        (None, None) => {}
    }
    TestRun { work: m.work_done(), coverage: m.coverage, ..script.run }
}

struct Script<'a> {
    test: &'a Test,
    /// The next answer, and which of the options in `offered` have been.
    next: usize,
    seen: Vec<bool>,
    run: TestRun,
}

/// The option with this id, or else the first whose id goes on from it with `@`, `:` or `#`.
fn find(answer: &Answer, seat: usize, choices: &[Choice]) -> Option<usize> {
    let goes_on =
        |choice: &Choice| choice.id.strip_prefix(&answer.id).is_some_and(|rest| rest.starts_with(['@', ':', '#']));
    choices
        .iter()
        .position(|choice| choice.id == answer.id)
        .or_else(|| choices.iter().position(goes_on))
        .filter(|_| answer.seat == seat)
}

fn ids(choices: &[Choice]) -> String {
    choices.iter().map(|choice| choice.id.as_str()).collect::<Vec<_>>().join(", ")
}

fn asked(code: &Code, m: &Machine, prompt: &str, choices: &[Choice]) -> String {
    let name = &code.program.seats[m.seat_of(m.decider) - 1];
    format!("{name} was asked \"{prompt}\", with the options: {}", ids(choices))
}

impl Script<'_> {
    fn fail(&mut self, span: Span, message: &str, label: &str, help: Option<String>) {
        self.run
            .failures
            .push(Diagnostic { help, ..Diagnostic::error(source::Code::Unmet, message).label(span, label) });
    }

    /// Gives the answers of a recorded game, which has none for forced decisions. False if one does not fit.
    fn retrace(&mut self, code: &Code, m: &mut Machine, history: &[Answer]) -> bool {
        m.mode.stop_at_forced = false;
        if m.status == Status::Deciding && m.own_options == 1 {
            m.answer(code, 0);
        }
        for answer in history {
            self.run.events.extend(m.events.drain(..).map(|event| event.whole));
            m.find_asides(code);
            let Decision { prompt, options: choices, .. } =
                if m.status == Status::Deciding { m.describe(code) } else { Default::default() };
            let is_asked = m.status == Status::Deciding && m.seat_of(m.decider) == answer.seat;
            let Some(index) = choices.iter().position(|choice| is_asked && choice.id.trim() == answer.id) else {
                if m.fault.is_none() {
                    let asked = (m.status == Status::Deciding).then(|| asked(code, m, &prompt, &choices));
                    self.fail(answer.span, "the game no longer follows its history", "not an option", asked);
                }
                return false;
            };
            m.answer(code, index);
        }
        m.mode.stop_at_forced = true;
        true
    }

    fn play(&mut self, code: &Code, m: &mut Machine) {
        for _ in 0..MAX_DECISIONS {
            self.run.events.extend(m.events.drain(..).map(|event| event.whole));
            m.find_asides(code);
            if m.status != Status::Deciding || !self.decide(code, m) {
                return;
            }
        }
        self.fail(self.test.span, "this test never ends", "it made 100,000 decisions", None);
    }

    /// Answers the open decision, and says whether the test can go on.
    fn decide(&mut self, code: &Code, m: &mut Machine) -> bool {
        let (test, seat) = (self.test, m.seat_of(m.decider));
        let Decision { prompt, options: choices, .. } = m.describe(code);
        let (name, ids) = (&code.program.seats[seat - 1], ids(&choices));
        let asked = asked(code, m, &prompt, &choices);
        for (answer, seen) in test.offered.iter().zip(&mut self.seen) {
            *seen |= find(answer, seat, &choices).is_some();
        }
        if let Some(answer) = test.refused.iter().find(|answer| find(answer, seat, &choices).is_some()) {
            self.fail(answer.span, "an option that should be refused was offered", "offered", Some(asked));
            return false;
        }
        if test.history.is_some() && !test.by_preference && self.next == test.answers.len() && m.own_options > 1 {
            return false;
        }
        let scripted = test.answers.get(self.next).and_then(|answer| find(answer, seat, &choices));
        self.next += usize::from(scripted.is_some());
        let taken = scripted.or_else(|| match m.own_options {
            1 => Some(0),
            _ if test.by_preference => Some(m.preferred(code)),
            own => Some(own - 1).filter(|&last| {
                matches!(m.options[last], super::machine::decisions::Opt::Decline | super::machine::decisions::Opt::No)
            }),
        });
        let Some(taken) = taken else {
            match test.answers.get(self.next) {
                Some(answer) => {
                    self.fail(answer.span, "the next answer does not fit the decision", "not an option", Some(asked))
                }
                None => self.fail(test.span, "a decision has no answer", "`answers` has run out", Some(asked)),
            }
            return false;
        };
        m.keep(code, ids.len());
        m.check_fuel(code);
        if m.status == Status::Deciding {
            self.run.events.extend((choices.len() > 1).then(|| format!("> {name}: {} (of {ids})", choices[taken].id)));
            m.answer(code, taken);
        }
        true
    }

    fn check_leftovers(&mut self, m: &Machine) {
        if let Some(answer) = self.test.answers.get(self.next) {
            self.fail(answer.span, "an answer was never used", "no decision had this option", None);
        }
        if let (Some(left @ [_, ..]), Some((_, span))) = (m.dice.as_deref(), &self.test.dice) {
            self.fail(*span, "fewer dice were rolled than the test lists", &format!("{} not rolled", left.len()), None);
        }
        if let (Some(tape), Some((listed, span))) = (&m.tape, &self.test.chance) {
            let used = listed.iter().zip(&tape.drawn).take_while(|(listed, drawn)| **listed == drawn.0).count();
            if used < listed.len() {
                let label = format!("number {} of these was not drawn", used + 1);
                self.fail(*span, "the rolls and shuffles are not those that the test lists", &label, None);
            }
        }
        for (answer, seen) in self.test.offered.iter().zip(self.seen.clone()) {
            if !seen {
                self.fail(answer.span, "an option was never offered", "expected at some decision", None);
            }
        }
    }
}
