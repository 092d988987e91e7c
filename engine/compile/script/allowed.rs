//! The functions that a hook may call, picked by name from Rhai's packages.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, LazyLock};

use rhai::packages::{
    ArithmeticPackage, BasicArrayPackage, BasicIteratorPackage, BasicMapPackage, BasicMathPackage, BasicStringPackage,
    LogicPackage, MoreStringPackage, Package,
};
use rhai::{AST, Array, Dynamic, EvalAltResult, FnPtr, ImmutableString, Module, NativeCallContext, Position};

use super::limits::{self, MAX_ITEMS, MAX_TEXT_BYTES};
use super::run::{Answer, add_things};
use crate::source::{Code, Diagnostic, Span};

const NAMES: &str = "abs sign min max is_odd is_even parse_int to_int to_string range \
    len is_empty contains index_of get set clear remove \
    chars to_chars split sub_string starts_with ends_with to_lower to_upper trim \
    push pop shift insert append reverse extract truncate dedup map filter find some all reduce keys values";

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
    let own = [("pad", 3), ("replace", 3), ("sort", 1), ("sort", 2), ("join", 2), ("type_of", 1)];
    let arities = RefCell::new(BTreeMap::<String, BTreeSet<usize>>::new());
    let note = |name: &str, arity| arities.borrow_mut().entry(name.into()).or_default().insert(arity);
    for (name, arity) in own {
        note(name, arity);
    }
    // Rhai can filter a module only while merging it as part of a tree, and only into one that has a function.
    let mut seed = Module::new();
    seed.set_native_fn("join", join);
    let mut picked = AST::new_from_module(seed);
    picked.combine_filtered(AST::new_from_module(offered), |_, _, _, name, arity| {
        if names.contains(name) {
            note(name, arity);
            return true;
        }
        let is_operator = !name.starts_with(char::is_alphabetic);
        is_operator
            || (name, arity) == ("sort", 1)
            || name.strip_prefix("get$").is_some_and(|it| PROPERTIES.contains(&it))
    });

    let mut own = Module::new();
    own.set_native_fn("replace", replace);
    own.set_native_fn("sort", sort);
    own.set_native_fn("pad", pad);
    add_things(&mut own);
    Allowed { modules: [picked.shared_lib().clone(), own.into()], arities: arities.take() }
});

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
fn replace(text: &mut ImmutableString, old: Dynamic, new: Dynamic) -> Answer<()> {
    if ![&old, &new].iter().all(|part| part.is_string() || part.is_char()) {
        return Err("`replace` takes two pieces of text".into());
    }
    let (old, new) = (old.to_string(), new.to_string());
    if text.matches(&old).count().saturating_mul(new.len()) > MAX_TEXT_BYTES {
        return too_long();
    }
    *text = text.replace(&old, &new).into();
    Ok(())
}

/// Only for arrays: Rhai's name also covers text.
fn pad(items: &mut Array, length: i64, item: Dynamic) -> Answer<()> {
    let length = usize::try_from(length).unwrap_or(0).max(items.len());
    if limits::size(&item).is_none_or(|size| size.saturating_mul(length - items.len()) > MAX_ITEMS) {
        return too_long();
    }
    items.resize(length, item);
    Ok(())
}

/// A stable sort. Rhai's own hides any error in `compare`.
fn sort(context: NativeCallContext, items: &mut Array, compare: FnPtr) -> Answer<()> {
    let mut sorted = Array::with_capacity(items.len());
    for item in items.iter() {
        let mut outcome = Ok(());
        let place = sorted.partition_point(|earlier| {
            let order = compare.call_within_context::<i64>(&context, (earlier.clone(), item.clone()));
            order.map_err(|error| outcome = Err(error)).is_ok_and(|order| order <= 0)
        });
        outcome?;
        sorted.insert(place, item.clone());
    }
    *items = sorted;
    Ok(())
}

fn join(context: NativeCallContext, items: Array, separator: &str) -> Answer<String> {
    let mut text = String::new();
    for (index, item) in items.into_iter().enumerate() {
        text.push_str(if index == 0 { "" } else { separator });
        text.push_str(&context.call_native_fn::<ImmutableString>("to_string", (item,))?);
        if text.len() > MAX_TEXT_BYTES {
            return too_long();
        }
    }
    Ok(text)
}
