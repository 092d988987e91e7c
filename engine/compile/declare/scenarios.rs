//! Scenario tests and experiments: a position, some steps, and what should come of them.

use rustc_hash::FxHashSet;

use super::options::OptionWords;
use super::signatures::Defaults;
use crate::compile::ir::{Action, Block, Expr};
use crate::compile::keys::{EXPERIMENT_KEYS, TEST_KEYS};
use crate::compile::program::Kind;
use crate::compile::program::{Purpose, Routine};
use crate::compile::reading::{inside, one_or_more};
use crate::compile::reports::{Answer, Experiment, Otherwise, Test};
use crate::compile::text::Context;
use crate::compile::types::Type;
use crate::compile::value::Val;
use crate::compile::{Compiler, Tests};
use crate::package::{Node, bare};
use crate::source::{Code, Diagnostic};

/// The keys by which a test can fail.
const CLAIMS: [&str; 9] = ["then", "offered", "refused", "fails", "answers", "history", "hears", "sees", "hidden_from"];

impl<'a> Compiler<'a> {
    pub(super) fn compile_tests(&mut self, which: Tests) {
        let options = OptionWords::default();
        for (id, node) in self.section("test") {
            let is_subject = self.tree.packages.get(node.package).is_none_or(|package| package.subject);
            if is_subject || which == Tests::All {
                let (found, hooks) = (self.found.len(), self.program.hooks.all.len());
                let mut test = self.test(id, node, &options);
                if !is_subject && self.found.len() > found {
                    test.broken = self.found.split_off(found);
                    self.program.hooks.all.truncate(hooks);
                }
                self.program.tests.push(test);
            }
        }
        // A test needs its package's id only beside another of the same name.
        let mut taken: FxHashSet<String> = self.program.tests.iter().map(|test| test.id.clone()).collect();
        for test in self.program.tests.iter_mut().filter(|test| bare(&test.id) != test.id) {
            if taken.insert(bare(&test.id).to_owned()) {
                test.id = bare(&test.id).to_owned();
            }
        }
    }

    fn test(&mut self, id: &str, node: &'a Node, options: &OptionWords) -> Test {
        self.only_keys(node, "test", &[TEST_KEYS]);
        if CLAIMS.iter().all(|key| node.get(key).is_none_or(|claims| claims.items().is_empty())) {
            let error = Diagnostic::error(Code::MissingKey, "this test checks nothing, so it can never fail");
            self.report(error.label(node.key, "").help("say what must be true at the end, with `then = [\"...\"]`"));
        }
        let players = self.scenario_players(node);
        let mut routine = self.scenario(node, &[]);
        let then = node.get("then").map(one_or_more).unwrap_or_default();
        routine.checks = self.gather(|compiler| then.iter().for_each(|rule| compiler.expect_key(rule))).0;
        let routine = self.add_routine(routine);
        let dice = node.get("dice").map(|dice| {
            (one_or_more(dice).iter().filter_map(|die| self.number(die, 1, i64::MAX)).collect(), dice.span)
        });
        let chance = node.get("chance").map(|chance| {
            let outcomes = one_or_more(chance).iter().filter_map(|draw| self.number(draw, 1, u32::MAX.into()));
            (outcomes.map(|outcome| outcome as u32).collect(), chance.span)
        });
        let keys = ["history", "answers", "offered", "refused", "hears", "sees", "hidden_from"];
        let [history, answers, offered, refused, hears, sees, hidden_from] = keys.map(|key| {
            node.get(key)
                .map(one_or_more)
                .unwrap_or_default()
                .iter()
                .filter_map(|answer| self.answer(answer, players))
                .collect::<Vec<_>>()
        });
        for written in node.get("refused").map(one_or_more).unwrap_or_default() {
            let answer = refused.iter().find(|answer| answer.span == inside(written));
            answer.zip(written.text()).into_iter().for_each(|(answer, text)| self.check_option(answer, text, options));
        }
        let otherwise = node.get("otherwise").and_then(|word| self.keyword(word, &["decline", "prefer", "fail"]));
        Test {
            package: node.package,
            id: id.to_owned(),
            span: node.key,
            players,
            seed: node.get("seed").and_then(|seed| self.number(seed, 0, i64::MAX)).unwrap_or(0) as u64,
            routine,
            handed: self.all_handed(Some(node)),
            dice,
            history: node.get("history").map(|_| history),
            chance,
            newer: self.newer_entries(node),
            answers,
            offered,
            refused,
            hears,
            sees,
            hidden_from,
            otherwise: otherwise
                .map_or(Otherwise::Unsaid, |at| [Otherwise::Decline, Otherwise::Prefer, Otherwise::Fail][at]),
            fails: node.get("fails").and_then(|text| Some((self.string(text)?, text.span))),
            cites: node
                .get("cites")
                .map(one_or_more)
                .unwrap_or_default()
                .iter()
                .filter_map(|it| self.string(it))
                .collect(),
            broken: Vec::new(),
        }
    }

    /// The entries of a test's own package that its `known` leaves out.
    fn newer_entries(&mut self, test: &'a Node) -> Vec<Val> {
        let Some(known) = test.get("known") else { return Vec::new() };
        self.needed(test, "chance", "test with `known`");
        let known: FxHashSet<String> = one_or_more(known).iter().filter_map(|it| self.string(it)).collect();
        let program = &self.program;
        let things = program.kinds.values().flat_map(|kind| kind.entries.iter().map(move |entry| (kind, entry)));
        let is_newer = |(kind, (id, thing)): &(&Kind, (&String, &Val))| {
            program.entry_of(**thing).is_some_and(|entry| entry.package == test.package)
                && !known.contains(&format!("{}.{id}", kind.name))
        };
        things.filter(is_newer).map(|(_, (_, &thing))| thing).collect()
    }

    fn answer(&mut self, node: &Node, players: usize) -> Option<Answer> {
        let text = self.string(node)?;
        let asked = text.split_once('(').filter(|(seat, _)| !seat.contains(':'));
        let asked = asked.and_then(|(seat, rest)| Some((seat.trim_end(), rest.split_once("):")?)));
        let parts = asked.map(|(seat, (_, id))| (seat, id)).or(text.split_once(':'));
        let Some((name, id)) = parts.filter(|(_, id)| !id.trim().is_empty()) else {
            self.error(
                Code::Syntax,
                inside(node),
                "an answer is a seat, a colon and an option's id",
                "as in \"red: yes\"",
            );
            return None;
        };
        let seats = &self.program.seats[..players.min(self.program.seats.len())];
        let Some(seat) = seats.iter().position(|seat| seat == name.trim()) else {
            let diagnostic = Diagnostic::error(Code::UnknownName, format!("`{name}` is not a seat in this test"));
            let label = format!("it has {players} players");
            self.report(
                diagnostic
                    .label(node.span.within(0..name.len()), label)
                    .suggest(name, seats.iter().map(String::as_str)),
            );
            return None;
        };
        let question = asked.map(|(_, (question, _))| question.trim().to_owned());
        Some(Answer { seat: seat + 1, question, id: id.trim().to_owned(), span: inside(node) })
    }

    fn scenario_players(&mut self, node: &Node) -> usize {
        let players = node.get("players").and_then(|players| self.number(players, 1, self.program.seats.len() as i64));
        players.map_or(self.program.default_players, |players| players as usize)
    }

    /// Compiles `given` and `when`, leaving their variables in scope.
    fn scenario(&mut self, node: &Node, args: &[(&str, Type)]) -> Routine {
        self.begin(args, Context { is_scenario: true, ..Context::default() });
        let [opening, body] =
            ["given", "when"].map(|key| node.get(key).map(|code| self.lasting_effects(code)).unwrap_or_default());
        Routine { purpose: Purpose::Scenario, opening, body, span: node.key, ..Routine::default() }
    }

    pub(super) fn compile_experiments(&mut self) {
        for (id, node) in self.section("experiment") {
            self.only_keys(node, "experiment", &[EXPERIMENT_KEYS]);
            let mut defaults = Defaults::new();
            let args = self.params(node.get("args"), Some(&mut defaults));
            self.compile_defaults(&defaults);
            let players = self.scenario_players(node);
            let scope: Vec<_> = args.iter().map(|arg| (arg.name.as_str(), arg.ty.clone())).collect();
            let mut routine = self.scenario(node, &scope);

            let declared = self.needed(node, "outcomes", "experiment");
            let declared = self.members(declared);
            let (result, mut checks) = (self.new_local(), Block::new());
            let (unmet, ()) = self.gather(|compiler| compiler.emit(Action::Set(result, Expr::ZERO), node.key));
            for (index, (_, rule)) in declared.iter().enumerate() {
                let holds = Expr::local(result).is(0).and(self.condition_key(rule, &Type::Bool));
                let outcome = holds.pick(Expr::constant(index as i64 + 1), Expr::local(result));
                checks.extend(self.gather(|compiler| compiler.emit(Action::Set(result, outcome), rule.span)).0);
            }
            (routine.checks, routine.result) = ([unmet, checks].concat(), Some(result));
            let routine = self.add_routine(routine);

            let names: Vec<&str> = declared.iter().map(|&(name, _)| name).collect();
            let rare = node.get("rare").map(one_or_more).unwrap_or_default();
            let rare = rare.iter().filter_map(|name| self.keyword(name, &names)).collect();
            let tallies = self.members(node.get("tallies")).into_iter();
            let tallies = tallies.map(|(name, text)| (name.to_owned(), self.wording(&scope, text))).collect();
            let remarks = node.get("remarks").map(|rule| self.rule(&scope, rule, &Type::Text.list()));
            let things = self.any_thing().list();
            let played = node.get("played").map(|rule| self.rule(&scope, rule, &things));
            let choices = node.get("choices");
            if let Some(choices) = choices {
                let pickable = scope.iter().filter(|(_, ty)| !ty.item().kinds().is_empty()).map(|&(name, _)| name);
                self.members(Some(choices));
                self.only_keys(choices, "`choices`", &[&pickable.collect::<Vec<_>>()]);
            }
            let choices =
                scope.iter().map(|(name, ty)| Some(self.rule(&[], choices?.get(name)?, &ty.item().required().list())));
            let (choices, outcomes) = (choices.collect(), names.into_iter().map(str::to_owned).collect());
            let id = id.to_owned();
            let experiment =
                Experiment { id, players, args, outcomes, routine, rare, choices, tallies, remarks, played };
            self.program.experiments.push(experiment);
        }
    }
}
