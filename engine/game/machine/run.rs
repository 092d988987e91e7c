//! The loop that steps through routines until a player must decide.

use super::{Frame, MAX_FRAMES, Machine, Status};
use crate::compile::program::{Purpose, RoutineId, StepId};
use crate::compile::value::{self, Val};
use crate::game::link::ops::{Op, Routine};
use crate::game::link::{Code, store};

impl Machine {
    pub fn run(&mut self, code: &Code) {
        while self.status == Status::Running {
            let Some(&Frame { routine, pc, base, .. }) = self.frames.last() else {
                return self.end_game(code, 0);
            };
            let routine = code.routine(routine as usize);
            self.base = base as usize;
            if self.heap.len() > self.collect_at {
                self.collect_garbage(code.program.heap.len(), (base + routine.size) as usize);
            }
            let last = self.run_frame(code, routine, pc);
            if self.fuel < 0 {
                self.settle_fault(code, routine.spans[last as usize]);
            }
        }
    }

    #[inline(always)]
    pub(super) fn go_to(&mut self, pc: u32) {
        if let Some(frame) = self.frames.last_mut() {
            frame.pc = pc;
        }
    }

    /// Runs the top frame until the frames or the status may have changed. Gives its last instruction.
    #[inline(always)]
    fn run_frame(&mut self, code: &Code, routine: &Routine, mut next: u32) -> u32 {
        loop {
            let pc = next;
            next += 1;
            match &routine.ops[pc as usize] {
                Op::Set(local, value) => {
                    let value = value.get(self, code);
                    self.set_local(*local, value);
                }
                Op::SetFrameVar(frame, local, value) => match (frame.get(self, code), value.get(self, code)) {
                    (0, _) => _ = self.fail(None, "this changes a step that is not running"),
                    (frame, value) => self.set_frame_variable(code, frame, *local, value),
                },
                Op::SetWord(thing, slot, value) => match (thing.get(self, code), value.get(self, code)) {
                    (0, _) => _ = self.fail(None, "this changes a field of none"),
                    (thing, value) => self.set_slot(thing, *slot, value),
                },
                Op::SetField(thing, field, value) => match (thing.get(self, code), value.get(self, code)) {
                    (0, _) => _ = self.fail(None, "this changes a field of none"),
                    (thing, value) => self.set_field(code, thing, *field, value),
                },
                Op::Jump(to) => next = *to,
                Op::Repeat(to, weight) => {
                    next = *to;
                    self.fuel -= weight;
                    if self.heap.len() > self.collect_at {
                        self.go_to(next);
                        return pc;
                    }
                }
                Op::JumpIf(test, to) => next = if test.holds(self, code) { *to } else { next },
                Op::Changed => self.memory.touch(routine.aspect),
                Op::Next { variable, cursor, done } => match value::extent(self.local(*cursor)) {
                    rest if rest.is_empty() => next = *done,
                    rest => {
                        self.set_local(*variable, self.item(rest.start));
                        self.set_local(*cursor, value::list(rest.start + 1, rest.len() - 1));
                    }
                },
                Op::Call { routine: callee, args, gate } => {
                    store(self, code, routine.size, args);
                    if gate.as_ref().is_none_or(|gate| gate.get(self, code) != 0) {
                        self.go_to(next);
                        self.enter(code, *callee, routine.size);
                        return pc;
                    }
                    self.result = code.program.routines[*callee].skipped(&code.program);
                }
                Op::TakeResult(local) => self.set_local(*local, self.result),
                Op::Open { live, skip } if self.global(*live) == 0 => next = *skip,
                Op::Open { .. } => self.open_window(routine),
                Op::Settle { live, skip } => {
                    if (self.dirty || code.watched.always) && !self.settling && self.global(*live) != 0 {
                        (self.dirty, self.settling) = (false, true);
                        self.open_window(routine);
                    } else {
                        next = *skip;
                    }
                }
                Op::Settled => self.settling = false,
                Op::Window { site, replaces } => {
                    self.go_to(pc);
                    self.window(code, routine, *site, *replaces);
                    return pc;
                }
                Op::Expire(step) => self.expire(code, *step),
                Op::UnlessVerifying(to) => next = if self.mode.verify { next } else { *to },
                Op::Return(result) => {
                    self.result = result.map_or(0, |local| self.local(local));
                    self.leave(routine);
                    return pc;
                }
                Op::Pause => {
                    self.go_to(next);
                    self.status = Status::Paused;
                    return pc;
                }
                Op::Ask(ask) => {
                    self.go_to(pc);
                    self.ask(code, routine, ask);
                    return pc;
                }
                Op::Draw { into, faces, die } => {
                    let faces = faces.get(self, code);
                    if self.mode.stop_at_chance && faces > 0 {
                        self.go_to(pc);
                        self.status = Status::Drawing(faces as usize);
                        return pc;
                    }
                    let face = self.roll(faces, *die);
                    self.set_local(*into, face);
                }
                Op::Act(act) => {
                    self.go_to(next);
                    if self.act(code, routine, act) {
                        return pc;
                    }
                }
            }
            if self.fuel < 0 {
                return pc;
            }
        }
    }

    fn set_frame_variable(&mut self, code: &Code, base: Val, local: u32, value: Val) {
        self.stack[base as usize + local as usize] = value;
        let first = self.frames.partition_point(|frame| Val::from(frame.base) < base);
        for frame in self.frames[first..].iter().take_while(|frame| Val::from(frame.base) == base) {
            self.memory.touch(code.routine(frame.routine as usize).aspect);
        }
    }

    /// Starts a routine whose first locals are already in the frame `at` words above this one.
    #[inline]
    pub fn enter(&mut self, code: &Code, id: RoutineId, at: u32) {
        let routine = code.routine(id);
        if self.frames.len() >= MAX_FRAMES {
            return self.over_limit("too many steps are running inside one another: do two rules set each other off?");
        }
        self.base += at as usize;
        self.reserve(routine.reach);
        self.fuel -= routine.weight;
        let base = self.base as u32;
        let outer = if let Purpose::Step(step) = routine.purpose {
            self.memory.touch(routine.aspect);
            std::mem::replace(&mut self.running[step], base)
        } else {
            0
        };
        routine.coverage.into_iter().for_each(|path| self.note_use(path));
        self.frames.push(Frame { routine: id as u32, pc: 0, base, outer });
    }

    /// Starts a step with these args, unless it cannot be done.
    pub fn enter_step(&mut self, code: &Code, step: StepId, args: &[Val], at: u32) {
        self.reserve(at as usize + args.len());
        args.iter().zip(at..).for_each(|(&arg, local)| self.set_local(local, arg));
        if self.call(code, code.gate(step), at) != 0 {
            self.enter(code, code.program.steps[step].routine, at);
        }
    }

    #[inline]
    fn leave(&mut self, routine: &Routine) {
        match (self.frames.pop(), routine.purpose) {
            (Some(frame), Purpose::Step(step)) => {
                self.running[step] = frame.outer;
                self.memory.touch(routine.aspect);
                if self.frames.len() < self.mode.horizon {
                    self.status = Status::Paused;
                }
            }
            (_, Purpose::Use(_)) => {
                self.end_interruption();
                if self.frames.len() < self.mode.horizon {
                    self.status = Status::Paused;
                }
            }
            (_, Purpose::Scenario) => self.status = Status::Over,
            _ => {}
        }
    }

    /// Ends the step with this frame, and all inside it. Each frame is sent to its way out, which it takes when
    /// control comes back to it.
    pub(super) fn unwind(&mut self, code: &Code, frame: Val, cancel: bool, after_ability: bool) {
        let is_step = |other: &Frame| matches!(code.routine(other.routine as usize).purpose, Purpose::Step(_));
        let Some(target) = self.frames.iter().rposition(|other| Val::from(other.base) == frame && is_step(other))
        else {
            return;
        };
        let spared = self.ability_in_use(code).filter(|&ability| after_ability && ability > target);
        for index in target..spared.unwrap_or(self.frames.len()) {
            let frame = &mut self.frames[index];
            let routine = code.routine(frame.routine as usize);
            frame.pc = frame.pc.max(if index == target && !cancel { routine.after } else { routine.exit });
        }
    }

    /// How many frames there are up to that of the innermost of these steps, if one is running.
    pub fn depth_of(&self, code: &Code, steps: &[StepId]) -> Option<usize> {
        let mut purposes = self.frames.iter().map(|frame| code.routine(frame.routine as usize).purpose);
        Some(purposes.rposition(|purpose| matches!(purpose, Purpose::Step(step) if steps.contains(&step)))? + 1)
    }

    /// The frame of the innermost ability that is being used.
    pub fn ability_in_use(&self, code: &Code) -> Option<usize> {
        self.frames.iter().rposition(|frame| matches!(code.routine(frame.routine as usize).purpose, Purpose::Use(_)))
    }

    pub(super) fn end_game(&mut self, code: &Code, winners: Val) {
        let winners = self.distinct(code, crate::compile::ir::Equality::Word, winners);
        self.set_global(code.program.globals.winners, winners);
        self.set_global(code.program.globals.over, 1);
        self.status = Status::Over;
    }

    /// Leaves only the frame of a scenario, about to run its checks.
    pub fn skip_to_checks(&mut self, code: &Code) {
        self.frames.truncate(1);
        self.running.fill(0);
        self.memory.clear();
        let checks = self
            .frames
            .first()
            .and_then(|frame| code.routine(frame.routine as usize).ops.iter().rposition(|op| matches!(op, Op::Pause)));
        self.go_to(checks.map_or(0, |pause| pause as u32 + 1));
        self.status = Status::Running;
    }

    /// The steps and abilities now running, outermost first.
    pub(super) fn running_steps(&self, code: &Code) -> Vec<String> {
        let program = &code.program;
        let name = |frame: &Frame| match code.routine(frame.routine as usize).purpose {
            Purpose::Step(step) => Some(program.step_name(step).to_owned()),
            Purpose::Use(listener) => {
                program.abilities.get_index(program.listeners[listener].ability).map(|(path, _)| path.clone())
            }
            _ => None,
        };
        let mut steps: Vec<String> = self.frames.iter().filter_map(name).collect();
        if steps.len() > 30 {
            let more = format!("({} more)", steps.len() - 24);
            steps.splice(16..steps.len() - 8, [more]);
        }
        steps
    }
}
