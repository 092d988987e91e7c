//! The syntax tree of rule text. Every span lies within the TOML string that was parsed.

use crate::source::Span;

#[derive(Clone, Debug)]
pub struct Name {
    pub text: String,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum ExprKind {
    Int(i64),
    Bool(bool),
    None,
    Text(Vec<TextPart>),
    List(Vec<Expr>),
    Name(Name),
    Field(Box<Expr>, Name),
    Index(Box<Expr>, Box<Expr>),
    Call(Call),
    Not(Box<Expr>),
    Negate(Box<Expr>),
    /// `a not in b` is `Not(Binary(In))`, and `x is not k` is `Not(Is)`.
    Binary(Operator, Box<Expr>, Box<Expr>),
    Is(Box<Expr>, Name),
    As(Box<Expr>, Name),
    If(Box<Expr>, Box<Expr>, Box<Expr>),
    /// `let NAME = VALUE`, then the value that may use it. Only at the start of a rule.
    Let(Name, Box<Expr>, Box<Expr>),
    /// Also `together ASK for ...`, whose item is the ask.
    Comprehension(Box<Comprehension>),
    Every(Name),
    Entries(Name),
    Can(Call),
    During(Name),
    Random(Box<Expr>),
    Create(Name, Vec<(Name, Expr)>),
    Ask(Box<Ask>),
}

#[derive(Clone, Debug)]
pub enum TextPart {
    Plain(String),
    Value(Expr),
}

/// `f(x)`, or `receiver.f(x)`.
#[derive(Clone, Debug)]
pub struct Call {
    pub receiver: Option<Box<Expr>>,
    pub name: Name,
    pub args: Vec<Arg>,
}

#[derive(Clone, Debug)]
pub struct Arg {
    pub name: Option<Name>,
    pub value: Expr,
}

/// From loosest to tightest: `or`; `and`; `not`; comparisons, `in` and `is`; `to`; `??`; `+ -`; `* / %`; `-x`; `as`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Or,
    And,
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    In,
    To,
    OrElse,
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
}

/// `p in L where C by K` (no item, one clause) or `ITEM for p in L where C for ... by K`.
#[derive(Clone, Debug)]
pub struct Comprehension {
    pub item: Option<Expr>,
    pub clauses: Vec<Clause>,
    pub by: Option<Expr>,
}

#[derive(Clone, Debug)]
pub struct Clause {
    pub name: Name,
    pub list: Expr,
    pub condition: Option<Expr>,
}

#[derive(Clone, Debug)]
pub struct Ask {
    pub may: bool,
    pub player: Expr,
    pub prompt: Option<Expr>,
    /// The name after `as`.
    pub name: Option<Name>,
    pub form: AskForm,
    /// The label after `else`.
    pub decline: Option<Expr>,
}

#[derive(Clone, Debug)]
#[expect(clippy::large_enum_variant, reason = "an ask is always boxed")]
pub enum AskForm {
    YesNo {
        prefer: Option<Expr>,
    },
    /// `from x in L`, with or without `where` and `by`, has a comprehension with no item as its list.
    From {
        list: Expr,
        label: Option<Expr>,
        prefer: Option<Expr>,
    },
    Branches(Vec<Branch>),
    Menu(Name),
}

#[derive(Clone, Debug)]
pub struct Branch {
    pub key: Name,
    pub label: Expr,
    pub condition: Option<Expr>,
    pub prefer: Option<Expr>,
    pub body: Block,
}

pub type Block = Vec<Stmt>;

#[derive(Clone, Debug)]
pub struct Stmt {
    pub kind: StmtKind,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum StmtKind {
    Let(Name, Option<TypeExpr>, Expr),
    /// The operator is `Add` for `+=` and `Subtract` for `-=`.
    Assign(Expr, Option<Operator>, Expr),
    /// Any value standing alone; the checker accepts only those that do something.
    Do(Expr),
    /// `else if` is an `If` alone in the second block.
    If(Guard, Block, Block),
    /// The comprehension has no item and one clause.
    For(Box<Comprehension>, Block),
    While(Guard, Block),
    Repeat(Expr, Block),
    Break,
    Return(Option<Expr>),
    Say(Expr),
    Fail(Expr),
    Expect(Expr),
    EndGame(Expr),
    Cancel,
    Stop(Name),
    Resolve,
    Promise(Expr),
    PromiseOption(Expr),
    Move {
        cards: Expr,
        zone: Expr,
        top: bool,
    },
    Shuffle(Expr),
    Reveal(Expr, Expr),
    Conceal(Expr),
    Delete(Expr),
    Grant {
        name: Name,
        args: Vec<Arg>,
        holder: Expr,
        until: Option<Name>,
    },
    Revoke,
}

/// `COND`, or `let NAME = VALUE`.
#[derive(Clone, Debug)]
pub struct Guard {
    pub name: Option<Name>,
    pub value: Expr,
}

#[derive(Clone, Debug)]
pub enum TypeExpr {
    /// One name, or a union of several, and whether `?` follows.
    Named(Vec<Name>, bool),
    List(Box<TypeExpr>),
}
