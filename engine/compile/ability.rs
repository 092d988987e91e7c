//! Compiled abilities, and the places where they listen.

use indexmap::IndexSet;

use super::ir::Local;
use super::program::{AbilityId, FieldId, FunctionId, KindId, ListenerId, MenuId, Param};
use super::program::{Program, QueryId, RoutineId, SiteId, StepId, Window};
use super::types::Type;
use super::value::Val;
use crate::package::PackageId;
use crate::source::Span;

/// The first locals of all the code of an ability that acts. Its targets follow.
pub mod acting {
    use super::Local;

    pub const THIS: Local = 0;
    pub const HOLDER: Local = 1;
    pub const YOU: Local = 2;
    /// The frame of the step whose window is open.
    pub const EVENT: Local = 3;
    pub const RESOLVED: Local = 4;
    pub const BY_CHOICE: Local = 5;
    /// The chosen targets, as text.
    pub const TARGETS: Local = 6;
    pub const COUNT: Local = 7;
}

#[derive(Debug)]
pub struct Ability {
    /// Its option id.
    pub id: String,
    pub name: String,
    pub text: String,
    pub origin: Origin,
    /// The zones and fields in which it is live.
    pub places: Vec<FieldId>,
    pub listeners: Vec<ListenerId>,
    /// Its index in `Program::coverage`.
    pub coverage: usize,
    pub package: PackageId,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    Game,
    EachPlayer,
    Entry(Val),
    Lasting(usize),
    /// Live for a player who is handed an entry, by the handout at this index.
    Handout(usize),
}

#[derive(Debug)]
pub struct Lasting {
    pub params: Vec<Param>,
    pub held_by: Type,
    /// The kind of the entry that declares it, if one does.
    pub source: Option<KindId>,
    pub abilities: Vec<AbilityId>,
}

/// Something that abilities hook. A game keeps the list of those now live in one word of its data.
#[derive(Debug)]
pub struct Site {
    pub target: Target,
    pub live: usize,
    pub listeners: Vec<ListenerId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    Window(StepId, Window),
    Whenever,
    Menu(MenuId),
    Query(QueryId),
    Field(FieldId),
    Forbid(StepId),
    Ignore(ListenerId),
}

/// An ability at one site. Unless it acts, its functions take the site's args, `this` and `holder`.
#[derive(Debug)]
pub struct Listener {
    pub ability: AbilityId,
    pub site: SiteId,
    /// How many args the site gives it.
    pub arity: usize,
    /// Whether it applies now.
    pub condition: FunctionId,
    pub effect: Effect,
    pub ignored_by: Option<SiteId>,
}

#[derive(Debug)]
pub enum Effect {
    /// `forbid` and `ignore`.
    Holds,
    Modifies(Vec<(Change, FunctionId)>),
    Acts(Act),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    Set,
    Add,
    Multiply,
    AtLeast,
    AtMost,
    Include,
    Exclude,
}

#[derive(Debug)]
pub struct Act {
    pub you: FunctionId,
    pub optional: FunctionId,
    pub label: Option<FunctionId>,
    /// On a sheet, the id of the value that it has set.
    pub shows: Option<FunctionId>,
    pub prefer: FunctionId,
    /// Whether a mod gave it to an entry with no `prefer`, so that bots must find out what it is worth.
    pub is_unweighed: bool,
    pub has_cost: bool,
    /// Whether it may be used again while it is still resolving.
    pub sets_itself_off: bool,
    /// Picks the targets and plays the card.
    pub start: RoutineId,
    /// Pays and does, with the first `shared` locals of `start`.
    pub perform: RoutineId,
    pub shared: Local,
}

impl Program {
    /// A window in players' words, such as "after a card is played".
    pub fn moment(&self, target: Target) -> String {
        let Target::Window(step, window) = target else { return String::new() };
        let words = self.steps[step].moment.as_deref();
        let word = match window {
            Window::Before => "before",
            Window::When | Window::Instead if words.is_some() => "when",
            Window::When => "at",
            Window::Instead => "instead of",
            Window::After => "after",
        };
        let id = || format!("\"{}\"", crate::package::bare(self.step_name(step)).replace('_', " "));
        format!("{word} {}", words.map_or_else(id, str::to_owned))
    }

    /// A site, and those that `ignore` its abilities or theirs in turn.
    pub fn with_ignoring(&self, site: SiteId) -> Vec<SiteId> {
        let (mut sites, mut next) = (IndexSet::from([site]), 0);
        while let Some(&site) = sites.get_index(next) {
            next += 1;
            sites.extend(self.sites[site].listeners.iter().filter_map(|&id| self.listeners[id].ignored_by));
        }
        sites.into_iter().collect()
    }
}
