//! Everything that a hook can read by name, each as the code that rule text would use to read it.

use std::collections::BTreeMap;

use crate::compile::ir::{Builtin, Expr, Local, Node};
use crate::compile::program::{GAME, KindId, LASTING, PLAYER, Param, Program, Role, USE_ABILITY, ZONE};
use crate::compile::script::{Function, Kinds, Vocabulary};
use crate::compile::types::Type;
use crate::compile::value::slot;

pub type ReadingId = usize;
type Names = BTreeMap<String, ReadingId>;

#[derive(Debug, Default)]
pub struct Readings {
    pub all: Vec<Reading>,
    /// Queries, settings and the engine's own values.
    pub bare: Names,
    /// For each kind, what may follow a dot. The thing is the first arg.
    pub members: Vec<Names>,
    /// For each kind, the list of its things.
    pub every: Vec<ReadingId>,
}

#[derive(Debug)]
pub struct Reading {
    /// Finds its args in the first locals.
    pub expr: Expr,
    pub params: Vec<Param>,
    pub ty: Type,
}

impl Reading {
    /// Whether it is a field that holds a query, and so may be called.
    pub fn is_held_query(&self) -> bool {
        matches!(self.expr.node, Node::CodeField(_))
    }
}

impl Readings {
    pub(super) fn of(program: &Program) -> Self {
        let mut readings = Self { members: vec![Names::new(); program.kinds.len()], ..Self::default() };
        for (query, (name, declared)) in program.queries.iter().enumerate() {
            let id = readings.add(Node::Query(query), declared.params.clone(), declared.returns.clone());
            readings.bare.insert(name.clone(), id);
            for &kind in declared.params.first().map_or(&[][..], |first| first.ty.kinds()) {
                readings.members[kind].insert(name.clone(), id);
            }
        }
        for kind in 0..program.kinds.len() {
            readings.add_fields(program, kind);
            readings.add_built_in_fields(program, kind);
            let every = readings.add(Node::Global(program.kinds[kind].every), Vec::new(), Type::of(kind).list());
            readings.every.push(every);
        }
        let (globals, players) = (&program.globals, Type::of(PLAYER).list());
        for (name, node, ty) in [
            ("players", Node::Global(globals.players), players.clone()),
            ("seats", Node::Global(globals.seats), players.clone()),
            ("winners", Node::Global(globals.winners), players),
            ("game_over", Node::Global(globals.over), Type::Bool),
            ("game", Node::Const(program.game), Type::of(GAME)),
        ] {
            let id = readings.add(node, Vec::new(), ty);
            readings.bare.insert(name.into(), id);
        }
        readings
    }

    fn add_fields(&mut self, program: &Program, kind: KindId) {
        for (name, &id) in &program.kinds[kind].fields {
            let field = &program.fields[id];
            match field.role {
                Role::Effect => {}
                Role::Query => self.add_member(kind, name, Node::CodeField(id), &field.params, field.ty.clone()),
                _ => self.add_member(kind, name, Node::Field(id), &[], field.ty.clone()),
            }
            if kind == GAME && matches!(field.role, Role::Setting | Role::Zone { .. }) {
                self.bare.insert(name.clone(), self.all.len());
                let expr = Expr::new(Node::Field(id), [Expr::constant(program.game)]);
                self.all.push(Reading { expr, params: Vec::new(), ty: field.ty.clone() });
            }
        }
    }

    fn add_built_in_fields(&mut self, program: &Program, kind: KindId) {
        let mut add = |name, node, ty| self.add_member(kind, name, node, &[], ty);
        add("id", Node::Builtin(Builtin::Id), Type::Text);
        add("name", Node::Builtin(Builtin::Name), Type::Text);
        add("text", Node::Builtin(Builtin::Description), Type::Text);
        add("exists", Node::Slot(slot::EXISTS), Type::Bool);
        add("entry", Node::Slot(slot::ENTRY), Type::of(kind));
        if kind == PLAYER {
            add("seat", Node::Slot(slot::SEAT), Type::Int);
        } else if program.kinds[kind].is_card {
            let zones = program.fields.iter().filter(|field| matches!(field.role, Role::Zone { .. }));
            add("zone", Node::Slot(slot::ZONE), Type::of(ZONE).optional());
            add("holder", Node::Slot(slot::HOLDER), Type::union(zones.map(|zone| zone.kind), true));
            add("player", Node::Slot(slot::PLAYER), Type::of(PLAYER).optional());
        }
    }

    fn add_member(&mut self, kind: KindId, name: &str, node: Node, more: &[Param], ty: Type) {
        let thing = Param { name: "this".into(), ty: Type::of(kind), default: None, default_reads_args: false };
        let id = self.add(node, [&[thing], more].concat(), ty);
        self.members[kind].insert(name.into(), id);
    }

    fn add(&mut self, node: Node, params: Vec<Param>, ty: Type) -> ReadingId {
        let expr = Expr { node, args: (0..params.len() as Local).map(Expr::local).collect() };
        self.all.push(Reading { expr, params, ty });
        self.all.len() - 1
    }

    pub(super) fn vocabulary(&self, program: &Program) -> Vocabulary {
        let mut vocabulary = Vocabulary::default();
        let needing = |names: &Names, given: usize| {
            let readings = names.iter().map(|(name, &id)| (name, &self.all[id]));
            let plain = readings.filter(|(_, reading)| fewest_args(&reading.params) <= given);
            plain.map(|(name, reading)| (name.clone(), kind_names(&reading.ty, program))).collect()
        };
        vocabulary.globals = needing(&self.bare, 0);
        for (kind, (name, declared)) in program.kinds.iter().enumerate().filter(|&(kind, _)| kind != LASTING) {
            vocabulary.properties.insert(name.clone(), needing(&self.members[kind], 1));
            vocabulary.entries.insert(name.clone(), declared.entries.keys().cloned().collect());
        }

        let mut add = |name: &str, fewest: usize, most: usize, acts: bool| {
            let known = vocabulary.functions.entry(name.into()).or_insert(Function { args: fewest..=most, acts });
            known.args = fewest.min(*known.args.start())..=most.max(*known.args.end());
        };
        add("every", 1, 1, false);
        add("entry", 2, 2, false);
        let members = self.members.iter().flatten();
        for (name, &id) in members.filter(|&(_, &id)| self.all[id].is_held_query()).chain(&self.bare) {
            add(name, fewest_args(&self.all[id].params), self.all[id].params.len(), false);
        }
        for (name, step) in program.steps.iter().skip(USE_ABILITY + 1) {
            add(name, fewest_args(step.params()), step.arity, true);
        }
        vocabulary
    }
}

/// How many args a call must give, since those at the end may have defaults or be none.
pub fn fewest_args(params: &[Param]) -> usize {
    params.iter().rposition(|param| param.default.is_none() && !param.ty.may_be_none()).map_or(0, |last| last + 1)
}

pub(super) fn kind_names(ty: &Type, program: &Program) -> Kinds {
    ty.kinds().iter().map(|&kind| program.kinds[kind].name.clone()).collect()
}
