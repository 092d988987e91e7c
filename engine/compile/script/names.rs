//! Finds the unknown variables, functions and properties that Rhai would meet only while running.

use std::collections::BTreeSet;

use rhai::{AST, ASTNode, Expr, FnCallExpr, Position, Stmt};

use super::allowed::{self, ALLOWED, PROPERTIES, TAKE_CLOSURES};
use super::limits::{BARRED_WORDS, THIS};
use super::place::Origin;
use super::{Kinds, Library, Vocabulary, is_closure};
use crate::source::{Code, Diagnostic};

/// So many reports from one piece of code say enough.
const MAX_REPORTS: usize = 50;

/// What the rule around a hook gives it.
pub struct Scope<'a> {
    pub variables: &'a [(String, Kinds)],
    pub acts: bool,
}

pub fn check(ast: &AST, origin: &Origin, library: &Library, vocabulary: &Vocabulary, scope: &Scope) -> Vec<Diagnostic> {
    let mut checker = Checker {
        origin,
        library,
        vocabulary,
        acts: scope.acts,
        keys: map_keys(&library.ast),
        given: scope.variables.to_vec(),
        locals: Vec::new(),
        found: Vec::new(),
    };
    walk(&ast.clone_statements_only(), &mut |path| checker.visit(path));
    let mut functions: Vec<_> = ast.iter_functions().collect();
    functions.sort_by_key(|function| (function.name, function.params.len()));
    for function in functions {
        checker.given = function.params.iter().map(|name| (name.replace(THIS, "this"), Kinds::new())).collect();
        // Rhai's filtered clone keeps every function.
        let mut body = ast.clone_functions_only();
        body.retain_functions(|_, _, name, arity| name == function.name && arity == function.params.len());
        walk(&body, &mut |path| checker.visit(path));
    }
    let mut found = checker.found;
    found.sort_by_key(|report| report.labels.first().map(|label| label.span));
    found.dedup_by_key(|report| report.labels.first().map(|label| label.span));
    found
}

/// Visits every node, with the path to it. Rhai's own walk leaves out the value of a `break`.
pub fn walk(ast: &AST, visit: &mut dyn FnMut(&[ASTNode])) {
    fn node(path: &[ASTNode], visit: &mut dyn FnMut(&[ASTNode])) -> bool {
        visit(path);
        match path.last() {
            Some(ASTNode::Stmt(Stmt::BreakLoop(Some(value), ..))) => {
                value.walk(&mut Vec::new(), &mut |path: &[ASTNode]| node(path, visit))
            }
            _ => true,
        }
    }
    ast.walk(&mut |path: &[ASTNode]| node(path, visit));
}

/// The keys of every map that the code writes out, which it may then read as properties.
fn map_keys(ast: &AST) -> BTreeSet<String> {
    let mut keys = BTreeSet::new();
    walk(ast, &mut |path| {
        if let Some(ASTNode::Expr(Expr::Map(map, _))) = path.last() {
            keys.extend(map.0.iter().map(|(key, _)| key.name.to_string()));
        }
    });
    keys
}

struct Checker<'a> {
    origin: &'a Origin,
    library: &'a Library,
    vocabulary: &'a Vocabulary,
    acts: bool,
    keys: BTreeSet<String>,
    /// The hook's variables, or the function's.
    given: Vec<(String, Kinds)>,
    /// Those made so far with `let` or `for`, to suggest.
    locals: Vec<String>,
    found: Vec<Diagnostic>,
}

impl Checker<'_> {
    fn visit(&mut self, path: &[ASTNode]) {
        let Some((node, above)) = path.split_last().filter(|_| self.found.len() < MAX_REPORTS) else { return };
        match node {
            ASTNode::Stmt(Stmt::Var(variable, ..)) => self.locals.push(variable.0.name.to_string()),
            ASTNode::Stmt(Stmt::For(each, _)) => self.locals.push(each.0.name.to_string()),
            ASTNode::Stmt(Stmt::Assignment(assignment)) => self.assignment(&assignment.1.lhs),
            ASTNode::Stmt(Stmt::FnCall(call, at)) | ASTNode::Expr(Expr::FnCall(call, at)) => self.call(call, 0, *at),
            ASTNode::Expr(Expr::MethodCall(call, at)) => self.call(call, 1, *at),
            ASTNode::Expr(Expr::Variable(variable, _, at)) if variable.0.is_none() => self.variable(&variable.1, *at),
            ASTNode::Expr(Expr::Dot(chain, ..)) => self.chain(&chain.lhs, &chain.rhs),
            ASTNode::Expr(Expr::Property(property, at)) => self.property(&property.2, *at),
            ASTNode::Expr(Expr::DynamicConstant(value, at)) if value.is_fnptr() => self.closure(above, *at),
            _ => {}
        }
    }

    fn kinds_of(&self, variable: &str) -> Option<&Kinds> {
        let name = if variable == THIS { "this" } else { variable };
        let given = self.given.iter().rfind(|(known, _)| known == name).map(|(_, kinds)| kinds);
        given.or_else(|| self.vocabulary.globals.get(name))
    }

    fn variable(&mut self, name: &str, at: Position) {
        if self.kinds_of(name).is_some() {
            return;
        }
        let name = if name == THIS { "this" } else { name };
        let report = self.unknown(format!("`{name}` is not a name that this hook knows"), at);
        let owner = self.vocabulary.entries.iter().find(|(_, ids)| ids.iter().any(|id| id == name));
        let known = self.given.iter().map(|(name, _)| name).chain(&self.locals).chain(self.vocabulary.globals.keys());
        self.found.push(match owner {
            Some((kind, _)) => report.help(format!("in a hook, write `entry(\"{kind}\", \"{name}\")`")),
            None if name == "none" => report.help("in a hook, none is written `()`"),
            None => report.suggest(name, known.map(String::as_str)),
        });
    }

    /// Follows `a.b.c` for as long as the kinds are known.
    fn chain(&mut self, root: &Expr, mut rest: &Expr) {
        let Expr::Variable(variable, ..) = root else { return };
        let mut kinds = self.kinds_of(&variable.1).filter(|_| variable.0.is_none()).cloned().unwrap_or_default();
        while !kinds.is_empty() {
            let (link, next) = match rest {
                Expr::Dot(chain, ..) => (&chain.lhs, Some(&chain.rhs)),
                Expr::Index(chain, ..) => (&chain.lhs, None),
                last => (last, None),
            };
            let Expr::Property(property, at) = link else { return };
            let name = property.2.as_str();
            let tables = kinds.iter().filter_map(|kind| self.vocabulary.properties.get(kind));
            let gives: Vec<&Kinds> = tables.clone().filter_map(|table| table.get(name)).collect();
            if gives.is_empty() {
                let report = self.unknown(format!("`{name}` is not a field of `{}`", kinds.join("|")), *at);
                return self.found.push(report.suggest(name, tables.flat_map(|it| it.keys().map(String::as_str))));
            }
            let Some(next) = next else { return };
            kinds = gives.into_iter().flatten().cloned().collect::<BTreeSet<_>>().into_iter().collect();
            rest = next;
        }
    }

    fn property(&mut self, name: &str, at: Position) {
        let tables = self.vocabulary.properties.values();
        let is_field = tables.clone().any(|table| table.contains_key(name));
        if !(is_field || self.keys.contains(name) || PROPERTIES.contains(&name) || self.library.broken) {
            let known = tables.flat_map(|table| table.keys()).chain(&self.keys).map(String::as_str).chain(PROPERTIES);
            self.found.push(self.unknown(format!("nothing has a field called `{name}`"), at).suggest(name, known));
        }
    }

    fn assignment(&mut self, mut place: &Expr) {
        while let Expr::Dot(chain, ..) | Expr::Index(chain, ..) = place {
            place = &chain.rhs;
        }
        let Expr::Property(property, at) = place else { return };
        let name = property.2.as_str();
        if self.vocabulary.properties.values().any(|table| table.contains_key(name)) && !self.keys.contains(name) {
            self.found.push(
                Diagnostic::error(Code::Hook, "a hook cannot change the game")
                    .label(self.origin.span(*at), "this can only be read")
                    .help("as an effect, a hook returns the steps that make the change"),
            );
        } else {
            self.keys.insert(name.into());
        }
    }

    fn call(&mut self, call: &FnCallExpr, receivers: usize, at: Position) {
        let (name, given) = (call.name.as_str(), call.args.len() + receivers);
        if !name.starts_with(|first: char| first.is_alphabetic() || first == '_') || captures(call) {
            return;
        }
        let own = self.library.ast.iter_functions().filter(|function| function.name == name);
        let mut arities: BTreeSet<usize> = own.map(|function| function.params.len()).collect();
        if arities.contains(&call.args.len()) {
            return;
        } else if receivers > 0 && arities.contains(&given) {
            let report = Diagnostic::error(Code::Hook, format!("`{name}` cannot be called after a dot"));
            return self.found.push(report.label(self.origin.span(at), format!("write `{name}(value, ...)`")));
        }
        arities.extend(ALLOWED.arities.get(name).into_iter().flatten());
        let of_rules = self.vocabulary.functions.get(name).filter(|_| !arities.contains(&given));
        arities.extend(of_rules.into_iter().flat_map(|function| function.args.clone()));
        let span = self.origin.span(at);
        if arities.is_empty() && BARRED_WORDS.contains(&name) {
            self.found.push(allowed::barred(name, span));
        } else if arities.is_empty() && !self.library.broken {
            let known =
                self.library.origins.keys().chain(ALLOWED.arities.keys()).chain(self.vocabulary.functions.keys());
            let report = self.unknown(format!("`{name}` is not a function that a hook can call"), at);
            self.found.push(report.suggest(name, known.map(String::as_str)));
        } else if !arities.is_empty() && !arities.contains(&given) {
            let counts: Vec<String> = arities.iter().map(|count| count.saturating_sub(receivers).to_string()).collect();
            let message = format!("`{name}` is given the wrong number of args");
            let label = format!("it takes {}, not {}", counts.join(" or "), call.args.len());
            self.found.push(Diagnostic::error(Code::WrongArgs, message).label(span, label));
        } else if of_rules.is_some_and(|function| function.acts) && !self.acts {
            let report = Diagnostic::error(Code::Misplaced, format!("`{name}` is a step, but this hook gives a value"));
            self.found.push(report.label(span, "only an effect can run a step"));
        } else if matches!(name, "every" | "entry") && receivers == 0 {
            self.kind_and_id(&call.args);
        }
    }

    fn kind_and_id(&mut self, args: &[Expr]) {
        let [Expr::StringConstant(kind, at), rest @ ..] = args else { return };
        let Some(ids) = self.vocabulary.entries.get(kind.as_str()) else {
            let kinds = self.vocabulary.entries.keys().map(String::as_str);
            return self.found.push(self.unknown(format!("`{kind}` is not a kind"), *at).suggest(kind, kinds));
        };
        if let [Expr::StringConstant(id, at)] = rest
            && !ids.iter().any(|known| known == id.as_str())
        {
            let report = self.unknown(format!("no `{kind}` is called `{id}`"), *at);
            self.found.push(report.suggest(id, ids.iter().map(String::as_str)));
        }
    }

    /// A closure that could be kept could hold another, and so on past every limit on size.
    fn closure(&mut self, above: &[ASTNode], at: Position) {
        let mut outer = above.iter().rev().skip_while(|node| match node {
            ASTNode::Expr(Expr::FnCall(call, _)) => captures(call),
            ASTNode::Expr(Expr::Stmt(block)) => matches!(block.statements(), [Stmt::Share(_), _]),
            ASTNode::Stmt(Stmt::Expr(value)) => matches!(&**value, Expr::FnCall(call, _) if captures(call)),
            _ => false,
        });
        let used_at_once = matches!(outer.next(), Some(ASTNode::Expr(Expr::MethodCall(call, _)))
            if TAKE_CLOSURES.contains(&call.name.as_str())
                && !self.library.origins.contains_key(call.name.as_str())
                && call.args.iter().skip(1).all(|later| !is_closure_value(later)));
        if !used_at_once {
            self.found.push(
                Diagnostic::error(Code::Hook, "a closure cannot be kept or passed on")
                    .label(self.origin.span(at), "not allowed here")
                    .help(format!("write it as the first arg of `.{}`", TAKE_CLOSURES.join("`, `."))),
            );
        }
    }

    fn unknown(&self, message: String, at: Position) -> Diagnostic {
        Diagnostic::error(Code::UnknownName, message).label(self.origin.span(at), "not known here")
    }
}

/// Whether this is the call that Rhai writes to give a closure the variables around it.
fn captures(call: &FnCallExpr) -> bool {
    call.name == "curry" && matches!(call.args.first(), Some(Expr::DynamicConstant(..)))
}

fn is_closure_value(value: &Expr) -> bool {
    match value {
        Expr::DynamicConstant(value, _) => value.read_lock::<rhai::FnPtr>().is_some_and(|it| is_closure(it.fn_name())),
        Expr::FnCall(call, _) => captures(call),
        Expr::Stmt(block) => matches!(block.statements(), [Stmt::Share(_), _]),
        _ => false,
    }
}
