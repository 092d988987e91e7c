//! A rule that reads a step, or counts its uses by one, though that step is never running then.

use rustc_hash::FxHashMap;

use super::Reader;
use crate::compile::ability::{Effect, Target};
use crate::compile::ir::{Action, Expr, Form, Node};
use crate::compile::program::{MOVE_CARD, Purpose, RoutineId, SiteId, StepId, USE_ABILITY};
use crate::compile::uses::Use;
use crate::compile::value;
use crate::source::{Code, Diagnostic, Span};

/// For each routine, those that can start while it is the innermost.
struct Calls(Vec<Vec<RoutineId>>);

impl Calls {
    /// For each routine, whether it can run inside this one.
    fn inside(&self, outer: RoutineId) -> Vec<bool> {
        let (mut inside, mut waiting) = (vec![false; self.0.len()], vec![outer]);
        inside[outer] = true;
        while let Some(routine) = waiting.pop() {
            waiting.extend(self.0[routine].iter().filter(|&&called| !std::mem::replace(&mut inside[called], true)));
        }
        inside
    }
}

impl Reader<'_> {
    pub(super) fn never_running(&self) -> Vec<Diagnostic> {
        let program = self.program;
        // Each reading, with the routines in any of which it is made.
        let mut readings: Vec<(StepId, Span, Vec<RoutineId>)> = Vec::new();
        for (_, ability, table) in self.abilities() {
            let start = |&listener: &usize| match (
                &program.listeners[listener].effect,
                program.sites[program.listeners[listener].site].target,
            ) {
                (Effect::Acts(act), Target::Window(..) | Target::Menu(_)) => Some(act.start),
                _ => None,
            };
            let Some(starts) =
                ability.listeners.iter().map(start).collect::<Option<Vec<_>>>().filter(|it| !it.is_empty())
            else {
                continue;
            };
            let (functions, routines) = self.code_of(ability.listeners[0]);
            let mut steps = Vec::new();
            functions.iter().for_each(|&function| running_in(&program.functions[function].body, &mut steps));
            let statements = routines.iter().flat_map(|routine| routine.statements());
            statements.flat_map(|stmt| stmt.action.exprs()).for_each(|expr| running_in(expr, &mut steps));
            readings
                .extend(steps.into_iter().filter_map(|step| Some((step, self.mention(table, step)?, starts.clone()))));
        }
        for step in program.steps.values() {
            let Some(table) = self.table_at(step.span) else { continue };
            let (mut steps, statements) = (Vec::new(), program.routines[step.routine].statements());
            statements.iter().flat_map(|stmt| stmt.action.exprs()).for_each(|expr| running_in(expr, &mut steps));
            readings.extend(
                steps.into_iter().filter_map(|read| Some((read, self.mention(table, read)?, vec![step.routine]))),
            );
        }
        if readings.is_empty() {
            return Vec::new();
        }
        let (calls, mut insides) = (self.calls(), FxHashMap::default());
        let game = calls.inside(program.steps[program.start].routine);
        // Any ability may be running inside `use_ability`.
        readings.retain(|(step, ..)| *step != USE_ABILITY);
        readings.retain(|(step, _, routines)| {
            let inside = insides.entry(*step).or_insert_with(|| calls.inside(program.steps[*step].routine));
            // What never runs at all has a warning of its own, or waits for a mod.
            routines.iter().any(|&it| game[it]) && !routines.iter().any(|&it| inside[it])
        });
        readings.into_iter().map(|(step, span, _)| self.not_running(step, span)).collect()
    }

    fn not_running(&self, step: StepId, span: Span) -> Diagnostic {
        let name = self.program.step_name(step);
        let once = self.table_at(span).and_then(|table| table.get("once_per").or(table.get("step")));
        let (label, help) = match once {
            Some(once) if once.span.start == span.start => (
                "so this ability is never offered",
                "`once_per` names a step that is running when the ability is used, or \"game\"".to_owned(),
            ),
            _ => (
                "so this always reads as none",
                format!("hook `{name}` or a step inside it. To use a value later, keep it in state"),
            ),
        };
        Diagnostic::warning(Code::NeverRunning, format!("`{name}` is never running at this point"))
            .label(span, label)
            .help(help)
    }

    /// Where a table's own text names a step, other than as what it hooks or to end a lasting effect.
    fn mention(&self, table: &crate::package::Node, step: StepId) -> Option<Span> {
        let name = crate::package::bare(self.program.step_name(step));
        let keys =
            ["once_per", "if", "choose", "pay", "do", "steps", "finally"].iter().filter_map(|key| table.get(key));
        keys.flat_map(|node| node.descendants()).find_map(|node| {
            let text = node.text().filter(|_| self.table_at(node.span).is_some())?;
            let is_letter = |letter: char| letter.is_alphanumeric() || letter == '_';
            let is_reading = |&(at, _): &(usize, &str)| {
                let (before, after) = (&text[..at], &text[at + name.len()..]);
                let is_word = !before.ends_with(is_letter) && !after.starts_with(is_letter);
                is_word
                    && (text == name
                        || after.starts_with('.')
                        || before.ends_with("during ") && !before.ends_with("not during ")
                        || before.ends_with("stop "))
            };
            text.match_indices(name).find(is_reading).map(|(at, _)| node.span.within(at..at + name.len()))
        })
    }

    fn calls(&self) -> Calls {
        let program = self.program;
        let acts = |site: Option<SiteId>| {
            let listeners = site.into_iter().flat_map(|site| &program.sites[site].listeners);
            listeners
                .filter_map(|&it| if let Effect::Acts(act) = &program.listeners[it].effect { Some(act) } else { None })
        };
        let starts = |site| acts(site).map(|act| act.start);
        let routine_of = |step: StepId| program.steps[step].routine;
        let mut calls = vec![Vec::new(); program.routines.len()];
        for (routine, called) in program.routines.iter().zip(&mut calls) {
            if let Purpose::Step(step) = routine.purpose {
                let step = &program.steps[step];
                called.extend(step.windows.into_iter().chain([program.whenever]).flat_map(starts));
            }
            for stmt in routine.statements() {
                match &stmt.action {
                    Action::Call(step, _) => called.push(routine_of(*step)),
                    Action::Move(_) => called.push(routine_of(MOVE_CARD)),
                    Action::Resolve => called.push(routine_of(USE_ABILITY)),
                    Action::CallField(field, _) => {
                        let field = &program.fields[*field];
                        let rows =
                            program.kinds[field.kind].entries.values().map(|&entry| &program.data[value::row(entry)..]);
                        let held = rows
                            .chain([&program.kinds[field.kind].blank[..]])
                            .map(|row| row[field.slot as usize] as usize);
                        called.extend(held.filter_map(|held| held.checked_sub(1)));
                    }
                    Action::Ask(ask) => {
                        let Form::Menu(menu) = ask.form else { continue };
                        called.extend(starts(program.menus[menu].offers));
                    }
                    Action::For(_, _, Expr { node: Node::Hook(hook), .. }, _) => {
                        let hook = &program.hooks.all[*hook];
                        let scripts =
                            self.tree.packages.get(hook.package).into_iter().flat_map(|package| &package.scripts);
                        let texts = scripts.map(|&file| self.sources.text(file)).chain([hook.code.as_str()]);
                        let uses = texts.flat_map(|text| program.mentions(&self.tree.scopes, text));
                        called.extend(
                            uses.filter_map(
                                |used| if let Use::Call(step) = used { Some(routine_of(step)) } else { None },
                            ),
                        );
                    }
                    _ => {}
                }
            }
        }
        // A card's effects run inside the steps that play it, and inside `use_ability`.
        for act in (0..program.sites.len()).flat_map(|site| acts(Some(site))) {
            calls[act.start].push(act.perform);
        }
        // A step's menu is offered at every decision inside it. One more node stands for all of its options.
        let mut calls = Calls(calls);
        for (step, menu) in program.steps.values().filter_map(|step| Some((step, step.menu?))) {
            let (inside, options) = (calls.inside(step.routine), calls.0.len());
            calls
                .0
                .iter_mut()
                .zip(inside)
                .filter(|(_, is_inside)| *is_inside)
                .for_each(|(called, _)| called.push(options));
            calls.0.push(starts(program.menus[menu].offers).collect());
        }
        calls
    }
}

fn running_in(expr: &Expr, steps: &mut Vec<StepId>) {
    expr.walk(&mut |part| match part.node {
        Node::Running(step) if !steps.contains(&step) => steps.push(step),
        _ => {}
    });
}
