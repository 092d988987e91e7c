//! The game as the table has come to see it, which is behind the game itself wherever a hidden card might be played.

use super::Next;
use super::pause::{Kept, Pause};
use crate::game::{Follower, Game};
use crate::protocol::{Reply, short_hash};
use crate::session::table::Table;

pub struct Trail {
    pub(super) follower: Follower,
    /// How many answers it has been given, and how many moments it has gone past since the last.
    pub(super) answers: usize,
    pub(super) moments: usize,
    /// How many of the game's lines it has said.
    pub(super) lines: usize,
    /// How many of the coming moments have been waited at already.
    pub(super) cleared: usize,
    pub(super) pause: Option<Pause>,
    /// Who had passed in a pause that was out of sight when it was interrupted. They are not asked again.
    pub(super) passed: Vec<usize>,
}

impl Trail {
    fn new(game: &Game, answers: usize, lines: usize) -> Self {
        Self { follower: Follower::of(game), answers, moments: 0, lines, cleared: 0, pause: None, passed: Vec::new() }
    }

    /// Gives back the room that it has spare, of which a copy has none.
    pub fn trim(&mut self) {
        self.follower = self.follower.clone();
    }

    fn go_on(&mut self) {
        self.follower.go_on();
        self.lines += self.follower.take_lines();
        (self.moments, self.cleared) = (self.moments + 1, self.cleared.saturating_sub(1));
    }
}

impl Table {
    /// The game that a seat's page is drawn from, and how many of its lines have been said.
    pub fn shown(&self, _seat: usize) -> (&Game, usize) {
        match self.trail.as_ref().filter(|_| self.is_behind()) {
            Some(trail) => (trail.pause.as_ref().and_then(Pause::cover).unwrap_or(trail.follower.game()), trail.lines),
            None => (self.session.game(), self.session.lines().len()),
        }
    }

    pub(super) fn is_behind(&self) -> bool {
        let is_behind = |trail: &Trail| trail.follower.is_at_moment() || trail.answers < self.session.answers().len();
        self.trail.as_ref().is_some_and(is_behind)
    }

    /// Whether the table has seen a die since the last answer, while it is behind the game.
    pub fn has_just_rolled(&self) -> bool {
        self.trail.as_ref().is_some_and(|trail| trail.follower.has_rolled())
    }

    /// What people have seen since the first `keep` answers, and should not know when they answer again.
    pub fn warning(&self, keep: usize) -> Option<String> {
        match self.trail.as_ref().filter(|_| self.is_behind()) {
            // Whether the game itself has run on to a die depends on the hands.
            Some(trail) => {
                self.session.warning_before(keep, trail.answers.saturating_sub(1), trail.follower.has_rolled())
            }
            None => self.session.warning(keep),
        }
    }

    /// Brings the table up to the game, or to a pause, of which it says what is needed.
    pub(super) fn follow(&mut self, now: u64) -> Reply<Option<Next>> {
        let people: Vec<usize> = self.session.people().collect();
        let has_failed = self.session.game().is_over() && self.session.game().decision().is_err();
        if people.len() < 2 || has_failed || !self.session.game().has_moments() {
            (self.trail, self.is_trail_shed) = (None, false);
            return self.keep_pause(None).map(|()| None);
        }
        if self.is_trail_shed {
            return Ok(None);
        } else if self.trail.is_none() {
            let kept = self.record.waits.paused.as_ref().and_then(|kept| self.trail_to(kept));
            self.trail = kept.or_else(|| Some(self.fresh_trail()));
        }
        loop {
            if let Some(next) = self.go_on_with_pause(now)? {
                return Ok(Some(next));
            }
            let Some(trail) = &mut self.trail else { return Ok(None) };
            if trail.follower.is_at_moment() {
                let moment = (trail.cleared == 0).then(|| trail.follower.moment(&people));
                match moment.filter(|moment| !moment.seats.is_empty()) {
                    Some(moment) => {
                        let stretch = trail.follower.stretch(moment, &people);
                        self.open_pause(stretch);
                    }
                    None => trail.go_on(),
                }
            } else if let Some(answer) = self.session.answers().get(trail.answers) {
                let fits = trail.follower.follow(answer);
                (trail.answers, trail.moments) = (trail.answers + 1, 0);
                trail.lines += trail.follower.take_lines();
                if !fits {
                    self.trail = Some(self.fresh_trail());
                }
            } else {
                if !trail.follower.game().is_interrupted() {
                    trail.passed.clear();
                }
                (trail.cleared, trail.lines) = (0, self.session.lines().len());
                return self.keep_pause(None).map(|()| None);
            }
            self.touch();
        }
    }

    /// The same for all games that have had the same answers.
    pub fn answers_hash(&self) -> u64 {
        short_hash(self.session.answers().iter().map(|step| (step.seat, &step.id)).collect::<Vec<_>>())
    }

    /// Follows a rewind or a replay, before which the answers had this hash. One that `returns` may undo another.
    ///
    /// The game alone stops only for a seat that holds a card, so a pause that it has come back into starts again.
    pub fn rewound(&mut self, before: u64, returns: bool) {
        let had_trail = std::mem::take(&mut self.is_trail_shed) || self.trail.take().is_some();
        let hash = self.answers_hash();
        let waits = &mut self.record.waits;
        let open = waits.paused.take().map(|kept| (before, kept));
        let left = waits.left.take_if(|(other, _)| returns && *other == hash);
        let same = open.clone().filter(|_| before == hash).or(left);
        waits.left = open.filter(|_| before != hash).or(waits.left.take());
        let place = same.map(|(_, kept)| (kept.answers, kept.moments));
        let place = place.or_else(|| had_trail.then(|| self.moment_of_question()).flatten());
        let kept = place.map(|(answers, moments)| Kept::at(answers, moments));
        self.trail = kept.as_ref().and_then(|kept| self.trail_to(kept));
        self.record.waits.paused = kept;
    }

    /// Where a trail stops for the reaction that the game is asking about, if a hidden card might be played there.
    fn moment_of_question(&self) -> Option<(usize, usize)> {
        let (game, answers) = (self.session.game(), self.session.answers());
        let decision = game.decision().ok()?.filter(|decision| decision.reaction || game.asks_of_a_hand())?;
        let start = answers.iter().rposition(|step| !step.is_pass()).unwrap_or(0);
        let (mut follower, mut place) = (Follower::of(self.session.as_of(start).ok()?.game()), None);
        for (count, answer) in (1..).zip(answers).skip(start) {
            follower.follow(answer).then_some(())?;
            let mut moments = 0;
            while follower.is_at_moment() {
                place = (follower.moment(&[]).id == decision.ask).then_some((count, moments));
                follower.go_on();
                moments += 1;
            }
        }
        place
    }

    /// Drops a trail that says no more than the game itself does.
    pub fn shed_trail(&mut self) {
        let is_level = !self.is_behind() && self.record.waits.paused.is_none();
        let shed = self.trail.take_if(|trail| is_level && trail.pause.is_none() && trail.passed.is_empty());
        self.is_trail_shed |= shed.is_some();
    }

    /// Comes before each answer, since a trail must start from the game as it was before it.
    pub fn pick_up_trail(&mut self) {
        if std::mem::take(&mut self.is_trail_shed) {
            self.trail = Some(self.fresh_trail());
        }
    }

    fn fresh_trail(&self) -> Trail {
        Trail::new(self.session.game(), self.session.answers().len(), self.session.lines().len())
    }

    /// The trail as it was when a pause began.
    fn trail_to(&self, kept: &Kept) -> Option<Trail> {
        let before = kept.answers.checked_sub(1)?;
        let (answer, earlier) = (self.session.answers().get(before)?, self.session.as_of(before).ok()?);
        let mut trail = Trail::new(earlier.game(), kept.answers, earlier.lines().len());
        trail.follower.follow(answer).then_some(())?;
        trail.lines += trail.follower.take_lines();
        while trail.moments < kept.moments && trail.follower.is_at_moment() {
            trail.go_on();
        }
        Some(trail)
    }
}
