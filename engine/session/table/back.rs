//! Taking back at a table: freely where that harms nobody, and otherwise when all the other people agree.

use serde::{Deserialize, Serialize};

use super::plans::Plans;
use super::record::Note;
use super::{Table, unsaved};
use crate::protocol::{Answer, Back, ONLOOKER, PastAnswer, Proposal, Refusal, Reply, short_hash};
use crate::session::rewind::Firm;
use crate::session::{By, Session, SessionError};

/// How many of its answers a seat is offered to go back to.
const OFFERED: usize = 20;

/// A rewind that somebody wants.
#[derive(Clone, Serialize, Deserialize)]
pub struct Request {
    id: u64,
    /// Who asks: a seat, or with 0 the host.
    asker: usize,
    /// Whose answer it goes back to.
    seat: usize,
    /// How many answers stay.
    keep: usize,
    /// Whether those that the last rewind dropped are then given again.
    restores: bool,
    awaited: Vec<usize>,
}

impl Table {
    /// Ends free taking back of the answers so far, because another person has been waited for.
    pub fn draw_line(&mut self) {
        self.record.line = self.session.answers().len();
        // If it cannot be kept, it holds until the table is closed.
        let _ = self.record.write(&*self.storage);
    }

    fn way_back(&self, seat: usize) -> Result<usize, Firm> {
        self.session.way_back(seat, self.record.line)
    }

    pub(super) fn back_state(&self, seat: usize) -> Back {
        if seat == ONLOOKER {
            return Back::default();
        }
        let own = self.session.given().iter().rev().filter(|given| given.seat == seat && given.by == By::Person);
        let past = own.take(OFFERED).map(|given| PastAnswer {
            number: given.number,
            prompt: given.prompt.clone(),
            label: given.label.clone(),
        });
        let firm = self.way_back(seat).err();
        Back {
            free: firm.is_none(),
            reason: firm.map(|firm| firm.to_string()).unwrap_or_default(),
            answers: past.collect(),
            restore: self.session.taken_back().is_some(),
        }
    }

    /// Takes back a seat's last answer or plan. The host, who is `asker` 0, goes on to ask the table if need be.
    pub fn back(&mut self, asker: usize, seat: usize) -> Reply<()> {
        match (self.way_back(seat), self.session.last_given(seat)) {
            (Ok(keep), _) => self.carry_out(&self.request(asker, seat, keep, false), false),
            (Err(_), Some(keep)) if asker == ONLOOKER => self.put_to_table(self.request(asker, seat, keep, false)),
            (Err(Firm::Nothing), _) => Err(Refusal::unfit(Firm::Nothing)),
            (Err(firm), _) => Err(Refusal::unfit(format!("{firm} You can ask the table to go back."))),
        }
    }

    pub(super) fn ask_back(&mut self, seat: usize, number: u64) -> Reply<()> {
        let given = self.session.given().iter().rfind(|given| given.seat == seat && given.number == number);
        let keep = given.ok_or_else(|| Refusal::unfit("That is not one of your recent answers."))?.index;
        let request = self.request(seat, seat, keep, false);
        match self.session.is_free(seat, keep, self.record.line) {
            Ok(()) => self.carry_out(&request, false),
            Err(_) => self.put_to_table(request),
        }
    }

    pub(super) fn restore(&mut self, seat: usize) -> Reply<()> {
        let taken = self.session.taken_back().ok_or_else(|| Refusal::unfit("There is no rewind to reverse."))?;
        let is_others = |other| other != seat && self.session.people().any(|person| person == other);
        let is_own = !taken.moves.iter().any(|step| is_others(step.seat) && !step.is_pass());
        let request = self.request(seat, seat, taken.keep, true);
        match self.session.is_free(seat, taken.keep, self.record.line) {
            Ok(()) if is_own => self.carry_out(&request, false),
            _ => self.put_to_table(request),
        }
    }

    fn request(&self, asker: usize, seat: usize, keep: usize, restores: bool) -> Request {
        // A person who plays alone needs nobody's leave, even when it is the host who asks.
        let people: Vec<usize> = self.session.people().collect();
        let awaited = people.iter().copied().filter(|&person| person != asker && people != [seat]).collect();
        let id = short_hash((self.record.edition, self.record.notes.len(), self.revision()));
        Request { id, asker, seat, keep, restores, awaited }
    }

    fn put_to_table(&mut self, request: Request) -> Reply<()> {
        let wish = |it: &Request| (it.asker, it.keep, it.restores);
        match &self.record.request {
            _ if request.awaited.is_empty() => self.carry_out(&request, false),
            Some(open) if wish(open) == wish(&request) => Ok(()),
            Some(_) => Err(Refusal::unfit("The table is already being asked to go back. Answer that first.")),
            None => {
                let note = self.note(format!("{}.", self.wish(&request)));
                self.amend(|record| {
                    record.add_note(note);
                    record.request = Some(request);
                    Ok(())
                })
            }
        }
    }

    pub(super) fn agree(&mut self, seat: usize, id: u64, yes: bool) -> Reply<()> {
        let open = self.record.request.clone().filter(|request| request.id == id);
        let mut request = open.ok_or_else(|| Refusal::unfit("The table is no longer being asked that."))?;
        request.awaited.retain(|&other| other != seat);
        if yes && request.awaited.is_empty() {
            return self.carry_out(&request, true);
        }
        let verb = if seat == request.asker { "no longer asks" } else { "does not agree" };
        let note = (!yes).then(|| self.note(format!("{} {verb} to go back.", self.name_of(seat))));
        self.amend(|record| {
            record.request = yes.then_some(request);
            note.into_iter().for_each(|note| record.add_note(note));
            Ok(())
        })
    }

    /// More would now go than people have agreed to, so they are asked again. One who asked and plays on gives up.
    pub(super) fn play_went_on(&mut self, seat: usize) -> Reply<()> {
        let Some(open) = self.record.request.clone() else { return Ok(()) };
        if open.asker == seat {
            return self.agree(seat, open.id, false);
        }
        let again =
            Request { id: short_hash(open.id), ..self.request(open.asker, open.seat, open.keep, open.restores) };
        self.amend(|record| {
            record.request = Some(again);
            Ok(())
        })
    }

    pub(super) fn proposal(&self, reader: usize) -> Option<Proposal> {
        let request = self.record.request.as_ref()?;
        let (kept, shown) = (self.session.lines_after(request.keep), self.shown(reader).1);
        let lost = self.session.lines().iter().take(shown).skip(kept).filter(|line| line.told(reader).is_some());
        let mut text = match lost.count() {
            0 => format!("{}. No line of the log would go", self.wish(request)),
            1 => format!("{}. The last line of the log would go", self.wish(request)),
            lines => format!("{}. The last {lines} lines of the log would go", self.wish(request)),
        };
        let mut losers: Vec<usize> = self.session.people().filter(|&person| person != request.seat).collect();
        let dropped = self.session.answers().get(request.keep..).unwrap_or_default();
        losers.retain(|&person| dropped.iter().any(|step| step.seat == person && !step.is_pass()));
        if !losers.is_empty() {
            let names: Vec<String> = losers.into_iter().map(|seat| self.name_of(seat)).collect();
            text += &format!(", with choices made by {}", names.join(" and "));
        }
        text.push('.');
        text.extend(self.warning(request.keep).map(|warning| format!(" Note that {warning}.")));
        let from = self.position_in_log(reader, kept);
        Some(Proposal { id: request.id, seat: request.asker, text, from, awaited: request.awaited.clone() })
    }

    fn wish(&self, request: &Request) -> String {
        let asker = self.name_of(request.asker);
        match request {
            Request { restores: true, .. } => format!("{asker} asks to reverse the last rewind"),
            Request { asker: ONLOOKER, seat, .. } => {
                format!("{asker} asks to take back a choice of {}", self.name_of(*seat))
            }
            _ => format!("{asker} asks to take back a choice"),
        }
    }

    fn carry_out(&mut self, request: &Request, was_agreed: bool) -> Reply<()> {
        let Request { asker, seat, keep, restores, .. } = *request;
        let mut text = match (restores, asker) {
            (true, _) => format!("{} reversed the last rewind", self.name_of(asker)),
            (false, ONLOOKER) => format!("The host took back a choice of {}", self.name_of(seat)),
            (false, _) => format!("{} took back a choice", self.name_of(seat)),
        };
        text += if was_agreed { ", as the table agreed." } else { "." };
        text.extend(self.warning(keep).map(|warning| format!(" Note that {warning}.")));
        let own = self.session.given().iter().filter(|given| given.seat == seat && given.index >= keep);
        let plan = own.enumerate().take_while(|(position, given)| *position == 0 || given.by == By::Plan);
        let plan: Vec<_> = plan.map(|(_, given)| Answer { ask: given.ask.clone(), id: given.id.clone() }).collect();
        self.go_back(keep, text, restores, |session| {
            if restores { session.restore().map(drop) } else { session.rewind(keep).map(drop) }
        })?;
        if plan.len() > 1 && !restores {
            self.plans.offer(seat, plan);
        }
        Ok(())
    }

    /// Puts another game in the place of this one, which is kept in a file of its own.
    pub fn replace(&mut self, mut other: Session, text: String) -> Reply<()> {
        let copy = self.record.file(&format!("before-{}.save", self.record.replays + 1));
        self.storage.write(&copy, &self.session.bytes()).map_err(Refusal::broken)?;
        self.amend(|record| {
            record.replays += 1;
            Ok(())
        })?;
        (1..).zip(self.session.seats()).for_each(|(seat, player)| other.hand_over(seat, *player));
        let keep = other.answers().len();
        self.go_back(keep, text, true, |session| Ok(session.replace(other)?))
    }

    /// Makes a change after which only the first `keep` answers are sure to be the same, and logs it.
    /// One that `returns` may lead to where the game has been before.
    fn go_back(
        &mut self,
        keep: usize,
        text: String,
        returns: bool,
        change: impl FnOnce(&mut Session) -> Result<(), SessionError>,
    ) -> Reply<()> {
        // The edition is kept first, so that no crash can leave an old click fitting a new question.
        self.amend(|record| {
            (record.edition, record.request, record.line) = (record.edition + 1, None, record.line.min(keep));
            Ok(())
        })?;
        let before = self.answers_hash();
        let changed = change(&mut self.session);
        (self.plans, self.trouble, self.review) = (Plans::new(self.record.seats.len()), None, None);
        self.rewound(before, returns);
        changed.map_err(|error| match error {
            SessionError::Storage(error) => unsaved(error),
            _ => Refusal::unfit("The game cannot go back to that point."),
        })?;
        let (kept, after) = (self.session.lines_after(keep), self.shown(ONLOOKER).1);
        self.amend(|record| {
            record.notes.iter_mut().for_each(|note| note.after = note.after.min(kept).min(after));
            record.add_note(Note { after, text });
            Ok(())
        })
    }
}
