//! Runs a script against a host, and words whatever stops it.

use std::sync::Arc;

use rhai::{Dynamic, Engine, EvalAltResult, ImmutableString, Module, NativeCallContext, Position, Scope};

use super::Script;
use super::allowed::ALLOWED;
use super::limits::{self, Budget, THIS};
use super::place::sentence;
use crate::source::{Code, Diagnostic};

pub type Answer<T> = Result<T, Box<EvalAltResult>>;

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
        budget: &Budget,
    ) -> Result<Dynamic, Stopped> {
        if budget.depth >= limits::MAX_HOOK_DEPTH {
            let message = format!("more than {} hooks are running inside one another", limits::MAX_HOOK_DEPTH);
            return Err(self.explain(&Stopped::abort(Diagnostic::error(Code::Limit, message))));
        }
        let mut scope = Scope::new();
        for (name, value) in variables {
            scope.push_dynamic(if name == "this" { THIS } else { name }, value);
        }
        let result = engine(host, budget).eval_ast_with_scope::<Dynamic>(&mut scope, &self.code.ast);
        result.map(Dynamic::flatten).map_err(|error| self.explain(&error))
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
fn engine(host: Arc<dyn Host>, budget: &Budget) -> Engine {
    let mut engine = limits::engine();
    for module in &ALLOWED.modules {
        engine.register_global_module(module.clone());
    }
    engine.set_default_tag(Dynamic::from(Link { host: host.clone(), budget: budget.clone() }));

    let meter = budget.clone();
    engine.on_progress(move |_| (!meter.spend(1)).then(|| Dynamic::from(out_of_operations())));

    let link = Link { host: host.clone(), budget: budget.clone() };
    engine.on_var(move |name, _, context| match context.scope().get(name) {
        Some(value) => link.charge(value).map(|()| None),
        None => link.host.global(name)?.map(|value| link.charged(value)).transpose(),
    });

    let link = Link { host, budget: budget.clone() };
    engine.on_missing_function(move |name, args, _, _| {
        let args: Vec<Dynamic> = args.iter().map(|arg| arg.flatten_clone()).collect();
        link.host.call(name, &args)?.map(|value| link.charged(value)).transpose()
    });
    engine
}

/// What the running script's callbacks share.
#[derive(Clone)]
struct Link {
    host: Arc<dyn Host>,
    budget: Budget,
}

impl Link {
    fn of(context: &NativeCallContext) -> Answer<Self> {
        context.tag().and_then(|tag| tag.clone().try_cast()).ok_or_else(|| "no game is running".into())
    }

    fn charge(&self, value: &Dynamic) -> Answer<()> {
        let cost = limits::cost(value).ok_or_else(|| Stopped::abort(too_big()))?;
        if self.budget.spend(cost) { Ok(()) } else { Err(Stopped::abort(out_of_operations())) }
    }

    fn charged(&self, value: Dynamic) -> Answer<Dynamic> {
        self.charge(&value).map(|()| value)
    }
}

/// Teaches Rhai to read, compare and write out things. It tries the indexer for any property.
pub(super) fn add_things(module: &mut Module) {
    module.set_custom_type::<Thing>("thing");
    module.set_indexer_get_fn(|context: NativeCallContext, thing: &mut Thing, name: ImmutableString| {
        let link = Link::of(&context)?;
        link.charged(link.host.property(*thing, &name)?)
    });
    for name in ["to_string", "to_debug"] {
        module.set_native_fn(name, |context: NativeCallContext, thing: Thing| Link::of(&context)?.host.id(thing));
    }
    for (sign, equal) in [("==", true), ("!=", false)] {
        let compare = move |context: &NativeCallContext, thing, other: Dynamic| -> Answer<bool> {
            Ok(Link::of(context)?.host.is(thing, &other)? == equal)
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
        EvalAltResult::ErrorTerminated(reason, _) => reason.clone().try_cast().unwrap_or_else(out_of_operations),
        EvalAltResult::ErrorTooManyOperations(_) => out_of_operations(),
        EvalAltResult::ErrorDataTooLarge(..) => too_big(),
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

fn out_of_operations() -> Diagnostic {
    Diagnostic::error(Code::Limit, format!("a hook did more than {} operations", limits::MAX_OPERATIONS))
        .help("look for a loop that never ends")
}

fn too_big() -> Diagnostic {
    Diagnostic::error(Code::Limit, "a hook made a value that is too big").help(format!(
        "a value holds at most {} bytes of text and {} items, nested {} deep",
        limits::MAX_TEXT_BYTES,
        limits::MAX_ITEMS,
        limits::MAX_DATA_DEPTH
    ))
}
