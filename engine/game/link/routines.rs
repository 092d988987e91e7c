//! Flattens statements into instructions, with a step's windows around its body.

use super::aspects::UNREAD;
use super::conditions::parts_of;
use super::ops::{Act, Ask, Branch, Form, Op, Routine, window};
use super::{Code, Linker, Value};
use crate::compile::ir::{self, Action, Expr, Label, Local, Node, Stmt};
use crate::compile::program::{self, MOVE_CARD, Purpose, SiteId, StepId, Window};
use crate::source::Span;

/// The label of the end of the routine's body.
const BODY: Label = 0;

struct Assembler<'a> {
    linker: Linker<'a>,
    ops: Vec<Op>,
    spans: Vec<Span>,
    span: Span,
    /// The jumps that wait for each open label.
    exits: Vec<(Label, usize)>,
    /// How many of the first locals pure code may read from outside.
    shared: Local,
}

pub fn link(code: &Code, routine: &program::Routine) -> Routine {
    let step = if let Purpose::Step(step) = routine.purpose { Some(step) } else { None };
    let size = routine.locals + if step.is_some() { window::WORDS } else { 0 };
    let aspect = step.map_or(UNREAD, |step| code.aspects().steps[step]);
    let mut assembler = Assembler {
        linker: Linker::new(code, size),
        ops: Vec::new(),
        spans: Vec::new(),
        span: routine.span,
        exits: Vec::new(),
        shared: step.filter(|_| aspect != UNREAD).map_or(0, |step| code.program.steps[step].variables.len() as Local),
    };
    let windows = step.map_or([None; 4], |step| code.program.steps[step].windows);
    let is_scenario = routine.purpose == Purpose::Scenario;

    assembler.part(&routine.opening, is_scenario);
    for window in [Window::Before, Window::When, Window::Instead] {
        assembler.window(windows[window as usize], window == Window::Instead);
    }
    assembler.part(&routine.body, false);
    let after = assembler.here();
    assembler.window(windows[Window::After as usize], false);
    let exit = assembler.here();
    assembler.part(&routine.finally, is_scenario);
    step.into_iter().for_each(|step| assembler.end_of_step(step));
    let unverified = (step.is_some() && !routine.checks.is_empty()).then(|| assembler.push(Op::UnlessVerifying(0)));
    assembler.part(&routine.checks, false);
    unverified.into_iter().for_each(|jump| assembler.land(jump));
    assembler.push(Op::Return(routine.result));

    let Assembler { linker, ops, spans, .. } = assembler;
    let (reach, weight) = (linker.reach as usize, linker.weight + ops.len() as i64);
    Routine {
        ops,
        spans,
        purpose: routine.purpose,
        locals: routine.locals,
        size,
        reach,
        weight,
        after,
        exit,
        coverage: routine.coverage,
        aspect,
    }
}

impl Assembler<'_> {
    fn here(&self) -> u32 {
        self.ops.len() as u32
    }

    fn push(&mut self, op: Op) -> usize {
        self.ops.push(op);
        self.spans.push(self.span);
        self.ops.len() - 1
    }

    /// Makes a jump arrive here.
    fn land(&mut self, jump: usize) {
        let here = self.here();
        match &mut self.ops[jump] {
            Op::Jump(to) | Op::JumpIf(_, to) | Op::UnlessVerifying(to) => *to = here,
            Op::Next { done: to, .. } | Op::Open { skip: to, .. } | Op::Settle { skip: to, .. } => *to = here,
            _ => {}
        }
    }

    fn part(&mut self, block: &[Stmt], then_pause: bool) {
        let span = self.span;
        self.labelled(BODY, block);
        self.span = span;
        if then_pause {
            self.push(Op::Pause);
        }
    }

    fn labelled(&mut self, label: Label, block: &[Stmt]) {
        self.block(block);
        let jumps: Vec<_> = self.exits.extract_if(.., |(waiting, _)| *waiting == label).collect();
        jumps.into_iter().for_each(|(_, jump)| self.land(jump));
    }

    fn window(&mut self, site: Option<SiteId>, replaces: bool) {
        let Some(site) = site else { return };
        // The list of seats is never empty, so a window that is watched always opens.
        let (program, is_watched) = (self.linker.program, self.linker.code.watches(site));
        let open = self.push(Op::Open {
            live: if is_watched { program.globals.seats } else { program.sites[site].live },
            skip: 0,
        });
        self.push(Op::Window { site, replaces });
        self.land(open);
    }

    fn end_of_step(&mut self, step: StepId) {
        let program = self.linker.program;
        if program.steps[step].bounds || program.steps[step].windows[Window::After as usize].is_some() {
            self.push(Op::Expire(step));
        }
        if let Some(site) = program.whenever.filter(|_| step != MOVE_CARD) {
            let settle = self.push(Op::Settle { live: program.sites[site].live, skip: 0 });
            self.push(Op::Window { site, replaces: false });
            self.push(Op::Settled);
            self.land(settle);
        }
    }

    fn block(&mut self, block: &[Stmt]) {
        for stmt in block {
            self.span = stmt.span;
            self.statement(&stmt.action);
            if stmt.action.locals_set().into_iter().flatten().any(|local| local < self.shared) {
                self.push(Op::Changed);
            }
        }
    }

    fn statement(&mut self, action: &Action) {
        let linker = &mut self.linker;
        let op = match action {
            Action::Set(local, value) => Op::Set(*local, linker.value(value)),
            Action::SetFrameVar(frame, local, value) => {
                Op::SetFrameVar(linker.value(frame), *local, linker.value(value))
            }
            Action::SetField(thing, field, value) if linker.code.is_plain(*field) => {
                Op::SetWord(linker.value(thing), linker.program.fields[*field].slot, linker.value(value))
            }
            Action::SetField(thing, field, value) => Op::SetField(linker.value(thing), *field, linker.value(value)),
            Action::If(test, then, otherwise) => return self.branch(test, then, otherwise),
            Action::Labelled(label, block) => return self.labelled(*label, block),
            Action::Exit(label) => return self.exit(*label, Op::Jump(0)),
            Action::Return => return self.exit(BODY, Op::Jump(0)),
            Action::Loop(body) => return self.repeating(None, body),
            &Action::For(variable, cursor, ref list, ref body) => {
                let list = linker.value(list);
                self.push(Op::Set(cursor, list));
                return self.repeating(Some(Op::Next { variable, cursor, done: 0 }), body);
            }
            Action::Call(step, args) => linker.reserving(args.len() as u32, |linker, at| {
                let (routine, args) = (linker.program.steps[*step].routine, linker.values(args));
                let gate = linker
                    .value(&Expr { node: Node::Can(*step), args: (at..).take(args.len()).map(Expr::local).collect() });
                Op::Call { routine, args, gate: Some(gate).filter(|gate| !matches!(gate, Value::Const(1))) }
            }),
            Action::TakeResult(local) => Op::TakeResult(*local),
            Action::Ask(ask) if matches!(ask.form, ir::Form::Menu(_)) => {
                let linked = Op::Ask(Box::new(linker.ask(ask)));
                self.push(linked);
                Op::TakeResult(ask.taken)
            }
            Action::Ask(ask) => Op::Ask(Box::new(linker.ask(ask))),
            Action::Draw { into, faces, die } => Op::Draw { into: *into, faces: linker.value(faces), die: *die },
            rare => Op::Act(Box::new(linker.act(rare))),
        };
        self.push(op);
    }

    fn exit(&mut self, label: Label, jump: Op) {
        let jump = self.push(jump);
        self.exits.push((label, jump));
    }

    fn branch(&mut self, test: &Expr, then: &[Stmt], otherwise: &[Stmt]) {
        let parts = parts_of::<true>(test);
        let mut parts: Vec<_> = parts.into_iter().map(|part| self.linker.condition(part)).collect();
        parts.retain(|part| part.known() != Some(true));
        match (&parts[..], then, otherwise) {
            ([], ..) => self.block(then),
            ([first, ..], ..) if first.known().is_some() => self.block(otherwise),
            (_, [], [Stmt { action: Action::Exit(label), .. }]) => {
                parts.into_iter().for_each(|part| self.exit(*label, Op::JumpIf(part.negated(), 0)))
            }
            ([_], [Stmt { action: Action::Exit(label), .. }], []) => self.exit(*label, Op::JumpIf(parts.remove(0), 0)),
            _ => {
                let jumps: Vec<_> = parts.into_iter().map(|part| self.push(Op::JumpIf(part.negated(), 0))).collect();
                self.block(then);
                let to_end = (!otherwise.is_empty()).then(|| self.push(Op::Jump(0)));
                jumps.into_iter().for_each(|jump| self.land(jump));
                self.block(otherwise);
                to_end.into_iter().for_each(|jump| self.land(jump));
            }
        }
    }

    fn repeating(&mut self, next: Option<Op>, body: &[Stmt]) {
        let (start, weight, span) = (self.here(), self.linker.weight, self.span);
        let next = next.map(|next| self.push(next));
        self.block(body);
        self.span = span;
        self.push(Op::Repeat(start, self.linker.weight - weight + i64::from(self.here() - start) + 4));
        next.into_iter().for_each(|next| self.land(next));
    }
}

impl Linker<'_> {
    fn act(&mut self, action: &Action) -> Act {
        match action {
            Action::CallField(field, args) => {
                Act::CallField(*field, self.reserving(args.len() as u32, |linker, _| linker.values(args)))
            }
            Action::CallListed(call) => Act::CallListed(self.value(call)),
            Action::Shuffled(local, list) => Act::Shuffled(*local, self.value(list)),
            Action::Drawable(local, list) => Act::Drawable(*local, self.value(list)),
            Action::Say(text, heard_by) => {
                Act::Say(self.value(text), heard_by.as_ref().map(|(viewer, hears)| (*viewer, self.value(hears))))
            }
            Action::Fail(text) => Act::Fail(self.value(text)),
            Action::Expect(expectation) => Act::Expect(self.value(&expectation.holds), expectation.clone()),
            Action::EndGame(winners) => Act::EndGame(self.value(winners)),
            &Action::Unwind { ref frame, cancel, after_ability } => {
                Act::Unwind { frame: self.value(frame), cancel, after_ability }
            }
            Action::Resolve => Act::Resolve,
            Action::Mark(ability, args) => Act::Mark(*ability, self.values(args)),

            Action::Promise(option, by) => Act::Promise(self.value(option), *by),
            Action::Move(args) => Act::Move { args: self.values(args), windows: true },
            Action::Relocate(args) => Act::Move { args: self.values(args), windows: false },
            Action::Shuffle(holder, zone) => Act::Shuffle(self.value(holder), *zone),
            Action::Reveal(card, viewer) => {
                Act::Reveal(self.value(card), viewer.as_ref().map(|viewer| self.value(viewer)))
            }
            Action::Create(local, kind, state) => {
                Act::Create(*local, *kind, state.iter().map(|(field, value)| (*field, self.value(value))).collect())
            }
            Action::Reseat(player, seat) => Act::Reseat(self.value(player), self.value(seat)),
            Action::Delete(thing) => Act::Delete(self.value(thing)),
            Action::Grant(lasting, args, until) => Act::Grant(*lasting, self.values(args), *until),
            Action::Revoke(lasting) => Act::Revoke(self.value(lasting)),
            _ => Act::Perform,
        }
    }

    fn ask(&mut self, ask: &ir::Ask) -> Ask {
        let form = match &ask.form {
            ir::Form::YesNo { prefer } => Form::YesNo { prefer: self.value(prefer) },
            ir::Form::From { list, item, item_type, is_naming, label, prefer } => Form::From {
                is_naming: *is_naming,
                list: self.value(list),
                item: *item,
                item_type: item_type.clone(),
                twins: item_type
                    .kinds()
                    .iter()
                    .map(|&kind| &self.program.kinds[kind])
                    .any(|kind| kind.created || kind.has_copies),
                label: label.as_ref().map(|label| self.value(label)),
                prefer: self.value(prefer),
            },
            ir::Form::Branches(branches) => {
                let branch = |branch: &ir::Branch| {
                    let [label, condition, prefer] =
                        [&branch.label, &branch.condition, &branch.prefer].map(|expr| self.value(expr));
                    Branch { key: branch.key.clone(), label, condition, prefer }
                };
                Form::Branches(branches.iter().map(branch).collect())
            }
            ir::Form::Menu(menu) => Form::Menu(*menu),
        };
        let decline = ask.decline.as_ref().map(|label| self.value(label));
        Ask {
            name: ask.name.clone(),
            player: self.value(&ask.player),
            prompt: self.value(&ask.prompt),
            decline,
            taken: ask.taken,
            weighed: weighed_by(&ask.form),
            form,
        }
    }
}

fn weighed_by(form: &ir::Form) -> Vec<Local> {
    let (prefers, mut own): (Vec<&Expr>, _) = match form {
        ir::Form::YesNo { prefer } => (vec![prefer], Vec::new()),
        ir::Form::From { prefer, item, .. } => (vec![prefer], vec![*item]),
        ir::Form::Branches(branches) => (branches.iter().map(|branch| &branch.prefer).collect(), Vec::new()),
        ir::Form::Menu(_) => return Vec::new(),
    };
    let mut read = Vec::new();
    for prefer in prefers {
        prefer.walk(&mut |expr| match &expr.node {
            Node::Local(local) => read.push(*local),
            Node::Let(local) => own.push(*local),
            Node::Loop { variables, .. } => own.extend(variables),
            _ => {}
        });
    }
    read.retain(|local| !own.contains(local));
    read
}
