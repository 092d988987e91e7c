//! The requests that bear a seat's token. What takes long is worked out from a copy, apart from the table.

use std::sync::Arc;

use super::games::Slot;
use super::{Call, Response, Service, respond};
use crate::protocol::{Draft, Moment, Position, Question, Refusal, Reply, Review, Secret};
use crate::session::plan::plan;
use crate::session::reference::reference;
use crate::session::table::{Replay, Table, about};

impl Service {
    pub(super) fn for_seat(&self, call: Call, token: Secret, now: u64) -> Reply<Response> {
        let (slot, seat) = self.games.seat(token)?;
        let shown = || self.games.visit(&slot, now, |table| Ok(table.shown(seat).0.fork()));
        match call.route {
            "state" => {
                let position: Position = call.read()?;
                position.version.into_iter().for_each(|_| slot.follow(now));
                let state = self.games.visit(&slot, now, |table| {
                    if !call.is_repeat {
                        table.look(seat, &position, now);
                    }
                    table.advance(now);
                    Ok(table.state(seat, &position, now))
                })?;
                Ok(Response { is_old: Some(state.version) == position.version, ..respond(&state)? })
            }
            "act" => {
                let position: Position = call.read()?;
                let edition = position.edition.unwrap_or(0);
                slot.follow(now);
                respond(&self.games.visit(&slot, now, |table| {
                    table.look(seat, &position, now);
                    match call.read() {
                        Ok(act) => table.act_on_wait(seat, act, edition, now)?,
                        Err(_) => table.act(seat, call.read()?, edition, now)?,
                    }
                    Ok(table.state(seat, &position, now))
                })?)
            }
            "about" => respond(&self.games.visit(&slot, now, |table| Ok(about(table)))?()),
            "reference" => respond(&reference(&self.games.visit(&slot, now, |it| Ok(it.session.rules().clone()))?)),
            "sheets" => respond(&shown()?.reference(seat).map_err(|_| Refusal::unfit("A rule has failed."))?),
            "plan" => {
                let draft: Draft = call.read()?;
                let game = self.games.visit(&slot, now, |table| table.rehearsal(seat, &draft))?;
                respond(&game.and_then(|(game, ask)| plan(game, ask, seat, draft)))
            }
            "review" => respond(&self.review(&slot, seat, call.read()?, now)?),
            "why" => {
                let Question { question } = call.read()?;
                respond(&shown()?.why(seat, &question).map_err(Refusal::unfit)?)
            }
            _ => Err(call.unknown()),
        }
    }

    fn review(&self, slot: &Slot, seat: usize, Moment { answer }: Moment, now: u64) -> Reply<Review> {
        let failed = || Refusal::unfit("A rule of this game fails, so it cannot be stepped through.");
        let (edition, ready) = self.games.visit(slot, now, |table| {
            // Until then, even the number of answers would tell who had been asked in secret.
            if !table.shown(seat).0.is_over() || table.trouble().is_some() {
                return Err(Refusal::unfit("A game can be stepped through once it is over."));
            }
            Ok((table.record.edition, table.review.clone().ok_or_else(|| table.session.detached())))
        })?;
        let replay = ready.or_else(|session| Replay::new(session).map(Arc::new)).map_err(|_| failed())?;
        let keep = |table: &mut Table| {
            table.check_edition(edition)?;
            table.review = Some(replay.clone());
            Ok(table.position_in_log(seat, replay.lines_after(answer)))
        };
        replay.at(answer, seat, self.games.visit(slot, now, keep)?).map_err(|_| failed())
    }
}
