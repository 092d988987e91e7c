//! Runs a scenario test: its position, its scripted answers and dice, and its expectations.

mod senses;

use super::link::Code;
use super::machine::{Machine, Mode, Status, Tape};
use super::{Choice, Decision, Event, Rules};
use crate::compile::reports::{Answer, Otherwise, Test};
use crate::source::{self, Diagnostic, Span};

const MAX_DECISIONS: usize = 100_000;

#[derive(Default)]
pub struct TestRun {
    /// Empty if the test passed.
    pub failures: Vec<Diagnostic>,
    /// What was said and answered during `when`.
    pub events: Vec<String>,
    /// Each decision that no answer fitted, and that was declined for the test.
    pub declined: Vec<String>,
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
    let is_new = |seat, entry| !code.program.handed.iter().any(|&(to, it, _)| (to, it) == (seat, entry));
    test.handed.iter().filter(|it| is_new(it.0, it.1)).for_each(|&(seat, entry, _)| m.hand(code, seat, entry));
    m.reseed(test.seed);
    m.mode.automatic = true;
    m.coverage = vec![0; code.program.coverage.len()];
    without.into_iter().for_each(|path| m.leave_out(code, path));
    m.enter(code, test.routine, 0);
    m.run(code);

    let mut script = Script {
        test,
        next: 0,
        seen: vec![false; test.offered.len()],
        questions: Vec::new(),
        heard: Vec::new(),
        run: TestRun::default(),
    };
    if m.status == Status::Paused {
        m.mode = Mode { narrate: true, stop_at_forced: true, without, ..Mode::default() };
        m.tape = test
            .chance
            .as_ref()
            .map(|(script, _)| Box::new(Tape { script: script.clone(), drawn: Vec::new(), newer: test.newer.clone() }));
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
        script.check_senses(rules, &m);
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
    /// The decisions so far, without their options.
    questions: Vec<Decision>,
    heard: Vec<Event>,
    run: TestRun,
}

/// Whether an id goes on from this one with `@`, `:` or `#`.
fn goes_on(id: &str, start: &str) -> bool {
    id.strip_prefix(start).is_some_and(|rest| rest.starts_with(['@', ':', '#']))
}

/// Whether a decision is for the answer's seat, and is the question that it names, if it names one.
fn is_for(answer: &Answer, Decision { seat, ask, prompt, .. }: &Decision) -> bool {
    let is_it = |name: &String| ask == name || goes_on(ask, name) || senses::has(prompt, name);
    answer.seat == *seat && answer.question.as_ref().is_none_or(is_it)
}

/// The option with the answer's id, or else the first whose id goes on from it.
fn find(answer: &Answer, decision: &Decision, choices: &[Choice]) -> Option<usize> {
    let exact = choices.iter().position(|choice| choice.id == answer.id);
    exact
        .or_else(|| choices.iter().position(|choice| goes_on(&choice.id, &answer.id)))
        .filter(|_| is_for(answer, decision))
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

    fn listen(&mut self, m: &mut Machine) {
        self.run.events.extend(m.events.iter().map(|event| event.whole.clone()));
        self.heard.append(&mut m.events);
    }

    /// Gives the answers of a recorded game, which has none for forced decisions. False if one does not fit.
    fn retrace(&mut self, code: &Code, m: &mut Machine, history: &[Answer]) -> bool {
        m.mode.stop_at_forced = false;
        if m.status == Status::Deciding && m.own_options == 1 {
            m.answer(code, 0);
        }
        for answer in history {
            self.listen(m);
            m.find_asides(code);
            let Decision { prompt, options: choices, .. } =
                if m.status == Status::Deciding { m.describe(code) } else { Default::default() };
            let is_asked = m.status == Status::Deciding && m.seat_of(m.decider) == answer.seat;
            let Some(index) = choices.iter().position(|choice| is_asked && choice.id.trim() == answer.id) else {
                if m.try_interjection(code, answer.seat, &answer.id) {
                    continue;
                }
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
            self.listen(m);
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
        let mut decision = Decision { seat, ..m.describe(code) };
        let (prompt, choices) = (decision.prompt.clone(), std::mem::take(&mut decision.options));
        let unasked = test.answers.get(self.next).filter(|answer| answer.question.as_deref() == Some("anytime"));
        if unasked.is_some_and(|answer| m.own_options > 1 && m.try_interjection(code, answer.seat, &answer.id)) {
            self.next += 1;
            return true;
        }
        self.questions.push(decision.clone());
        let (name, ids) = (&code.program.seats[seat - 1], ids(&choices));
        let asked = asked(code, m, &prompt, &choices);
        for (answer, seen) in test.offered.iter().zip(&mut self.seen) {
            *seen |= find(answer, &decision, &choices).is_some();
        }
        if let Some(answer) = test.refused.iter().find(|answer| find(answer, &decision, &choices).is_some()) {
            self.fail(answer.span, "an option that should be refused was offered", "offered", Some(asked));
            return false;
        }
        if test.history.is_some()
            && test.otherwise != Otherwise::Prefer
            && self.next == test.answers.len()
            && m.own_options > 1
        {
            return false;
        }
        let scripted = test.answers.get(self.next).and_then(|answer| find(answer, &decision, &choices));
        self.next += usize::from(scripted.is_some());
        let taken = scripted.or_else(|| match m.own_options {
            1 => Some(0),
            _ if test.otherwise == Otherwise::Prefer => Some(m.preferred(code)),
            _ if test.otherwise == Otherwise::Fail => None,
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
            let is_declined = scripted.is_none() && m.own_options > 1 && test.otherwise == Otherwise::Unsaid;
            let why = if is_declined { ", since no answer fits" } else { "" };
            let line = format!("> {name}: {} (of {ids}){why}  [{}]", choices[taken].id, decision.ask);
            self.run.events.extend((choices.len() > 1).then_some(line));
            self.run.declined.extend(is_declined.then(|| format!("{name} ({}): \"{prompt}\"", decision.ask)));
            m.answer(code, taken);
        }
        true
    }

    fn check_leftovers(&mut self, m: &Machine) {
        if let Some(answer) = self.test.answers.get(self.next) {
            self.fail(answer.span, "an answer was never used", "no decision had this option", self.asked_of(answer));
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
                self.fail(
                    answer.span,
                    "an option was never offered",
                    "expected at some decision",
                    self.asked_of(answer),
                );
            }
        }
        for answer in self.test.refused.iter().filter(|answer| answer.question.is_some()) {
            if !self.questions.iter().any(|decision| is_for(answer, decision)) {
                self.fail(answer.span, "a question was never asked", "so it refused nothing", self.asked_of(answer));
            }
        }
    }

    /// The questions that an answer's seat was asked, if the answer names one.
    fn asked_of(&self, answer: &Answer) -> Option<String> {
        let theirs = self.questions.iter().filter(|decision| decision.seat == answer.seat);
        let mut lines: Vec<String> = theirs.map(|it| format!("{}: \"{}\"", it.ask, it.prompt)).collect();
        lines.dedup();
        lines.truncate(12);
        answer
            .question
            .as_ref()
            .filter(|_| !lines.is_empty())
            .map(|_| format!("that seat was asked:\n{}", lines.join("\n")))
    }
}
