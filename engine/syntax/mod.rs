//! Turns rule text into a syntax tree. Knows no names and no types.

pub mod ast;
