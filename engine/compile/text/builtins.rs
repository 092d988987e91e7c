//! The built-in functions: one table, which the checker and the reference manual both read.

use super::Typed;
use crate::compile::Compiler;
use crate::compile::ir::{Action, Builtin, Expr, Fold, Node, OptionName, Search};
use crate::compile::program::{PLAYER, Part};
use crate::compile::types::Type;
use crate::compile::value::slot;
use crate::source::{Code, Diagnostic, Span};
use crate::syntax::ast::{self, Call, ExprKind};

pub struct BuiltIn {
    pub name: &'static str,
    /// An arg in brackets may be left out.
    pub args: &'static [&'static str],
    pub gives: &'static str,
}

impl BuiltIn {
    pub fn signature(&self) -> String {
        format!("{}({})", self.name, self.args.join(", "))
    }
}

const fn function(name: &'static str, args: &'static [&'static str], gives: &'static str) -> BuiltIn {
    BuiltIn { name, args, gives }
}

pub const FUNCTIONS: &[BuiltIn] = &[
    function("count", &["list"], "How many items the list has"),
    function("any", &["list"], "Whether the list has an item; for truth values, a true one"),
    function("all", &["list"], "Whether every item meets the `where`; for truth values, whether all are true"),
    function("sum", &["numbers"], "The total"),
    function("min", &["numbers", "[other]"], "The least of a list (none if it is empty), or of two numbers"),
    function("max", &["numbers", "[other]"], "The greatest of a list (none if it is empty), or of two numbers"),
    function("first", &["list"], "The first item, or none"),
    function("last", &["list"], "The last item, or none"),
    function("sorted", &["list"], "The numbers in rising order, or the list in the order of its `by`"),
    function("reversed", &["list"], "The list backwards"),
    function("distinct", &["list"], "The list without repeats"),
    function("take", &["list", "n"], "The first n items"),
    function("drop", &["list", "n"], "All but the first n items"),
    function("starting_at", &["list", "item"], "The list turned so that the item is first"),
    function("position", &["list", "item"], "Where the item is, from 1, or 0"),
    function("copies", &["card"], "Every copy of the card"),
    function(
        "offers",
        &["thing", "[menu]"],
        "Whether its entry has an ability with `offer`, to that menu if one is named",
    ),
    function("has_ability", &["thing"], "Whether its entry has an ability"),
    function("sets", &["thing", "key"], "Whether its entry gives a value or code for the key, which is in quotes"),
    function("is_named", &["thing"], "Whether a rule, or a field with no `inverse`, names its entry"),
    function("abs", &["n"], "The number without its sign"),
    function("join", &["list", "[between]"], "Text such as \"a, b\""),
    function("tally", &["list"], "Text such as \"2 a, b\""),
    function("plural", &["n", "noun"], "Text such as \"1 token\" or \"2 tokens\""),
    function("within", &["from", "next", "n"], "What 1 to n moves reach, nearest first"),
    function("distance", &["from", "to", "next"], "The fewest moves, or none if there is no way"),
    function(
        "routes",
        &["from", "to", "next", "n"],
        "Every path of 1 to n moves that enters nothing twice, without its start",
    ),
    function("roll", &["faces"], "A die, from 1. Only among effects"),
    function("shuffled", &["list"], "The list in a random order. Only among effects"),
    function("chosen_targets", &[], "The targets of the ability that is being played, as text; empty if it has none"),
    function("open_choices", &["viewer"], "The labels of the interrupted decision's options that the viewer may see"),
    function("open_decider", &[], "The player whose decision is interrupted, or none"),
    function("open_question", &["viewer"], "The prompt of that decision; empty if it hides something from `viewer`"),
    function("open_options", &["viewer"], "The ids of those options"),
    function("open_option_label", &["viewer", "id"], "The label of one of those options; empty if there is none"),
];

impl Compiler<'_> {
    pub(super) fn built_in(&mut self, function: &BuiltIn, call: &Call, hint: &Type, span: Span) -> Typed {
        let args: Vec<&ast::Expr> =
            call.receiver.as_deref().into_iter().chain(call.args.iter().map(|arg| &arg.value)).collect();
        let least = function.args.iter().filter(|arg| !arg.starts_with('[')).count();
        if !(least..=function.args.len()).contains(&args.len()) || call.args.iter().any(|arg| arg.name.is_some()) {
            let diagnostic =
                Diagnostic::error(Code::WrongArgs, format!("`{}` does not take these args", function.name));
            self.report(
                diagnostic.label(call.name.span, "called here").help(format!("write `{}`", function.signature())),
            );
            return Typed::UNKNOWN;
        }
        let int = |builtin, args| Typed::new(Expr { node: Node::Builtin(builtin), args }, Type::Int);
        match (function.name, &args[..]) {
            ("abs", [n]) => int(Builtin::Abs, vec![self.typed(n, &Type::Int)]),
            ("min", [a, b]) => int(Builtin::Least, vec![self.typed(a, &Type::Int), self.typed(b, &Type::Int)]),
            ("max", [a, b]) => int(Builtin::Most, vec![self.typed(a, &Type::Int), self.typed(b, &Type::Int)]),
            ("plural", [n, noun]) => {
                let args = vec![self.typed(n, &Type::Int), self.typed(noun, &Type::Text)];
                self.template(vec![Part::Plural], args)
            }
            (name @ ("offers" | "has_ability" | "sets" | "is_named"), [thing, more @ ..]) => {
                self.about_entry(name, thing, more.first().copied())
            }
            ("copies", [card]) => self.copies(card, hint),
            ("roll", [faces]) => {
                let faces = self.typed(faces, &Type::Int);
                self.acting(span, "`roll`", Type::Int, |into| Action::Draw { into, faces, die: true })
            }
            ("chosen_targets", []) => Typed::new(Expr::builtin(Builtin::Targets, [Expr::ZERO]), Type::Text),
            (name @ ("open_choices" | "open_options"), [viewer]) => {
                let by = if name == "open_options" { OptionName::Id } else { OptionName::Label };
                let viewer = self.typed(viewer, &Type::of(PLAYER));
                Typed::new(Expr::builtin(Builtin::OpenChoices(by), [viewer]), Type::Text.list())
            }
            ("open_decider", []) => {
                Typed::new(Expr::builtin(Builtin::OpenDecider, [Expr::ZERO]), Type::of(PLAYER).optional())
            }
            ("open_question", [viewer]) => {
                Typed::new(Expr::builtin(Builtin::OpenQuestion, [self.typed(viewer, &Type::of(PLAYER))]), Type::Text)
            }
            ("open_option_label", [viewer, id]) => {
                let args = [self.typed(viewer, &Type::of(PLAYER)), self.typed(id, &Type::Text)];
                Typed::new(Expr::builtin(Builtin::OptionLabel, args), Type::Text)
            }
            ("within", [from, next, n]) => self.search(Search::Within, from, None, next, Some(n)),
            ("distance", [from, to, next]) => self.search(Search::Distance, from, Some(to), next, None),
            ("routes", [from, to, next, n]) => self.search(Search::Routes, from, Some(to), next, Some(n)),
            (name, [list, others @ ..]) => self.of_list(name, list, others.first().copied(), hint, span),
            (_, []) => Typed::UNKNOWN,
        }
    }

    fn acting(&mut self, span: Span, what: &str, ty: Type, action: impl FnOnce(u32) -> Action) -> Typed {
        if self.may_act(what, span) { self.emit_into(ty, span, action) } else { Typed::new(Expr::ZERO, ty) }
    }

    fn copies(&mut self, card: &ast::Expr, hint: &Type) -> Typed {
        let value =
            self.value(card, &if hint.item().kinds().is_empty() { self.any_card() } else { hint.item().clone() });
        let ty = value.ty.required().list();
        Typed::new(self.coerce(value, &self.any_card().optional(), card.span).slot(slot::ENTRY).slot(slot::COPIES), ty)
    }

    /// The functions whose first arg is a list.
    fn of_list(
        &mut self,
        name: &str,
        written: &ast::Expr,
        other: Option<&ast::Expr>,
        hint: &Type,
        span: Span,
    ) -> Typed {
        let (list, item) = self.list(written, hint.item());
        let same = |builtin, args| Typed::new(Expr { node: Node::Builtin(builtin), args }, item.clone().list());
        let maybe = item.optional();
        let comprehension =
            if let ExprKind::Comprehension(comprehension) = &written.kind { Some(comprehension) } else { None };
        let is_sorted = comprehension.is_some_and(|comprehension| comprehension.by.is_some());
        if ["sum", "min", "max"].contains(&name) || name == "sorted" && !is_sorted {
            self.coerce(Typed::new(Expr::ZERO, item.clone().list()), &Type::Int.list(), written.span);
        }
        match (name, other) {
            ("count", _) if matches!(list.node, Node::Loop { fold: Fold::Collect, .. }) => {
                Typed::new(self.folded(list, Fold::Count), Type::Int)
            }
            ("count", _) => Typed::new(Expr::builtin(Builtin::Len, [list]), Type::Int),
            ("any", _) if item == Type::Bool => {
                Typed::new(self.some_item(list, |condition, item| condition.and(item)), Type::Bool)
            }
            ("any", _) if matches!(list.node, Node::Loop { fold: Fold::Collect, .. }) => {
                Typed::new(self.folded(list, Fold::Exists), Type::Bool)
            }
            ("any", _) => Typed::new(list.differs_from(0), Type::Bool),
            ("all", _)
                if comprehension.is_some_and(|filter| filter.item.is_none())
                    && matches!(list.node, Node::Loop { .. }) =>
            {
                Typed::new(self.some_item(list, |condition, _| condition.negated()).negated(), Type::Bool)
            }
            ("all", _) => {
                self.coerce(Typed::new(Expr::ZERO, item.clone().list()), &Type::Bool.list(), written.span);
                Typed::new(self.some_item(list, |condition, item| condition.and(item.negated())).negated(), Type::Bool)
            }
            ("sum", _) => Typed::new(self.folded(list, Fold::Sum), Type::Int),
            ("min", _) => Typed::new(self.folded(list, Fold::Min), Type::MaybeInt),
            ("max", _) => Typed::new(self.folded(list, Fold::Max), Type::MaybeInt),
            ("first", _) if matches!(list.node, Node::Loop { fold: Fold::Collect, .. }) => {
                Typed::new(self.folded(list, Fold::First(maybe.blank())), maybe)
            }
            ("first", _) => Typed::new(Expr::builtin(Builtin::At(maybe.blank()), [list, Expr::TRUE]), maybe),
            ("last", _) => Typed::new(Expr::builtin(Builtin::Last(maybe.blank()), [list]), maybe),
            ("sorted", _) if is_sorted => Typed::new(list, item.list()),
            ("sorted", _) => {
                let variable = self.new_local();
                let node = Node::Loop { fold: Fold::Collect, variables: vec![variable], sorted: true };
                Typed::new(
                    Expr::new(node, [list, Expr::TRUE, Expr::local(variable), Expr::local(variable)]),
                    item.list(),
                )
            }
            ("reversed", _) => same(Builtin::Reversed, vec![list]),
            ("distinct", _) => same(Builtin::Distinct(self.equality(&item, &[])), vec![list]),
            ("take", Some(n)) => same(Builtin::Take, vec![list, self.typed(n, &Type::Int)]),
            ("drop", Some(n)) => same(Builtin::Drop, vec![list, self.typed(n, &Type::Int)]),
            ("starting_at", Some(first)) => same(Builtin::StartingAt, vec![list, self.typed(first, &maybe)]),
            ("position", Some(sought)) => {
                let value = self.value(sought, &item);
                Typed::new(self.position((list, item.clone()), value, sought.span), Type::Int)
            }
            ("join", _) => {
                let between =
                    other.map_or(Expr::constant(self.intern(", ")), |between| self.typed(between, &Type::Text));
                self.template(vec![Part::Join(item.clone())], vec![list, between])
            }
            ("tally", _) => self.template(vec![Part::Tally(item.clone())], vec![list]),
            _ => self.acting(span, "`shuffled`", item.clone().list(), |into| Action::Shuffled(into, list)),
        }
    }

    /// The loop that makes the list, made to fold its items as it goes.
    fn folded(&mut self, mut list: Expr, fold: Fold) -> Expr {
        if let Node::Loop { fold: collect @ Fold::Collect, .. } = &mut list.node {
            *collect = fold;
            return list;
        }
        let variable = self.new_local();
        list.fold(fold, variable, Expr::TRUE, Expr::local(variable))
    }

    /// Whether some item passes a test made from the loop's last condition and its item.
    fn some_item(&mut self, list: Expr, test: impl FnOnce(Expr, Expr) -> Expr) -> Expr {
        let mut exists = self.folded(list, Fold::Exists);
        if let Node::Loop { variables, .. } = &exists.node {
            let item = 2 * variables.len();
            let [condition, value] =
                [item - 1, item].map(|index| std::mem::replace(&mut exists.args[index], Expr::TRUE));
            exists.args[item - 1] = test(condition, value);
        }
        exists
    }

    fn search(
        &mut self,
        search: Search,
        from: &ast::Expr,
        to: Option<&ast::Expr>,
        next: &ast::Expr,
        longest: Option<&ast::Expr>,
    ) -> Typed {
        let (name, given) = match &next.kind {
            ExprKind::Name(name) => (name, &[][..]),
            ExprKind::Call(Call { receiver: None, name, args }) => (name, &args[..]),
            _ => {
                self.error(
                    Code::WrongType,
                    next.span,
                    "expected the name of a query",
                    "it should give a thing's neighbours",
                );
                return Typed::UNKNOWN;
            }
        };
        let key = self.key_in("query", &name.text, name.span);
        let Some((query, _, declared)) = self.program.queries.get_full(&key) else {
            self.unknown(&name.text, name.span, "a query", &["query"], self.program.queries.keys().cloned().collect());
            return Typed::UNKNOWN;
        };
        let (params, place) = (declared.params.clone(), declared.returns.item().required());
        let fits = |last: &Type| declared.returns.is_list() && place.fits(last) && !place.kinds().is_empty();
        let Some((_, bound)) = params.split_last().filter(|(last, _)| fits(&last.ty)) else {
            let label = "its last arg must be a thing, and it must give a list of such things";
            self.error(Code::WrongType, name.span, format!("`{}` does not give neighbours", name.text), label);
            return Typed::UNKNOWN;
        };
        let mut args = vec![self.typed(from, &place), to.map_or(Expr::ZERO, |to| self.typed(to, &place))];
        args.push(longest.map_or(Expr::constant(i32::MAX.into()), |longest| self.typed(longest, &Type::Int)));
        args.extend(self.arguments(bound, None, given, name));
        let ty = match search {
            Search::Within => place.list(),
            Search::Distance => Type::MaybeInt,
            Search::Routes => place.list().list(),
        };
        Typed::new(Expr { node: Node::Search(search, query), args }, ty)
    }
}
