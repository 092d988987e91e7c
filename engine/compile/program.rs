//! The compiled rules: every name is an index, and the starting state is laid out.

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::ability::{Ability, Lasting, Listener, Site};
use super::hooks::Hooks;
use super::intent::Intent;
use super::ir::{Block, Expr, Local};
use super::reports::{Board, Check, Experiment, Formula, Handout, Panel, Test};
use super::types::Type;
use super::value::{self, Val, slot};
use crate::package::PackageId;
use crate::source::Span;

pub type KindId = usize;
pub type FieldId = usize;
pub type StepId = usize;
pub type QueryId = usize;
pub type MenuId = usize;
pub type FunctionId = usize;
pub type RoutineId = usize;
pub type AbilityId = usize;
pub type ListenerId = usize;
pub type LastingId = usize;
pub type SiteId = usize;
pub type HookId = usize;

pub type Named<T> = IndexMap<String, T, FxBuildHasher>;

pub const GAME: KindId = 0;
pub const PLAYER: KindId = 1;
pub const ZONE: KindId = 2;
/// The kind of the rows that hold granted lasting effects. Rules cannot name it.
pub const LASTING: KindId = 3;

pub const BUILT_IN_STEPS: &[&str] = &["move_card", "use_ability", "choose_target"];
pub const MOVE_CARD: StepId = 0;
pub const USE_ABILITY: StepId = 1;
pub const CHOOSE_TARGET: StepId = 2;

#[derive(Debug, Default)]
pub struct Program {
    pub name: String,
    /// The id and the files of each mod.
    pub mods: Vec<(String, Vec<crate::source::FileId>)>,
    /// Whether it says each step that it takes.
    pub traced: bool,
    pub seats: Vec<String>,
    pub min_players: usize,
    pub max_players: usize,
    pub default_players: usize,

    pub kinds: Named<Kind>,
    pub fields: Vec<Field>,
    pub entries: Vec<Entry>,
    /// Every entry with an id, whatever its kind.
    pub ids: FxHashMap<String, Vec<Val>>,
    pub steps: Named<Step>,
    pub queries: Named<Query>,
    pub menus: Named<Menu>,
    pub abilities: Named<Ability>,
    pub lastings: Named<Lasting>,
    pub listeners: Vec<Listener>,
    pub sites: Vec<Site>,
    pub whenever: Option<SiteId>,
    pub functions: Vec<Function>,
    pub routines: Vec<Routine>,
    pub hooks: Hooks,
    pub intent: Intent,
    pub texts: Vec<String>,
    pub templates: Vec<Vec<Part>>,

    pub start: StepId,
    pub score: Option<FunctionId>,
    /// How far the game has come, as text for a viewer.
    pub stage: Option<FunctionId>,
    pub outlook: Outlook,
    pub window_order: Option<FunctionId>,
    /// Whether a player hears a line of the log, given the things that it names.
    pub heard_by: Option<FunctionId>,
    pub tests: Vec<Test>,
    pub experiments: Vec<Experiment>,
    pub handouts: Vec<Handout>,
    /// What `[game]` hands out in every game: a seat, an entry, and where that is written.
    pub handed: Vec<(usize, Val, Span)>,
    pub metrics: Vec<Formula>,
    pub groupings: Vec<Formula>,
    pub checks: Vec<Check>,
    pub boards: Vec<Board>,
    pub panels: Vec<Panel>,
    /// The paths of the abilities and coded effects whose use a game can count.
    pub coverage: Vec<String>,
    /// The package that wrote each of those; none for one of a handout or in a file of tests, which is no part of the game.
    pub authors: Vec<Option<PackageId>>,

    /// The rows of all entries, then the words that belong to no thing.
    pub data: Vec<Val>,
    /// The items of the lists in `data`.
    pub heap: Vec<Val>,
    pub game: Val,
    pub globals: Globals,
}

/// How a bot that looks ahead should go about it.
#[derive(Debug, Default)]
pub struct Outlook {
    pub evaluate: Option<FunctionId>,
    pub horizon: Vec<StepId>,
    pub playouts: usize,
}

/// Where in `data` the engine's own state is.
#[derive(Debug, Default)]
pub struct Globals {
    pub players: usize,
    /// The seats as people took them, and in the order that the rules have put them.
    pub seats: usize,
    pub seating: usize,
    pub winners: usize,
    pub over: usize,
}

#[derive(Debug, Default)]
pub struct Kind {
    pub name: String,
    pub fields: Named<FieldId>,
    pub entries: Named<Val>,
    /// Its fields marked `borrows`.
    pub borrowing: Vec<FieldId>,
    pub created: bool,
    pub is_card: bool,
    /// Whether some entry has several copies, and whether some has one for each player.
    pub has_copies: bool,
    pub per_player: bool,
    /// A new row, with each field's default.
    pub blank: Vec<Val>,
    /// Where in `data` the list of its things is.
    pub every: usize,
    /// Whether any rule reads that list; if none does, it is not kept for a created kind.
    pub listed: bool,
    pub controller: Option<FunctionId>,
    pub back: Option<FunctionId>,
    pub label: Option<FunctionId>,
    pub id: Option<FunctionId>,
    pub seen_by: Visibility,
    /// Who sees its things' state where a field does not say, and how many cards their zones hold.
    pub state_seen_by: Visibility,
    /// Whether a card that is in no zone could be face down somewhere.
    pub in_game: Option<FunctionId>,
    /// What `why` says of one of its things to a viewer.
    pub why: Option<FunctionId>,
}

#[derive(Debug, Default)]
pub struct Field {
    pub name: String,
    pub kind: KindId,
    pub ty: Type,
    pub slot: u32,
    pub role: Role,
    pub inverse: Option<FieldId>,
    pub grants: bool,
    pub borrows: bool,
    pub seen_by: Visibility,
    /// Whether it says `seen_by = "everyone"` itself.
    pub is_public: bool,
    /// Whether it can be read when its thing is hidden, and whether the players in it always know that they are.
    pub on_back: bool,
    pub seen_by_named: bool,
    pub modifiers: Option<SiteId>,
    /// The args of a field that holds code, after the thing itself.
    pub params: Vec<Param>,
    pub span: Span,
}

#[derive(Debug, Default, Clone, PartialEq, Eq)]
pub enum Role {
    #[default]
    Fixed,
    State,
    Setting,
    Inverse,
    Zone {
        thing: Val,
        played_by: Option<StepId>,
        declared_by: Option<StepId>,
        one_copy_per_window: bool,
    },
    /// The row holds a function's index plus 1.
    Query,
    /// The row holds a routine's index plus 1.
    Effect,
}

#[derive(Debug, Default, Clone, Copy, PartialEq, Eq)]
pub enum Visibility {
    #[default]
    Everyone,
    Owner,
    Nobody,
    /// A function of the thing (for a zone, its holder) and the viewer.
    When(FunctionId),
}

#[derive(Debug)]
pub struct Entry {
    pub id: String,
    pub kind: KindId,
    pub thing: Val,
    pub name: Val,
    pub text: Val,
    pub abilities: Vec<AbilityId>,
    pub package: PackageId,
}

#[derive(Clone, Debug)]
pub struct Param {
    pub name: String,
    pub ty: Type,
    pub default: Option<FunctionId>,
    /// Whether the default is a function of the args before it; otherwise it takes none.
    pub default_reads_args: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Window {
    Before,
    When,
    Instead,
    After,
}

#[derive(Debug, Default)]
pub struct Step {
    /// Its args, then its state, then `result` if it has one: the first locals of its routine.
    pub variables: Vec<Param>,
    pub arity: usize,
    pub returns: Option<Type>,
    pub requires: Option<FunctionId>,
    pub routine: RoutineId,
    pub windows: [Option<SiteId>; 4],
    pub forbids: Option<SiteId>,
    pub menu: Option<MenuId>,
    pub answers: Answers,
    /// What players call it, and the words for its happening.
    pub name: Option<String>,
    pub moment: Option<String>,
    /// Texts of its args: what its player is waited for to do, and why `requires` does not hold.
    pub waiting: Option<FunctionId>,
    pub unmet: Option<FunctionId>,
    /// Whether something lasts until its end: a grant or a `once_per`.
    pub bounds: bool,
    pub span: Span,
}

/// When people may answer the questions inside a step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Answers {
    #[default]
    InTurn,
    Early,
    Together,
}

#[derive(Debug, Default)]
pub struct Query {
    /// What players call it.
    pub name: Option<String>,
    pub params: Vec<Param>,
    pub returns: Type,
    pub function: FunctionId,
    pub modifiers: Option<SiteId>,
}

#[derive(Debug, Default)]
pub struct Menu {
    pub prompt: FunctionId,
    pub offers: Option<SiteId>,
    /// Whether any player may take its options at any decision.
    pub anytime: bool,
    /// Its heading, if it is a side of a sheet.
    pub sheet: Option<FunctionId>,
}

/// Pure code. Its params are its first locals.
#[derive(Debug)]
pub struct Function {
    pub locals: Local,
    pub body: Expr,
    pub span: Span,
}

/// Code that acts, and so can be left and taken up again.
#[derive(Debug, Default)]
pub struct Routine {
    pub purpose: Purpose,
    pub locals: Local,
    /// Runs before any window: a step's state, or a scenario's `given`.
    pub opening: Block,
    pub body: Block,
    pub finally: Block,
    /// A step's invariants, or a scenario's `then` or outcomes.
    pub checks: Block,
    pub result: Option<Local>,
    /// Its index in `Program::coverage`.
    pub coverage: Option<usize>,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Purpose {
    #[default]
    Effect,
    Step(StepId),
    /// Picks an ability's targets and plays it.
    Use(ListenerId),
    Scenario,
}

/// A part of a text. All but `Plain` take values from the text, in order.
#[derive(Clone, Debug)]
pub enum Part {
    Plain(String),
    Value(Type),
    /// A list of this type of item, and the text between them.
    Join(Type),
    Tally(Type),
    /// A number and a noun.
    Plural,
    /// All the values left, as characters.
    Characters,
    /// A mark for each running routine, in a trace. Takes no value.
    Indent,
}

impl Routine {
    /// What a call gives when the step cannot be done.
    pub fn skipped(&self, program: &Program) -> Val {
        let Purpose::Step(step) = self.purpose else { return 0 };
        program.steps[step].returns.as_ref().map_or(0, Type::blank)
    }
}

impl Step {
    pub fn params(&self) -> &[Param] {
        &self.variables[..self.arity]
    }
}

impl Program {
    /// The id of the mod that a span is in.
    pub fn mod_at(&self, span: Span) -> Option<&str> {
        self.mods.iter().find(|(_, files)| span != Span::default() && files.contains(&span.file)).map(|(id, _)| &**id)
    }

    /// The entry of a thing that exists from the start.
    pub fn entry_of(&self, thing: Val) -> Option<&Entry> {
        let row = value::row(thing);
        let entry = *self.data.get(row + slot::ENTRY as usize)?;
        if value::is_thing(thing) && entry != 0 {
            self.entries.get(self.data[row + slot::INFO as usize] as usize)
        } else {
            None
        }
    }

    pub fn text(&self, text: Val) -> &str {
        value::as_fixed_text(text).and_then(|index| self.texts.get(index)).map_or("", String::as_str)
    }

    pub fn field_named(&self, kind: KindId, name: &str) -> Option<FieldId> {
        self.kinds[kind].fields.get(name).copied()
    }

    pub fn step_name(&self, step: StepId) -> &str {
        self.steps.get_index(step).map_or("", |(name, _)| name)
    }
}
