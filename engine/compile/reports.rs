//! What a ruleset says about itself, compiled: tests, experiments, metrics, checks and views.

use super::program::{AbilityId, FunctionId, KindId, Param, RoutineId, StepId};
use super::types::Type;
use crate::source::{Diagnostic, Span};

#[derive(Debug, Default)]
pub struct Test {
    pub id: String,
    pub span: Span,
    pub package: crate::package::PackageId,
    pub players: usize,
    pub seed: u64,
    pub routine: RoutineId,
    /// Each seat that is handed an entry first, as [`Program::handed`](super::Program) has them.
    pub handed: Vec<(usize, super::value::Val, Span)>,
    pub dice: Option<(Vec<i64>, Span)>,
    /// The answers of a recorded game, which come first, and what chance gave meanwhile.
    pub history: Option<Vec<Answer>>,
    pub chance: Option<(Vec<u32>, Span)>,
    /// The entries that chance passes over, since `known` leaves them out.
    pub newer: Vec<super::value::Val>,
    pub answers: Vec<Answer>,
    pub offered: Vec<Answer>,
    pub refused: Vec<Answer>,
    /// In these three, an answer's `id` is the words in question.
    pub hears: Vec<Answer>,
    pub sees: Vec<Answer>,
    pub hidden_from: Vec<Answer>,
    pub otherwise: Otherwise,
    pub fails: Option<(String, Span)>,
    /// The published rulings that it checks, each a topic and the numbers of some notes.
    pub cites: Vec<String>,
    /// Why it does not compile under the loaded mods.
    pub broken: Vec<Diagnostic>,
}

/// What becomes of a decision that no answer fits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Otherwise {
    /// As `Decline`, and the author is told.
    #[default]
    Unsaid,
    Decline,
    Prefer,
    Fail,
}

/// `"SEAT: ID"`, or `"SEAT (QUESTION): ID"`.
#[derive(Debug)]
pub struct Answer {
    pub seat: usize,
    /// The id of an ask, or words of its prompt.
    pub question: Option<String>,
    pub id: String,
    pub span: Span,
}

#[derive(Debug)]
pub struct Experiment {
    pub id: String,
    pub players: usize,
    pub args: Vec<Param>,
    /// Its routine's result is a position in this list, from 1, or 0 if no outcome holds.
    pub outcomes: Vec<String>,
    pub routine: RoutineId,
    /// The positions in `outcomes` of those that are listed only if they happen.
    pub rare: Vec<usize>,
    /// For each arg, what it may name.
    pub choices: Vec<Option<FunctionId>>,
    /// These three take the args.
    pub tallies: Vec<(String, FunctionId)>,
    pub remarks: Option<FunctionId>,
    pub played: Option<FunctionId>,
}

/// How an entry of one kind is put into a player's hands. The functions take the entry; `held` and `uses` its player too.
#[derive(Debug, Default)]
pub struct Handout {
    pub kind: KindId,
    pub text: String,
    /// Whether the entry is put into the game for everybody, and so has no holder.
    pub shared: bool,
    pub abilities: Vec<AbilityId>,
    pub covers: Option<FunctionId>,
    pub part_of: Option<FunctionId>,
    pub peers: Option<FunctionId>,
    pub held: Option<FunctionId>,
    pub uses: Option<FunctionId>,
}

/// A metric, or a grouping, whose function takes a player.
#[derive(Debug)]
pub struct Formula {
    pub id: String,
    pub ty: Type,
    pub function: FunctionId,
}

#[derive(Debug)]
pub struct Check {
    pub about: Span,
    pub problem: FunctionId,
}

/// `cells` takes the viewer; the other functions take the viewer and a cell.
#[derive(Debug)]
pub struct Board {
    pub id: String,
    /// Empty for a part, whose `id` is that of the board that shows its cells.
    pub grid: String,
    pub cells: FunctionId,
    pub cell_type: Type,
    pub x: FunctionId,
    pub y: FunctionId,
    pub covered: FunctionId,
    pub about: FunctionId,
    pub face: Face,
    /// Outlines for marks, by name, as SVG path data.
    pub shapes: Vec<(String, String)>,
}

/// `subjects` takes the viewer; the other functions take the viewer and a subject.
#[derive(Debug)]
pub struct Panel {
    pub id: String,
    pub subjects: Option<(FunctionId, Type)>,
    pub shown: FunctionId,
    pub at: &'static str,
    pub group: String,
    pub face: Face,
    /// The steps whose questions a form lays out, or whose lines of the log go with a panel on the stage.
    pub steps: Vec<StepId>,
    pub form: Option<Form>,
    /// What ends each imagined game, for a panel of odds.
    pub until: Option<FunctionId>,
}

/// How a panel lays out the questions of some steps.
#[derive(Debug)]
pub struct Form {
    pub layout: &'static str,
    pub filled: bool,
    pub follows: bool,
    pub room: FunctionId,
    pub goal: FunctionId,
    pub unit: FunctionId,
    pub if_none: FunctionId,
}

/// What is written on a cell or a panel.
#[derive(Debug)]
pub struct Face {
    pub title: FunctionId,
    pub lines: FunctionId,
    pub owner: FunctionId,
    pub marks: Vec<Mark>,
}

/// Something drawn on a face. `subjects` takes what the face's functions take; the others take a subject as well.
#[derive(Debug)]
pub struct Mark {
    pub subjects: Option<(FunctionId, Type)>,
    pub shown: FunctionId,
    pub at: &'static str,
    pub group: String,
    pub on: FunctionId,
    pub shape: FunctionId,
    pub colour: FunctionId,
    pub size: FunctionId,
    pub text: FunctionId,
    pub count: FunctionId,
    pub owner: FunctionId,
    pub abilities: bool,
    pub under: Option<FunctionId>,
    pub claimed_by: FunctionId,
    pub by_seat: FunctionId,
    pub caution: FunctionId,
    pub worth: FunctionId,
    pub faded: FunctionId,
    pub why: FunctionId,
    /// Absent where the subject's own name and description serve.
    pub label: Option<FunctionId>,
    pub detail: Option<FunctionId>,
}
