//! Values and conditions, in words.

use super::english::{Clause, YOU, listed, owned};
use super::{Speaker, spaced};
use crate::compile::index::Symbol;
use crate::compile::types::{Type, with_article};
use crate::syntax::ast::{Arg, Call, Comprehension, Expr, ExprKind, Name, Operator, TextPart};

impl Speaker<'_> {
    /// What a variable is called. One with a name of a letter or two goes by its kind.
    pub(super) fn noun(&self, name: &Name) -> String {
        match self.mention(name).map(|it| it.ty.kinds()) {
            Some(&[kind]) if name.text.len() <= 2 => spaced(&self.program.kinds[kind].name),
            _ if name.text == "n" => "number".into(),
            _ if name.text.len() == 1 => "one".into(),
            _ => spaced(&name.text),
        }
    }

    fn named(&self, name: &Name) -> String {
        match self.mention(name).map(|it| &it.symbol) {
            Some(Symbol::Declared(path))
                if path.len() == 2 && self.program.kinds.contains_key(&path[0]) && path[0] != "zone" =>
            {
                self.entry_name(&path[0], &path[1])
            }
            _ => match self.known.iter().rfind(|(known, _)| *known == name.text) {
                Some((_, words)) => words.clone(),
                None if name.text == "you" => YOU.into(),
                None if name.text.len() <= 2 => format!("that {}", self.noun(name)),
                None => format!("the {}", self.noun(name)),
            },
        }
    }

    fn is_truth(&self, name: &Name) -> bool {
        self.mention(name).is_some_and(|it| it.ty == Type::Bool)
    }

    pub(super) fn value(&mut self, expr: &Expr) -> String {
        match &expr.kind {
            ExprKind::Int(number) => number.to_string(),
            ExprKind::Bool(truth) => if *truth { "yes" } else { "no" }.into(),
            ExprKind::None => "none".into(),
            ExprKind::Text(parts) => {
                let part = |part: &TextPart| match part {
                    TextPart::Plain(text) => text.clone(),
                    TextPart::Value(value) => format!("[{}]", self.value(value)),
                };
                format!("“{}”", parts.iter().map(part).collect::<String>())
            }
            ExprKind::List(items) if items.is_empty() => "nothing".into(),
            ExprKind::List(items) => listed(&items.iter().map(|item| self.value(item)).collect::<Vec<_>>(), "and"),
            ExprKind::Name(name) => self.call(None, name, &[]).map_or_else(|| self.named(name), |it| it.said()),
            ExprKind::Field(owner, name) => self.field(owner, name),
            ExprKind::Call(call) => self.called(call).said(),
            ExprKind::Index(list, at) => format!("number {} of {}", self.value(at), self.value(list)),
            ExprKind::Negate(inner) => format!("-{}", self.operand(inner)),
            ExprKind::As(inner, _) => self.value(inner),
            ExprKind::If(test, then, otherwise) => {
                format!(
                    "({} if {}, and otherwise {})",
                    self.value(then),
                    self.condition(test, true),
                    self.value(otherwise)
                )
            }
            ExprKind::Let(name, bound, rest) => {
                let bound = self.value(bound);
                format!("{}, where the {} is {bound}", self.value(rest), self.noun(name))
            }
            ExprKind::Comprehension(list) => self.comprehension(list),
            ExprKind::Every(kind) | ExprKind::Entries(kind) => format!("every {}", spaced(&kind.text)),
            ExprKind::Random(list) => format!("a random one of {}", self.value(list)),
            ExprKind::Create(kind, state) => {
                let state = state.iter().map(|(key, value)| format!("{}: {}", spaced(&key.text), self.value(value)));
                format!("a new {} ({})", spaced(&kind.text), state.collect::<Vec<_>>().join(", "))
            }
            ExprKind::Ask(ask) => self.ask(ask, None),
            ExprKind::Binary(operator, left, right) => {
                let word = match operator {
                    Operator::To => "to",
                    Operator::OrElse => "or else",
                    Operator::Add => "plus",
                    Operator::Subtract => "minus",
                    Operator::Multiply => "times",
                    Operator::Divide => "divided by",
                    Operator::Remainder => "modulo",
                    _ => return format!("whether {}", self.condition(expr, true)),
                };
                format!("{} {word} {}", self.operand(left), self.operand(right))
            }
            ExprKind::Not(_) | ExprKind::Is(..) | ExprKind::Can(_) | ExprKind::During(_) => {
                format!("whether {}", self.condition(expr, true))
            }
        }
    }

    /// Where a list is wanted, `x in LIST` only names its items.
    pub(super) fn list(&mut self, expr: &Expr) -> String {
        match &expr.kind {
            ExprKind::Binary(Operator::In, _, list) => self.value(list),
            _ => self.value(expr),
        }
    }

    fn operand(&mut self, expr: &Expr) -> String {
        if matches!(expr.kind, ExprKind::Binary(..)) { format!("({})", self.value(expr)) } else { self.value(expr) }
    }

    fn field(&mut self, owner: &Expr, name: &Name) -> String {
        if let Some(clause) = self.call(Some(owner), name, &[]) {
            return clause.said();
        }
        match (&owner.kind, self.mention(name).map(|it| &it.symbol)) {
            (_, Some(Symbol::Declared(path))) if path.len() == 2 && path[0] != "zone" => self.named(name),
            (ExprKind::Name(game), _) if game.text == "game" => format!("the {}", spaced(&name.text)),
            _ if name.text == "entry" => self.value(owner),
            _ => owned(&self.value(owner), &spaced(&name.text)),
        }
    }

    /// None unless the name is a step's or a query's.
    pub(super) fn call(&mut self, receiver: Option<&Expr>, name: &Name, args: &[Arg]) -> Option<Clause> {
        let Symbol::Declared(path) = &self.mention(name)?.symbol else { return None };
        let [section, id] = &path[..] else { return None };
        let callee = self.callee(section, id)?;
        let mut words = vec![None; callee.params.len()];
        let given =
            receiver.map(|value| (None, value)).into_iter().chain(args.iter().map(|it| (it.name.as_ref(), &it.value)));
        for (position, (name, value)) in given.enumerate() {
            let at = name.map_or(Some(position), |name| callee.params.iter().position(|it| it.name == name.text));
            if let Some(slot) = at.and_then(|at| words.get_mut(at)).filter(|_| !matches!(value.kind, ExprKind::None)) {
                *slot = Some(self.operand(value));
            }
        }
        // An amount that must be worked out gets a letter, as on a card.
        let (mut letters, mut amounts) = (["X", "Y", "Z"].into_iter(), Vec::new());
        for (param, words) in callee.params.iter().zip(&mut words) {
            let amount = words.as_mut().filter(|it| param.ty == Type::Int && it.parse::<i64>().is_err());
            if let Some((amount, letter)) = amount.and_then(|amount| Some((amount, letters.next()?))) {
                amounts.push(format!("{letter} is {}", std::mem::replace(amount, letter.into())));
            }
        }
        let clause = self.phrase(callee, &words, &vec![true; words.len()]);
        Some(if amounts.is_empty() { clause } else { clause.and_then(&format!(" ({})", listed(&amounts, "and"))) })
    }

    pub(super) fn called(&mut self, Call { receiver, name, args }: &Call) -> Clause {
        if let Some(clause) = self.call(receiver.as_deref(), name, args) {
            return clause;
        }
        let words: Vec<String> = args.iter().map(|arg| self.value(&arg.value)).collect();
        let words = match (receiver, name.text.as_str(), &words[..]) {
            (Some(owner), ..) => {
                format!("{} ({})", owned(&self.value(owner), &spaced(&name.text)), listed(&words, "and"))
                    .replace(" ()", "")
            }
            (_, "count", [list]) => {
                format!("the number of {}", list.strip_prefix("the ").filter(|it| !it.contains("'s")).unwrap_or(list))
            }
            (_, "sum", [list]) => format!("the total of {list}"),
            (_, "min", [_, _]) => format!("the lesser of {}", listed(&words, "and")),
            (_, "max", [_, _]) => format!("the greater of {}", listed(&words, "and")),
            (_, "min", [list]) => format!("the least of {list}"),
            (_, "max", [list]) => format!("the greatest of {list}"),
            (_, "any", [list]) => format!("whether there is any of {list}"),
            (_, "sorted" | "distinct" | "copies", [list]) => list.clone(),
            (_, "reversed", [list]) => format!("{list}, backwards"),
            (_, "shuffled", [list]) => format!("{list}, in a random order"),
            (_, "take", [list, number]) => format!("the first {number} of {list}"),
            (_, "drop", [list, number]) => format!("all but the first {number} of {list}"),
            (_, "roll", [faces]) => format!("the roll of a die with {faces} sides"),
            (_, name, _) => format!("the {} of {}", spaced(name), listed(&words, "and")),
        };
        Clause::new("", words)
    }

    fn comprehension(&mut self, Comprehension { item, clauses, by }: &Comprehension) -> String {
        let mut parts: Vec<String> = item.iter().map(|item| self.value(item)).collect();
        for clause in clauses {
            let (noun, list) = (self.noun(&clause.name), self.value(&clause.list));
            parts.push(if item.is_some() { format!("for each {noun} among {list}") } else { list });
            parts.extend(clause.condition.iter().map(|test| format!("where {}", self.condition(test, true))));
        }
        parts.extend(by.iter().map(|key| format!("in the order of {}", self.value(key))));
        parts.join(" ")
    }

    /// That something holds, or that it does not.
    pub(super) fn condition(&mut self, expr: &Expr, holds: bool) -> String {
        let clause = match &expr.kind {
            ExprKind::Not(inner) => return self.condition(inner, !holds),
            ExprKind::Bool(truth) => return if *truth == holds { "always" } else { "never" }.into(),
            ExprKind::Binary(operator @ (Operator::And | Operator::Or), left, right) => {
                let [left, right] = [left, right].map(|side| match (&side.kind, self.condition(side, holds)) {
                    (ExprKind::Binary(inner @ (Operator::And | Operator::Or), ..), words) if inner != operator => {
                        format!("({words})")
                    }
                    (_, words) => words,
                });
                return format!("{left} {} {right}", if (*operator == Operator::And) == holds { "and" } else { "or" });
            }
            ExprKind::Binary(operator, left, right) => return self.comparison(*operator, left, right, holds),
            ExprKind::Let(name, bound, rest) => {
                let bound = self.value(bound);
                return format!("{}, where the {} is {bound}", self.condition(rest, holds), self.noun(name));
            }
            ExprKind::If(test, then, otherwise) => {
                let [then, otherwise] = [then, otherwise].map(|it| self.condition(it, holds));
                return format!("({then} if {}, and otherwise {otherwise})", self.condition(test, true));
            }
            ExprKind::Is(tested, kind) => {
                Clause::new(self.value(tested), format!("is {}", with_article(&spaced(&kind.text))))
            }
            ExprKind::Can(call) => return self.called(call).with(if holds { "can" } else { "cannot" }),
            ExprKind::During(step) => Clause::new("it", format!("is during the {}", spaced(&step.text))),
            ExprKind::Call(Call { receiver: None, name, args })
                if args.len() == 1 && ["any", "all"].contains(&name.text.as_str()) =>
            {
                return self.quantified(&args[0].value, name.text == "all", holds);
            }
            ExprKind::Call(call) => self.called(call),
            ExprKind::Field(owner, name)
                if self.is_truth(name) && !matches!(&owner.kind, ExprKind::Name(it) if it.text == "game") =>
            {
                let (words, owner) = (spaced(&name.text), self.value(owner));
                let is_verb = ["is", "has", "can", "may", "exists"].contains(&words.split(' ').next().unwrap_or(""));
                Clause::new(
                    owner,
                    if is_verb {
                        words
                    } else if words.ends_with("ed") {
                        format!("is {words}")
                    } else {
                        format!("counts as “{words}”")
                    },
                )
            }
            ExprKind::Field(owner, name) => self.call(Some(owner), name, &[]).unwrap_or_else(|| holding(name)),
            ExprKind::Name(name) => self.call(None, name, &[]).unwrap_or_else(|| holding(name)),
            _ => Clause::new("", self.value(expr)),
        };
        clause.said_if(holds)
    }

    fn quantified(&mut self, list: &Expr, is_all: bool, holds: bool) -> String {
        let ExprKind::Comprehension(list) = &list.kind else {
            let amount = [["there is nothing", "there is something"], ["it is not so for all", "it is so for all"]]
                [usize::from(is_all)][usize::from(holds)];
            return format!("{amount} among {}", self.list(list));
        };
        let amount = [["no", "some"], ["not every", "every"]][usize::from(is_all)][usize::from(holds)];
        let (mut ranges, mut tests) = (Vec::new(), Vec::new());
        for clause in &list.clauses {
            ranges.push(format!("{} among {}", self.noun(&clause.name), self.value(&clause.list)));
            tests.extend(clause.condition.iter().map(|test| self.condition(test, true)));
        }
        let item = list.item.iter().map(|item| self.condition(item, true)).collect::<String>();
        let (ranges, tests) = (ranges.join(" and "), tests.join(" and "));
        match (tests.is_empty(), item.is_empty()) {
            (false, false) => format!("(for {amount} {ranges} where {tests}, {item})"),
            _ => format!("(for {amount} {ranges}, {tests}{item})"),
        }
    }

    fn comparison(&mut self, operator: Operator, left: &Expr, right: &Expr, holds: bool) -> String {
        let (subject, other) = (self.value(left), self.value(right));
        let (relation, holds) = match operator {
            Operator::Equal | Operator::NotEqual => ("", holds == (operator == Operator::Equal)),
            Operator::Less => ("less than ", holds),
            Operator::LessOrEqual => ("at most ", holds),
            Operator::Greater => ("more than ", holds),
            Operator::GreaterOrEqual => ("at least ", holds),
            Operator::In => ("among ", holds),
            _ => return Clause::new("", format!("{subject} or else {other}")).said_if(holds),
        };
        match (&right.kind, subject.strip_prefix("the ")) {
            (ExprKind::None, Some(noun)) if !noun.contains(['\'', ' ']) => {
                format!("there is {}", if holds { format!("no {noun}") } else { with_article(noun) })
            }
            _ => Clause::new(subject, format!("is {relation}{other}")).said_if(holds),
        }
    }
}

fn holding(name: &Name) -> Clause {
    Clause::new(format!("“{}”", spaced(&name.text)), "holds")
}
