//! Checked rule text: pure expressions, and the statements that act.

use super::program::{AbilityId, FieldId, FunctionId, LastingId, MenuId, QueryId, StepId};
use super::program::{HookId, KindId};
use super::types::{Kinds, Type};
use super::value::Val;
use crate::source::Span;

/// A variable's place in the frame of its function or routine.
pub type Local = u32;

/// A value that can be worked out without changing the game or waiting for anyone.
#[derive(Clone, Debug)]
pub struct Expr {
    pub node: Node,
    pub args: Vec<Expr>,
}

#[derive(Clone, Debug)]
pub enum Node {
    Const(Val),
    Local(Local),
    /// A word of the game's data that belongs to no thing.
    Global(usize),
    /// A built-in word of a thing's row.
    Slot(u32),
    Field(FieldId),
    /// The frame of the innermost such step, or 0.
    Running(StepId),
    /// A variable in the frame that its arg gives.
    FrameVar(Local),
    IsKind(Kinds),
    Not,
    And,
    Or,
    If,
    Let(Local),
    Compare(Compare),
    Arithmetic(Arithmetic, Span),
    /// Its arg, or a fault with this message if the arg is this value.
    Refuse(Val, Span, Box<str>),
    List,
    Range,
    /// A template's index; the args are its values.
    Text(usize),
    /// The args are a list and a condition for each variable, the item, and the key if `sorted`.
    Loop {
        fold: Fold,
        variables: Vec<Local>,
        sorted: bool,
    },
    Apply(FunctionId),
    Query(QueryId),
    /// A field that holds a query; the first arg is the thing.
    CodeField(FieldId),
    Can(StepId),
    /// Whether `once_per` has been used up; the args are `this`, `holder`, the frame and the key.
    Used(AbilityId),
    Builtin(Builtin),
    /// The args are those of the search, then the query's own but for its last.
    Search(Search, QueryId),
    Hook(HookId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Compare {
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arithmetic {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
}

/// What a loop makes of its items.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fold {
    Collect,
    Count,
    Sum,
    Min,
    Max,
    /// The first item, or this value.
    First(Val),
    /// Whether there is any item.
    Exists,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Builtin {
    Len,
    /// The item at a position from 1, or this value.
    At(Val),
    Last(Val),
    Position(Equality),
    Equal(Equality),
    Append,
    Concat,
    Without(Equality),
    RemoveFirst(Equality),
    Reversed,
    Distinct(Equality),
    Take,
    Drop,
    StartingAt,
    Abs,
    Least,
    Most,
    Id,
    Name,
    Description,
    OpenChoices(OptionName),
    OptionLabel,
    OpenQuestion,
    OpenDecider,
    Targets,
}

/// How a rule refers to an option of the interrupted decision.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OptionName {
    Id,
    Label,
}

/// What makes two values the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Equality {
    Word,
    /// Copies of one entry are the same.
    Entry,
    /// A per-player entry is the same as each of its copies.
    Copy,
    Text,
    /// Lists of the same texts.
    Texts,
    /// Lists with the same items.
    Deep,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Search {
    Within,
    Distance,
    Routes,
}

pub type Block = Vec<Stmt>;
pub type Label = u32;

#[derive(Clone, Debug)]
pub struct Stmt {
    pub action: Action,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum Action {
    Set(Local, Expr),
    /// The frame, its variable and the value.
    SetFrameVar(Expr, Local, Expr),
    /// The thing, its field and the value.
    SetField(Expr, FieldId, Expr),
    If(Expr, Block, Block),
    /// A block that `Exit` leaves.
    Labelled(Label, Block),
    Exit(Label),
    Loop(Block),
    /// The variable, the local that holds the rest of the list, and the list.
    For(Local, Local, Expr, Block),
    /// Ends the routine's body.
    Return,
    Call(StepId, Vec<Expr>),
    /// A field that holds an effect; the first arg is the thing.
    CallField(FieldId, Vec<Expr>),
    /// A call that a hook gave: a list of the step's index, then its args.
    CallListed(Expr),
    /// Keeps the result of the call before it.
    TakeResult(Local),
    Ask(Box<Ask>),
    /// Draws a number from 1 to the value. Tests may script it if it is a die.
    Draw {
        into: Local,
        faces: Expr,
        die: bool,
    },
    Shuffled(Local, Expr),
    /// The list for a `random from`.
    Drawable(Local, Expr),
    /// The text, and who hears it: a condition on the viewer, who is put in the local.
    Say(Expr, Option<(Local, Expr)>),
    Fail(Expr),
    Expect(Box<Expectation>),
    EndGame(Expr),
    /// Ends the step with this frame. If `after_ability`, the ability now resolving finishes first.
    Unwind {
        frame: Expr,
        cancel: bool,
        after_ability: bool,
    },
    Resolve,
    /// Pays for and does the ability that is being used.
    Perform,
    /// Uses up `once_per`, given the args of `Node::Used`.
    Mark(AbilityId, Vec<Expr>),

    Promise(Expr, OptionName),
    /// The card, the zone, its holder, and whether the card goes on top.
    Move([Expr; 4]),
    /// The same, without the windows of `move_card`.
    Relocate([Expr; 4]),
    /// The thing that has the zone, and the zone's field.
    Shuffle(Expr, FieldId),
    /// The card, and the player, or none to conceal it from all.
    Reveal(Expr, Option<Expr>),
    Create(Local, KindId, Vec<(FieldId, Expr)>),
    Delete(Expr),
    /// The player, and the seat that they change to.
    Reseat(Expr, Expr),
    /// The args are the source, the holder, then the lasting effect's own.
    Grant(LastingId, Vec<Expr>, Option<StepId>),
    Revoke(Expr),
}

#[derive(Clone, Debug)]
pub struct Ask {
    /// The last part of its id, if the rules give one.
    pub name: Option<String>,
    pub player: Expr,
    pub prompt: Expr,
    /// The label of declining, if the player may.
    pub decline: Option<Expr>,
    /// Set to whether an option was taken: for branches, to its number from 1.
    pub taken: Local,
    pub form: Form,
}

#[derive(Clone, Debug)]
pub enum Form {
    YesNo {
        prefer: Expr,
    },
    /// `is_naming` if the items are entries as such, which anyone may know.
    From {
        list: Expr,
        item: Local,
        item_type: Type,
        is_naming: bool,
        label: Option<Expr>,
        prefer: Expr,
    },
    Branches(Vec<Branch>),
    Menu(MenuId),
}

#[derive(Clone, Debug)]
pub struct Branch {
    pub key: String,
    pub label: Expr,
    pub condition: Expr,
    pub prefer: Expr,
}

#[derive(Clone, Debug)]
pub struct Expectation {
    pub holds: Expr,
    /// The values to show if it does not hold.
    pub shown: Vec<(Span, Expr, Type)>,
    /// The variables of the loops around it.
    pub witnesses: Vec<(String, Expr, Type)>,
}

impl Expr {
    pub const TRUE: Expr = Expr::constant(1);
    pub const ZERO: Expr = Expr::constant(0);

    pub fn new<const N: usize>(node: Node, args: [Expr; N]) -> Self {
        Self { node, args: args.into() }
    }

    pub const fn constant(value: Val) -> Self {
        Self { node: Node::Const(value), args: Vec::new() }
    }

    pub fn local(local: Local) -> Self {
        Self::new(Node::Local(local), [])
    }

    pub fn builtin<const N: usize>(builtin: Builtin, args: [Expr; N]) -> Self {
        Self::new(Node::Builtin(builtin), args)
    }

    pub fn as_constant(&self) -> Option<Val> {
        if let Node::Const(value) = self.node { Some(value) } else { None }
    }

    pub fn slot(self, slot: u32) -> Self {
        Self::new(Node::Slot(slot), [self])
    }

    pub fn compare(self, how: Compare, other: Expr) -> Self {
        Self::new(Node::Compare(how), [self, other])
    }

    pub fn is(self, value: Val) -> Self {
        self.compare(Compare::Equal, Expr::constant(value))
    }

    pub fn differs_from(self, value: Val) -> Self {
        self.compare(Compare::NotEqual, Expr::constant(value))
    }

    pub fn negated(self) -> Self {
        Self::new(Node::Not, [self])
    }

    pub fn and(self, other: Expr) -> Self {
        match (self.as_constant(), other.as_constant()) {
            (Some(1), _) => other,
            (_, Some(1)) => self,
            _ => Self::new(Node::And, [self, other]),
        }
    }

    pub fn or(self, other: Expr) -> Self {
        if self.as_constant() == Some(0) { other } else { Self::new(Node::Or, [self, other]) }
    }

    pub fn pick(self, then: Expr, otherwise: Expr) -> Self {
        Self::new(Node::If, [self, then, otherwise])
    }

    /// A loop over one list.
    pub fn fold(self, fold: Fold, variable: Local, condition: Expr, item: Expr) -> Self {
        Self::new(Node::Loop { fold, variables: vec![variable], sorted: false }, [self, condition, item])
    }

    /// Calls `visit` on this expression and on all inside it.
    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Expr)) {
        visit(self);
        self.args.iter().for_each(|arg| arg.walk(visit));
    }
}
