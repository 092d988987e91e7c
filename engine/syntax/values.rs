//! Builds the tree of a value.

use std::sync::LazyLock;

use pest::pratt_parser::{Assoc, Op, PrattParser};

use super::ast::{Arg, Call, Expr, ExprKind, Name, Operator, TextPart, TypeExpr};
use super::grammar::{Builder, Pair, Parsed, Parts, Rule, joined, unreadable};
use crate::source::{Code, Diagnostic, Span};

static PRECEDENCE: LazyLock<PrattParser<Rule>> = LazyLock::new(|| {
    let infix = |rule| Op::infix(rule, Assoc::Left);
    PrattParser::new()
        .op(infix(Rule::OR))
        .op(infix(Rule::AND))
        .op(Op::prefix(Rule::NOT))
        .op(infix(Rule::COMPARISON) | Op::postfix(Rule::is_kind))
        .op(infix(Rule::TO))
        .op(Op::infix(Rule::OR_ELSE, Assoc::Right))
        .op(infix(Rule::SUM))
        .op(infix(Rule::PRODUCT))
        .op(Op::prefix(Rule::MINUS))
        .op(Op::postfix(Rule::as_kind))
});

impl Builder {
    pub fn formula(self, pair: Pair) -> Parsed<Expr> {
        let mut parts = self.parts(pair);
        let mut bindings = Vec::new();
        while let Some(binding) = parts.accept(Rule::binding) {
            let (start, mut parts) = (self.span(&binding), self.parts(binding));
            bindings.push((start, self.name(parts.need(Rule::name)?), self.next_listing(&mut parts)?));
        }
        let body = self.next_listing(&mut parts)?;
        Ok(bindings.into_iter().rfold(body, |body, (start, name, value)| Expr {
            span: joined(start, body.span),
            kind: ExprKind::Let(name, Box::new(value), Box::new(body)),
        }))
    }

    pub fn next_value(self, parts: &mut Parts) -> Parsed<Expr> {
        self.value(parts.need(Rule::value)?)
    }

    /// The value after `keyword`, if that comes next.
    pub fn value_after(self, keyword: Rule, parts: &mut Parts) -> Parsed<Option<Expr>> {
        parts.accept(keyword).map(|_| self.next_value(parts)).transpose()
    }

    pub fn value(self, pair: Pair) -> Parsed<Expr> {
        PRECEDENCE
            .map_primary(|operand| self.operand(operand))
            .map_prefix(|sign, operand| {
                let operand = Box::new(operand?);
                let span = joined(self.span(&sign), operand.span);
                let kind = if sign.as_rule() == Rule::NOT { ExprKind::Not(operand) } else { ExprKind::Negate(operand) };
                Ok(Expr { kind, span })
            })
            .map_postfix(|operand, test| self.kind_test(operand?, test))
            .map_infix(|left, sign, right| Ok(binary(left?, sign.as_str(), right?)))
            .parse(pair.into_inner())
    }

    fn kind_test(self, operand: Expr, test: Pair) -> Parsed<Expr> {
        let span = joined(operand.span, self.span(&test));
        let mut parts = self.parts(test);
        let is = parts.accept(Rule::IS).is_some();
        let negated = parts.accept(Rule::NOT).is_some();
        let (operand, name) = (Box::new(operand), self.name(parts.need(Rule::name)?));
        let kind = if is { ExprKind::Is(operand, name) } else { ExprKind::As(operand, name) };
        Ok(negate_if(negated, Expr { kind, span }))
    }

    fn operand(self, pair: Pair) -> Parsed<Expr> {
        let span = self.span(&pair);
        let kind = match pair.as_rule() {
            Rule::term => return self.term(pair),
            Rule::ask => return self.ask(pair),
            Rule::together => self.together(pair)?,
            Rule::random => ExprKind::Random(Box::new(self.source(self.parts(pair).need(Rule::source)?)?)),
            Rule::can => can(self.term(self.parts(pair).need(Rule::term)?)?)?,
            _ => {
                let mut parts = self.parts(pair);
                let mut next = || self.next_value(&mut parts).map(Box::new);
                ExprKind::If(next()?, next()?, next()?)
            }
        };
        Ok(Expr { kind, span })
    }

    pub fn term(self, pair: Pair) -> Parsed<Expr> {
        let mut parts = self.parts(pair);
        let mut term = self.primary(parts.first()?)?;
        for suffix in parts {
            let (span, rule) = (joined(term.span, self.span(&suffix)), suffix.as_rule());
            let kind = match rule {
                Rule::field => ExprKind::Field(Box::new(term), self.name(self.parts(suffix).first()?)),
                Rule::index => ExprKind::Index(Box::new(term), Box::new(self.next_value(&mut self.parts(suffix))?)),
                _ => ExprKind::Call(call(term, self.args(suffix)?)?),
            };
            term = Expr { kind, span };
        }
        Ok(term)
    }

    pub fn primary(self, pair: Pair) -> Parsed<Expr> {
        let span = self.span(&pair);
        let kind = match pair.as_rule() {
            Rule::name => ExprKind::Name(self.name(pair)),
            Rule::number => ExprKind::Int(number(pair.as_str(), span)?),
            Rule::constant if pair.as_str() == "none" => ExprKind::None,
            Rule::constant => ExprKind::Bool(pair.as_str() == "true"),
            Rule::text => ExprKind::Text(self.text(pair)?),
            Rule::group => self.next_listing(&mut self.parts(pair))?.kind,
            Rule::list => self.list(pair)?,
            Rule::create => self.create(pair)?,
            Rule::about_name => {
                let mut parts = self.parts(pair);
                let (word, name) = (parts.first()?, self.name(parts.first()?));
                match word.as_str() {
                    "every" => ExprKind::Every(name),
                    "entries" => ExprKind::Entries(name),
                    _ => ExprKind::During(name),
                }
            }
            _ => return Err(unreadable(span)),
        };
        Ok(Expr { kind, span })
    }

    pub fn args(self, pair: Pair) -> Parsed<Vec<Arg>> {
        let (mut args, mut name) = (Vec::new(), None);
        for part in pair.into_inner() {
            match part.as_rule() {
                Rule::key => name = Some(self.name(part)),
                Rule::listing => args.push(Arg { name: name.take(), value: self.listing(part)? }),
                _ => {}
            }
        }
        Ok(args)
    }

    fn create(self, pair: Pair) -> Parsed<ExprKind> {
        let mut parts = self.parts(pair);
        let kind = self.name(parts.need(Rule::name)?);
        let mut fields = Vec::new();
        while let Some(key) = parts.seek(Rule::key) {
            fields.push((self.name(key), self.next_listing(&mut parts)?));
        }
        Ok(ExprKind::Create(kind, fields))
    }

    pub fn text(self, pair: Pair) -> Parsed<Vec<TextPart>> {
        let part = |pair: Pair| match pair.as_rule() {
            Rule::insert => self.next_listing(&mut self.parts(pair)).map(TextPart::Value),
            _ => Ok(TextPart::Plain(pair.as_str().replace("{{", "{").replace("}}", "}"))),
        };
        pair.into_inner().map(part).collect()
    }

    pub fn type_name(self, pair: Pair) -> Parsed<TypeExpr> {
        let optional = pair.as_str().trim_end().ends_with('?');
        let mut parts = self.parts(pair);
        if parts.accept(Rule::OPEN_SQUARE).is_some() {
            return Ok(TypeExpr::List(Box::new(self.type_name(parts.need(Rule::type_name)?)?)));
        }
        let names = parts.filter(|part| part.as_rule() == Rule::name);
        Ok(TypeExpr::Named(names.map(|name| self.name(name)).collect(), optional))
    }
}

fn binary(left: Expr, sign: &str, right: Expr) -> Expr {
    let operator = match sign {
        "or" => Operator::Or,
        "and" => Operator::And,
        "==" => Operator::Equal,
        "!=" => Operator::NotEqual,
        "<" => Operator::Less,
        "<=" => Operator::LessOrEqual,
        ">" => Operator::Greater,
        ">=" => Operator::GreaterOrEqual,
        "to" => Operator::To,
        "??" => Operator::OrElse,
        "+" => Operator::Add,
        "-" => Operator::Subtract,
        "*" => Operator::Multiply,
        "/" => Operator::Divide,
        "%" => Operator::Remainder,
        _ => Operator::In,
    };
    let span = joined(left.span, right.span);
    negate_if(sign.starts_with("not"), Expr { kind: ExprKind::Binary(operator, Box::new(left), Box::new(right)), span })
}

fn negate_if(negated: bool, value: Expr) -> Expr {
    if negated { Expr { span: value.span, kind: ExprKind::Not(Box::new(value)) } } else { value }
}

fn number(digits: &str, span: Span) -> Parsed<i64> {
    digits.parse::<i32>().map(i64::from).map_err(|_| {
        Diagnostic::error(Code::OutOfRange, "this number is too big")
            .label(span, "too big")
            .help(format!("the largest number is {}", i32::MAX))
    })
}

fn call(callee: Expr, args: Vec<Arg>) -> Parsed<Call> {
    let (receiver, name): (_, Name) = match callee.kind {
        ExprKind::Name(name) => (None, name),
        ExprKind::Field(receiver, name) => (Some(receiver), name),
        _ => {
            return Err(Diagnostic::error(Code::Syntax, "only a step, a query or a function can be called")
                .label(callee.span, "expected the name of one"));
        }
    };
    Ok(Call { receiver, name, args })
}

fn can(step: Expr) -> Parsed<ExprKind> {
    match step.kind {
        ExprKind::Call(call) => Ok(ExprKind::Can(call)),
        _ => call(step, Vec::new()).map(ExprKind::Can),
    }
}
