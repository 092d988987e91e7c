//! The `[game]` table, and the values reported about a game: metrics, groupings and checks.

use crate::compile::Compiler;
use crate::compile::keys::{CHECK_KEYS, ENTRY_CHECK_KEYS, FORMULA_KEYS, GAME_KEYS};
use crate::compile::program::{Outlook, PLAYER, Part};
use crate::compile::reading::{inside, one_or_more};
use crate::compile::reports::{Check, Formula};
use crate::compile::text::Context;
use crate::compile::types::Type;
use crate::package::Node;
use crate::source::{Code, Diagnostic};

const MAX_SEATS: i64 = 30;
const USUAL_PLAYOUTS: i64 = 1000;
const MAX_PLAYOUTS: i64 = 100_000;

impl<'a> Compiler<'a> {
    pub(super) fn declare_seats(&mut self) {
        self.program.templates.push(vec![Part::Characters]);
        self.program.name.clone_from(&self.tree.name);
        let Some(game) = self.tree.root.get("game").filter(|game| game.table().is_some()) else {
            let help = "add a `[game]` table with `start`, the step that is the whole game, and `seats`";
            return self.report(Diagnostic::error(Code::MissingKey, "the ruleset has no `[game]`").help(help));
        };
        self.only_keys(game, "`[game]`", &[GAME_KEYS]);
        for seat in self.needed(game, "seats", "game").map(one_or_more).unwrap_or_default() {
            let Some(name) = self.string(seat) else { continue };
            self.check_name(&name, inside(seat));
            if self.program.seats.contains(&name) {
                self.error(Code::Duplicate, inside(seat), format!("two seats are called `{name}`"), "the second");
            } else if self.program.seats.len() as i64 == MAX_SEATS {
                return self.error(
                    Code::Limit,
                    inside(seat),
                    format!("a game has at most {MAX_SEATS} seats"),
                    "one too many",
                );
            }
            self.program.seats.push(name);
        }
        if let Some(seats) = game.get("seats").filter(|seats| one_or_more(seats).is_empty()) {
            self.error(Code::OutOfRange, seats.span, "a game needs a seat", "this list is empty");
        }
        let seats = self.program.seats.len().max(1);
        let mut count = |key, least: usize, most: usize| {
            game.get(key).and_then(|node| self.number(node, least as i64, most as i64)).map(|count| count as usize)
        };
        let most = count("max_players", 1, seats).unwrap_or(seats);
        let least = count("min_players", 1, most).unwrap_or(most.min(2));
        let default = count("default_players", least, most).unwrap_or(least);
        (self.program.min_players, self.program.max_players, self.program.default_players) = (least, most, default);
    }

    pub(super) fn compile_game(&mut self) {
        let player = [("player", Type::of(PLAYER))];
        if let Some(game) = self.tree.root.get("game").filter(|game| game.table().is_some()) {
            self.compile_start(game);
            self.compile_outlook(game);
            self.program.score = game.get("score").map(|node| self.rule(&player, node, &Type::Int));
            self.program.stage = game.get("stage").map(|node| self.wording(&[("viewer", Type::of(PLAYER))], node));
            self.program.window_order =
                game.get("window_order").map(|node| self.rule(&[], node, &Type::of(PLAYER).list()));
            let line = [("viewer", Type::of(PLAYER)), ("named", self.any_thing().required().list())];
            self.program.heard_by = game.get("heard_by").map(|node| self.rule(&line, node, &Type::Bool));
        }
        self.program.metrics = self.formulas("metric", &[]);
        self.program.groupings = self.formulas("grouping", &player);
        for (id, node) in self.section("check") {
            if let Some(each) = node.get("each") {
                self.only_keys(node, "check with `each`", &[ENTRY_CHECK_KEYS]);
                self.entry_check(id, node, each);
                continue;
            }
            self.only_keys(node, "check", &[CHECK_KEYS]);
            let about = node.get("about").and_then(|about| self.subject_of_check(about)).unwrap_or(node.key);
            if let Some(problem) = self.needed(node, "problem", "check") {
                let problem = self.rule(&[], problem, &Type::Text);
                self.program.checks.push(Check { about, problem });
            }
        }
    }

    fn compile_start(&mut self, game: &'a Node) {
        let Some(start) = self.needed(game, "start", "game") else { return };
        let Some(step) = self.step_in(start) else { return };
        if self.program.steps[step].arity > 0 {
            self.error(
                Code::WrongArgs,
                inside(start),
                "the step that starts the game takes no args",
                "this one has some",
            );
        }
        self.program.start = step;
    }

    fn compile_outlook(&mut self, game: &'a Node) {
        let evaluate = game.get("evaluate").map(|node| self.rule(&[("player", Type::of(PLAYER))], node, &Type::Int));
        let steps = game.get("horizon").map(one_or_more).unwrap_or_default();
        let horizon = steps.iter().filter_map(|node| self.step_in(node)).collect();
        let playouts = game.get("playouts").and_then(|node| self.number(node, 1, MAX_PLAYOUTS));
        self.program.outlook = Outlook { evaluate, horizon, playouts: playouts.unwrap_or(USUAL_PLAYOUTS) as usize };
    }

    fn formulas(&mut self, section: &str, params: &[(&str, Type)]) -> Vec<Formula> {
        let mut formulas = Vec::new();
        for (id, node) in self.section(section) {
            self.only_keys(node, section, &[FORMULA_KEYS]);
            let Some(rule) = self.needed(node, "value", section) else { continue };
            self.begin(params, Context::default());
            let mut value = self.any_value_key(rule);
            if params.is_empty() && value.ty != Type::Bool {
                value.expr = self.coerce(value.clone(), &Type::Int, inside(rule));
            }
            let function = self.add_function(params.len() as u32, value.expr, rule.span);
            formulas.push(Formula { id: id.to_owned(), ty: value.ty, function });
        }
        formulas
    }

    /// Where the value that `about` names was last written.
    fn subject_of_check(&mut self, about: &Node) -> Option<crate::source::Span> {
        let path = self.string(about)?;
        let mut parts = self.tree.scopes.path(&path, about.span).into_iter();
        let root = parts.next().and_then(|section| self.tree.root.get(&section));
        let node = parts.fold(root, |node, key| node?.get(&key));
        if node.is_none() {
            self.error(
                Code::UnknownName,
                inside(about),
                format!("`{path}` is not in the rules"),
                "name a setting, an entry or a field",
            );
        }
        node.map(|node| node.get("value").unwrap_or(node).span)
    }
}
