//! The workshop's games: bots play up to the moment at which a new thing can be used, and then hand over.

use super::Service;
use crate::bots::Bot;
use crate::compile::Tests;
use crate::game::{ChoiceKind, Decision};
use crate::protocol::{KeepMoment, Refusal, Reply, Trial, TryOut};
use crate::session::table::Record;
use crate::session::{By, Seat, Seating, Session, SessionError, fresh_seed, scenario};
use crate::shelf;
use crate::workshop::MISTAKE;

/// How far the bots look for a moment.
const MOST_ANSWERS: usize = 2500;
/// A slow mod gets no more work than this, so that the author is soon back at the game's start.
const MOST_WORK: u64 = 300_000_000;
/// A kept moment expects this many of the lines that followed the author's last answer.
const KEPT_LINES: usize = 6;
const AUTHOR: usize = 1;

impl Service {
    pub(super) fn trial(&self, TryOut { place, thing }: TryOut, now: u64) -> Reply<Trial> {
        let mut request = self.workshop.request(&place)?;
        request.sets.extend(thing.iter().map(|path| format!("game.handed={AUTHOR}: {path}")));
        let loaded = shelf::load(self.shelf.store.clone(), &request, None, Tests::None);
        let rules = self.games.shared(loaded.map_err(|_| Refusal::unfit(MISTAKE))?.rules);

        // The fewer the bots, the sooner the author's turn comes round.
        let mut seats =
            vec![Seat::Bot(Bot::Greedy); rules.program().min_players.max(2).min(rules.program().max_players)];
        seats[AUTHOR - 1] = Seat::Human;
        let seed = fresh_seed(self.surroundings.random() as u64);
        let seating = Seating { seats, seed, request }.located(&*self.shelf.store);
        let explained = |error: SessionError| Refusal::unfit(error.explained());
        let mut session = Session::start(&rules, seating).map_err(explained)?;
        let gift = rules.gifts(thing.as_deref()).pop();
        let moment = gift.as_ref().and_then(|gift| play_until_offered(&mut session, &gift.path));
        let session = session.as_of(moment.unwrap_or(0)).map_err(explained)?;

        let mut record = Record::new(&session, now, || self.surroundings.random());
        let _ = record.rename(&gift.as_ref().map_or("A trial".to_owned(), |gift| format!("Trying {}", gift.name)));
        let token = record.seat_mut(AUTHOR)?.token.map(|token| token.to_string()).unwrap_or_default();
        let note = match (gift, moment) {
            (Some(gift), Some(_)) => format!("Bots have played for you up to a choice about {}.", gift.name),
            (Some(gift), None) => format!("The game starts from the beginning, with you as its holder. {}", gift.text),
            (None, _) => "The game starts from the beginning.".to_owned(),
        };
        let slot = self.games.add(session, record, now).map_err(Refusal::broken)?;
        Ok(Trial { game: slot.id.clone(), token, note })
    }

    pub(super) fn moment(&self, KeepMoment { game, id }: KeepMoment, now: u64) -> Reply<String> {
        self.games.visit(&*self.games.named(&game)?, now, |table| {
            let session = &table.session;
            let last = session.answers().iter().rposition(|answer| answer.seat == AUTHOR).unwrap_or(0);
            let told = session.lines()[session.lines_after(last)..].iter().filter_map(|line| line.told(AUTHOR));
            let name = &session.rules().program().seats[AUTHOR - 1];
            let heard = told.take(KEPT_LINES).map(|line| scenario::string(&format!("{name}: {}", line.text)));
            Ok(scenario::test(session, &id) + scenario::list("hears", heard).as_str())
        })
    }
}

/// How many answers come before the author can first use an entry, or failing that is first asked anything about it.
fn play_until_offered(session: &mut Session, entry: &str) -> Option<usize> {
    let is_it = |named: &Option<String>| named.as_deref() == Some(entry);
    let mut mentioned = None;
    while session.answers().len() < MOST_ANSWERS && session.game().work_done() < MOST_WORK {
        if let Some(turn) = session.bot_turn() {
            match session.bot_answered(turn.think()) {
                Ok(()) => continue,
                Err(_) => break,
            }
        }
        let Ok(Some(Decision { options, parts, .. })) = session.game().decision() else { break };
        if options.iter().any(|option| option.kind == ChoiceKind::Ability && is_it(&option.entry)) {
            return Some(session.answers().len());
        } else if options.iter().map(|it| &it.entry).chain(parts.iter().map(|it| &it.entry)).any(is_it) {
            mentioned = mentioned.or(Some(session.answers().len()));
        }
        let picked = Bot::Greedy.pick(&mut session.game().fork(), session.seating().seed).ok();
        if picked.and_then(|at| session.answer(AUTHOR, &options.get(at)?.id, By::Bot).ok()).is_none() {
            break;
        }
    }
    mentioned
}
