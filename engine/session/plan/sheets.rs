//! The sides of a sheet: a menu of terms, each of which asks for its value and then comes back to the menu.

use super::Planner;
use crate::game::{Choice, Decision, Game, Sheet};
use crate::protocol::{Field, Picked};

/// The form of the open decision, if that is a side of a sheet.
pub fn side(game: &Game, decision: &Decision) -> Option<Sheet> {
    let (heading, _) = game.side_of_sheet()?;
    let mut sheet = Sheet { layout: "sheet", follows: true, ..Sheet::default() };
    (sheet.panel.id, sheet.panel.title) = (format!("{} {heading}", decision.ask), heading);
    Some(sheet)
}

impl Planner {
    /// Tries each term of a side that is finished, to see what its value could be changed to.
    pub(super) fn describe_terms(&mut self, index: usize, decision: &Decision) {
        let Some((_, values)) = self.game.side_of_sheet() else { return };
        for (option, (term, value)) in decision.options.iter().zip(values).enumerate() {
            let mut tried = self.game.clone();
            // A way out of the sheet is not needed, since nothing has been sent.
            let is_of_use = tried.answer(option).is_ok() && tried.place().is_within(&self.game.place());
            let field = value.and_then(|value| self.field(index, term, value, &tried));
            let mut items = self.fillings[index].form.items.iter_mut();
            if let Some(item) = items.find(|item| item.pick.as_ref().is_some_and(|pick| pick.id == term.id)) {
                (item.open, item.field, item.mark.label) = (is_of_use, field, term.label.clone());
            }
        }
        let form = &mut self.fillings[index].form;
        form.done = decision.pass().map(|pass| decision.options[pass].label.clone()).unwrap_or_default();
        form.lines = vec![decision.prompt.clone()];
    }

    /// `tried` is the game once the term has been picked.
    fn field(&self, side: usize, term: &Choice, value: String, tried: &Game) -> Option<Field> {
        let asked = tried.decision().ok()?.filter(|asked| asked.seat == self.seat)?;
        let choices = match tried.side_of_sheet() {
            // There was only one value, so nothing was asked.
            Some((_, values)) => {
                let id = values.into_iter().nth(asked.position(&term.id)?)??;
                id.parse::<i64>().ok()?;
                vec![Picked { label: id.clone(), id }]
            }
            None => asked.options.iter().map(|it| Picked { id: it.id.clone(), label: it.label.clone() }).collect(),
        };
        let name = self.game.ability_name(&term.id).unwrap_or_else(|| term.label.clone());
        Some(Field { name, key: self.name_and_key(&asked.ask, Some(side)).1, value, choices })
    }
}
