//! What the conditions of `whenever` abilities read, so that they are checked only after it changes.

use crate::compile::Program;
use crate::compile::ability::Effect;
use crate::compile::ir::Node;
use crate::compile::program::{FunctionId, SiteId};
use crate::compile::value::slot;

pub struct Watched {
    pub fields: Vec<bool>,
    pub sites: Vec<bool>,
    /// Whether one reads where cards are, and whether one reads something whose changes are not tracked.
    pub cards: bool,
    pub always: bool,
}

impl Watched {
    pub fn new(program: &Program) -> Self {
        let mut watched = Self {
            fields: vec![false; program.fields.len()],
            sites: vec![false; program.sites.len()],
            cards: false,
            always: false,
        };
        let (mut waiting, mut read) = (Vec::new(), vec![false; program.functions.len()]);
        watched.site(program, program.whenever, &mut waiting);
        while let Some(function) = waiting.pop() {
            if !std::mem::replace(&mut read[function], true) {
                program.functions[function].body.walk(&mut |expr| watched.node(program, &expr.node, &mut waiting));
            }
        }
        watched
    }

    fn node(&mut self, program: &Program, node: &Node, waiting: &mut Vec<FunctionId>) {
        match *node {
            Node::Field(field) => {
                self.fields[field] = true;
                self.site(program, program.fields[field].modifiers, waiting);
            }
            Node::Query(query) | Node::Search(_, query) => {
                waiting.push(program.queries[query].function);
                self.site(program, program.queries[query].modifiers, waiting);
            }
            Node::Can(step) => {
                waiting.extend(program.steps[step].requires);
                self.site(program, program.steps[step].forbids, waiting);
            }
            Node::Apply(function) => waiting.push(function),
            Node::Slot(slot::ZONE | slot::HOLDER) => self.cards = true,
            Node::Running(_) | Node::CodeField(_) | Node::Hook(_) => self.always = true,
            _ => {}
        }
    }

    fn site(&mut self, program: &Program, site: Option<SiteId>, waiting: &mut Vec<FunctionId>) {
        let Some(site) = site.filter(|&site| !std::mem::replace(&mut self.sites[site], true)) else { return };
        for listener in program.sites[site].listeners.iter().map(|&listener| &program.listeners[listener]) {
            waiting.push(listener.condition);
            match &listener.effect {
                Effect::Holds => {}
                Effect::Modifies(changes) => waiting.extend(changes.iter().map(|(_, amount)| amount)),
                Effect::Acts(act) => waiting.push(act.you),
            }
            self.site(program, listener.ignored_by, waiting);
        }
    }
}
