//! What a fault says besides its own line: the mod's rule behind it, the values at hand, and the last events.

use super::live::Instance;
use super::{Frame, Machine};
use crate::compile::intent;
use crate::compile::program::{Param, Purpose};
use crate::compile::value;
use crate::game::fault::Circumstances;
use crate::game::link::Code;
use crate::source::{self, Diagnostic};

/// How many lines of the log, and how many steps' args, a fault shows.
pub const LAST_EVENTS: usize = 8;
const INNERMOST_STEPS: usize = 3;
const WORDING_FUEL: i64 = 200_000;

impl Machine {
    #[cold]
    pub(super) fn circumstances(&self, code: &Code) -> Circumstances {
        let heard = self.events.iter().rev().filter_map(|event| Some(event.public.as_ref()?.text.clone()));
        let mut events: Vec<String> = heard.take(LAST_EVENTS).collect();
        events.reverse();
        let place = |frame: &Frame| {
            let routine = code.routine(frame.routine as usize);
            let span = *routine.spans.get((frame.pc as usize).saturating_sub(1))?;
            let id = code.program.mod_at(span).filter(|_| routine.purpose != Purpose::Scenario)?;
            Some((span, id.to_owned()))
        };
        let is_bundled = |(_, id): &(_, String)| code.program.intent.bundled.contains(id);
        let rule = self.frames.iter().rev().filter_map(place).min_by_key(is_bundled);
        Circumstances { rule, values: self.clone().values_at_hand(code), events }
    }

    /// The innermost steps that have args, as calls.
    fn values_at_hand(mut self, code: &Code) -> Vec<String> {
        // Wording runs rules. Any fault of theirs is settled only at depth 0, and so never comes back here.
        (self.fuel, self.call_depth, self.budget) = (WORDING_FUEL, 1, Default::default());
        // Players read faults too, so they show nothing that is hidden.
        let reader = self.onlooker(code);
        let step_of = |frame: &Frame| match code.routine(frame.routine as usize).purpose {
            Purpose::Step(step) if code.program.steps[step].arity > 0 => Some((step, frame.base)),
            _ => None,
        };
        let innermost: Vec<_> = self.frames.iter().rev().filter_map(step_of).take(INNERMOST_STEPS).collect();
        let mut calls = Vec::new();
        for (step, base) in innermost.into_iter().rev() {
            let arg = |(param, local): (&Param, u32)| {
                let value = self.value_id(code, self.frame_variable(base.into(), local), &param.ty, reader);
                format!("{} = {}", param.name, value.chars().take(60).collect::<String>())
            };
            let args: Vec<String> = code.program.steps[step].params().iter().zip(0..).map(arg).collect();
            calls.extend((self.fuel >= 0).then(|| format!("{}({})", code.program.step_name(step), args.join(", "))));
        }
        calls
    }

    /// The error of a live ability that reads the very value that it changes, if there is one.
    #[cold]
    pub(super) fn live_circle(&self, code: &Code) -> Option<Diagnostic> {
        let (program, mut live) = (&code.program, Vec::new());
        for site in program.sites.iter().filter(|_| self.fuel >= 0) {
            live.extend(value::extent(self.global(site.live)).map(|index| Instance(self.item(index)).listener()));
        }
        live.sort_unstable();
        live.dedup();
        // The latest package's is the likeliest.
        let circles = live.into_iter().filter_map(|listener| intent::circle(program, listener));
        let circle = circles.max_by_key(|circle| circle.package)?;
        let message =
            format!("working out `{}` never ends, because an ability that changes it also reads it", circle.name);
        Some(Diagnostic::error(source::Code::Limit, message).label(circle.span, "this reads it").help(intent::WAY_OUT))
    }
}
