//! Runs a script against a host, and words whatever stops it.

use std::sync::Arc;

use rhai::{Dynamic, Engine, EvalAltResult, ImmutableString, Module, NativeCallContext, Position, Scope};

use super::Script;
use super::allowed::ALLOWED;
use super::limits::{self, THIS};
use super::meter::{self, Meter, WORK_PER_OPERATION};
use super::outline::Outline;
use super::place::sentence;
use crate::source::{Code, Diagnostic};

pub type Answer<T> = Result<T, Box<EvalAltResult>>;

/// Rhai words an error whenever a call is not one of its own, as each call of the rules' is.
const WORK_PER_QUESTION: u64 = 200;
/// Rhai waits for a twentieth of a second before it reports that a value is in use.
const WORK_PER_WAIT: u64 = 20_000_000;

/// A thing in the game, by its host's handle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Thing(pub i64);

/// The game, as a hook reads it. An error made from text can be caught by `try`; [`Stopped::abort`] cannot.
pub trait Host: Send + Sync {
    /// The value of a bare name, if it has one.
    fn global(&self, name: &str) -> Answer<Option<Dynamic>>;
    fn property(&self, thing: Thing, name: &str) -> Answer<Dynamic>;
    /// The result of a function of the rules, if there is one of that name.
    fn call(&self, name: &str, args: &[Dynamic]) -> Answer<Option<Dynamic>>;
    /// Whether `thing` equals another, or has an id.
    fn is(&self, thing: Thing, other: &Dynamic) -> Answer<bool>;
    fn id(&self, thing: Thing) -> Answer<String>;
}

/// Why a script gave no result.
#[derive(Clone, Debug)]
pub struct Stopped(pub Diagnostic);

impl Stopped {
    /// An error that ends the script at once. If it has no place, it gets that of the running code.
    pub fn abort(diagnostic: Diagnostic) -> Box<EvalAltResult> {
        EvalAltResult::ErrorTerminated(Dynamic::from(diagnostic), Position::NONE).into()
    }
}

impl Script {
    pub fn run<'a>(
        &self,
        variables: impl IntoIterator<Item = (&'a str, Dynamic)>,
        host: Arc<dyn Host>,
        meter: &Meter,
    ) -> Result<Dynamic, Stopped> {
        if meter.depth >= limits::MAX_HOOK_DEPTH {
            let message = format!("more than {} hooks are running inside one another", limits::MAX_HOOK_DEPTH);
            return Err(self.explain(&Stopped::abort(Diagnostic::error(Code::Limit, message))));
        }
        // Code that could meet Rhai's wait again and again has no bound on its time.
        if let Some(race) = self.code.race.as_ref().filter(|_| self.code.outline.forgives) {
            return Err(Stopped(race.clone()));
        }
        let mut scope = Scope::new();
        for (name, value) in variables {
            scope.push_dynamic(if name == "this" { THIS } else { name }, value);
        }
        let link = Link(Arc::new(Shared { host, meter: meter.clone(), outline: self.code.outline.clone() }));
        meter.may_hold(self.code.outline.places);
        let result = engine(&link).eval_ast_with_scope::<Dynamic>(&mut scope, &self.code.ast);
        let result = result.map(Dynamic::flatten).and_then(|value| link.charged(value));
        result.map_err(|error| {
            if let EvalAltResult::ErrorDataRace(..) = error.unwrap_inner() {
                meter.spend(WORK_PER_WAIT);
            }
            self.explain(&error)
        })
    }

    fn explain(&self, mut error: &EvalAltResult) -> Stopped {
        let (mut origin, mut callers) = (&self.origin, Vec::new());
        let mut span = origin.span(error.position());
        while let EvalAltResult::ErrorInFunctionCall(name, _, inner, _) = error {
            if let Some(home) = self.code.origins.get(name) {
                callers.push(span);
                origin = home;
            }
            error = inner;
            if !error.position().is_none() {
                span = origin.span(error.position());
            }
        }
        let mut diagnostic = describe(error);
        if diagnostic.labels.is_empty() {
            diagnostic = diagnostic.label(span, "the hook stopped here");
            if let Some(&caller) = callers.first().filter(|&&caller| caller != span) {
                diagnostic = diagnostic.label(caller, "called from here");
            }
        }
        Stopped(diagnostic)
    }
}

#[expect(deprecated, reason = "Rhai marks its unstable calls this way, and its version is pinned")]
fn engine(link: &Link) -> Engine {
    let mut engine = limits::engine();
    for module in &ALLOWED.modules {
        engine.register_global_module(module.clone());
    }
    engine.set_default_tag(Dynamic::from(link.clone()));

    let (meter, literal) = (link.meter().clone(), link.0.outline.literal_bytes);
    engine.on_progress(move |_| {
        meter.operation(WORK_PER_OPERATION + literal / 32);
        meter.hold(literal);
        meter.passed().cloned().map(Dynamic::from)
    });

    let reader = link.clone();
    engine.on_var(move |name, _, context| {
        reader.meter().may_hold(reader.0.outline.places * (context.call_level() as u64 + 1));
        match context.scope().get(name) {
            Some(value) => {
                reader.meter().handle(value);
                reader.spend(context.scope().len() as u64 / 2).map(|()| None)
            }
            None => reader.host().global(name)?.map(|value| reader.charged(value)).transpose(),
        }
    });

    // Rhai also comes here after one of its own functions has failed, and a query may have the same name.
    let caller = link.clone();
    engine.on_missing_function(move |name, args, _, context| {
        caller.meter().may_hold(caller.0.outline.places * (context.call_level() as u64 + 1));
        if caller.spend(WORK_PER_QUESTION).is_err() || args.iter().any(|arg| arg.is_fnptr()) {
            return Ok(None);
        }
        let args: Vec<Dynamic> = args.iter().map(|arg| arg.flatten_clone()).collect();
        caller.host().call(name, &args)?.map(|value| caller.charged(value)).transpose()
    });
    engine
}

/// What the running script's callbacks share.
#[derive(Clone)]
pub(super) struct Link(Arc<Shared>);

struct Shared {
    host: Arc<dyn Host>,
    meter: Meter,
    outline: Arc<Outline>,
}

impl Link {
    pub fn of(context: &NativeCallContext) -> Answer<Self> {
        let link = context.tag().and_then(|tag| tag.read_lock::<Self>().map(|link| link.clone()));
        let link: Self = link.ok_or("no game is running")?;
        link.meter().may_hold(link.0.outline.places * (context.call_level() as u64 + 1));
        Ok(link)
    }

    fn host(&self) -> &dyn Host {
        &*self.0.host
    }

    pub fn meter(&self) -> &Meter {
        &self.0.meter
    }

    /// How many args the hook's own function of this name takes.
    pub fn arity(&self, function: &str) -> Option<usize> {
        self.0.outline.arities.get(function).copied()
    }

    /// Counts work, and fails if any limit has been passed.
    pub fn spend(&self, work: u64) -> Answer<()> {
        self.meter().spend(work);
        self.meter().passed().map_or(Ok(()), |reason| Err(Stopped::abort(reason.clone())))
    }

    pub fn charged(&self, value: Dynamic) -> Answer<Dynamic> {
        self.meter().handle(&value);
        self.spend(0).map(|()| value)
    }

    /// Passes on an error from a closure. If it is a limit, the hook cannot go on, whatever catches it.
    pub fn failed_inside(&self, error: Box<EvalAltResult>) -> Box<EvalAltResult> {
        let cause = error.unwrap_inner();
        if cause.is_system_exception() {
            self.meter().stop(|| describe(cause));
        }
        error
    }
}

/// Teaches Rhai to read, compare and write out things. It tries the indexer for any property.
pub(super) fn add_things(module: &mut Module) {
    module.set_custom_type::<Thing>("thing");
    module.set_indexer_get_fn(|context: NativeCallContext, thing: &mut Thing, name: ImmutableString| {
        let link = Link::of(&context)?;
        link.charged(link.host().property(*thing, &name)?)
    });
    for name in ["to_string", "to_debug"] {
        module.set_native_fn(name, |context: NativeCallContext, thing: Thing| Link::of(&context)?.host().id(thing));
    }
    for (sign, equal) in [("==", true), ("!=", false)] {
        let compare = move |context: &NativeCallContext, thing, other: Dynamic| -> Answer<bool> {
            Ok(Link::of(context)?.host().is(thing, &other)? == equal)
        };
        module.set_native_fn(sign, move |context: NativeCallContext, thing: Thing, other: Thing| {
            compare(&context, thing, Dynamic::from(other))
        });
        module.set_native_fn(sign, move |context: NativeCallContext, thing: Thing, id: ImmutableString| {
            compare(&context, thing, id.into())
        });
        module.set_native_fn(sign, move |context: NativeCallContext, id: ImmutableString, thing: Thing| {
            compare(&context, thing, id.into())
        });
    }
}

fn describe(error: &EvalAltResult) -> Diagnostic {
    let limit = |message: String| Diagnostic::error(Code::Limit, message);
    let fault = |message: String| Diagnostic::error(Code::Fault, message);
    match error {
        EvalAltResult::ErrorTerminated(reason, _) => reason.clone().try_cast().unwrap_or_else(meter::too_big),
        EvalAltResult::ErrorDataTooLarge(..) => meter::too_big(),
        EvalAltResult::ErrorStackOverflow(_) => {
            limit(format!("a hook's functions call one another more than {} deep", limits::MAX_CALL_DEPTH))
        }
        EvalAltResult::ErrorTooManyVariables(_) => {
            limit(format!("a hook has more than {} variables", limits::MAX_VARIABLES))
        }
        EvalAltResult::ErrorRuntime(thrown, _) if !thrown.is_unit() => fault(thrown.to_string()),
        EvalAltResult::ErrorRuntime(..) => fault("a hook gave up without saying why".into()),
        EvalAltResult::ErrorFunctionNotFound(call, _) => {
            fault(format!("a hook cannot work out `{call}`")).help("these types of value do not go together")
        }
        EvalAltResult::ErrorDotExpr(problem, _) if problem.contains("type '()'") => {
            fault("a hook reads a field of none".into()).help("write `thing?.field` where the thing may be none")
        }
        EvalAltResult::ErrorDataRace(..) => fault("a closure reads the array that it is working through".into())
            .help("copy the array with `let` first, and read the copy"),
        other => {
            let message = other.to_string();
            let place = format!(" ({})", other.position());
            fault(format!("a hook failed: {}", sentence(message.strip_suffix(&place).unwrap_or(&message))))
        }
    }
}
