//! The requests that bear the host's key.

use std::sync::Arc;

use super::games::Slot;
use super::{Call, Response, Service, locked, respond};
use crate::protocol::{HostAct, Launch, Listing, Manage, ONLOOKER, Playtest, Refusal, Reply, Secret, Watch};
use crate::session::launch::kept_answers;
use crate::session::table::{LONGEST_NAME, Record, Table, checked_webhook, one_line};
use crate::session::{Session, fresh_seed};

/// How many launches are remembered, so that a repeat of one starts no second game.
const REMEMBERED: usize = 64;

impl Service {
    pub(super) fn for_host(&self, call: Call, now: u64) -> Reply<Response> {
        match call.route {
            "catalogue" => respond(&self.shelf.catalogue(self.games.listings(now))),
            "check" => respond(&self.shelf.check(&call.read()?)?),
            "launch" => respond(&self.launch_once(&call.read()?, now)?),
            "games" => respond(&self.games.listings(now)),
            "game" => {
                self.manage(call.read()?, now)?;
                respond(&self.games.listings(now))
            }
            "playtest" => respond(&self.playtest(call.read()?, now)?),
            "try" => respond(&self.trial(call.read()?, now)?),
            "moment" => respond(&self.moment(call.read()?, now)?),
            route => {
                let json = self.workshop.handle(route, call.body).unwrap_or_else(|| Err(call.unknown()))?;
                Ok(Response { json, is_old: false })
            }
        }
    }

    fn launch_once(&self, launch: &Launch, now: u64) -> Reply<Listing> {
        let slot = match &launch.request {
            None => self.launch(launch, now)?,
            Some(request) => {
                // Held throughout, since the repeat comes while the first is still loading its rules.
                let mut launched = locked(&self.launched);
                match launched.iter().find(|(earlier, _)| earlier == request) {
                    Some((_, game)) => self.games.named(game)?,
                    None => {
                        let slot = self.launch(launch, now)?;
                        launched.truncate(REMEMBERED);
                        launched.push_front((request.clone(), slot.id.clone()));
                        slot
                    }
                }
            }
        };
        slot.listing(now).ok_or_else(|| Refusal::gone("That game has been removed."))
    }

    fn launch(&self, launch: &Launch, now: u64) -> Reply<Arc<Slot>> {
        let seed = launch.seed.unwrap_or_else(|| fresh_seed(self.surroundings.random() as u64));
        let (rules, seating) = self.shelf.prepare(launch, seed)?;
        let session = Session::start(&self.games.shared(rules), seating);
        let session = session.map_err(|error| Refusal::unfit(error.explained()))?;
        let mut record = Record::new(&session, now, || self.surroundings.random());
        launch.title.iter().try_for_each(|title| record.rename(title))?;
        for (seat, name) in record.seats.iter_mut().zip(launch.names.iter().flatten()) {
            seat.person = one_line("A name", name, LONGEST_NAME)?;
        }
        record.webhook = launch.webhook.clone().map(checked_webhook).transpose()?;
        record.waits.set_pace(launch.pace.unwrap_or_default(), launch.clock)?;
        self.games.add(session, record, now).map_err(Refusal::broken)
    }

    /// Unlike a guest, the host is told why a game cannot be opened.
    fn visit_as_host<T>(&self, slot: &Slot, now: u64, work: impl FnOnce(&mut Table) -> Reply<T>) -> Reply<T> {
        self.games.visit(slot, now, work).map_err(|refusal| slot.problem().map_or(refusal, Refusal::gone))
    }

    fn manage(&self, Manage { game, edition, act }: Manage, now: u64) -> Reply<()> {
        let slot = self.games.named(&game);
        if let HostAct::Remove = act {
            return slot.map_or(Ok(()), |slot| self.games.remove(&slot, now).map_err(Refusal::broken));
        }
        let (slot, edition, fresh) = (slot?, edition.unwrap_or(0), Secret::new(self.surroundings.random()));
        match act {
            HostAct::Replay { keeps } => return self.replay(&slot, edition, keeps, now),
            HostAct::Revert => return self.revert(&slot, edition, now),
            _ => {}
        }
        self.visit_as_host(&slot, now, |table| {
            match act {
                HostAct::Rename { title } => table.amend(|record| record.rename(&title))?,
                HostAct::Seat { seat, player } => {
                    table.hand_over(seat, &player, (player == "human").then_some(fresh))?
                }
                HostAct::NewLink { seat, token } => table.amend(|record| {
                    let link = if seat == ONLOOKER { &mut record.spectator } else { &mut record.seat_mut(seat)?.token };
                    // A repeat finds another token there, and leaves it.
                    *link = if *link == Secret::parse(&token) { Some(fresh) } else { *link };
                    Ok(())
                })?,
                HostAct::Webhook { webhook } => {
                    let webhook = webhook.map(checked_webhook).transpose()?;
                    table.amend(|record| {
                        record.seats.iter_mut().for_each(|seat| seat.called = false);
                        record.webhook = webhook;
                        Ok(())
                    })?;
                    slot.set_webhook_problem(None);
                    table.greeting().into_iter().for_each(|post| self.surroundings.post(&game, post));
                }
                HostAct::Back { seat } => table.check_edition(edition).and_then(|()| table.back(ONLOOKER, seat))?,
                HostAct::Pace { pace, clock } => table.amend(|record| record.waits.set_pace(pace, clock))?,
                HostAct::Hurry => table.hurry(),
                HostAct::Remove | HostAct::Replay { .. } | HostAct::Revert => {}
            }
            self.games.relink(&slot, Some(&table.record));
            Ok(())
        })
    }

    fn playtest(&self, Watch { game, seat, stamp }: Watch, now: u64) -> Reply<Playtest> {
        let slot = self.games.named(&game)?;
        let (origin, fault, revert) = self.visit_as_host(&slot, now, |table| {
            let session = &table.session;
            let unseen = || Some(session.game().view(seat?).err()?.report(session.rules()));
            Ok((self.shelf.origin(session), table.trouble().or_else(unseen), table.record.replays > 0))
        })?;
        let session = || self.visit_as_host(&slot, now, |table| Ok(table.session.detached()));
        Ok(Playtest { files: origin.report(stamp, session)?, fault, revert })
    }

    /// Gives the answers again under today's files, as far as they fit.
    fn replay(&self, slot: &Slot, edition: u64, keeps: Option<usize>, now: u64) -> Reply<()> {
        let (before, revision) = self.visit_as_host(slot, now, |table| {
            table.check_edition(edition)?;
            Ok((table.session.detached(), table.session.revision()))
        })?;
        let rules =
            self.shelf.origin(&before).load().0.ok_or_else(|| Refusal::unfit("The rules' files have errors."))?;
        let (after, _) =
            before.replayed(&self.games.shared(rules)).map_err(|error| Refusal::unfit(error.explained()))?;
        let (kept, answers) = (after.answers().len(), before.answers().len());
        if kept < answers && keeps != Some(kept) {
            return Err(Refusal::unfit(format!(
                "{} Confirm that, and the rest are set aside.",
                kept_answers(kept, answers)
            )));
        }
        // The numbers would tell the seats how often others were asked in secret.
        let outcome = if kept < answers { "Play goes on from an earlier point." } else { "Every answer still fits." };
        self.visit_as_host(slot, now, |table| {
            table.check_edition(edition)?;
            if table.session.revision() != revision {
                return Err(Refusal::unfit("The game went on meanwhile. Try again."));
            }
            table.replace(after, format!("The host replayed the game under new rules. {outcome}"))
        })
    }

    fn revert(&self, slot: &Slot, edition: u64, now: u64) -> Reply<()> {
        let name =
            self.visit_as_host(slot, now, |it| Ok(it.record.file(&format!("before-{}.save", it.record.replays))))?;
        let bytes = self.games.storage.read(&name).map_err(Refusal::broken)?;
        let bytes = bytes.ok_or_else(|| Refusal::unfit("There is no replay to go back from."))?;
        let earlier = Session::read(&name, &bytes, |recipe| self.games.compile(recipe)).map_err(Refusal::unfit)?;
        self.visit_as_host(slot, now, |table| {
            table.check_edition(edition)?;
            table.replace(earlier, "The host went back to the game as it was before the last replay.".to_owned())
        })
    }
}
