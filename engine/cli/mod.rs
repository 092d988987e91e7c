//! The command line: finds and reads files, runs a command, and writes to the terminal.
//!
//! Results go to stdout and all else to stderr, always through [`output`], so that a closed pipe is no panic.
//! With `--json`, stdout holds JSON alone.

pub mod args;
mod cards;
mod check;
mod columns;
mod compare;
mod completions;
mod count;
mod diff;
mod explain;
mod failure;
mod fault;
mod list;
pub mod load;
mod new;
mod odds;
pub mod output;
mod pack;
mod play;
mod replay;
mod report;
mod resume;
mod rulebook;
mod rulings;
mod saves;
mod search;
mod seats;
mod series;
mod serve;
mod show;
mod sim;
mod summary;
mod test;
mod workers;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

pub use args::RulesArgs;
pub use failure::{Failure, Outcome};

/// Rules nest, and the code that reads them recurses. Untouched stack costs no memory.
pub const STACK_BYTES: usize = 64 << 20;

/// A referee for board games whose rules are data.
#[derive(Parser)]
#[command(name = "houserule", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Start a mod, from a template or from another mod; or start a game
    New(new::Args),
    /// Check a mod, and pack it as a zip to pass on
    Pack(pack::Args),
    /// Report every error and warning in a ruleset and its mods
    Check(check::Args),
    /// Explain an error code, a key or a function
    Explain(explain::Args),
    /// List the rulesets; a ruleset's kinds, settings and mods; or a kind's entries
    List(list::Args),
    /// Find the steps, queries, settings and cards that a word is about
    Search(search::Args),
    /// Show an entry or a field after all mods, and who wrote it
    Show(show::Args),
    /// Say what the mods change, in players' words
    Diff(diff::Args),
    /// Write the rules and cards, after all mods, as one web page
    Rulebook(rulebook::Args),
    /// Write the cards that the mods add or change, as a page to print
    Cards(cards::Args),
    /// Play a game in the terminal, or through JSON lines
    Play(play::Args),
    /// Go on with a saved game
    Resume(resume::Args),
    /// Play a save back and verify it, under its own rules or today's, or turn it into a test
    Replay(replay::Args),
    /// Open a table in the browser
    Serve(serve::Args),
    /// Run scenario tests
    Test(test::Args),
    /// Count the published rulings that scenario tests check
    Rulings(rulings::Args),
    /// Let bots play many games
    Sim(sim::Args),
    /// Find what a mod changes, by playing the same seeds with and without it
    Compare(compare::Args),
    /// Merge the results of several runs of `sim`
    Report(report::Args),
    /// Find how often each outcome of an experiment happens
    Odds(odds::Args),
    /// Count the move sequences of each length
    Count(count::Args),
    /// Help a text editor with rules: a language server on stdin and stdout
    Lsp {
        /// Changes nothing; some editors add it
        #[arg(long, hide = true)]
        stdio: bool,
    },
    /// Print a script that completes commands in your shell
    Completions(completions::Args),
}

/// Another front end, which this one only starts.
type LanguageServer = fn() -> Result<(), Box<dyn std::error::Error>>;

impl Command {
    fn run(self, serve: serve::Server, lsp: LanguageServer) -> Outcome {
        match self {
            Command::New(args) => new::run(args),
            Command::Pack(args) => pack::run(args),
            Command::Explain(args) => explain::run(args),
            Command::Search(args) => search::run(args),
            Command::Rulebook(args) => rulebook::run(args),
            Command::Cards(args) => cards::run(args),
            Command::Check(args) => check::run(args),
            Command::List(args) => list::run(args),
            Command::Show(args) => show::run(args),
            Command::Diff(args) => diff::run(args),
            Command::Play(args) => play::run(args),
            Command::Resume(args) => resume::run(args),
            Command::Replay(args) => replay::run(args),
            Command::Serve(args) => serve::run(args, serve),
            Command::Test(args) => test::run(args),
            Command::Rulings(args) => rulings::run(args),
            Command::Sim(args) => sim::run(args),
            Command::Compare(args) => compare::run(args),
            Command::Report(args) => report::run(args),
            Command::Odds(args) => odds::run(args),
            Command::Count(args) => count::run(args),
            Command::Lsp { .. } => {
                lsp().map_err(|error| Failure::Usage(format!("the editor could not be understood: {error}")))
            }
            Command::Completions(args) => completions::run(args),
        }
    }
}

/// Runs the command that the process was started with.
pub fn main(serve: serve::Server, lsp: LanguageServer) -> ExitCode {
    // The classic console of Windows shows escape codes as text until it is asked not to.
    anstyle_query::windows::enable_ansi_colors();
    let command = Cli::parse().command;
    let outcome = match std::thread::Builder::new().stack_size(STACK_BYTES).spawn(move || command.run(serve, lsp)) {
        Ok(thread) => thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
        Err(error) => Err(Failure::Message(format!("cannot start: {error}"))),
    };
    outcome.map_or_else(Failure::exit, |()| ExitCode::SUCCESS)
}
