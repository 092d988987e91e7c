//! Working out a plan, in a copy of the game that holds only what its seat knows.
//!
//! Everybody else passes, and the plan ends where dice are rolled or something hidden is shown, so planning gives
//! nothing away. Each request plays the plan from its start: any pick can change, and what still fits is kept.

mod filling;
mod sheets;

use std::collections::VecDeque;

use crate::game::{Choice, ChoiceKind, Decision, Fault, Game, Place, Sheet};
use crate::protocol::{Answer, Draft, Layout, Plan};
use filling::{Filling, stands_for};

/// A plan ends after this many decisions, whoever's they are.
const FARTHEST: usize = 400;

struct Planner {
    seat: usize,
    /// That of the seat's decision.
    ask: String,
    draft: Draft,
    start: Game,
    game: Game,
    script: VecDeque<Answer>,
    fillings: Vec<Filling>,
    plan: Plan,
    /// How many forms, answers and lines there were before the reactions that nothing has followed yet.
    firm: (usize, usize, usize),
}

/// None if a rule fails on the way. The seat can still answer one question at a time, and will then hear of it.
pub fn plan(game: Game, ask: String, seat: usize, mut draft: Draft) -> Option<Plan> {
    let script = std::mem::take(&mut draft.answers).into();
    let (start, fillings, plan) = (game.clone(), Vec::new(), Plan::default());
    let mut planner = Planner { seat, ask, draft, start, game, script, fillings, plan, firm: (0, 0, 0) };
    if let Some(id) = planner.draft.opening.clone() {
        planner.interrupt(id)?;
    }
    for _ in 0..FARTHEST {
        if !planner.step().ok()? {
            break;
        }
    }
    Some(planner.finish())
}

/// For those who answer one question at a time: what its form warns of each option, which is mostly nothing.
pub fn cautions(game: &Game, decision: &Decision) -> Vec<String> {
    let sheet = game.has_form().then(|| game.rehearsal(decision.seat).sheet().ok()?).flatten().unwrap_or_default();
    let caution = |option: &Choice| match sheet.panel.marks.iter().find(|mark| stands_for(mark, option)) {
        // A basket's way out is the same after any number of picks.
        _ if option.kind == ChoiceKind::Pass && sheet.layout != "basket" => sheet.if_none.clone(),
        mark => mark.map(|mark| mark.caution.clone()).unwrap_or_default(),
    };
    decision.options.iter().map(caution).collect()
}

impl Planner {
    fn interrupt(&mut self, id: String) -> Option<()> {
        self.game.choose_as(self.seat, &id).ok()?;
        self.plan.answers.push(Answer { ask: self.ask.clone(), id });
        self.firm.1 = 1;
        let is_certain = self.game.dice_to_come() == self.start.dice_to_come();
        (is_certain && !self.game.shows_more_than(&self.start, self.seat)).then_some(())
    }

    /// Deals with one decision, and says whether the plan goes on.
    fn step(&mut self) -> Result<bool, Fault> {
        let Some(mut decision) = self.game.decision()? else { return Ok(false) };
        decision.options.retain(|option| !option.aside);
        if decision.seat != self.seat {
            return decision.pass().filter(|_| decision.reaction).map_or(Ok(false), |pass| self.answer(pass));
        }
        let sheet = self.game.sheet()?.or_else(|| sheets::side(&self.game, &decision));
        let Some(index) = self.filling_for(&decision, sheet.as_ref()) else { return Ok(false) };
        let filling = &mut self.fillings[index];
        let Some(option) = filling.pick(&self.game, &decision, sheet, &mut self.script) else {
            self.plan.needs = Some(filling.form.key.clone());
            self.firm = (self.fillings.len(), self.plan.answers.len(), self.plan.lines.len());
            return Ok(false);
        };
        let is_firm = filling.form.layout != Layout::Reaction || decision.pass() != Some(option);
        if filling.form.layout == Layout::Sheet && filling.is_closed {
            self.describe_terms(index, &decision);
        }
        self.plan.answers.push(Answer { ask: decision.ask, id: decision.options[option].id.clone() });
        if self.draft.odds {
            self.keep_for_odds(index, option);
        }
        let goes_on = self.answer(option)?;
        if is_firm {
            self.firm = (self.fillings.len(), self.plan.answers.len(), self.plan.lines.len());
        }
        Ok(goes_on)
    }

    /// Gives an answer, and says whether its outcome was certain.
    fn answer(&mut self, option: usize) -> Result<bool, Fault> {
        let dice = self.game.dice_to_come();
        self.game.answer(option)?;
        if self.game.dice_to_come() != dice || self.game.shows_more_than(&self.start, self.seat) {
            self.plan.chance = true;
            return Ok(false);
        }
        let lines = self.game.take_lines(self.seat);
        if self.firm.1 == self.plan.answers.len() {
            self.firm.2 += lines.len();
        }
        self.plan.lines.extend(lines);
        Ok(true)
    }

    /// The form that a decision belongs to. None if it is no part of this plan.
    fn filling_for(&mut self, decision: &Decision, sheet: Option<&Sheet>) -> Option<usize> {
        let (place, layout) = (self.game.place(), self.layout_of(decision, sheet));
        if self.draft.opening.is_some() && !place.is_below(&self.start.place()) {
            return None;
        }
        let is_many = layout.repeats();
        let name = sheet.filter(|_| is_many).map_or(&decision.ask, |sheet| &sheet.panel.id);
        if let Some(open) =
            self.fillings.iter().position(|it| is_many && it.name == *name && !it.is_closed && !it.is_past)
        {
            // A basket under the last pick may have ended by being full.
            let key = Some(self.fillings[open].form.key.clone());
            let is_under = |it: &&mut Filling| it.form.under == key && it.form.layout == Layout::Basket;
            self.fillings.iter_mut().filter(is_under).for_each(|it| it.is_past = true);
            return Some(open);
        }
        let parent = self.fillings.iter().rposition(|filling| filling.leads_to(&place));
        if !self.joins(&place, layout, sheet, parent.is_some()) {
            return None;
        }
        let (name, key) = self.name_and_key(name, parent);
        let wanted = self.draft.picks.remove(&key);
        let mut filling = Filling::new(name, key, layout, place, wanted);
        filling.form.under = parent.map(|parent| self.fillings[parent].form.key.clone());
        self.fillings.push(filling);
        Some(self.fillings.len() - 1)
    }

    /// What a new form is called. The questions under one side of a sheet are apart from the other side's.
    fn name_and_key(&self, name: &str, parent: Option<usize>) -> (String, String) {
        let side = parent.map(|parent| &self.fillings[parent].form).filter(|form| form.layout == Layout::Sheet);
        let name = side.map_or_else(|| name.to_owned(), |side| format!("{}/{name}", side.key));
        let earlier = self.fillings.iter().filter(|filling| filling.name == name).count();
        (name.clone(), if earlier == 0 { name } else { format!("{name} {}", earlier + 1) })
    }

    fn layout_of(&self, decision: &Decision, sheet: Option<&Sheet>) -> Layout {
        let is_yes_or_no = decision.options.iter().any(|option| option.kind == ChoiceKind::Yes);
        match sheet.map(|sheet| sheet.layout) {
            Some("basket") if !is_yes_or_no => Layout::Basket,
            Some("quota") if !is_yes_or_no => Layout::Quota,
            Some("sheet") => Layout::Sheet,
            Some(_) => Layout::One,
            None if decision.reaction && decision.pass().is_some() && !self.fillings.is_empty() => Layout::Reaction,
            None => Layout::Plain,
        }
    }

    /// Until it has a form, a plan holds all that its first answer leads to. From then on, the rules say what follows.
    fn joins(&self, place: &Place, layout: Layout, sheet: Option<&Sheet>, has_parent: bool) -> bool {
        let Some(first) = self.fillings.first() else { return true };
        let has_form = self.fillings.iter().any(|it| !matches!(it.form.layout, Layout::Plain | Layout::Reaction));
        let goes_on = |it: &Filling| it.form.layout == Layout::One && it.is_same_step(place);
        if has_form {
            let follows = sheet.is_some_and(|sheet| sheet.follows || self.fillings.last().is_some_and(goes_on));
            has_parent || follows || layout == Layout::Reaction
        } else {
            self.draft.opening.is_some() || place.is_below(&first.place)
        }
    }

    /// The odds of a basket are those after its last answer, which may be in a form under it.
    fn keep_for_odds(&mut self, mut index: usize, option: usize) {
        let is_basket = |filling: &Filling| filling.form.layout == Layout::Basket;
        let parent = |index: usize| {
            let under = self.fillings[index].form.under.as_ref()?;
            self.fillings.iter().position(|filling| filling.form.key == *under && is_basket(filling))
        };
        while let Some(outer) = parent(index) {
            index = outer;
        }
        if is_basket(&self.fillings[index]) && !self.fillings[index].form.picks.is_empty() {
            self.fillings[index].last = Some((self.game.clone(), option));
        }
    }

    fn finish(mut self) -> Plan {
        let (forms, answers, lines) = self.firm;
        self.plan.chance &= answers == self.plan.answers.len();
        self.plan.answers.truncate(answers);
        self.plan.lines.truncate(lines);
        for mut filling in self.fillings.into_iter().take(forms) {
            if let Some((game, option)) = filling.last.take() {
                self.plan.odds.extend(game.odds(option).unwrap_or_default());
            }
            let is_needed = self.plan.needs.as_ref() == Some(&filling.form.key);
            let (form, cautions) = filling.finish(is_needed);
            self.plan.forms.push(form);
            for caution in cautions {
                if !self.plan.cautions.contains(&caution) {
                    self.plan.cautions.push(caution);
                }
            }
        }
        self.plan
    }
}
