//! Effects, in words. What only writes in the log or steers a bot is left out.

use super::english::{Clause, listed};
use super::{Speaker, spaced};
use crate::compile::types::with_article;
use crate::syntax::ast::{Ask, AskForm, Block, Expr, ExprKind, Guard, Name, Operator, Stmt, StmtKind};

impl Speaker<'_> {
    pub(super) fn effects(&mut self, block: &Block) -> Vec<String> {
        let outer = self.known.len();
        let told = block.iter().filter_map(|stmt| self.effect(stmt)).collect();
        self.known.truncate(outer);
        told
    }

    /// None if there is nothing to tell.
    fn block(&mut self, block: &Block) -> Option<String> {
        match &self.effects(block)[..] {
            [] => None,
            [only] if !matches!(block[..], [Stmt { kind: StmtKind::If(..), .. }]) => Some(only.clone()),
            all => Some(format!("({})", all.join("; "))),
        }
    }

    /// A step or a question, and the name that is given to what it gives.
    fn deed(&mut self, expr: &Expr, name: Option<&Name>) -> Option<String> {
        let clause = match &expr.kind {
            ExprKind::Ask(ask) => return Some(self.ask(ask, name)),
            ExprKind::Call(call) if self.is_step(&call.name) || name.is_none() => self.called(call),
            ExprKind::Name(step) if self.is_step(step) => self.call(None, step, &[])?,
            _ => return None,
        };
        let giving = name.map_or_else(String::new, |name| format!(", which gives the {}", self.noun(name)));
        Some(
            if clause.has_subject() { clause.said() } else { format!("carry out {}", clause.said()) } + giving.as_str(),
        )
    }

    fn guard(&mut self, Guard { name, value }: &Guard, holds: bool) -> String {
        let Some(name) = name else { return self.condition(value, holds) };
        let (noun, not) = (with_article(&self.noun(name)), if holds { "" } else { " not" });
        match self.deed(value, Some(name)) {
            Some(deed) if holds => {
                deed.replacen(" may choose ", if deed.starts_with("you ") { " choose " } else { " chooses " }, 1)
            }
            Some(deed) => format!("nothing comes of this: {deed}"),
            None => format!("there is{not} {noun}, which is {}", self.value(value)),
        }
    }

    fn effect(&mut self, stmt: &Stmt) -> Option<String> {
        Some(match &stmt.kind {
            StmtKind::Say(_) | StmtKind::Expect(_) => return None,
            StmtKind::Do(expr) => self.deed(expr, None).unwrap_or_else(|| self.value(expr)),
            StmtKind::Let(name, _, value) => {
                let told = self.deed(value, Some(name));
                let told = told.unwrap_or_else(|| format!("let the {} be {}", self.noun(name), self.value(value)));
                self.known.push((name.text.clone(), format!("the {}", self.noun(name))));
                told
            }
            StmtKind::Assign(place, operator, value) => {
                let (place, value) = (self.value(place), self.value(value));
                match operator {
                    None => format!("set {place} to {value}"),
                    Some(Operator::Add) => format!("add {value} to {place}"),
                    Some(_) => format!("take {value} from {place}"),
                }
            }
            StmtKind::If(guard, then, otherwise) => match (self.block(then), self.block(otherwise)) {
                (None, None) => self.deed(&guard.value, guard.name.as_ref()).filter(|_| guard.name.is_some())?,
                (Some(then), None) => format!("if {}, {then}", self.guard(guard, true)),
                (None, Some(otherwise)) => format!("if {}, {otherwise}", self.guard(guard, false)),
                (Some(then), Some(otherwise)) => {
                    format!("if {}, {then}, and otherwise {otherwise}", self.guard(guard, true))
                }
            },
            StmtKind::For(each, body) => {
                let clause = each.clauses.first()?;
                let (noun, list) = (self.noun(&clause.name), self.value(&clause.list));
                self.known.push((clause.name.text.clone(), format!("that {noun}")));
                let test = clause
                    .condition
                    .iter()
                    .map(|it| format!(" where {}", self.condition(it, true)))
                    .collect::<String>();
                let body = self.block(body);
                self.known.pop();
                let list = if list == format!("the {noun}s") { String::new() } else { format!(" among {list}") };
                format!("for each {noun}{list}{test}, {}", body?)
            }
            StmtKind::While(guard, body) => {
                format!(
                    "as long as {}, {}",
                    self.guard(guard, true),
                    self.block(body).unwrap_or_else(|| "go on".into())
                )
            }
            StmtKind::Repeat(times, body) => match times.kind {
                ExprKind::Int(times) => format!("{times} times, {}", self.block(body)?),
                _ => format!("as many times as {}, {}", self.value(times), self.block(body)?),
            },
            StmtKind::Break => "stop repeating".into(),
            StmtKind::Return(None) => "stop here".into(),
            StmtKind::Return(Some(value)) => format!("the result is {}", self.value(value)),
            StmtKind::Fail(_) => "the game stops with a fault".into(),
            StmtKind::EndGame(winners) => format!("the game is won by {}", self.value(winners)),
            StmtKind::Cancel => "it is cancelled".into(),
            StmtKind::Stop(step) => format!("the {} ends at once", spaced(&step.text)),
            StmtKind::Resolve => "the card takes effect".into(),
            StmtKind::Promise(what) | StmtKind::PromiseOption(what) => format!("{} is promised", self.value(what)),
            StmtKind::Move { cards, zone: Expr { kind: ExprKind::None, .. }, .. } => {
                format!("take {} out of the game", self.value(cards))
            }
            StmtKind::Move { cards, zone, top } => {
                format!("put {} {} {}", self.value(cards), if *top { "on top of" } else { "in" }, self.value(zone))
            }
            StmtKind::Shuffle(zone) => format!("shuffle {}", self.value(zone)),
            StmtKind::Reveal(cards, viewers) => format!("show {} to {}", self.value(cards), self.value(viewers)),
            StmtKind::Conceal(cards) => format!("hide {} again", self.value(cards)),
            StmtKind::Delete(things) => format!("remove {}", self.value(things)),
            StmtKind::Revoke => "this effect ends".into(),
            StmtKind::Grant { name, args, holder, until } => {
                let until = until.as_ref().map(|step| format!("until the end of the {}", spaced(&step.text)));
                let args = args
                    .iter()
                    .map(|arg| (arg.name.as_ref().map(|it| it.text.as_str()), self.value(&arg.value)))
                    .collect();
                let (until, holder) = (until.unwrap_or_else(|| "from now on".into()), self.value(holder));
                format!("{until}, {}", self.lasting(name, args, &holder))
            }
        })
    }

    pub(super) fn ask(&mut self, ask: &Ask, name: Option<&Name>) -> String {
        let what = match &ask.form {
            AskForm::YesNo { .. } => {
                let question = ask.prompt.as_ref().map_or_else(|| "a question".into(), |prompt| self.value(prompt));
                return Clause::new(self.value(&ask.player), format!("says yes to {question}")).said();
            }
            AskForm::From { list, .. } => {
                let noun = name.map_or_else(|| "one".into(), |name| with_article(&self.noun(name)));
                format!("{noun} from {}", self.list(list))
            }
            AskForm::Menu(menu) => format!("from the “{}” menu", spaced(&menu.text)),
            AskForm::Branches(branches) => {
                let mut told = Vec::new();
                for branch in branches {
                    let test = branch
                        .condition
                        .iter()
                        .map(|it| format!(", if {}", self.condition(it, true)))
                        .collect::<String>();
                    told.push(format!("({}{test})", self.effects(&branch.body).join("; ")).replace("()", "(nothing)"));
                }
                format!("one of these: {}", listed(&told, "or"))
            }
        };
        let clause = Clause::new(self.value(&ask.player), format!("chooses {what}"));
        if ask.may { clause.with("may") } else { clause.said() }
    }
}
