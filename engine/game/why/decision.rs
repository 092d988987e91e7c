//! Works out the open decision's options again, to see which abilities shaped them.

use rustc_hash::FxHashSet;

use super::Inquiry;
use super::calls::Call;
use crate::compile::ability::Target;
use crate::compile::ir::{Action, Expr, Form, Local, Node, Stmt};
use crate::compile::program::{SiteId, StepId};
use crate::compile::types::Type;
use crate::compile::value::Val;
use crate::game::link::ops::Op;

impl<'a> Inquiry<'a> {
    pub(super) fn about_decision(&mut self) {
        for call in self.rework() {
            self.explain(&call);
        }
        if self.findings.is_empty() {
            let source = self.source();
            self.add("Nothing that you can see changes or rules out an option here".to_owned(), source);
        }
    }

    /// What bears on one thing as an option.
    pub(super) fn about_item(&mut self, words: &str, is_offered: bool) {
        let things = self.things_called(words);
        for call in self.rework().iter().filter(|(_, args)| args.iter().any(|arg| things.contains(arg))) {
            self.explain(call);
        }
        let Some(&thing) = things.first().filter(|_| !is_offered) else { return };
        for step in self.steps_consulted() {
            for args in self.bind(Target::Forbid(step), &[words]).unwrap_or_default() {
                if self.refusal(step, &args).is_some_and(|(refused, _)| refused) {
                    self.explain(&(Target::Forbid(step), args));
                }
            }
        }
        if self.findings.is_empty() {
            let (name, source) = (self.worded(thing, &Type::None), self.source());
            self.add(format!("Nothing that you can see forbids {name}, but it is not among the choices"), source);
        }
    }

    /// The window or the menus whose abilities are options now.
    pub(super) fn open_sites(&self) -> Vec<SiteId> {
        let program = &self.code.program;
        let running = self.code.menu_steps.iter().filter(|&&step| self.m.frame_of(step) != 0);
        let mut menus: Vec<_> = running.filter_map(|&step| program.steps[step].menu).collect();
        if let Some(Stmt { action: Action::Ask(ask), .. }) = self.asking()
            && let Form::Menu(menu) = ask.form
        {
            menus.push(menu);
        }
        let window = match self.m.instruction(self.code.plain(), self.m.frames.len().wrapping_sub(1)) {
            Some((_, &Op::Window { site, .. })) => Some(site),
            _ => None,
        };
        menus.into_iter().filter_map(|menu| program.menus[menu].offers).chain(window).collect()
    }

    fn rework(&mut self) -> Vec<Call> {
        let Some((size, locals)) = self.locals() else { return Vec::new() };
        self.witnessing(|inquiry| {
            for expr in inquiry.ingredients() {
                inquiry.value(expr, size, &locals);
            }
            for site in inquiry.open_sites() {
                for (instance, locals) in inquiry.own_abilities(site) {
                    inquiry.apply(inquiry.code.program.listeners[instance.listener()].condition, &locals);
                }
            }
        })
    }

    /// How many variables the routine that is asking has, and their values.
    pub(super) fn locals(&mut self) -> Option<(Local, Vec<Val>)> {
        let frame = *self.m.frames.last()?;
        let size = self.code.program.routines[frame.routine as usize].locals;
        Some((size, (0..size).map(|local| self.m.frame_variable(frame.base.into(), local)).collect()))
    }

    /// The statements of the routine that is asking, at any depth.
    fn statements(&self) -> Vec<&'a Stmt> {
        let routine = self.m.frames.last().map(|frame| &self.code.program.routines[frame.routine as usize]);
        routine.map_or_else(Vec::new, |routine| routine.statements())
    }

    pub(super) fn asking(&self) -> Option<&'a Stmt> {
        let frame = self.m.frames.last()?;
        let span = *self.code.plain().routine(frame.routine as usize).spans.get(frame.pc as usize)?;
        self.statements().into_iter().find(|stmt| stmt.span == span && matches!(stmt.action, Action::Ask(_)))
    }

    /// The code that gives the options, and that which sets the variables it reads.
    fn ingredients(&self) -> Vec<&'a Expr> {
        let Some(Stmt { action: Action::Ask(ask), .. }) = self.asking() else { return Vec::new() };
        let mut found: Vec<&Expr> = match &ask.form {
            Form::From { list, .. } => vec![list],
            Form::Branches(branches) => branches.iter().map(|branch| &branch.condition).collect(),
            Form::YesNo { .. } | Form::Menu(_) => Vec::new(),
        };
        let (statements, mut followed, mut next) = (self.statements(), FxHashSet::default(), 0);
        while let Some(&expr) = found.get(next) {
            next += 1;
            expr.walk(&mut |expr| {
                let Node::Local(read) = expr.node else { return };
                if followed.insert(read) {
                    found.extend(statements.iter().filter_map(|stmt| match &stmt.action {
                        Action::Set(local, value) if *local == read => Some(value),
                        _ => None,
                    }));
                }
            });
        }
        found
    }

    /// The steps of which the options' code asks `can`, itself or through queries.
    fn steps_consulted(&self) -> Vec<StepId> {
        let program = &self.code.program;
        let (mut waiting, mut followed, mut steps) = (self.ingredients(), FxHashSet::default(), Vec::new());
        while let Some(expr) = waiting.pop() {
            expr.walk(&mut |expr| match expr.node {
                Node::Can(step) if !steps.contains(&step) => steps.push(step),
                Node::Query(query) if followed.insert(query) => {
                    waiting.push(&program.functions[program.queries[query].function].body);
                }
                _ => {}
            });
        }
        steps
    }

    fn source(&self) -> Vec<super::Reason> {
        let source = |stmt: &Stmt| self.reason("the choices come from here".to_owned(), "", stmt.span);
        self.asking().map(source).into_iter().collect()
    }
}
