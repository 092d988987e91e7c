//! Compiles, checks and runs Rhai code in a sandbox. Knows the rules only as a [`Vocabulary`] of names,
//! and a game only as a [`Host`] that answers questions.
//!
//! Code can reach nothing but its host, and every run ends within a bounded time and memory.

mod allowed;
mod arrays;
mod doubts;
mod limits;
mod meter;
mod names;
mod outline;
mod place;
mod run;
#[cfg(test)]
mod tests;
mod vocabulary;

use std::collections::BTreeMap;
use std::sync::Arc;

use rhai::{AST, ParseErrorType};

pub use meter::Meter;
pub use run::{Answer, Host, Stopped, Thing};
pub use vocabulary::{Function, Kinds, Vocabulary};

use crate::source::{Code, Diagnostic, FileId, Span};
use outline::Outline;
use place::Origin;

/// The functions in one package's .rhai files.
#[derive(Clone, Debug, Default)]
pub struct Library {
    ast: AST,
    /// Where each function was written.
    origins: BTreeMap<String, Arc<Origin>>,
    /// Whether a file could not be read as Rhai, so that its names are not known.
    broken: bool,
    outline: Arc<Outline>,
    /// Code that runs, but cannot do what it seems to. It is refused when rules are chosen, and let be in a save.
    pub doubts: Vec<Diagnostic>,
    race: Option<Diagnostic>,
}

/// A hook's code, with the functions that it may call.
#[derive(Clone, Debug)]
pub struct Script {
    code: Library,
    origin: Arc<Origin>,
}

impl Library {
    pub fn compile(files: &[(FileId, &str)], vocabulary: &Vocabulary, out: &mut Vec<Diagnostic>) -> Self {
        let mut library = Self::default();
        let mut parsed = Vec::new();
        for &(file, text) in files {
            let origin = Arc::new(Origin::file(file, text));
            let Some(ast) = parse(&origin, out) else {
                library.broken = true;
                continue;
            };
            if let Some(stray) = ast.statements().iter().find(|statement| !statement.is_noop()) {
                out.push(
                    Diagnostic::error(Code::Hook, "a .rhai file holds only functions")
                        .label(origin.span(stray.position()), "this would never run")
                        .help("move it into a function, and call that from a hook"),
                );
            }
            library.add(ast.clone_functions_only(), &origin, out);
            parsed.push((ast.clone_functions_only(), origin));
        }
        for (ast, origin) in &parsed {
            out.extend(names::check(ast, origin, &library, vocabulary, &names::Scope { variables: &[], acts: true }));
            let doubts = doubts::check(ast, origin, &library, vocabulary, &[]);
            library.doubts.extend(doubts.found);
            library.race = library.race.or(doubts.race);
        }
        library
    }

    fn add(&mut self, ast: AST, origin: &Arc<Origin>, out: &mut Vec<Diagnostic>) {
        let mut names: Vec<&str> = ast.iter_functions().map(|function| function.name).collect();
        names.retain(|name| !is_closure(name));
        names.sort_unstable();
        names.dedup();
        for name in names {
            if let Some(earlier) = self.origins.insert(name.into(), origin.clone()) {
                out.push(
                    Diagnostic::error(Code::Duplicate, format!("there are two functions called `{name}`"))
                        .label(origin.definition(name), "one is here")
                        .label(earlier.definition(name), "the other is here"),
                );
            }
        }
        Arc::make_mut(&mut self.outline).add(&ast);
        self.ast.combine(ast);
    }
}

impl Script {
    /// Compiles the code in the TOML string at `span`. It may read `variables` and, if it `acts`, name steps.
    pub fn compile(
        (code, span): (&str, Span),
        variables: &[(String, Kinds)],
        acts: bool,
        library: &Library,
        vocabulary: &Vocabulary,
        out: &mut Vec<Diagnostic>,
    ) -> Option<Self> {
        let origin = Arc::new(Origin::string(span, code));
        let ast = parse(&origin, out)?;
        let mut code = library.clone();
        code.add(ast.clone(), &origin, out);
        out.extend(names::check(&ast, &origin, &code, vocabulary, &names::Scope { variables, acts }));
        let doubts = doubts::check(&ast, &origin, &code, vocabulary, variables);
        (code.doubts, code.race) = (doubts.found, code.race.or(doubts.race));
        Some(Self { code, origin })
    }

    pub fn doubts(&self) -> &[Diagnostic] {
        &self.code.doubts
    }
}

fn parse(origin: &Origin, out: &mut Vec<Diagnostic>) -> Option<AST> {
    let error = match limits::engine().compile(origin.text()) {
        Ok(ast) => return Some(ast),
        Err(error) => error,
    };
    let span = origin.span(error.position());
    let word = origin.word(error.position());
    out.push(match error.err_type() {
        ParseErrorType::ExprTooDeep => Diagnostic::error(Code::TooDeep, "this hook nests or chains too much")
            .label(span, "too deep by here")
            .help("give some of the parts names, with `let` or `fn`"),
        _ if limits::BARRED_WORDS.contains(&word) => allowed::barred(word, span),
        ParseErrorType::Reserved(word) if word.starts_with(char::is_alphabetic) => {
            Diagnostic::error(Code::Hook, format!("Rhai keeps the word `{word}` for itself"))
                .label(span, "this cannot be a name in a hook")
                .help(format!("a field with this name is read as `thing[\"{word}\"]`"))
        }
        problem => Diagnostic::error(Code::Hook, "this is not valid Rhai").label(span, place::sentence(problem)),
    });
    None
}

fn is_closure(function: &str) -> bool {
    function.contains('$')
}
