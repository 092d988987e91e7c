//! Builds the tree of effects.

use super::ast::{Block, Guard, Operator, Stmt, StmtKind};
use super::grammar::{Builder, Pair, Parsed, Parts, Rule, unreadable};

impl Builder {
    pub fn effects(self, parts: Parts) -> Parsed<Block> {
        let is_sign = |rule| matches!(rule, Rule::NEW_LINE | Rule::OPEN_BRACE | Rule::CLOSE_BRACE | Rule::EOI);
        parts.filter(|part| !is_sign(part.as_rule())).map(|effect| self.effect(effect)).collect()
    }

    pub fn next_block(self, parts: &mut Parts) -> Parsed<Block> {
        self.effects(self.parts(parts.need(Rule::block)?))
    }

    fn effect(self, pair: Pair) -> Parsed<Stmt> {
        let (span, rule, text) = (self.span(&pair), pair.as_rule(), pair.as_str());
        let parts = &mut self.parts(pair);
        let kind = match rule {
            Rule::plain_effect => self.plain(parts)?,
            Rule::let_effect => {
                let name = self.name(parts.need(Rule::name)?);
                let stated = parts.accept(Rule::COLON).map(|_| self.type_name(parts.first()?)).transpose()?;
                StmtKind::Let(name, stated, self.next_listing(parts)?)
            }
            Rule::if_effect => StmtKind::If(self.guard(parts)?, self.next_block(parts)?, self.otherwise(parts)?),
            Rule::for_effect => {
                StmtKind::For(Box::new(self.binder(parts.need(Rule::binder)?)?), self.next_block(parts)?)
            }
            Rule::while_effect => StmtKind::While(self.guard(parts)?, self.next_block(parts)?),
            Rule::repeat_effect => StmtKind::Repeat(self.next_value(parts)?, self.next_block(parts)?),
            Rule::return_effect => {
                StmtKind::Return(parts.seek(Rule::listing).map(|value| self.listing(value)).transpose()?)
            }
            Rule::say_effect => StmtKind::Say(self.next_value(parts)?),
            Rule::move_effect => {
                let cards = self.next_listing(parts)?;
                parts.need(Rule::TOWARD)?;
                let top = parts.accept(Rule::TOP_OF).is_some();
                StmtKind::Move { cards, zone: self.next_value(parts)?, top }
            }
            Rule::reveal_effect => StmtKind::Reveal(self.next_listing(parts)?, self.next_listing(parts)?),
            Rule::grant_effect => self.grant(parts)?,
            Rule::stop_effect => StmtKind::Stop(self.name(parts.need(Rule::name)?)),
            Rule::end_effect => StmtKind::EndGame(self.next_listing(parts)?),
            Rule::verb_effect => self.verb(parts)?,
            _ => match text {
                "break" => StmtKind::Break,
                "cancel" => StmtKind::Cancel,
                "resolve" => StmtKind::Resolve,
                "revoke" => StmtKind::Revoke,
                _ => return Err(unreadable(span)),
            },
        };
        Ok(Stmt { kind, span })
    }

    fn plain(self, parts: &mut Parts) -> Parsed<StmtKind> {
        let value = self.next_value(parts)?;
        let Some(sign) = parts.accept(Rule::ASSIGN) else { return Ok(StmtKind::Do(value)) };
        let operator = match sign.as_str() {
            "+=" => Some(Operator::Add),
            "-=" => Some(Operator::Subtract),
            _ => None,
        };
        Ok(StmtKind::Assign(value, operator, self.next_listing(parts)?))
    }

    fn guard(self, parts: &mut Parts) -> Parsed<Guard> {
        let parts = &mut self.parts(parts.need(Rule::guard)?);
        if parts.accept(Rule::LET).is_none() {
            return Ok(Guard { name: None, value: self.next_value(parts)? });
        }
        Ok(Guard { name: Some(self.name(parts.need(Rule::name)?)), value: self.next_listing(parts)? })
    }

    fn otherwise(self, parts: &mut Parts) -> Parsed<Block> {
        if parts.accept(Rule::ELSE).is_none() {
            return Ok(Block::new());
        }
        match parts.accept(Rule::if_effect) {
            Some(chained) => Ok(vec![self.effect(chained)?]),
            None => self.next_block(parts),
        }
    }

    fn grant(self, parts: &mut Parts) -> Parsed<StmtKind> {
        let name = self.name(parts.need(Rule::name)?);
        let args = parts.accept(Rule::args).map(|args| self.args(args)).transpose()?.unwrap_or_default();
        let holder = self.next_value(parts)?;
        Ok(StmtKind::Grant { name, args, holder, until: parts.seek(Rule::name).map(|step| self.name(step)) })
    }

    fn verb(self, parts: &mut Parts) -> Parsed<StmtKind> {
        let (verb, by_id) = (parts.first()?, parts.accept(Rule::OPTION).is_some());
        let value = self.next_listing(parts)?;
        Ok(match verb.as_str() {
            "fail" => StmtKind::Fail(value),
            "expect" => StmtKind::Expect(value),
            "promise" if by_id => StmtKind::PromiseOption(value),
            "promise" => StmtKind::Promise(value),
            "shuffle" => StmtKind::Shuffle(value),
            "conceal" => StmtKind::Conceal(value),
            "delete" => StmtKind::Delete(value),
            _ => return Err(unreadable(self.span(&verb))),
        })
    }
}
