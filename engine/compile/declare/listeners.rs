//! Attaches each ability to what it hooks, and compiles those that only modify, forbid or ignore.

use super::abilities::Written;
use crate::compile::Compiler;
use crate::compile::ability::{Change, Effect, Listener, Origin, Site, Target};
use crate::compile::ir::{Expr, Local, Node as Op};
use crate::compile::keys::CHANGE_KEYS;
use crate::compile::program::{FunctionId, GAME, PLAYER, Role, SiteId, Window};
use crate::compile::reading::{inside, one_or_more};
use crate::compile::text::{Context, Typed};
use crate::compile::types::Type;
use crate::compile::value::slot;
use crate::package::{Node, bare};
use crate::source::{Code, Diagnostic, Span};

const WINDOWS: [(&str, Window); 4] =
    [("before", Window::Before), ("when", Window::When), ("instead", Window::Instead), ("after", Window::After)];
const CHANGES: [Change; 7] =
    [Change::Set, Change::Add, Change::Multiply, Change::AtLeast, Change::AtMost, Change::Include, Change::Exclude];
const MAX_LISTENERS: usize = 100_000;

impl<'a> Compiler<'a> {
    pub(super) fn compile_abilities(&mut self, abilities: &[Written<'a>]) {
        // `ignore` hooks the listeners of other abilities, so it comes last.
        for verbs in [&["on", "offer", "modify", "forbid"][..], &["ignore"]] {
            for written in abilities {
                let Some((verb, names)) = verbs.iter().find_map(|verb| Some((*verb, written.node.get(verb)?))) else {
                    continue;
                };
                for name in one_or_more(names) {
                    let (reported, mut targets) = (self.found.len(), self.targets(verb, name, abilities));
                    match targets[..] {
                        [] if verb == "on" && self.found.len() > reported => {
                            targets.extend(self.mistimed(name, written.node))
                        }
                        [Target::Query(query)] => {
                            self.mention(inside(name), "query", |it| Some(it.program.queries.get_index(query)?.0))
                        }
                        [Target::Field(field)] => self.mention_field(inside(name), field),
                        _ => {}
                    }
                    for target in targets {
                        self.listen(written, target);
                    }
                }
            }
        }
    }

    fn targets(&mut self, verb: &str, node: &Node, abilities: &[Written<'a>]) -> Vec<Target> {
        let Some(name) = self.string(node) else { return Vec::new() };
        let span = inside(node);
        let target = match verb {
            "on" => self.window(&name, node),
            "offer" => self.menu_named(&name, span).map(Target::Menu),
            "modify" => self.modified(&name, node.span),
            "forbid" => self.step_named(&name, span).map(Target::Forbid),
            _ => match self.program.abilities.get_full(&self.tree.scopes.path(&name, span).join(".")) {
                Some((index, ..)) if abilities[index].node.get("ignore").is_some() => {
                    self.error(
                        Code::Misplaced,
                        span,
                        "an `ignore` cannot itself be ignored",
                        "this ability is an `ignore`",
                    );
                    None
                }
                Some((.., ability)) => return ability.listeners.iter().copied().map(Target::Ignore).collect(),
                None => {
                    self.unknown_ability(&name, span);
                    None
                }
            },
        };
        target.into_iter().collect()
    }

    fn unknown_ability(&mut self, path: &str, span: Span) {
        let mut parts = path.split('.');
        let (section, id) = (parts.next().unwrap_or_default(), parts.next().unwrap_or_default());
        let removed = self.tree.removed.iter().any(|removal| removal.section == section && removal.id == id);
        let known = self.program.abilities.keys().cloned().collect();
        self.unknown(if removed { id } else { path }, span, "an ability", &[section], known);
    }

    fn window(&mut self, text: &str, node: &Node) -> Option<Target> {
        let at = |word: &str| {
            let start = word.as_ptr() as usize - text.as_ptr() as usize;
            node.span.within(start..start + word.len())
        };
        let help = "write `before`, `when`, `instead` or `after` and then a step, or `whenever`";
        match text.split_whitespace().collect::<Vec<_>>()[..] {
            ["whenever"] => return Some(Target::Whenever),
            [word, step] | [word @ "instead", "of", step] => match WINDOWS.iter().find(|(name, _)| *name == word) {
                Some(&(_, window)) => return self.step_named(step, at(step)).map(|step| Target::Window(step, window)),
                None => {
                    let diagnostic = Diagnostic::error(Code::UnknownName, format!("`{word}` is not a timing window"));
                    self.report(
                        diagnostic.label(at(word), "unknown word").suggest(word, WINDOWS.map(|(name, _)| name)),
                    );
                }
            },
            _ => self.report(
                Diagnostic::error(Code::Syntax, "`on` is `before` or `after`, and then the name of a step")
                    .label(inside(node), "as in \"after turn\"")
                    .help(help),
            ),
        }
        None
    }

    fn modified(&mut self, name: &str, string: Span) -> Option<Target> {
        let query = self.meant_query(name, string).map(|query| query.map(Some));
        let setting =
            self.meant_field(GAME, name, string).filter(|it| self.program.fields[it.id].role == Role::Setting);
        let meant = self.nearest(string, [query, setting.map(|setting| setting.map(|_| None))]);
        if let Some(query) = meant.and_then(|meant| self.admit(meant, name, string.within(0..name.len()))) {
            return Some(Target::Query(query));
        }
        let (kind, field) = match name.split_once('.') {
            Some(("setting", field)) => (GAME, field),
            Some((kind, field)) => (self.kind_named(kind, string.within(0..kind.len()))?, field),
            None => (GAME, name),
        };
        let at = string.within(name.len() - field.len()..name.len());
        let found = self.meant_field(kind, field, at).map(|meant| self.admit(meant, field, at));
        let modifiable =
            |field: &usize| matches!(self.program.fields[*field].role, Role::Fixed | Role::Setting | Role::Query);
        let found = found.filter(modifiable);
        if found.is_none() {
            let fields =
                self.program.kinds[kind].fields.iter().filter(|(_, field)| modifiable(field)).map(|(name, _)| name);
            let known = fields.chain(self.program.queries.keys().filter(|_| field == name)).cloned().collect();
            self.unknown(field, at, "a query or a field", &["query", "setting"], known);
        }
        found.map(Target::Field)
    }

    fn site(&mut self, target: Target) -> SiteId {
        let program = &mut self.program;
        let count = program.sites.len();
        let site = *match target {
            Target::Window(step, window) => &mut program.steps[step].windows[window as usize],
            Target::Whenever => &mut program.whenever,
            Target::Menu(menu) => &mut program.menus[menu].offers,
            Target::Query(query) => &mut program.queries[query].modifiers,
            Target::Field(field) => &mut program.fields[field].modifiers,
            Target::Forbid(step) => &mut program.steps[step].forbids,
            Target::Ignore(listener) => &mut program.listeners[listener].ignored_by,
        }
        .get_or_insert(count);
        if site == count {
            let live = self.add_global(0);
            self.program.sites.push(Site { target, live, listeners: Vec::new() });
        }
        site
    }

    fn listen(&mut self, written: &Written<'a>, target: Target) {
        let listener = self.program.listeners.len();
        if listener >= MAX_LISTENERS {
            return self.error(
                Code::Limit,
                self.program.abilities[0].span,
                "the rules have too many abilities",
                "the first of them",
            );
        }
        let site = self.site(target);
        let (arity, condition, effect) = match target {
            Target::Window(..) | Target::Whenever | Target::Menu(_) => {
                let (condition, act) = self.compile_act(written, target, listener);
                (0, condition, Effect::Acts(act))
            }
            _ => self.compile_passive(written, target),
        };
        self.program.listeners.push(Listener {
            ability: written.ability,
            site,
            arity,
            condition,
            effect,
            ignored_by: None,
        });
        self.program.sites[site].listeners.push(listener);
        self.program.abilities[written.ability].listeners.push(listener);
    }

    fn compile_passive(&mut self, written: &Written<'a>, target: Target) -> (usize, FunctionId, Effect) {
        self.begin(&[], Context::default());
        let returns = self.bind_site(target);
        let arity = self.body.locals;
        self.body.locals += 2;
        let you = self.bind_bearer(written, arity, false);
        self.alias("you", you.clone());
        let mut hooked = target;
        while let Target::Ignore(listener) = hooked {
            hooked = self.program.sites[self.program.listeners[listener].site].target;
        }
        let arg = |arg| match hooked {
            Target::Window(step, _) => Expr::new(Op::FrameVar(arg), [Expr::new(Op::Running(step), [])]),
            _ => Expr::local(arg),
        };
        let condition = self.whose(written, target, &you, arg).and(self.narrowing_key(written.node.get("if")));
        let condition = self.add_function(arity + 2, condition, written.node.get("if").unwrap_or(written.node).span);
        let Some(returns) = returns.filter(|_| !matches!(target, Target::Ignore(_))) else {
            return (arity as usize, condition, Effect::Holds);
        };
        let mut changes = Vec::new();
        for (change, node) in
            CHANGES.into_iter().zip(CHANGE_KEYS).filter_map(|(change, key)| Some((change, written.node.get(key)?)))
        {
            let amount = match (change, &returns) {
                (Change::Set, _) | (_, Type::Unknown) => self.condition_key(node, &returns),
                (Change::Include | Change::Exclude, Type::List(_)) => self.items_key(node, &returns),
                (Change::Add | Change::Multiply | Change::AtLeast | Change::AtMost, Type::Int) => {
                    self.condition_key(node, &Type::Int)
                }
                _ => {
                    let label = format!("what it modifies is {}", returns.spoken(&self.program));
                    self.error(Code::WrongType, node.key, "this change does not fit the query", label);
                    Expr::ZERO
                }
            };
            changes.push((change, self.add_function(arity + 2, amount, node.span)));
        }
        if changes.is_empty() && !self.found.iter().any(|found| found.code == Code::UnknownKey) {
            let diagnostic = Diagnostic::error(Code::MissingKey, "this ability does not say how the query changes");
            self.report(
                diagnostic
                    .label(written.node.key, "has no change")
                    .help(format!("give it one of `{}`", CHANGE_KEYS.join("`, `"))),
            );
        }
        (arity as usize, condition, Effect::Modifies(changes))
    }

    /// Brings what a site gives into scope. Gives the type of its value, if it is a query or a field.
    fn bind_site(&mut self, target: Target) -> Option<Type> {
        let (params, returns) = match target {
            Target::Query(query) => {
                (self.program.queries[query].params.clone(), Some(self.program.queries[query].returns.clone()))
            }
            Target::Forbid(step) => (self.program.steps[step].params().to_vec(), None),
            Target::Field(field) => {
                let kind = self.program.fields[field].kind;
                self.bind(bare(&self.program.kinds[kind].name.clone()), Type::of(kind));
                (self.program.fields[field].params.clone(), Some(self.program.fields[field].ty.clone()))
            }
            Target::Ignore(listener) => {
                return self.bind_site(self.program.sites[self.program.listeners[listener].site].target);
            }
            Target::Window(step, _) => {
                self.bind_step_variables(step, &Expr::new(Op::Running(step), []));
                return None;
            }
            Target::Whenever | Target::Menu(_) => return None,
        };
        params.into_iter().for_each(|param| _ = self.bind(&param.name, param.ty));
        returns
    }

    /// Brings `this`, `holder` and a lasting effect's args into scope, given the local of `this`. Gives `you`.
    pub(super) fn bind_bearer(&mut self, written: &Written<'a>, this: Local, is_offer: bool) -> Typed {
        let ability = &self.program.abilities[written.ability];
        let (this, holder) = (Expr::local(this), Expr::local(this + 1));
        let holder_type = match ability.origin {
            Origin::Game if !is_offer => return Typed::new(Expr::ZERO, Type::Nothing),
            Origin::Game | Origin::EachPlayer => Type::of(PLAYER),
            Origin::Entry(entry) => {
                let holders = Type::union(ability.places.iter().map(|&place| self.program.fields[place].kind), false);
                let kind = self.program.entry_of(entry).map_or(GAME, |entry| entry.kind);
                self.alias("this", Typed::new(this, Type::of(kind)));
                if holders.kinds().is_empty() { Type::Unknown } else { holders }
            }
            Origin::Handout(handout) => {
                self.alias("this", Typed::new(this, Type::of(self.program.handouts[handout].kind)));
                Type::of(PLAYER)
            }
            Origin::Lasting(lasting) => {
                let lasting = &self.program.lastings[lasting];
                let (params, held_by) = (lasting.params.clone(), lasting.held_by.clone());
                let source = lasting.source.map_or_else(|| self.any_thing().optional(), Type::of);
                self.alias("this", Typed::new(this.clone().slot(slot::SOURCE), source));
                for (param, slot) in params.into_iter().zip(slot::LASTING_ARGS..) {
                    self.alias(&param.name, Typed::new(this.clone().slot(slot), param.ty));
                }
                held_by
            }
        };
        let holder = Typed::new(holder, holder_type);
        self.alias("holder", holder.clone());
        self.controller(&holder)
    }
}
