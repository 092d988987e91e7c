//! All that a seat's page is told as the game goes on.

use std::hash::{DefaultHasher, Hash, Hasher};

use serde::{Deserialize, Serialize};

use super::sitting::Sitting;
use crate::game::{Decision, View};

/// What a page already has.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default)]
pub struct Position {
    pub version: Option<u64>,
    pub edition: u64,
    /// Lines of the log.
    heard: usize,
}

#[derive(Serialize)]
pub struct State {
    /// A hash of the rest and not a count, which would tell when others were asked something.
    pub version: u64,
    seat: usize,
    edition: u64,
    replays: u64,
    view: Option<View>,
    decision: Option<Decision>,
    /// The id of the option that the rules would pick.
    suggestion: Option<String>,
    log: Log,
    passes: Vec<String>,
    notice: String,
    end: Option<End>,
    halted: bool,
}

#[derive(Default, Serialize)]
struct Log {
    from: usize,
    lines: Vec<String>,
}

#[derive(Serialize)]
struct End {
    winners: Vec<usize>,
    scores: Vec<i64>,
}

impl State {
    pub fn of(sitting: &Sitting, seat: usize, position: Position) -> Self {
        let (game, card) = (sitting.saved.game(), &sitting.card);
        let view = game.view(seat).ok();
        let halted = view.is_none() || sitting.trouble().is_some();
        let scores = (game.is_over() && !halted).then(|| game.scores().ok()).flatten();
        let decision = sitting.question(seat);
        let suggestion = decision.as_ref().and_then(|it| Some(it.options.get(game.suggestion()?)?.id.clone()));
        let mut state = Self {
            version: 0,
            seat,
            edition: card.edition,
            replays: card.replays,
            view,
            decision,
            suggestion,
            log: Log::default(),
            passes: card.passes(seat).to_vec(),
            notice: sitting.notice.clone(),
            end: scores.map(|scores| End { winners: game.winners(), scores }),
            halted,
        };
        let lines: Vec<_> = sitting.saved.events().iter().filter_map(|it| it.text.get(seat - 1)?.as_ref()).collect();
        let mut hasher = DefaultHasher::new();
        (serde_json::to_vec(&state).unwrap_or_default(), lines.len()).hash(&mut hasher);
        // JavaScript holds 53 bits exactly.
        state.version = hasher.finish() >> 11;
        let from = if position.edition == card.edition && position.heard <= lines.len() { position.heard } else { 0 };
        state.log = Log { from, lines: lines[from..].iter().copied().cloned().collect() };
        state
    }
}
