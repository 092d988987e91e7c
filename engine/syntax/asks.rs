//! Builds the tree of an `ask`.

use super::ast::{Ask, AskForm, Branch, Comprehension, Expr, ExprKind};
use super::grammar::{Builder, Pair, Parsed, Parts, Rule};
use crate::source::{Code, Diagnostic};

impl Builder {
    pub fn ask(self, pair: Pair) -> Parsed<Expr> {
        let span = self.span(&pair);
        let mut parts = self.parts(pair);
        let may = parts.accept(Rule::MAY).is_some();
        let player = self.term(parts.need(Rule::term)?)?;
        let prompt = parts.accept(Rule::term).map(|prompt| self.term(prompt)).transpose()?;
        let name = parts.accept(Rule::AS).map(|_| parts.need(Rule::key)).transpose()?.map(|key| self.name(key));
        let form = self.ask_form(&mut parts)?;
        if prompt.is_none() && !matches!(form, AskForm::Menu(_)) {
            return Err(Diagnostic::error(Code::Syntax, "`ask` needs a player and then a question")
                .label(player.span, "expected a question in quotes after the player")
                .help("write it like `ask player \"Which card?\" from player.hand`"));
        }
        let decline = parts.seek(Rule::term).map(|label| self.term(label)).transpose()?;
        Ok(Expr { kind: ExprKind::Ask(Box::new(Ask { may, player, prompt, name, form, decline })), span })
    }

    pub fn together(self, pair: Pair) -> Parsed<ExprKind> {
        let mut parts = self.parts(pair);
        let item = Some(self.ask(parts.need(Rule::ask)?)?);
        Ok(ExprKind::Comprehension(Box::new(Comprehension { item, ..self.binder(parts.need(Rule::binder)?)? })))
    }

    fn ask_form(self, parts: &mut Parts) -> Parsed<AskForm> {
        if let Some(menu) = parts.accept(Rule::from_menu) {
            Ok(AskForm::Menu(self.name(self.parts(menu).need(Rule::name)?)))
        } else if let Some(list) = parts.accept(Rule::from_list) {
            self.pick(list)
        } else if let Some(branches) = parts.accept(Rule::branches) {
            let branches = branches.into_inner().filter(|part| part.as_rule() == Rule::branch);
            branches.map(|branch| self.branch(branch)).collect::<Parsed<_>>().map(AskForm::Branches)
        } else {
            Ok(AskForm::YesNo { prefer: self.value_after(Rule::PREFER, parts)? })
        }
    }

    fn pick(self, pair: Pair) -> Parsed<AskForm> {
        let mut parts = self.parts(pair);
        let list = self.source(parts.need(Rule::source)?)?;
        let label = self.value_after(Rule::LABEL, &mut parts)?;
        let prefer = self.value_after(Rule::PREFER, &mut parts)?;
        match (label, self.value_after(Rule::LABEL, &mut parts)?) {
            (Some(first), Some(second)) => Err(Diagnostic::error(Code::Syntax, "this `ask` has two labels")
                .label(second.span, "the second")
                .label(first.span, "the first")),
            (before, after) => Ok(AskForm::From { list, label: before.or(after), prefer }),
        }
    }

    fn branch(self, pair: Pair) -> Parsed<Branch> {
        let mut parts = self.parts(pair);
        let key = self.name(parts.need(Rule::key)?);
        let label = self.primary(parts.need(Rule::text)?)?;
        while parts.accept(Rule::NEW_LINE).is_some() {}
        let condition = self.value_after(Rule::IF, &mut parts)?;
        let prefer = self.value_after(Rule::PREFER, &mut parts)?;
        Ok(Branch { key, label, condition, prefer, body: self.next_block(&mut parts)? })
    }
}
