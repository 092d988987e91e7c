//! Checks rule text and turns it into expressions and statements.
//!
//! Whatever acts (a choice, a die, a step) is emitted as a statement and leaves its value in a local,
//! so an expression is always pure.

mod asks;
pub mod builtins;
mod calls;
mod effects;
mod entries;
mod expectations;
mod fields;
mod flow;
mod keys;
mod lists;
mod meanings;
mod operators;
mod rewording;
mod scope;
mod values;

use super::ir::Expr;
use super::types::Type;
pub use scope::{Body, Checkpoint, Context};

#[derive(Clone, Debug)]
pub struct Typed {
    pub expr: Expr,
    pub ty: Type,
}

impl Typed {
    /// What has an error.
    pub const UNKNOWN: Typed = Typed { expr: Expr::ZERO, ty: Type::Unknown };

    pub fn new(expr: Expr, ty: Type) -> Self {
        Self { expr, ty }
    }
}
