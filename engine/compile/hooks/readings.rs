//! Everything that a hook can read by name, each as the code that rule text would use to read it.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use crate::compile::ir::{Builtin, Expr, Local, Node};
use crate::compile::program::{BUILT_IN_STEPS, GAME, KindId, LASTING, PLAYER, Param, Program, Role, ZONE};
use crate::compile::script::{Function, Kinds, Vocabulary};
use crate::compile::types::Type;
use crate::compile::value::slot;
use crate::package::{Home, Scopes, Space, Viewpoint, bare};

pub type ReadingId = usize;
type Names = BTreeMap<String, usize>;

#[derive(Debug, Default)]
pub struct Readings {
    pub all: Vec<Reading>,
    /// For each kind, the list of its things.
    pub every: Vec<ReadingId>,
    /// Everything that has a name, with those first that win among equally near ones.
    named: Vec<(Place, String, usize, Home)>,
}

/// What each name means to the hooks of one package.
#[derive(Debug, Default)]
pub struct Lexicon {
    /// Queries, settings and the engine's own values.
    pub bare: Names,
    /// For each kind, what may follow a dot. The thing is the first arg.
    pub members: Vec<Names>,
    pub steps: Names,
    pub kinds: Names,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Place {
    Bare,
    Member(KindId),
    Step,
    Kind,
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
    pub(super) fn of(program: &Program, scopes: &Scopes) -> Self {
        let mut readings = Self::default();
        let home = |space, key: &str| scopes.keyed(space, key).map(|it| it.home).unwrap_or_default();
        for (kind, key) in program.kinds.keys().enumerate() {
            readings.add_built_in_fields(program, kind);
            readings.add_fields(program, scopes, kind);
            let every = readings.add(Node::Global(program.kinds[kind].every), Vec::new(), Type::of(kind).list());
            readings.every.push(every);
            if kind != LASTING {
                readings.name(Place::Kind, key, kind, home(Space::KIND, key));
            }
        }
        for (query, (key, declared)) in program.queries.iter().enumerate() {
            let id = readings.add(Node::Query(query), declared.params.clone(), declared.returns.clone());
            let kinds = declared.params.first().map_or(&[][..], |first| first.ty.kinds());
            for place in kinds.iter().map(|&kind| Place::Member(kind)).chain([Place::Bare]) {
                readings.name(place, key, id, home(Space::QUERY, key));
            }
        }
        for (step, key) in program.steps.keys().enumerate().skip(BUILT_IN_STEPS.len()) {
            readings.name(Place::Step, key, step, home(Space::STEP, key));
        }
        let (globals, players) = (&program.globals, Type::of(PLAYER).list());
        for (name, node, ty) in [
            ("players", Node::Global(globals.players), players.clone()),
            ("seats", Node::Global(globals.seating), players.clone()),
            ("winners", Node::Global(globals.winners), players),
            ("game_over", Node::Global(globals.over), Type::Bool),
            ("game", Node::Const(program.game), Type::of(GAME)),
        ] {
            let id = readings.add(node, Vec::new(), ty);
            readings.name(Place::Bare, name, id, Home::default());
        }
        readings
    }

    fn name(&mut self, place: Place, key: &str, id: usize, home: Home) {
        self.named.push((place, bare(key).to_owned(), id, home));
    }

    /// What the names mean from one package. Also whether any other might see them differently.
    pub(super) fn lexicon(&self, here: Viewpoint<'_>) -> (Lexicon, bool) {
        let (mut best, mut is_contested) = (FxHashMap::<(Place, &str), (usize, Home)>::default(), false);
        for &(place, ref name, id, home) in &self.named {
            let (old, old_home) = *best.entry((place, name)).or_insert((id, home));
            is_contested |= old_home.package != home.package;
            // The engine's own values, such as `players` and a thing's `name`, are never hidden.
            if old != id && old_home.package.is_some() && (home.package.is_none() || here.is_nearer(home, old_home)) {
                best.insert((place, name), (id, home));
            }
        }
        let mut lexicon = Lexicon { members: vec![Names::new(); self.every.len()], ..Lexicon::default() };
        for &(place, ref name, id, home) in self.named.iter().filter(|it| best[&(it.0, it.1.as_str())].0 == it.2) {
            let rival = |place| best.get(&(place, name.as_str())).map(|&(_, home)| home);
            let rival = if place == Place::Bare { rival(Place::Step) } else { None };
            is_contested |= rival.is_some_and(|step| step.package != home.package);
            let names = match place {
                Place::Bare if rival.is_some_and(|step| here.is_nearer(step, home)) => continue,
                Place::Bare => &mut lexicon.bare,
                Place::Member(kind) => &mut lexicon.members[kind],
                Place::Step => &mut lexicon.steps,
                Place::Kind => &mut lexicon.kinds,
            };
            names.insert(name.clone(), id);
        }
        (lexicon, is_contested)
    }

    fn add_fields(&mut self, program: &Program, scopes: &Scopes, kind: KindId) {
        for (key, &id) in &program.kinds[kind].fields {
            let (field, home) = (&program.fields[id], program.home_of_field(scopes, id));
            let (node, params) = match field.role {
                Role::Effect => continue,
                Role::Query => (Node::CodeField(id), &field.params[..]),
                _ => (Node::Field(id), &[][..]),
            };
            let reading = self.add_member(kind, node, params, field.ty.clone());
            self.name(Place::Member(kind), key, reading, home);
            if kind == GAME && matches!(field.role, Role::Setting | Role::Zone { .. }) {
                self.name(Place::Bare, key, self.all.len(), home);
                let expr = Expr::new(Node::Field(id), [Expr::constant(program.game)]);
                self.all.push(Reading { expr, params: Vec::new(), ty: field.ty.clone() });
            }
        }
    }

    fn add_built_in_fields(&mut self, program: &Program, kind: KindId) {
        let mut add = |name, node, ty| {
            let reading = self.add_member(kind, node, &[], ty);
            self.name(Place::Member(kind), name, reading, Home::default());
        };
        add("id", Node::Builtin(Builtin::Id), Type::Text);
        add("name", Node::Builtin(Builtin::Name), Type::Text);
        add("text", Node::Builtin(Builtin::Description), Type::Text);
        add("exists", Node::Slot(slot::EXISTS), Type::Bool);
        add("entry", Node::Slot(slot::ENTRY), Type::of(kind));
        if kind == PLAYER {
            add("seat", Node::Slot(slot::PLACE), Type::Int);
        } else if program.kinds[kind].is_card {
            let zones = program.fields.iter().filter(|field| matches!(field.role, Role::Zone { .. }));
            add("zone", Node::Slot(slot::ZONE), Type::of(ZONE).optional());
            add("holder", Node::Slot(slot::HOLDER), Type::union(zones.map(|zone| zone.kind), true));
            add("player", Node::Slot(slot::PLAYER), Type::of(PLAYER).optional());
        }
    }

    fn add_member(&mut self, kind: KindId, node: Node, more: &[Param], ty: Type) -> ReadingId {
        let thing = Param { name: "this".into(), ty: Type::of(kind), default: None, default_reads_args: false };
        self.add(node, [&[thing], more].concat(), ty)
    }

    fn add(&mut self, node: Node, params: Vec<Param>, ty: Type) -> ReadingId {
        let expr = Expr { node, args: (0..params.len() as Local).map(Expr::local).collect() };
        self.all.push(Reading { expr, params, ty });
        self.all.len() - 1
    }

    pub(super) fn vocabulary(&self, program: &Program, lexicon: &Lexicon) -> Vocabulary {
        let mut vocabulary = Vocabulary::default();
        let needing = |names: &Names, given: usize| {
            let readings = names.iter().map(|(name, &id)| (name, &self.all[id]));
            let plain = readings.filter(|(_, reading)| fewest_args(&reading.params) <= given);
            plain.map(|(name, reading)| (name.clone(), kind_names(&reading.ty, program))).collect()
        };
        vocabulary.globals = needing(&lexicon.bare, 0);
        for (kind, key) in program.kinds.keys().enumerate().filter(|&(kind, _)| kind != LASTING) {
            vocabulary.properties.insert(key.clone(), needing(&lexicon.members[kind], 1));
        }
        for (name, &kind) in &lexicon.kinds {
            vocabulary.entries.insert(name.clone(), program.kinds[kind].entries.keys().cloned().collect());
        }

        let named = || lexicon.members.iter().flatten().chain(&lexicon.bare);
        let gives_things = |id: ReadingId| !self.all[id].ty.item().kinds().is_empty();
        vocabulary.things = named().map(|(name, _)| name.clone()).chain(["every".into(), "entry".into()]).collect();
        named().filter(|&(_, &id)| !gives_things(id)).for_each(|(name, _)| _ = vocabulary.things.remove(name));

        let mut add = |name: &str, fewest: usize, most: usize, acts: bool| {
            let known = vocabulary.functions.entry(name.into()).or_insert(Function { args: fewest..=most, acts });
            known.args = fewest.min(*known.args.start())..=most.max(*known.args.end());
        };
        add("every", 1, 1, false);
        add("entry", 2, 2, false);
        let members = lexicon.members.iter().flatten();
        for (name, &id) in members.filter(|&(_, &id)| self.all[id].is_held_query()).chain(&lexicon.bare) {
            add(name, fewest_args(&self.all[id].params), self.all[id].params.len(), false);
        }
        for (name, step) in lexicon.steps.iter().map(|(name, &step)| (name, &program.steps[step])) {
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
