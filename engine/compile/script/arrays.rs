//! The functions on arrays that call back into a hook's code, or compare its values.
//!
//! Rhai's own do all their work before anything is measured, and turn a limit met inside them into an error that
//! `try` can catch.

use rhai::{Array, Dynamic, EvalAltResult, FnPtr, ImmutableString, Module, NativeCallContext as Context};

use super::limits::MAX_ITEMS;
use super::meter::{self, work_to_copy};
use super::run::{Answer, Link};

pub const ARITIES: [(&str, &[usize]); 10] = [
    ("map", &[2]),
    ("filter", &[2]),
    ("find", &[2, 3]),
    ("some", &[2]),
    ("all", &[2]),
    ("reduce", &[2, 3]),
    ("index_of", &[2, 3]),
    ("sort", &[1, 2]),
    ("pad", &[3]),
    ("join", &[2]),
];

/// A call from here into Rhai costs this much more than an operation.
const WORK_PER_CALL: u64 = 60;

pub fn add_to(module: &mut Module) {
    // A function may also be named in text.
    macro_rules! with_callback {
        ($name:literal, $function:expr $(, $arg:ident: $ty:ty)*) => {
            pure($name).set_into_module(module, |context: Context, items: &mut Array, function: FnPtr $(, $arg: $ty)*| {
                $function(&Callback::new(&context, function)?, items $(, $arg)*)
            });
            pure($name).set_into_module(module, |context: Context, items: &mut Array, name: ImmutableString $(, $arg: $ty)*| {
                $function(&Callback::new(&context, FnPtr::new(name)?)?, items $(, $arg)*)
            });
        };
    }
    with_callback!("map", map);
    with_callback!("filter", filter);
    with_callback!("find", |test, items| find(test, items, 0));
    with_callback!("find", find, start: i64);
    with_callback!("some", |test, items| first(test, items, 0, true).map(|found| found.is_some()));
    with_callback!("all", |test, items| first(test, items, 0, false).map(|found| found.is_none()));
    with_callback!("reduce", |step, items| reduce(step, items, Dynamic::UNIT));
    with_callback!("reduce", reduce, start: Dynamic);
    pure("index_of").set_into_module(module, |context: Context, items: &mut Array, sought: Dynamic| {
        index_of(context, items, sought, 0)
    });
    pure("index_of").set_into_module(module, index_of);
    pure("contains").set_into_module(module, |context: Context, items: &mut Array, sought: Dynamic| {
        position(&context, items, &sought, 0).map(|found| found.is_some())
    });
    module.set_native_fn("+", |context: Context, mut first: Array, second: Array| {
        first.extend(second);
        Link::of(&context)?.charged(first.into())
    });
    module.set_native_fn("sort", sort);
    module.set_native_fn("pad", pad);
}

fn pure(name: &str) -> rhai::FuncRegistration {
    rhai::FuncRegistration::new(name).with_purity(true)
}

/// A closure or a function, which takes as many of the args that it is offered as it has names for.
struct Callback<'a> {
    context: &'a Context<'a>,
    link: Link,
    function: FnPtr,
    arity: Option<usize>,
}

impl<'a> Callback<'a> {
    fn new(context: &'a Context, function: FnPtr) -> Answer<Self> {
        let link = Link::of(context)?;
        let arity = link.arity(function.fn_name()).map(|arity| arity.saturating_sub(function.curry().len()));
        Ok(Self { context, link, function, arity })
    }

    /// The last arg is the item's index, which only a function that asks for it gets.
    fn call<const N: usize>(&self, mut args: [Dynamic; N]) -> Answer<Dynamic> {
        self.link.spend(WORK_PER_CALL)?;
        let given = self.arity.unwrap_or(N - 1).min(N);
        self.function.call_raw(self.context, None, &mut args[..given]).map_err(|error| self.link.failed_inside(error))
    }

    fn holds(&self, item: &Dynamic, index: usize) -> Answer<bool> {
        Ok(self.call([item.clone(), (index as i64).into()])?.as_bool().unwrap_or(false))
    }
}

fn map(change: &Callback, items: &Array) -> Answer<Dynamic> {
    let (mut mapped, mut bytes) = (Array::with_capacity(items.len()), 0);
    for (item, index) in items.iter().zip(0_i64..) {
        let item = change.call([item.clone(), index.into()])?.flatten();
        bytes += change.link.meter().handle(&item);
        change.link.meter().grow_to(bytes);
        mapped.push(item);
    }
    change.link.charged(mapped.into())
}

fn filter(test: &Callback, items: &Array) -> Answer<Dynamic> {
    let mut kept = Array::new();
    for (index, item) in items.iter().enumerate() {
        kept.extend(test.holds(item, index)?.then(|| item.clone()));
    }
    test.link.charged(kept.into())
}

/// Where a search starts: counted from the end if it is negative.
fn offset(items: &Array, start: i64) -> usize {
    usize::try_from(if start < 0 { (items.len() as i64 + start).max(0) } else { start }).unwrap_or(usize::MAX)
}

/// The index of the first item for which the test gives `answer`.
fn first(test: &Callback, items: &Array, start: i64, answer: bool) -> Answer<Option<usize>> {
    for (index, item) in items.iter().enumerate().skip(offset(items, start)) {
        if test.holds(item, index)? == answer {
            return Ok(Some(index));
        }
    }
    Ok(None)
}

fn find(test: &Callback, items: &Array, start: i64) -> Answer<Dynamic> {
    Ok(first(test, items, start, true)?.map_or(Dynamic::UNIT, |index| items[index].clone()))
}

fn reduce(step: &Callback, items: &Array, start: Dynamic) -> Answer<Dynamic> {
    items.iter().zip(0_i64..).try_fold(start, |so_far, (item, index)| step.call([so_far, item.clone(), index.into()]))
}

fn index_of(context: Context, items: &mut Array, sought: Dynamic, start: i64) -> Answer<i64> {
    let link = Link::of(&context)?;
    let name = sought.as_immutable_string_ref().ok().filter(|name| link.arity(name).is_some());
    let named = name.map(|name| FnPtr::new(name.clone())).transpose()?;
    let found = match named.or_else(|| sought.read_lock::<FnPtr>().map(|function| function.clone())) {
        Some(function) => first(&Callback::new(&context, function)?, items, start, true)?,
        None => position(&context, items, &sought, start)?,
    };
    Ok(found.map_or(-1, |index| index as i64))
}

fn position(context: &Context, items: &mut Array, sought: &Dynamic, start: i64) -> Answer<Option<usize>> {
    let link = Link::of(context)?;
    let (work, start) = (WORK_PER_CALL + work_to_copy(link.meter().handle(sought)), offset(items, start));
    for (index, item) in items.iter_mut().enumerate().skip(start) {
        link.spend(work)?;
        let is_equal = match context.call_native_fn_raw("==", true, &mut [item, &mut sought.clone()]) {
            Ok(equal) => equal.as_bool().unwrap_or(false),
            Err(error) if matches!(*error, EvalAltResult::ErrorFunctionNotFound(..)) => {
                if item.type_id() == sought.type_id() {
                    return Err(error);
                }
                false
            }
            Err(error) => return Err(error),
        };
        if is_equal {
            return Ok(Some(index));
        }
    }
    Ok(None)
}

fn pad(context: Context, items: &mut Array, length: i64, item: Dynamic) -> Answer<()> {
    let link = Link::of(&context)?;
    let more = usize::try_from(length.max(0)).unwrap_or(usize::MAX).saturating_sub(items.len());
    if meter::size(&item).is_none_or(|size| size.items.saturating_mul(more) > MAX_ITEMS) {
        link.meter().stop(meter::too_big);
    }
    let bytes = link.meter().handle(&item).saturating_mul(more as u64);
    link.meter().hold(bytes);
    link.spend(work_to_copy(bytes))?;
    items.resize(items.len() + more, item);
    Ok(())
}

/// A stable sort, which keeps any error in `compare`. That gives a number, or whether its first arg comes first.
fn sort(context: Context, items: &mut Array, compare: FnPtr) -> Answer<()> {
    let compare = Callback { arity: Some(2), ..Callback::new(&context, compare)? };
    let bytes: Vec<u64> = items.iter().map(|item| compare.link.meter().handle(item)).collect();
    let stays_before = |earlier: usize, later: usize| -> Answer<bool> {
        compare.link.spend(work_to_copy(2 * (bytes[earlier] + bytes[later])))?;
        let order = |a: usize, b: usize| compare.call([items[a].clone(), items[b].clone()]);
        let given = order(earlier, later)?;
        match (given.as_int(), given.as_bool()) {
            (Ok(order), _) => Ok(order <= 0),
            (_, Ok(before)) => Ok(before || order(later, earlier)?.as_bool() != Ok(true)),
            _ => Err("the closure of `sort` must give a number, `true` or `false`".into()),
        }
    };
    let mut sorted = Vec::with_capacity(items.len());
    for later in 0..items.len() {
        let mut outcome = Ok(());
        let place = sorted.partition_point(|&earlier| {
            outcome.is_ok() && stays_before(earlier, later).map_err(|error| outcome = Err(error)).unwrap_or(false)
        });
        outcome?;
        sorted.insert(place, later);
    }
    *items = sorted.into_iter().map(|index| std::mem::take(&mut items[index])).collect();
    Ok(())
}
