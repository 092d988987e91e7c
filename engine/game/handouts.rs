//! Puts an entry into a player's hands, in the way that the rules' `[handout]` for its kind says.

use super::link::Code;
use super::machine::Machine;
use super::{Fault, Game, Rules, Setup};
use crate::compile::Program;
use crate::compile::reports::Handout;
use crate::compile::value::{self, Val};
use crate::source::{self, Diagnostic};

/// How far `part_of` is followed.
const DEEPEST: usize = 8;

/// An entry that the rules can hand to a player.
#[derive(Clone, Debug)]
pub struct Gift {
    pub entry: Val,
    pub path: String,
    pub name: String,
    /// How it comes into the game.
    pub text: String,
    /// Whether it is there for everybody, and so has no holder.
    pub shared: bool,
    /// Whether a game can count its uses.
    pub is_usable: bool,
    /// The paths of what is handed with it: what it is part of, what that is part of, and so on.
    pub wholes: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Handed {
    /// From 1.
    pub seat: usize,
    pub entry: Val,
}

fn path_of(program: &Program, entry: Val) -> Option<String> {
    program.entry_of(entry).map(|entry| format!("{}.{}", program.kinds[entry.kind].name, entry.id))
}

/// The indexes, in the program's coverage paths, of an entry's own abilities and effects.
fn rules_of<'a>(program: &'a Program, path: &'a str) -> impl Iterator<Item = usize> {
    let is_its = move |rule: &str| rule.strip_prefix(path).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'));
    (0..program.coverage.len()).filter(move |&index| is_its(&program.coverage[index]))
}

impl Rules {
    pub(crate) fn entry_at(&self, path: &str) -> Option<Val> {
        let (kind, id) = path.split_once('.')?;
        self.program().kinds.get(kind)?.entries.get(id).copied()
    }

    /// The entries at these paths, each `KIND.ID`, but for those that no handout covers.
    pub(crate) fn gifts<'a>(&self, paths: impl IntoIterator<Item = &'a str>) -> Vec<Gift> {
        let (code, program, mut m) = (self.code(), self.program(), self.untouched(self.program().default_players));
        let gift = |path: &str| {
            let entry = self.entry_at(path)?;
            let chain = m.chain(code, entry);
            let (_, handout) = *chain.first()?;
            let texts: Vec<&str> = chain.iter().rev().map(|(_, handout)| handout.text.as_str()).collect();
            Some(Gift {
                entry,
                path: path.to_owned(),
                name: program.text(program.entry_of(entry)?.name).to_owned(),
                text: texts.join(" ").trim().to_owned(),
                shared: handout.shared,
                is_usable: rules_of(program, path).next().is_some() || handout.uses.is_some(),
                wholes: chain[1..].iter().filter_map(|&(whole, _)| path_of(program, whole)).collect(),
            })
        };
        paths.into_iter().filter_map(gift).collect()
    }

    /// The paths of the other entries that one is measured against.
    pub(crate) fn peers(&self, entry: Val) -> Vec<String> {
        let (code, program, mut m) = (self.code(), self.program(), self.untouched(self.program().default_players));
        let Some(handout) = m.handout(code, entry) else { return Vec::new() };
        let listed = handout.peers.map(|peers| m.apply(code, peers, &[entry])).map(|list| m.items(list).to_vec());
        let mut peers = listed.unwrap_or_else(|| program.kinds[handout.kind].entries.values().copied().collect());
        peers.retain(|&peer| peer != entry && m.handout(code, peer).is_some_and(|its| std::ptr::eq(its, handout)));
        peers.into_iter().filter_map(|peer| path_of(program, peer)).collect()
    }

    pub(super) fn check_handed(&self, players: usize) -> Vec<Diagnostic> {
        let problem = |&(seat, entry, span): &(usize, Val, _)| {
            let path = path_of(self.program(), entry)?;
            let message = if seat > players {
                format!("seat {seat} is handed `{path}`, but there are only {players} players")
            } else if self.gifts([path.as_str()]).is_empty() {
                format!("the rules have no `[handout]` that covers `{path}`")
            } else {
                return None;
            };
            Some(Diagnostic::error(source::Code::FailedCheck, message).label(span, "handed here"))
        };
        self.program().handed.iter().filter_map(problem).take(20).collect()
    }
}

impl Game {
    /// Starts a game that keeps no record, and in which some players are handed entries.
    pub(crate) fn with_handed(rules: &Rules, setup: Setup, handed: &[Handed]) -> Result<Self, Fault> {
        Self::set_up_with(rules, Setup { record: false, ..setup }, None, handed)
    }

    /// At the end of a game: none if the seat never got the entry, and otherwise how often it was used.
    pub(crate) fn receipts(&self, handed: &[Handed]) -> Result<Vec<Option<u32>>, Fault> {
        if handed.is_empty() {
            return Ok(Vec::new());
        }
        let (code, mut m) = (self.rules.code(), self.reader());
        let receipt = |&Handed { seat, entry }: &Handed| {
            let (chain, player) = (m.chain(code, entry), self.seats().nth(seat - 1)?);
            let mut checks = chain.iter().filter_map(|&(entry, handout)| Some((entry, handout.held?)));
            let is_held = checks.all(|(entry, held)| m.apply(code, held, &[entry, player]) != 0);
            let uses = chain.first()?.1.uses.map_or(0, |uses| m.apply(code, uses, &[entry, player]));
            let path = path_of(&code.program, entry)?;
            let counted = rules_of(&code.program, &path).filter_map(|rule| self.coverage().get(rule));
            is_held.then_some(counted.fold(0, |all: u32, &uses| all.saturating_add(uses)).max(uses.max(0) as u32))
        };
        let receipts = handed.iter().map(receipt).collect();
        m.outcome(receipts)
    }
}

impl Machine {
    /// Makes live the abilities that give a seat this entry, and what it is part of.
    pub(super) fn hand(&mut self, code: &Code, seat: usize, entry: Val) {
        let seats = value::extent(self.global(code.program.globals.seats));
        let Some(player) = seats.map(|index| self.item(index)).nth(seat - 1) else { return };
        for (entry, handout) in self.chain(code, entry).into_iter().rev() {
            handout.abilities.iter().for_each(|&ability| self.add_ability(code, ability, entry, player));
        }
    }

    /// The last handout that covers an entry, so that a mod's comes before its ruleset's.
    fn handout<'a>(&mut self, code: &'a Code, entry: Val) -> Option<&'a Handout> {
        let kind = code.program.entry_of(entry)?.kind;
        let mut fitting = code.program.handouts.iter().rev().filter(|handout| handout.kind == kind);
        fitting.find(|handout| handout.covers.is_none_or(|covers| self.apply(code, covers, &[entry]) != 0))
    }

    /// An entry with its handout, and then each whole that it is part of.
    fn chain<'a>(&mut self, code: &'a Code, mut entry: Val) -> Vec<(Val, &'a Handout)> {
        let mut chain: Vec<(Val, &Handout)> = Vec::new();
        while let Some(handout) = self.handout(code, entry) {
            chain.push((entry, handout));
            entry = handout.part_of.map_or(0, |whole| self.apply(code, whole, &[entry]));
            if chain.len() == DEEPEST || chain.iter().any(|&(earlier, _)| earlier == entry) {
                break;
            }
        }
        chain
    }
}
