//! The functions that a hook may call, picked by name from Rhai's packages.

use std::any::TypeId;
use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, LazyLock};

use rhai::packages::{
    ArithmeticPackage, BasicArrayPackage, BasicIteratorPackage, BasicMapPackage, BasicMathPackage, BasicStringPackage,
    LogicPackage, MoreStringPackage, Package,
};
use rhai::{
    AST, Array, Dynamic, Engine, EvalAltResult, FuncRegistration, ImmutableString, Module, NativeCallContext, Position,
    RhaiFunc,
};

use super::arrays;
use super::limits::MAX_TEXT_BYTES;
use super::run::{Answer, Link, add_things};
use crate::source::{Code, Diagnostic, Span};

/// Those whose work is covered by the charge for reading their args.
const NAMES: &str = "abs sign min max is_odd is_even parse_int to_int to_string range \
    len is_empty contains index_of get set clear remove chars starts_with ends_with trim \
    push pop shift insert append reverse truncate dedup";
/// Those that do more, or make a large value. Each call is charged by itself, at this much work for a byte of its
/// first arg.
const METERED: [(&str, u64); 9] = [
    ("sub_string", 1),
    ("to_lower", 4),
    ("to_upper", 4),
    ("to_chars", 1),
    ("split", 1),
    ("extract", 0),
    ("keys", 0),
    ("values", 0),
    ("sort", 2),
];
const WORK_PER_METERED_CALL: u64 = 100;

/// The methods that take a closure.
pub const TAKE_CLOSURES: [&str; 8] = ["map", "filter", "find", "some", "all", "reduce", "index_of", "sort"];
/// The functions that may also be read as properties.
pub const PROPERTIES: [&str; 5] = ["len", "is_empty", "is_odd", "is_even", "chars"];

pub struct Allowed {
    pub modules: [Arc<Module>; 2],
    /// The numbers of args that each function takes, counting a method's receiver.
    pub arities: BTreeMap<String, BTreeSet<usize>>,
}

/// Built when the first hook is met.
pub static ALLOWED: LazyLock<Allowed> = LazyLock::new(|| {
    let mut offered = Module::new();
    ArithmeticPackage::init(&mut offered);
    LogicPackage::init(&mut offered);
    BasicMathPackage::init(&mut offered);
    BasicIteratorPackage::init(&mut offered);
    BasicStringPackage::init(&mut offered);
    MoreStringPackage::init(&mut offered);
    BasicArrayPackage::init(&mut offered);
    BasicMapPackage::init(&mut offered);

    let names: BTreeSet<&str> = NAMES.split(' ').collect();
    let arities = RefCell::new(BTreeMap::<String, BTreeSet<usize>>::new());
    let note = |name: &str, arity| arities.borrow_mut().entry(name.into()).or_default().insert(arity);
    let offered = AST::new_from_module(offered);
    let is_metered = |name: &str, arity| METERED.iter().any(|it| it.0 == name) && (name, arity) != ("sort", 2);
    let mut unmetered = Engine::new_raw();
    unmetered.register_global_module(picked(&offered, |name, arity| {
        if is_metered(name, arity) {
            note(name, arity);
        }
        is_metered(name, arity)
    }));
    let (mut own, unmetered) = (Module::new(), Arc::new(unmetered));
    for (name, price) in METERED {
        for &arity in arities.borrow().get(name).into_iter().flatten() {
            add_metered(&mut own, &unmetered, name, arity, price);
        }
    }
    own.set_native_fn("replace", replace);
    own.set_native_fn("to_int", |context: NativeCallContext, text: ImmutableString| {
        context.call_native_fn::<i64>("parse_int", (text,))
    });
    arrays::add_to(&mut own);
    add_things(&mut own);
    for (name, counts) in arrays::ARITIES.into_iter().chain([("replace", &[3][..]), ("type_of", &[1])]) {
        counts.iter().for_each(|&arity| _ = note(name, arity));
    }

    let plain = picked(&offered, |name, arity| {
        if names.contains(name) {
            note(name, arity);
            return true;
        }
        let is_operator = !name.starts_with(char::is_alphabetic);
        is_operator || name.strip_prefix("get$").is_some_and(|it| PROPERTIES.contains(&it))
    });
    Allowed { modules: [plain, own.into()], arities: arities.take() }
});

/// Rhai can filter a module only while merging it as part of a tree, and only into one that has a function.
fn picked(offered: &AST, wanted: impl Fn(&str, usize) -> bool) -> Arc<Module> {
    let mut seed = Module::new();
    seed.set_native_fn("join", join);
    let mut picked = AST::new_from_module(seed);
    picked.combine_filtered(offered.clone(), |_, _, _, name, arity| wanted(name, arity));
    picked.shared_lib().clone()
}

/// Adds a function that charges for its args and its result, and leaves the work to one of Rhai's.
fn add_metered(module: &mut Module, unmetered: &Arc<Engine>, name: &'static str, arity: usize, price: u64) {
    let unmetered = unmetered.clone();
    let call = move |context: Option<NativeCallContext>, args: &mut [&mut Dynamic]| {
        let context = context.ok_or("no game is running")?;
        let link = Link::of(&context)?;
        link.spend(WORK_PER_METERED_CALL + price * link.meter().handle(args[0]))?;
        let (global, at) = (unmetered.new_global_runtime_state(), context.call_position());
        let inner = NativeCallContext::from((&*unmetered, name, None, &global, at));
        link.charged(inner.call_native_fn_raw(name, true, args)?)
    };
    let function = RhaiFunc::Method { func: Arc::new(call), has_context: true, is_pure: true, is_volatile: false };
    FuncRegistration::new(name).set_into_module_raw(module, vec![TypeId::of::<Dynamic>(); arity], function);
}

pub fn barred(word: &str, span: Span) -> Diagnostic {
    let help = match word {
        "import" | "export" => "a hook can already call the functions in its own package's .rhai files",
        "print" | "debug" => "to see a value, `throw` it",
        _ => "a hook only reads the game and works out a result",
    };
    Diagnostic::error(Code::Hook, format!("a hook cannot use `{word}`")).label(span, "not allowed").help(help)
}

fn too_long<T>() -> Answer<T> {
    Err(EvalAltResult::ErrorDataTooLarge(String::new(), Position::NONE).into())
}

/// Rhai's own makes the whole result before measuring it.
fn replace(context: NativeCallContext, text: &mut ImmutableString, old: Dynamic, new: Dynamic) -> Answer<()> {
    if ![&old, &new].iter().all(|part| part.is_string() || part.is_char()) {
        return Err("`replace` takes two pieces of text".into());
    }
    let (old, new) = (old.to_string(), new.to_string());
    let matches = text.matches(&old).count();
    if matches.saturating_mul(new.len()) > MAX_TEXT_BYTES {
        return too_long();
    }
    let (link, bytes) = (Link::of(&context)?, (text.len() + matches * new.len()) as u64);
    link.meter().hold(bytes);
    link.spend(bytes + 8 * matches as u64)?;
    *text = text.replace(&old, &new).into();
    Ok(())
}

fn join(context: NativeCallContext, items: Array, separator: &str) -> Answer<Dynamic> {
    let mut text = String::new();
    for (index, item) in items.into_iter().enumerate() {
        text.push_str(if index == 0 { "" } else { separator });
        text.push_str(&context.call_native_fn::<ImmutableString>("to_string", (item,))?);
        if text.len() > MAX_TEXT_BYTES {
            return too_long();
        }
    }
    Link::of(&context)?.charged(text.into())
}
