//! What `[handout]`s say of entries, and the entries that `[game]` hands out.

use crate::compile::Compiler;
use crate::compile::program::{GAME, PLAYER};
use crate::compile::reading::{inside, one_or_more};
use crate::compile::text::Context;
use crate::compile::types::Type;
use crate::compile::value::Val;
use crate::package::Node;
use crate::source::{Code, Diagnostic, Span};

impl Compiler<'_> {
    pub(super) fn compile_handouts(&mut self) {
        for (index, (_, node)) in self.section("handout").into_iter().enumerate() {
            // One whose kind is wrong has had its error.
            let Some(kind) = Some(self.program.handouts[index].kind).filter(|&kind| kind != GAME) else { continue };
            let (this, you) = (("this", Type::of(kind)), ("you", Type::of(PLAYER)));
            let [covers, part_of, peers] =
                [("covers", Type::Bool), ("part_of", self.any_thing().optional()), ("peers", Type::of(kind).list())]
                    .map(|(key, ty)| node.get(key).map(|rule| self.rule(std::slice::from_ref(&this), rule, &ty)));
            let both = [this, you];
            let held = node.get("held").map(|rule| self.rule(&both, rule, &Type::Bool));
            let uses = node.get("uses").map(|rule| {
                self.begin(&both, Context::default());
                let count = self.taste_key(rule);
                self.add_function(2, count, rule.span)
            });
            let handout = &mut self.program.handouts[index];
            (handout.covers, handout.part_of, handout.peers) = (covers, part_of, peers);
            (handout.held, handout.uses) = (held, uses);
        }
        self.program.handed = self.all_handed(self.tree.root.get("game"));
    }

    /// What the key `handed` of a table says.
    pub(super) fn all_handed(&mut self, table: Option<&Node>) -> Vec<(usize, Val, Span)> {
        let mut all = Vec::new();
        for node in table.and_then(|table| table.get("handed")).map(one_or_more).unwrap_or_default() {
            let text = self.string(node).unwrap_or_default();
            for item in text.split(',').filter(|item| !item.trim().is_empty()) {
                all.extend(self.handed(item, inside(node)).map(|(seat, entry)| (seat, entry, inside(node))));
            }
        }
        all
    }

    fn handed(&mut self, item: &str, span: Span) -> Option<(usize, Val)> {
        let Some((seat, (kind, id))) =
            item.split_once(':').and_then(|(seat, path)| Some((seat, path.split_once('.')?)))
        else {
            self.error(Code::Syntax, span, "what is handed is a seat, a colon and an entry's path", "SEAT: KIND.ID");
            return None;
        };
        let (seats, seat) = (&self.program.seats, seat.trim());
        let Some(number) = (1..).zip(seats).find(|&(n, name)| name == seat || seat.parse() == Ok(n)).map(|(n, _)| n)
        else {
            let unknown = Diagnostic::error(Code::UnknownName, format!("`{seat}` is not a seat")).label(span, "");
            self.report(unknown.suggest(seat, seats.iter().map(String::as_str)));
            return None;
        };
        let kind = self.kind_named(kind.trim(), span)?;
        Some((number, self.entry_named(id.trim(), span, &[kind])?))
    }
}
