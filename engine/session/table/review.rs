//! Stepping through a finished game, as one seat saw it.

use crate::game::{Fault, Game};
use crate::protocol::{ONLOOKER, Points, Review};
use crate::session::{Session, SessionError};

/// How many states are kept, so that any other is a few answers from one.
const CHECKPOINTS: usize = 24;

pub struct Replay {
    session: Session,
    /// The game after every so many answers.
    checkpoints: Vec<Game>,
    stride: usize,
    /// Each change of a score: the answer that led to it, the seat, and by how much.
    changes: Vec<(usize, usize, i64)>,
}

impl Replay {
    pub fn new(session: Session) -> Result<Self, SessionError> {
        let (mut game, stride) = (session.as_of(0)?.game().fork(), session.answers().len() / CHECKPOINTS + 1);
        let (mut checkpoints, mut changes, mut scores) = (Vec::new(), Vec::new(), vec![0; session.seats().len()]);
        for answer in 0..=session.answers().len() {
            let now = game.scores().map_err(|fault| session.failed(fault))?;
            let changed = (1..).zip(now.iter().zip(&scores)).filter(|(_, (now, before))| now != before);
            changes.extend(changed.map(|(seat, (now, before))| (answer, seat, now - before)));
            scores = now;
            checkpoints.extend((answer % stride == 0).then(|| game.fork()));
            step(&session, &mut game);
        }
        Ok(Self { session, checkpoints, stride, changes })
    }

    /// How many of the game's lines had been said by then.
    pub fn lines_after(&self, answer: usize) -> usize {
        self.session.lines_after(answer)
    }

    /// `heard` is how long the seat's log was then.
    pub fn at(&self, answer: usize, seat: usize, heard: usize) -> Result<Review, Fault> {
        let answers = self.session.answers().len();
        let answer = answer.min(answers);
        let mut game = self.checkpoints[answer / self.stride].clone();
        (0..answer % self.stride).for_each(|_| step(&self.session, &mut game));
        Ok(Review {
            answer,
            answers,
            stage: game.stage(seat)?,
            view: if seat == ONLOOKER { game.public_view() } else { game.view(seat) }?,
            heard,
            scores: game.scores()?,
            points: self.changes.iter().map(|&change| self.points(change, seat)).collect(),
        })
    }

    fn points(&self, (answer, seat, change): (usize, usize, i64), reader: usize) -> Points {
        let program = self.session.rules().program();
        let heard = self.session.lines_of(answer).iter().filter_map(|line| line.told(reader));
        let named = heard.filter(|line| line.parts(program).iter().any(|part| part.seat == Some(seat)));
        Points { answer, seat, change, lines: named.map(|line| line.text.clone()).collect() }
    }
}

/// Gives a fork of the session's game its next answer.
fn step(session: &Session, game: &mut Game) {
    // The session has already been seen to follow its own answers.
    let _ = session.answers().get(game.history().answers()).map(|step| game.repeat(step));
    game.take_events();
}
