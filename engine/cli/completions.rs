//! `houserule completions`: a completion script for a shell.

use clap::CommandFactory;

use super::{Cli, Outcome, output};

#[derive(clap::Args)]
pub struct Args {
    /// The shell to write it for
    shell: clap_complete::Shell,
}

pub fn run(args: Args) -> Outcome {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "houserule", &mut script);
    output::text(String::from_utf8_lossy(&script))
}
