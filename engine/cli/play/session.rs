//! A game in progress, and who answers for each seat.

use crate::cli::seats::Seat;
use crate::cli::{Failure, Outcome, fault};
use crate::game::{Decision, Event, Fault, Game, Rules, Setup, View};
use crate::lab::{self, MAX_DECISIONS};

pub struct Session {
    pub rules: Rules,
    pub seats: Vec<Seat>,
    pub seed: u64,
    game: Game,
}

/// How the people in a game are told things and asked things.
pub trait Front {
    fn hear(&mut self, session: &Session, event: Event) -> Outcome;

    /// The index of the option that a person takes, or none if they leave.
    fn decide(&mut self, session: &Session, decision: &Decision) -> Outcome<Option<usize>>;

    fn end(&mut self, session: &Session, ending: &Ending) -> Outcome;

    /// Called when a failed rule has been reported, and the game cannot go on.
    fn abandon(&mut self) -> Outcome {
        Ok(())
    }
}

pub struct Ending {
    pub winners: Vec<usize>,
    pub scores: Vec<i64>,
    pub digest: u64,
}

impl Session {
    pub fn new(rules: Rules, seats: Vec<Seat>, seed: u64) -> Outcome<Self> {
        let setup = Setup { players: seats.len(), seed, narrate: true, ..Setup::default() };
        let game = Game::new(&rules, setup).map_err(|error| fault::report(&error, &rules))?;
        Ok(Self { rules, seats, seed, game })
    }

    pub fn run(&mut self, front: &mut impl Front) -> Outcome {
        let outcome = self.play(front);
        if let Err(Failure::Reported | Failure::Message(_)) = outcome {
            // The failure matters more than whether anyone is still listening.
            let _ = self.tell(front).and_then(|()| front.abandon());
        }
        outcome
    }

    pub fn view(&self, seat: usize) -> Outcome<View> {
        self.checked(self.game.view(seat))
    }

    /// The seats that people play, counted from 1.
    pub fn humans(&self) -> impl Iterator<Item = usize> {
        (1..).zip(&self.seats).filter(|(_, who)| **who == Seat::Human).map(|(seat, _)| seat)
    }

    fn play(&mut self, front: &mut impl Front) -> Outcome {
        let mut answers_by_bots = 0;
        self.tell(front)?;
        while let Some(seat) = self.game.seat() {
            let index = match self.seats[seat - 1] {
                Seat::Human => {
                    let Some(decision) = self.checked(self.game.decision())? else { break };
                    let Some(index) = front.decide(self, &decision)? else { return Ok(()) };
                    answers_by_bots = 0;
                    index
                }
                Seat::Bot(_) if answers_by_bots == MAX_DECISIONS => {
                    return Err(Failure::Message(lab::Failure::Endless.message()));
                }
                Seat::Bot(bot) => {
                    answers_by_bots += 1;
                    let picked = bot.pick(&mut self.game, self.seed);
                    self.checked(picked)?
                }
            };
            self.answer(index)?;
            self.tell(front)?;
        }
        let scores = self.checked(self.game.scores())?;
        front.end(self, &Ending { winners: self.game.winners(), scores, digest: self.game.digest() })
    }

    /// Every answer, a person's or a bot's, goes through here.
    fn answer(&mut self, index: usize) -> Outcome {
        let answered = self.game.answer(index);
        self.checked(answered)
    }

    fn tell(&mut self, front: &mut impl Front) -> Outcome {
        self.game.take_events().into_iter().try_for_each(|event| front.hear(self, event))
    }

    fn checked<T>(&self, result: Result<T, Fault>) -> Outcome<T> {
        result.map_err(|error| fault::report(&error, &self.rules))
    }
}
