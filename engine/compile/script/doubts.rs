//! Finds code that Rhai accepts, but that cannot do what its author means.

use std::collections::BTreeSet;

use rhai::{AST, ASTFlags, ASTNode, Expr, FnCallExpr, Stmt};

use super::allowed::ALLOWED;
use super::limits::THIS;
use super::names::walk;
use super::place::Origin;
use super::{Kinds, Library, Vocabulary};
use crate::source::{Code, Diagnostic};

const MAX_REPORTS: usize = 50;
/// The methods that read a text as the name of a function.
const TAKE_NAMES: [&str; 7] = ["map", "filter", "find", "some", "all", "reduce", "dedup"];

#[derive(Default)]
pub struct Doubts {
    pub found: Vec<Diagnostic>,
    /// One of those, if a closure reads the value that it is working through.
    pub race: Option<Diagnostic>,
}

pub fn check(
    ast: &AST,
    origin: &Origin,
    library: &Library,
    vocabulary: &Vocabulary,
    variables: &[(String, Kinds)],
) -> Doubts {
    let things = variables.iter().filter(|(_, kinds)| !kinds.is_empty());
    let things = things.map(|(name, _)| if name == "this" { THIS.into() } else { name.clone() }).collect();
    let mut doubter = Doubter {
        origin,
        library,
        vocabulary,
        things,
        shadowed: Vec::new(),
        in_closure: false,
        doubts: Doubts::default(),
    };
    let given = |name: &String| variables.iter().any(|(other, _)| other == name);
    doubter.shadowed = vocabulary.globals.keys().filter(|name| given(name)).cloned().collect();
    walk(&ast.clone_statements_only(), &mut |path| doubter.visit(path));
    // A closure's first args are the variables that it captures, and its last is an item.
    let captured = std::mem::take(&mut doubter.things);
    let mut functions: Vec<_> = ast.iter_functions().collect();
    functions.sort_by_key(|function| (function.name, function.params.len()));
    for function in functions {
        let (name, arity) = (function.name, function.params.len());
        let params = function.params.iter().map(|param| param.to_string());
        doubter.things = params.filter(|param| super::is_closure(name) && captured.contains(param)).collect();
        doubter.in_closure = super::is_closure(name);
        let body = ast.clone_functions_only_filtered(|_, _, _, other, args| (other, args) == (name, arity));
        walk(&body, &mut |path| doubter.visit(path));
    }
    doubter.doubts
}

struct Doubter<'a> {
    origin: &'a Origin,
    library: &'a Library,
    vocabulary: &'a Vocabulary,
    /// The variables that hold a thing, or an array of things.
    things: BTreeSet<String>,
    /// The names that are known everywhere, but that this hook has a variable for.
    shadowed: Vec<String>,
    in_closure: bool,
    doubts: Doubts,
}

impl Doubter<'_> {
    fn visit(&mut self, path: &[ASTNode]) {
        if self.doubts.race.is_none() {
            self.race(path);
        }
        match path.last().filter(|_| self.doubts.found.len() < MAX_REPORTS) {
            Some(ASTNode::Stmt(Stmt::Var(variable, ..))) => self.bind(&variable.0.name, &variable.1),
            Some(ASTNode::Stmt(Stmt::For(each, _))) => self.bind(&each.0.name, &each.2.expr),
            Some(ASTNode::Stmt(Stmt::Assignment(assignment))) => {
                if let Expr::Variable(variable, ..) = &assignment.1.lhs {
                    self.bind(&variable.1, &assignment.1.rhs);
                }
            }
            Some(ASTNode::Stmt(Stmt::Switch(switch, at)))
                if self.gives_things(&switch.0)
                    && switch.1.cases.len() > usize::from(self.origin.text().contains("() =>")) =>
            {
                self.doubts.found.push(
                    Diagnostic::error(Code::Hook, "`switch` on a thing never matches")
                        .label(self.origin.span(*at), "this is given a thing")
                        .help("switch on its id: add `.id`"),
                );
            }
            Some(ASTNode::Expr(Expr::Dot(chain, ..))) => self.follow(&chain.lhs, &chain.rhs),
            Some(ASTNode::Expr(Expr::MethodCall(call, _))) => self.named_function(call, 0),
            Some(ASTNode::Expr(Expr::FnCall(call, _)) | ASTNode::Stmt(Stmt::FnCall(call, _))) => {
                self.named_function(call, 1);
            }
            _ => {}
        }
    }

    /// Looks for a chain such as `a.map(|x| a.len)`. Rhai locks `a` for all of it.
    fn race(&mut self, path: &[ASTNode]) {
        let Some(ASTNode::Expr(head @ (Expr::Dot(chain, ..) | Expr::Index(chain, ..)))) = path.last() else { return };
        let Expr::Variable(root, _, at) = &chain.lhs else { return };
        let is_link = |outer: &ASTNode| match outer {
            ASTNode::Expr(Expr::Dot(outer, flags, _) | Expr::Index(outer, flags, _)) => {
                std::ptr::eq(&outer.rhs, *head) && !flags.contains(ASTFlags::BREAK)
            }
            _ => false,
        };
        let name = root.1.as_str();
        let is_global = self.vocabulary.globals.contains_key(name) && !self.shadowed.iter().any(|it| it == name);
        if path.iter().rev().nth(1).is_some_and(is_link) || is_global && root.0.is_none() && !self.in_closure {
            return;
        }
        let links = std::iter::successors(Some(*head), |link| match link {
            Expr::Dot(chain, ..) => Some(&chain.rhs),
            Expr::Index(chain, flags, _) if !flags.contains(ASTFlags::BREAK) => Some(&chain.rhs),
            _ => None,
        });
        let captures_root = |link: &Expr| {
            let link = if let Expr::Dot(chain, ..) | Expr::Index(chain, ..) = link { &chain.lhs } else { link };
            let Expr::MethodCall(call, _) = link else { return false };
            let Some(Expr::Stmt(block)) = call.args.first() else { return false };
            matches!(block.statements(), [Stmt::Share(shared), _] if shared.iter().any(|it| it.0.name == name))
        };
        if links.skip(1).any(captures_root) {
            let report = Diagnostic::error(Code::Hook, "a closure reads the value that it is working through")
                .label(self.origin.span(*at), "the closure reads this too")
                .help("give the array a name of its own with `let`, and call the method on that");
            self.doubts.found.push(report.clone());
            self.doubts.race = Some(report);
        }
    }

    fn bind(&mut self, name: &str, value: &Expr) {
        if self.gives_things(value) {
            self.things.insert(name.into());
        } else {
            self.things.remove(name);
        }
    }

    /// Notes the item of a closure that works through things, as in `players.map(|player| ...)`.
    fn follow(&mut self, receiver: &Expr, rest: &Expr) {
        let link = if let Expr::Dot(chain, ..) | Expr::Index(chain, ..) = rest { &chain.lhs } else { rest };
        let Expr::MethodCall(call, _) = link else { return };
        let Some(closure) = call.args.first().filter(|_| call.name != "reduce" && self.gives_things(receiver)) else {
            return;
        };
        let (mut name, mut captured) = (None, 0);
        closure.walk(&mut Vec::new(), &mut |path: &[ASTNode]| {
            match path.last() {
                Some(ASTNode::Expr(Expr::DynamicConstant(value, _))) => {
                    name = value.read_lock::<rhai::FnPtr>().map(|function| function.fn_name().to_owned());
                }
                Some(ASTNode::Expr(Expr::Variable(..))) => captured += 1,
                _ => {}
            }
            true
        });
        let function = self.library.ast.iter_functions().find(|function| Some(function.name) == name.as_deref());
        self.things.extend(function.and_then(|function| function.params.get(captured).map(|item| item.to_string())));
    }

    /// Whether this is surely a thing, or an array of things.
    fn gives_things(&self, expr: &Expr) -> bool {
        match expr {
            Expr::Variable(variable, ..) => {
                let is_global = variable.0.is_none() && self.vocabulary.things.contains(variable.1.as_str());
                self.things.contains(variable.1.as_str())
                    || is_global && self.vocabulary.globals.contains_key(variable.1.as_str())
            }
            Expr::FnCall(call, _) => {
                self.vocabulary.things.contains(call.name.as_str())
                    && !self.library.origins.contains_key(call.name.as_str())
                    && !ALLOWED.arities.contains_key(call.name.as_str())
            }
            Expr::Dot(..) | Expr::Index(..) => {
                let (mut rest, mut holds, mut is_index) = (expr, None, false);
                loop {
                    let (link, next) = match rest {
                        Expr::Dot(chain, ..) | Expr::Index(chain, ..) => (&chain.lhs, Some(&chain.rhs)),
                        last => (last, None),
                    };
                    holds = Some(holds.map_or_else(|| self.gives_things(link), |so| so && self.keeps(link, is_index)));
                    let Some(next) = next else { return holds == Some(true) };
                    (is_index, rest) = (matches!(rest, Expr::Index(..)), next);
                }
            }
            _ => false,
        }
    }

    /// Whether a field, an index or a method of things gives things.
    fn keeps(&self, link: &Expr, is_index: bool) -> bool {
        match link {
            Expr::StringConstant(field, _) => self.vocabulary.things.contains(field.as_str()),
            Expr::IntegerConstant(..) => true,
            Expr::Variable(..) => is_index,
            Expr::Property(property, _) => self.vocabulary.things.contains(property.2.as_str()),
            Expr::MethodCall(call, _) => ["filter", "find", "extract", "pop", "shift"].contains(&call.name.as_str()),
            _ => false,
        }
    }

    fn named_function(&mut self, call: &FnCallExpr, position: usize) {
        let Some(Expr::StringConstant(name, at)) = call.args.get(position) else { return };
        let (own, of_rules) = (&self.library.origins, &self.vocabulary.functions);
        let method = call.name.as_str();
        let is_overridden = own.contains_key(method)
            || of_rules.get(method).is_some_and(|it| it.args.contains(&(call.args.len() + 1 - position)));
        let known = || own.keys().chain(ALLOWED.arities.keys()).chain(of_rules.keys()).map(String::as_str);
        if TAKE_NAMES.contains(&method) && !is_overridden && !self.library.broken && !known().any(|it| it == name) {
            self.doubts.found.push(
                Diagnostic::error(Code::UnknownName, format!("`{name}` is not a function that a hook can call"))
                    .label(self.origin.span(*at), format!("`{method}` reads this as a function's name"))
                    .help(format!("give it a closure, as in `.{method}(|item| ...)`"))
                    .suggest_near(name, known()),
            );
        }
    }
}
