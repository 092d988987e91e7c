//! Keeps the trees of rule text from one keystroke to the next, since nearly all of it stays as it was.

use std::any::Any;
use std::sync::{Arc, Mutex, PoisonError};

use rustc_hash::FxHashMap;

use crate::source::{Diagnostic, Span};

/// Text that has moved leaves its old tree behind, so all are dropped once there are this many.
const MOST_KEPT: usize = 40_000;

pub type Parser<T> = fn(&str, Span) -> Result<T, Diagnostic>;

#[derive(Default)]
pub struct Parses(Mutex<FxHashMap<Span, Kept>>);

struct Kept {
    text: Box<str>,
    form: super::Form,
    tree: Arc<dyn Any + Send + Sync>,
}

impl Parses {
    pub fn get<T: Any + Send + Sync>(
        &self,
        (form, parse): (super::Form, Parser<T>),
        text: &str,
        span: Span,
    ) -> Result<Arc<T>, Diagnostic> {
        let mut all = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let kept = all.get(&span).filter(|kept| kept.form == form && *kept.text == *text);
        if let Some(tree) = kept.and_then(|kept| kept.tree.clone().downcast().ok()) {
            return Ok(tree);
        }
        let tree = Arc::new(parse(text, span)?);
        if all.len() >= MOST_KEPT {
            all.clear();
        }
        all.insert(span, Kept { text: text.into(), form, tree: tree.clone() });
        Ok(tree)
    }
}

#[cfg(test)]
mod tests {
    use super::super::{TEXT, VALUE, ast::ExprKind};
    use super::*;

    #[test]
    fn a_tree_is_kept_only_for_the_same_text_in_the_same_place_and_form() {
        let (parses, here) = (Parses::default(), Span::default());
        let first = parses.get(VALUE, "1", here).unwrap();
        assert!(Arc::ptr_eq(&first, &parses.get(VALUE, "1", here).unwrap()));
        assert!(matches!(parses.get(VALUE, "2", here).unwrap().kind, ExprKind::Int(2)));
        assert!(matches!(parses.get(TEXT, "2", here).unwrap().kind, ExprKind::Text(_)));
        assert_eq!(parses.get(TEXT, "2", Span { start: 7, ..here }).unwrap().span.start, 7);
    }
}
