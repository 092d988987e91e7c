//! Links the reads of veiled code: what is hidden from the viewer reads as blank, and meeting it is noted.

use super::{Linker, Value};
use crate::compile::ir::{Expr, Node};
use crate::compile::program::{FieldId, SiteId, Visibility};
use crate::compile::value::{self, slot};

impl Linker<'_> {
    pub(super) fn is_veiled(&self) -> bool {
        self.code.unveiled.is_some() && self.code.secrets.any
    }

    /// Whether reading a field needs the veil.
    pub(super) fn veils(&self, id: FieldId) -> bool {
        let (field, secrets) = (&self.program.fields[id], &self.code.secrets);
        self.is_veiled()
            && (field.seen_by != Visibility::Everyone
                || secrets.kinds[field.kind]
                || secrets.mirrors[id]
                || secrets.touches(&field.ty))
    }

    pub(super) fn is_veiled_list(&self, word: usize) -> bool {
        self.program.kinds.values().any(|kind| kind.is_veiled() && kind.every == word)
    }

    pub(super) fn global(&self, word: usize) -> Value {
        if !self.is_veiled() || !self.is_veiled_list(word) {
            return Value::Global(word as u32);
        }
        Value::closure(move |m, code| m.veiled_list(code, m.global(word)))
    }

    /// How many cards a zone holds, which can be seen even if they are face down.
    pub(super) fn veiled_count(&mut self, list: &Expr) -> Option<Value> {
        let Node::Field(id) = list.node else { return None };
        let field = &self.program.fields[id];
        let has_backs = field.ty.item().kinds().iter().all(|&kind| !self.program.kinds[kind].is_veiled());
        let is_counted = field.is_zone() && has_backs && !self.program.kinds[field.kind].can_close();
        (self.is_veiled() && is_counted && !self.code.secrets.kinds[field.kind]).then(|| {
            let (holder, slot) = (self.value(&list.args[0]), field.slot);
            Value::closure(move |m, code| {
                let holder = holder.get(m, code);
                value::len(m.slot(holder, slot)) as i64
            })
        })
    }

    /// A built-in word of a thing's row.
    pub(super) fn veiled_slot(&self, thing: Value, slot: u32) -> Value {
        if !self.is_veiled() {
            return super::values::word_of(thing, slot);
        }
        Value::closure(move |m, code| {
            let thing = thing.get(m, code);
            let word = m.slot(thing, slot);
            if code.secrets.kinds.get(m.kind_of(thing)) == Some(&true) {
                // For all that the viewer knows, a card that is nowhere is face down somewhere.
                m.sight.has_peeked |= m.sight.known.is_some() && matches!(slot, slot::ZONE | slot::HOLDER) && word == 0;
                m.notice(code, thing);
            }
            m.notice(code, word);
            word
        })
    }

    /// A value from a running step.
    pub(super) fn noticed(&self, value: Value, frame: &Expr, local: u32) -> Value {
        if !self.is_veiled() || matches!(frame.node, Node::Running(step) if !self.may_hold_secrets(step, local)) {
            return value;
        }
        Value::closure(move |m, code| {
            let value = value.get(m, code);
            m.notice(code, value);
            value
        })
    }

    /// A value that the abilities at a site have a part in.
    pub(super) fn noticing_abilities(&self, site: SiteId, value: Value) -> Value {
        let sites = if self.is_veiled() {
            self.code.secrets.sites_behind(self.program, site).clone()
        } else {
            Default::default()
        };
        if sites.is_empty() {
            return value;
        }
        Value::closure(move |m, code| {
            sites.iter().for_each(|&site| m.notice_abilities(code, site));
            value.get(m, code)
        })
    }
}
