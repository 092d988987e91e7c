//! Who plays each seat.

use super::{Failure, Outcome};
use crate::bots::Bot;
use crate::game::Rules;
use crate::session::Seat;

#[derive(Clone, Debug, clap::Args)]
pub struct SeatArgs {
    /// How many play [default: the ruleset's usual number]
    #[arg(long, value_name = "N")]
    pub players: Option<usize>,

    /// Who plays each seat, such as `greedy,random`. A list shorter than the table repeats
    #[arg(long, value_name = "WHO,...", value_delimiter = ',', value_parser = Seat::parse)]
    pub seats: Vec<Seat>,
}

impl SeatArgs {
    /// A player for every seat. Without `--seats`, `first` has seat 1 and `greedy` the rest.
    pub fn fill(&self, rules: &Rules, first: Seat) -> Outcome<Vec<Seat>> {
        let players = self.players.unwrap_or(rules.program().default_players);
        match self.seats.len() {
            0 => Ok(std::iter::once(first).chain(std::iter::repeat(Seat::Bot(Bot::Greedy))).take(players).collect()),
            named if named > players => Err(Failure::Usage(format!(
                "--seats names {named} players, but the game has {players}; name fewer, or change --players"
            ))),
            _ => Ok(self.seats.iter().copied().cycle().take(players).collect()),
        }
    }

    /// The same, for a command that no person takes part in.
    pub fn bots(&self, rules: &Rules) -> Outcome<Vec<Bot>> {
        let bot = |seat| match seat {
            Seat::Bot(bot) => Ok(bot),
            Seat::Human => Err(Failure::Usage("only bots play here; a `human` seat needs `houserule play`".into())),
        };
        self.fill(rules, Seat::Bot(Bot::Greedy))?.into_iter().map(bot).collect()
    }
}
