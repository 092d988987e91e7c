//! One form of a plan, as the game's questions fill it in.

use std::collections::VecDeque;

use crate::game::{Choice, ChoiceKind, Decision, Game, Mark, Place, Sheet};
use crate::protocol::{Answer, Form, Item, Layout, Picked};

pub struct Filling {
    /// Its key, but for what tells it from an earlier form of the same question.
    pub name: String,
    pub form: Form,
    /// Where its question was last asked.
    pub place: Place,
    /// Whether it has been answered by passing.
    pub is_closed: bool,
    /// Whether its question, asked again, would be a new form.
    pub is_past: bool,
    /// The game before its last answer, and that answer.
    pub last: Option<(Game, usize)>,
    wanted: VecDeque<Picked>,
    /// For each item, the ids that it has been offered under.
    ids: Vec<Vec<String>>,
    cautions: Vec<String>,
    if_none: String,
}

impl Filling {
    pub fn new(name: String, key: String, layout: Layout, place: Place, wanted: Option<Vec<Picked>>) -> Self {
        let form = Form { key, layout, touched: wanted.is_some(), ..Form::default() };
        let (wanted, ids, cautions) = (wanted.unwrap_or_default().into(), Vec::new(), Vec::new());
        Self {
            name,
            form,
            place,
            is_closed: false,
            is_past: false,
            last: None,
            wanted,
            ids,
            cautions,
            if_none: String::new(),
        }
    }

    /// Whether what is asked at a place comes of this form's last pick.
    pub fn leads_to(&self, place: &Place) -> bool {
        self.form.layout.is_optional() && !self.is_closed && place.is_below(&self.place)
    }

    pub fn is_same_step(&self, place: &Place) -> bool {
        place.is_within(&self.place) && !place.is_below(&self.place)
    }

    /// The index of the option that the plan takes. None if the seat has yet to say.
    pub fn pick(
        &mut self,
        game: &Game,
        decision: &Decision,
        sheet: Option<Sheet>,
        script: &mut VecDeque<Answer>,
    ) -> Option<usize> {
        let sheet = sheet.unwrap_or_default();
        if self.form.items.is_empty() {
            self.lay_out(decision, &sheet);
        }
        self.place = game.place();
        let items = self.offer(decision, &sheet.panel.marks);
        let is_optional = self.form.layout.is_optional();
        let option = (self.scripted(decision, script).or_else(|| self.wanted(decision)))
            .or_else(|| (self.form.fills && !self.form.touched).then(|| game.preferred()))
            .or_else(|| decision.pass().filter(|_| is_optional))?;
        let choice = decision.options.get(option)?;
        self.is_closed = choice.kind == ChoiceKind::Pass && self.form.layout != Layout::Quota;
        if let Some(item) = items[option].map(|item| &mut self.form.items[item]) {
            item.count += 1;
            self.form.picks.extend(item.pick.clone().map(|pick| Picked { id: choice.id.clone(), ..pick }));
            self.form.total += item.mark.worth.unwrap_or(0);
            self.cautions.extend(Some(item.mark.caution.clone()).filter(|caution| !caution.is_empty()));
        }
        Some(option)
    }

    /// Starts the form from the first of its questions: the marks in their order, with those that are alike as one.
    fn lay_out(&mut self, decision: &Decision, sheet: &Sheet) {
        let title = if sheet.panel.title.is_empty() { &decision.prompt } else { &sheet.panel.title };
        let is_yes_or_no = decision.options.iter().any(|option| option.kind == ChoiceKind::Yes);
        if is_yes_or_no {
            self.form.title = decision.prompt.clone();
            return;
        }
        let form = &mut self.form;
        (form.title, form.lines, form.unit) = (title.clone(), sheet.panel.lines.clone(), sheet.unit.clone());
        (form.room, form.goal, form.fills) = (sheet.room, sheet.goal, sheet.filled);
        self.if_none = sheet.if_none.clone();
        let is_offered = |mark: &Mark| decision.options.iter().any(|option| stands_for(mark, option));
        for mark in sheet.panel.marks.iter().filter(|mark| is_offered(mark) || mark.faded || mark.count.is_some()) {
            let is_alike =
                |other: &Mark| (&other.group, &other.label, &other.text) == (&mark.group, &mark.label, &mark.text);
            let has_own_option =
                |item: &Item| item.mark.about != mark.about && is_offered(mark) && is_offered(&item.mark);
            match form.items.iter().position(|item| is_alike(&item.mark) && !has_own_option(item)) {
                Some(index) => {
                    let item = &mut form.items[index];
                    item.stock = item.stock.zip(mark.count).map(|(stock, more)| stock.saturating_add(more));
                    if is_offered(mark) {
                        item.mark = mark.clone();
                    }
                    self.ids[index].push(mark.about.clone());
                }
                None => {
                    form.items.push(Item { mark: mark.clone(), stock: mark.count, ..Item::default() });
                    self.ids.push(vec![mark.about.clone()]);
                }
            }
        }
    }

    /// Notes what is on offer now, and gives each option's item. The way out of a basket has none.
    fn offer(&mut self, decision: &Decision, marks: &[Mark]) -> Vec<Option<usize>> {
        self.form.items.iter_mut().for_each(|item| item.open = false);
        let is_optional = self.form.layout.is_optional();
        let item_of = |option: &Choice| {
            let index = (!is_optional || option.kind != ChoiceKind::Pass).then(|| self.item_of(option))?;
            let item = &mut self.form.items[index];
            if let Some(mark) = marks.iter().find(|mark| stands_for(mark, option)) {
                (item.mark.caution, item.mark.worth) = (mark.caution.clone(), mark.worth);
            }
            if option.kind == ChoiceKind::Pass {
                (item.mark.caution, item.mark.label) = (self.if_none.clone(), option.label.clone());
            }
            // A number says nothing by itself, so its option's own words serve.
            if item.mark.label.is_empty() || item.mark.label == option.id {
                item.mark.label = option.label.clone();
            }
            item.pick.get_or_insert_with(|| Picked { id: option.id.clone(), label: option.label.clone() });
            (item.kind, item.open) = (option.kind, true);
            Some(index)
        };
        decision.options.iter().map(item_of).collect()
    }

    fn item_of(&mut self, option: &Choice) -> usize {
        let is_free = |index: &usize| !self.form.items[*index].open;
        let free = || (0..self.ids.len()).filter(is_free);
        let is_known = |id: &String| {
            *id == option.id || option.kind != ChoiceKind::Ability && !id.is_empty() && *id == option.about
        };
        let by_id = free().find(|&index| self.ids[index].iter().any(is_known));
        let reads_alike =
            |index: &usize| self.form.items[*index].pick.as_ref().is_some_and(|it| it.label == option.label);
        let index = by_id.or_else(|| free().find(reads_alike)).unwrap_or_else(|| {
            let mut mark = Mark::default();
            (mark.about, mark.detail) = (option.about.clone(), option.detail.clone());
            self.form.items.push(Item { mark, ..Item::default() });
            self.ids.push(Vec::new());
            self.ids.len() - 1
        });
        self.ids[index].push(option.id.clone());
        index
    }

    /// The next of the answers that the plan started from which fits here.
    fn scripted(&mut self, decision: &Decision, script: &mut VecDeque<Answer>) -> Option<usize> {
        let fits = |answer: &Answer| decision.position(&answer.id).filter(|_| answer.ask == decision.ask);
        let (at, option) = script.iter().enumerate().find_map(|(at, answer)| Some((at, fits(answer)?)))?;
        script.drain(..=at);
        self.form.touched = true;
        Some(option)
    }

    /// The next of the seat's picks that is on offer. Any before it no longer fit.
    fn wanted(&mut self, decision: &Decision) -> Option<usize> {
        let by_label = |pick: &Picked| decision.options.iter().position(|option| option.label == pick.label);
        std::iter::from_fn(|| self.wanted.pop_front())
            .find_map(|pick| decision.position(&pick.id).or_else(|| by_label(&pick)))
    }

    /// The form, and its cautions.
    pub fn finish(mut self, is_needed: bool) -> (Form, Vec<String>) {
        let form = &mut self.form;
        if form.layout == Layout::Basket && form.picks.is_empty() && !self.if_none.is_empty() {
            self.cautions.push(self.if_none);
        }
        for item in &mut form.items {
            // Picked now, a pass would come first, and would mean what it meant then.
            if let Some(pick) =
                item.pick.as_ref().filter(|_| item.kind == ChoiceKind::Pass && item.count == 0 && !is_needed)
            {
                item.mark.label = pick.label.clone();
            }
            let has_more = item.stock.is_none_or(|stock| (item.count as i64) < stock);
            match form.layout {
                // It ended without being asked again, so nothing more fits.
                Layout::Basket => item.open &= self.is_closed || is_needed,
                // One more pick takes the place of another.
                Layout::Quota if !is_needed => item.open = item.pick.is_some() && has_more,
                _ => {}
            }
        }
        form.items.retain(|item| item.pick.is_some() || item.mark.faded);
        (self.form, self.cautions)
    }
}

pub fn stands_for(mark: &Mark, option: &Choice) -> bool {
    !mark.about.is_empty() && (mark.about == option.about || mark.about == option.id)
}
