//! Parses rule text on a second core, ahead of the compiler. Parsing is over half of the work of loading rules.
//!
//! It guesses each string's form from its key. A wrong guess or a late one changes nothing: the compiler then parses.

use std::any::Any;
use std::sync::{Arc, Mutex};

use rustc_hash::FxHashMap;

use crate::package::{Node, Tree, Value};
use crate::source::Span;
use crate::syntax::{self, Form};

const EFFECTS: &[&str] = &["do", "pay", "finally", "given"];
const VALUES: &[&str] = &["if", "value", "prefer", "requires", "from", "add", "set", "include", "exclude", "problem"];
/// Fewer strings than this are not worth a thread.
const FEWEST: usize = 200;
/// Rules nest, and the parser recurses. Untouched stack costs no memory.
const STACK_BYTES: usize = 64 << 20;

#[derive(Default)]
pub(super) struct Ahead<'a> {
    strings: Vec<Slot<'a>>,
    by_span: FxHashMap<Span, usize>,
}

struct Slot<'a> {
    text: &'a str,
    span: Span,
    form: Form,
    state: Mutex<State>,
}

enum State {
    Unread,
    Parsed(Arc<dyn Any + Send + Sync>),
    Taken,
}

impl<'a> Ahead<'a> {
    /// Does `work`, with the tree's strings being parsed meanwhile.
    pub fn of<T>(tree: &'a Tree, work: impl FnOnce(&Self) -> T) -> T {
        let mut ahead = Self::default();
        let has_core = cfg!(feature = "threads") && std::thread::available_parallelism().is_ok_and(|it| it.get() > 1);
        tree.root.values().filter(|_| has_core).for_each(|section| ahead.note(section));
        if ahead.strings.len() < FEWEST {
            return work(&ahead);
        }
        std::thread::scope(|scope| {
            // Without the thread, the compiler parses it all.
            _ = std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, || ahead.parse_all());
            work(&ahead)
        })
    }

    fn note(&mut self, table: &'a Node) {
        for (key, node) in table.table().into_iter().flatten() {
            let form = [(EFFECTS, Form::Effects), (VALUES, Form::Value)].into_iter().find(|it| it.0.contains(&&**key));
            match (&node.value, form) {
                (Value::Text(text), Some((_, form))) if !self.by_span.contains_key(&node.span) => {
                    self.by_span.insert(node.span, self.strings.len());
                    self.strings.push(Slot { text, span: node.span, form, state: Mutex::new(State::Unread) });
                }
                _ => self.note(node),
            }
        }
    }

    /// From the end, since the compiler mostly goes from the start.
    fn parse_all(&self) {
        for Slot { text, span, form, state } in self.strings.iter().rev() {
            let Some(mut state) = state.lock().ok().filter(|state| matches!(**state, State::Unread)) else { continue };
            let parsed = match form {
                Form::Effects => syntax::parse_effects(text, *span).map(|it| State::Parsed(Arc::new(it))),
                _ => syntax::parse_value(text, *span).map(|it| State::Parsed(Arc::new(it))),
            };
            *state = parsed.unwrap_or(State::Taken);
        }
    }

    /// The tree of a string, if that is ready. Either way, nobody will parse it ahead any more.
    pub fn take<T: Any + Send + Sync>(&self, form: Form, text: &str, span: Span) -> Option<Arc<T>> {
        let slot = &self.strings[*self.by_span.get(&span)?];
        match std::mem::replace(&mut *slot.state.lock().ok()?, State::Taken) {
            State::Parsed(tree) if slot.form == form && slot.text == text => tree.downcast().ok(),
            _ => None,
        }
    }
}
