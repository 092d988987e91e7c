//! An ability in words: whose it is, when it applies, what it costs and what it does.

use super::english::{Clause, YOU, listed, owned};
use super::{Speaker, spaced};
use crate::compile::ability::{Ability, Origin, Target};
use crate::compile::index::Symbol;
use crate::compile::keys::CHANGE_KEYS;
use crate::compile::program::{GAME, PLAYER, Param, Role, Window};
use crate::compile::types::{Type, with_article};
use crate::package::{Node, Value, bare, capitalised};
use crate::syntax::ast::{Expr, ExprKind, Name, Operator};

/// Whom an arg of the step or query must be, or belong to.
#[derive(Clone, Copy, PartialEq)]
enum Whose {
    Yours,
    Others,
}

/// The parts of an `if` that must all hold.
fn conjuncts(expr: Expr, all: &mut Vec<Expr>) {
    match expr.kind {
        ExprKind::Binary(Operator::And, left, right) => [*left, *right].into_iter().for_each(|it| conjuncts(it, all)),
        _ => all.push(expr),
    }
}

impl<'a> Speaker<'a> {
    /// Starts with a small letter, and has no full stop. None if players never meet it.
    pub(super) fn ability(&mut self, ability: &'a Ability, table: &'a Node) -> Option<String> {
        let targets = ability.listeners.iter().map(|&it| self.program.sites[self.program.listeners[it].site].target);
        let targets: Vec<Target> = targets.filter(|&target| !self.is_hidden(target)).take(8).collect();
        let (&first, mut tests) = (targets.first()?, Vec::new());
        let condition = table.get("if").map(|node| self.parsed(node).ok_or(node));
        condition.iter().flatten().for_each(|test| conjuncts(test.clone(), &mut tests));

        let (bound, is_personal) = (self.params(first), ability.origin != Origin::Game);
        let mut whose: Vec<(String, Whose)> = Vec::new();
        tests.retain(|test| {
            self.whose_test(test, &bound).filter(|_| targets.len() == 1).map(|it| whose.push(it)).is_none()
        });
        let said = match table.get("whose").and_then(Node::text) {
            Some("yours") => Some(Whose::Yours),
            Some("others") => Some(Whose::Others),
            _ => None,
        };
        let subject = bound
            .iter()
            .find(|param| self.is_owned(&param.ty))
            .filter(|_| targets.len() == 1 && !self.has_about(first));
        whose.extend(subject.zip(said).map(|(param, said)| (param.name.clone(), said)));
        let used = self.variables_in(table);
        let mut events: Vec<Clause> = targets.iter().map(|&target| self.event(target, &whose, &used)).collect();
        events.dedup_by_key(|event| event.said());
        let you = |(name, _): &&(String, Whose)| bound.iter().any(|it| it.name == *name && it.ty.kinds() == [PLAYER]);
        self.known.extend(
            whose.iter().filter(|it| it.1 == Whose::Yours).filter(you).map(|(name, _)| (name.clone(), YOU.into())),
        );

        let mut tests: Vec<String> = tests.iter().map(|test| self.part_of_and(test, tests.len())).collect();
        tests.extend(condition.and_then(Result::err).map(|node| self.value_key(node)).filter(|it| it != "yes"));
        let concerns = said
            .filter(|_| subject.is_none())
            .map(|it| if it == Whose::Yours { "you" } else { "another player, and not you" });
        tests.splice(0..0, concerns.map(|who| format!("it concerns {who}")));
        let test = if tests.is_empty() { String::new() } else { format!(", if {}", tests.join(" and ")) };
        let each = |words: &dyn Fn(&Clause) -> String| listed(&events.iter().map(words).collect::<Vec<_>>(), "and");
        let names_owner = said.is_some() || ["you", "holder", "this"].iter().any(|name| used.contains(name));
        let for_all = if is_personal && !names_owner && !events.iter().any(|it| it.said().contains("any ")) {
            "for every player alike, "
        } else {
            ""
        };
        Some(match first {
            Target::Query(_) | Target::Field(_) => format!("{for_all}{}{test}", self.changes(table, &events, first)),
            Target::Forbid(_) => format!("{for_all}{}{test}", each(&|event| event.with("cannot"))),
            Target::Ignore(_) => format!("{for_all}{} does not apply{test}", each(&Clause::said)),
            _ => {
                let moments: Vec<String> =
                    targets.iter().map(|&it| moment(it, &self.event(it, &whose, &used))).collect();
                let test = if first == Target::Whenever { test.replacen(", if ", " ", 1) } else { test };
                format!("{}{test}{}", moments.join(", or "), self.act(ability, table, first))
            }
        })
    }

    fn part_of_and(&mut self, test: &Expr, parts: usize) -> String {
        let words = self.condition(test, true);
        if parts > 1 && matches!(test.kind, ExprKind::Binary(Operator::Or, ..)) { format!("({words})") } else { words }
    }

    fn declared(&self, target: Target) -> Option<(&'static str, &'a str)> {
        match target {
            Target::Window(step, _) | Target::Forbid(step) => Some(("step", self.program.step_name(step))),
            Target::Query(query) => Some(("query", self.program.queries.get_index(query)?.0)),
            Target::Menu(menu) => Some(("menu", self.program.menus.get_index(menu)?.0)),
            _ => None,
        }
    }

    fn is_hidden(&self, target: Target) -> bool {
        self.declared(target).is_some_and(|(section, id)| self.is_backstage(section, id))
    }

    fn has_about(&self, target: Target) -> bool {
        self.declared(target).and_then(|(section, id)| self.tree.root.get(section)?.get(id)?.get("about")).is_some()
    }

    fn is_owned(&self, ty: &Type) -> bool {
        let is_owned = |&kind: &usize| kind == PLAYER || kind != GAME && self.program.kinds[kind].controller.is_some();
        !ty.kinds().is_empty() && ty.kinds().iter().all(is_owned)
    }

    fn params(&self, target: Target) -> Vec<Param> {
        let Target::Field(field) = target else {
            let callee = self.declared(target).and_then(|(section, id)| self.callee(section, id));
            return callee.map_or_else(Vec::new, |callee| callee.params.to_vec());
        };
        let kind = self.program.fields[field].kind;
        let name = bare(&self.program.kinds[kind].name).to_owned();
        vec![Param { name, ty: Type::of(kind), default: None, default_reads_args: false }]
    }

    /// Reads `winner == you`, `player != you` or `thing.owner == you` as saying whose an arg is.
    fn whose_test(&self, test: &Expr, params: &[Param]) -> Option<(String, Whose)> {
        let ExprKind::Binary(operator @ (Operator::Equal | Operator::NotEqual), left, right) = &test.kind else {
            return None;
        };
        let is_you = |side: &Expr| matches!(&side.kind, ExprKind::Name(name) if name.text == "you");
        let param =
            |side: &Expr| params.iter().find(|it| matches!(&side.kind, ExprKind::Name(name) if name.text == it.name));
        let side = if is_you(right) { left } else { is_you(left).then_some(right)? };
        let param = match &side.kind {
            // What is not yours may be nobody's.
            ExprKind::Field(_, field) if *operator == Operator::NotEqual && self.mention(field)?.ty.may_be_none() => None,
            ExprKind::Field(thing, field) => param(thing).filter(|param| {
                let controller = |kind: usize| self.tree.root.get("kind")?.get(&self.program.kinds[kind].name)?.get("controller")?.text();
                matches!(param.ty.kinds(), &[kind] if controller(kind).and_then(|it| it.split_once('.')).is_some_and(|(_, it)| it == field.text))
            }),
            _ => param(side).filter(|param| param.ty.kinds() == [PLAYER]),
        };
        Some((
            param.filter(|it| !it.ty.may_be_none())?.name.clone(),
            if *operator == Operator::Equal { Whose::Yours } else { Whose::Others },
        ))
    }

    /// The variables that the rule text of an ability reads, other than for bots and labels.
    fn variables_in(&self, table: &'a Node) -> Vec<&'a str> {
        let keys = ["if", "do", "pay", "choose"].iter().chain(CHANGE_KEYS).filter_map(|key| table.get(key));
        let mentions = keys.flat_map(Node::descendants).flat_map(|node| self.index.within(node.span));
        mentions
            .filter_map(|it| if let Symbol::Variable(name) = &it.symbol { Some(name.as_str()) } else { None })
            .collect()
    }

    /// What an ability hooks, with its args brought in: "any player (the winner) wins a race".
    fn event(&self, target: Target, whose: &[(String, Whose)], used: &[&str]) -> Clause {
        let (params, mut is_first) = (self.params(target), true);
        let whose_is = |param: &Param| whose.iter().find(|(name, _)| *name == param.name).map(|it| it.1);
        let brought_in = |param: &Param| {
            let (noun, is_player) = (spaced(&param.name), param.ty.kinds() == [PLAYER]);
            let role = if noun != "player" && used.contains(&param.name.as_str()) {
                format!(" (the {noun})")
            } else {
                String::new()
            };
            let any = self.is_owned(&param.ty) && std::mem::take(&mut is_first);
            Some(match whose_is(param) {
                Some(Whose::Yours) if is_player => YOU.into(),
                Some(Whose::Yours) => format!("your {noun}"),
                Some(Whose::Others) if is_player => format!("another player{role}"),
                Some(Whose::Others) => format!("another player's {noun}"),
                None if param.ty.may_be_none() || param.default.is_some() || param.ty.item().kinds().is_empty() => {
                    return None;
                }
                None if param.ty.is_list() => noun,
                None if is_player => format!("{} player{role}", if any { "any" } else { "a" }),
                None if any => format!("any {noun}"),
                None => with_article(&noun),
            })
        };
        let args: Vec<Option<String>> = params.iter().map(brought_in).collect();
        let told: Vec<bool> =
            params.iter().map(|param| whose_is(param).is_some() || used.contains(&param.name.as_str())).collect();
        let words = match (target, self.declared(target)) {
            (Target::Menu(_), Some((_, id))) => self
                .phrase_key("menu", id)
                .and_then(Node::text)
                .map_or_else(|| format!("as a choice of “{}”", spaced(id)), str::to_owned),
            (_, Some((section, id))) => {
                return self.callee(section, id).map(|it| self.phrase(it, &args, &told)).unwrap_or_default();
            }
            (Target::Field(field), _) => match (&self.program.fields[field], &args[..]) {
                (field, [Some(owner)]) if field.kind != GAME => owned(owner, &spaced(&field.name)),
                (field, _) => format!("the {}", spaced(&field.name)),
            },
            (Target::Ignore(listener), _) => {
                format!("the rule “{}”", self.program.abilities[self.program.listeners[listener].ability].name)
            }
            _ => String::new(),
        };
        Clause::new("", words)
    }

    fn changes(&mut self, table: &Node, events: &[Clause], target: Target) -> String {
        let is_question = matches!(target, Target::Query(query) if self.program.queries[query].returns == Type::Bool);
        let each = |holds| listed(&events.iter().map(|it| it.said_if(holds)).collect::<Vec<_>>(), "and");
        let (mut subject, mut told) = (each(true), Vec::new());
        for (key, node) in CHANGE_KEYS.iter().filter_map(|key| Some((*key, table.get(key)?))) {
            let value = self.value_key(node);
            told.push(match (key, value.strip_prefix('-')) {
                ("set", _) if is_question && ["yes", "no"].contains(&value.as_str()) => each(value == "yes"),
                ("set", _) if is_question => format!("{subject} only if {}", value.trim_start_matches("whether ")),
                ("set", _) => format!("set {subject} to {value}"),
                ("add", Some(less)) if less.parse::<u64>().is_ok() => format!("take {less} from {subject}"),
                ("add" | "include", _) => format!("add {value} to {subject}"),
                ("multiply", _) => format!("multiply {subject} by {value}"),
                ("at_least", _) => format!("raise {subject} to at least {value}"),
                ("at_most", _) => format!("lower {subject} to at most {value}"),
                _ => format!("leave {value} out of {subject}"),
            });
            subject = "it".into();
        }
        told.join(", and ")
    }

    /// All that follows the moment and its condition.
    fn act(&mut self, ability: &Ability, table: &Node, target: Target) -> String {
        let once = table.get("once_per").map(|once| {
            let step = spaced(once.get("step").unwrap_or(once).text().unwrap_or(""));
            let key = once.get("key").map(|key| format!(" for each value of {}", self.value_key(key)));
            format!(", once per {step}{}", key.unwrap_or_default())
        });
        let is_played =
            |&place: &usize| matches!(self.program.fields[place].role, Role::Zone { played_by: Some(_), .. });
        let is_optional = table.get("optional").is_some_and(|it| matches!(it.value, Value::Bool(true)));
        let choice = match target {
            _ if !ability.places.is_empty() && ability.places.iter().all(is_played) => ", you may play this",
            Target::Window(..) | Target::Whenever if is_optional => ", you may use this",
            _ => "",
        };
        let mut parts = Vec::new();
        for (name, node) in table.get("choose").and_then(Node::table).into_iter().flatten() {
            let from = node.get("from").unwrap_or(node);
            let list = match self.parsed(from) {
                Some(list) => self.list(&list),
                None => self.value_key(from),
            };
            parts.push(format!("you choose {} from {list}", with_article(&spaced(name))));
        }
        let costs: Vec<String> =
            table.get("pay").map_or(&[][..], Node::items).iter().flat_map(|it| self.effects_key(it)).collect();
        parts.extend((!costs.is_empty()).then(|| format!("as the cost, {}", listed(&costs, "and"))));
        parts.extend(table.get("do").map(|node| self.effects_key(node)).unwrap_or_default());
        let deeds = if parts.is_empty() { "nothing changes".into() } else { parts.join("; ") };
        format!("{}{choice}: {deeds}", once.unwrap_or_default())
    }

    /// What a granted effect does. One that is granted by another is only named.
    pub(super) fn lasting(&mut self, name: &Name, args: Vec<(Option<&str>, String)>, holder: &str) -> String {
        let own = self.entry.as_ref().map(|entry| format!("{entry}.{}", name.text));
        let shared = self.tree.scopes.path(&format!("lasting.{}", name.text), name.span).join(".");
        let lasting = own.iter().chain([&shared]).find_map(|path| self.program.lastings.get(path));
        let Some(lasting) = lasting.filter(|_| !self.is_granted) else {
            return Clause::new(holder, format!("has the effect “{}”", spaced(&name.text))).said();
        };
        let mut known: Vec<(String, String)> = self.known.iter().filter(|(name, _)| name == "this").cloned().collect();
        for (at, (name, words)) in args.into_iter().enumerate() {
            let words = words
                .strip_prefix("the ")
                .filter(|it| !it.contains(' '))
                .map_or(words.clone(), |it| format!("the original {it}"));
            known.extend(
                name.or(lasting.params.get(at).map(|it| it.name.as_str())).map(|name| (name.to_owned(), words)),
            );
        }
        known.push(("holder".into(), holder.into()));
        let mut told = Vec::new();
        for (path, ability) in lasting.abilities.iter().take(8).filter_map(|&it| self.program.abilities.get_index(it)) {
            let mut inner = Speaker { known: known.clone(), is_granted: true, entry: None, ..*self };
            told.extend(self.table_of(path, ability).and_then(|table| inner.ability(ability, table)));
        }
        let told = told.join("; ");
        if holder == YOU {
            format!("({told})")
        } else {
            format!("{holder} has this rule: “{}”", capitalised(&told))
        }
    }
}

fn moment(target: Target, event: &Clause) -> String {
    match target {
        Target::Window(_, Window::Before) => format!("before {}", event.said()),
        Target::Window(_, Window::After) => format!("after {}", event.said()),
        Target::Window(_, Window::When) if event.has_subject() => format!("when {}", event.said()),
        Target::Window(_, Window::When) => format!("at {}", event.said()),
        Target::Window(..) if event.has_subject() => format!("when {}, instead", event.with("would")),
        Target::Window(..) => format!("in place of {}", event.said()),
        Target::Whenever => "whenever".into(),
        _ => event.said(),
    }
}
