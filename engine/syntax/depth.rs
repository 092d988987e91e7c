//! Bounds how deep a tree can be, before it is built.

use pest::iterators::Pairs;

use super::grammar::{Builder, Parsed, Rule};
use super::scan::is_letter;
use crate::source::{Code, Diagnostic, Span};

/// How many brackets and quotes may be open at once.
pub const MAX_NESTING: usize = 64;
/// How many forms that nest without brackets, such as `else if`, may be open at once. Each costs the parser
/// far more stack than an operator does.
pub const MAX_FORMS: usize = 100;
/// How many operators, fields, conditions and blocks may hang from one another.
pub const MAX_TREE: usize = 250;

/// Whether a text may make a tree that is too deep. Each link or level has a word or a sign of its own.
pub fn may_be_deep(text: &str) -> bool {
    text.len() > MAX_TREE && text.bytes().filter(|&byte| !is_letter(byte)).count() * 2 > MAX_TREE
}

/// Returns an upper bound on the depth of the tree that `pairs` make, or refuses them.
pub fn check(builder: Builder, pairs: Pairs<Rule>) -> Parsed<usize> {
    let (mut links, mut deepest) = (0, 0);
    for pair in pairs {
        let rule = pair.as_rule();
        links += usize::from(is_link(rule));
        deepest = deepest.max(check(builder, pair.clone().into_inner())? + usize::from(is_level(rule)));
        if links + deepest > MAX_TREE {
            return Err(too_long(builder.span(&pair), MAX_TREE));
        }
    }
    Ok(links + deepest)
}

/// Whether a match of `rule` adds a level above its neighbours.
fn is_link(rule: Rule) -> bool {
    use Rule::*;
    matches!(rule, OR | AND | NOT | COMPARISON | TO | OR_ELSE | SUM | PRODUCT | MINUS | is_kind | as_kind)
        || matches!(rule, field | index | args | binding | clause | WHERE)
}

/// Whether a match of `rule` adds a level above its parts.
fn is_level(rule: Rule) -> bool {
    use Rule::*;
    matches!(rule, list | text | create | choice | can | ask | random | if_effect | block)
}

pub fn too_long(span: Span, limit: usize) -> Diagnostic {
    Diagnostic::error(Code::TooDeep, format!("this rule chains more than {limit} parts together"))
        .label(span, "the chain is too long by here")
        .help("give some of the parts names, as queries or steps of their own")
}

pub fn too_nested(span: Span) -> Diagnostic {
    Diagnostic::error(Code::TooDeep, format!("this rule nests more than {MAX_NESTING} brackets and quotes"))
        .label(span, "one too many")
        .help("give some of the parts names, as queries or steps of their own")
}
