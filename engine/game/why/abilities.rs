//! Why one of the viewer's own abilities is not on offer.

use super::things::is_called;
use super::{Inquiry, Reason};
use crate::compile::ability::{Target, acting};
use crate::compile::ir::{Action, Expr, Form, Node};
use crate::compile::program::{AbilityId, SiteId};
use crate::compile::value::Val;
use crate::game::machine::live::Instance;
use crate::package;

/// A live ability that acts, and the first locals of its code.
pub type Readied = (Instance, [Val; acting::COUNT as usize]);

impl<'a> Inquiry<'a> {
    pub(super) fn about_abilities(&mut self, words: &str, deciding: bool) {
        let program = &self.code.program;
        let open = if deciding { self.open_sites() } else { Vec::new() };
        let mut elsewhere = Vec::new();
        for site in 0..program.sites.len() {
            for readied in self.own_abilities(site) {
                let ability = &program.abilities[program.listeners[readied.0.listener()].ability];
                if !is_called(&ability.id, &ability.name, words) {
                } else if open.contains(&site) {
                    self.explain_ability(readied);
                } else {
                    let moment = format!("it is used {}", self.moment(program.sites[site].target));
                    elsewhere.push((&ability.name, self.reason(moment, &ability.text, ability.span)));
                }
            }
        }
        if self.findings.is_empty() {
            elsewhere.into_iter().for_each(|(name, reason)| self.add(format!("{name} is not for now"), vec![reason]));
        }
    }

    /// The viewer's abilities that act at a site.
    pub(super) fn own_abilities(&mut self, site: SiteId) -> Vec<Readied> {
        let target = self.code.program.sites[site].target;
        let event = if let Target::Window(step, _) = target { self.m.frame_of(step).into() } else { 0 };
        let live = self.live(Some(site));
        let ready = |instance: Instance| {
            let is_for_anyone = instance.holder() == 0 && matches!(target, Target::Menu(_));
            let mut locals = [0; acting::COUNT as usize];
            locals[acting::THIS as usize] = instance.this();
            locals[acting::HOLDER as usize] = if is_for_anyone { self.viewer } else { instance.holder() };
            locals[acting::YOU as usize] = self.apply(self.code.act(instance)?.you, &locals)?;
            locals[acting::EVENT as usize] = event;
            (locals[acting::YOU as usize] == self.viewer).then_some((instance, locals))
        };
        live.into_iter().filter_map(ready).collect()
    }

    fn explain_ability(&mut self, (instance, locals): Readied) {
        let program = &self.code.program;
        let listener = &program.listeners[instance.listener()];
        let (ability, condition) = (&program.abilities[listener.ability], &program.functions[listener.condition]);
        let (mut parts, mut reasons) = (Vec::new(), Vec::new());
        conjuncts(&condition.body, &mut parts);
        let mut failed = None;
        let mut calls = Vec::new();
        for part in parts {
            calls = self.witnessing(|inquiry| {
                failed = (inquiry.value(part, condition.locals, &locals) == Some(0)).then_some(part);
            });
            if failed.is_some() {
                break;
            }
        }
        match failed {
            Some(part) => reasons.extend(self.unmet(part, (instance, locals))),
            None => {
                let suspending = self.applying(listener.ignored_by, &[]);
                reasons.extend(suspending.into_iter().map(|other| self.by("suspended", other)));
            }
        }
        if reasons.is_empty() {
            reasons.push(self.reason("it has been used, or promised away".to_owned(), &ability.text, ability.span));
        }
        self.add(format!("{} is not offered", ability.name), reasons);
        if failed.is_some_and(|part| !matches!(part.node, Node::Can(_))) {
            calls.iter().for_each(|call| self.explain(call));
        }
    }

    /// What it means that this part of an ability's condition does not hold.
    fn unmet(&mut self, part: &Expr, (instance, locals): Readied) -> Vec<Reason> {
        let program = &self.code.program;
        let listener = &program.listeners[instance.listener()];
        let size = program.functions[listener.condition].locals;
        let start = self.code.act(instance).map_or(&[][..], |act| &program.routines[act.start].body);
        let is_target = |local| {
            let picks = |form: &Form| matches!(form, Form::From { item, .. } if *item == local);
            start.iter().any(|stmt| matches!(&stmt.action, Action::Ask(ask) if picks(&ask.form)))
        };
        let mut is_once = false;
        part.walk(&mut |expr| is_once |= matches!(expr.node, Node::Used(_)));
        let (text, key) = match &part.node {
            &Node::Can(step) => {
                let args: Option<Vec<Val>> = part.args.iter().map(|arg| self.value(arg, size, &locals)).collect();
                let args = args.unwrap_or_default();
                let subject = self.subject(Target::Forbid(step), &args);
                let reasons = self.refusal(step, &args).map_or_else(Vec::new, |(_, reasons)| reasons);
                let about = |reason: Reason| Reason { text: format!("{subject}: {}", reason.text), ..reason };
                return reasons.into_iter().map(about).collect();
            }
            Node::Loop { variables, .. } if variables.iter().copied().any(is_target) => {
                ("there is nothing to use it on", "choose")
            }
            _ if is_once => ("it has been used already", "once_per"),
            _ if self.written(listener.ability, "if").is_some() => ("what it needs is not so now", "if"),
            _ => ("it cannot be used now", "text"),
        };
        let written = self.written(listener.ability, key);
        let span = written.map_or(program.abilities[listener.ability].span, |node| node.span);
        let rule = written.and_then(package::Node::text).unwrap_or("").to_owned();
        vec![Reason { rule, ..self.reason(text.to_owned(), &program.abilities[listener.ability].text, span) }]
    }

    /// A key of an ability's table.
    pub(super) fn written(&self, ability: AbilityId, key: &str) -> Option<&'a package::Node> {
        let (path, _) = self.code.program.abilities.get_index(ability)?;
        let mut names = path.split('.');
        let entry = self.rules.tree().root.get(names.next()?)?.get(names.next()?)?;
        let inside = |node: &'a package::Node, name| {
            ["ability", "lasting"].into_iter().find_map(|part| node.get(part)?.get(name))
        };
        names.try_fold(entry, inside)?.get(key)
    }

    fn moment(&self, target: Target) -> String {
        let program = &self.code.program;
        match target {
            Target::Window(..) => program.moment(target),
            Target::Menu(_) => "at another decision".to_owned(),
            _ => "as soon as its condition holds".to_owned(),
        }
    }
}

/// The parts that must all hold.
fn conjuncts<'a>(expr: &'a Expr, parts: &mut Vec<&'a Expr>) {
    match (&expr.node, &expr.args[..]) {
        (Node::And, _) => expr.args.iter().for_each(|arg| conjuncts(arg, parts)),
        (Node::If, [test, then, _]) if test.as_constant() == Some(1) => conjuncts(then, parts),
        _ => parts.push(expr),
    }
}
