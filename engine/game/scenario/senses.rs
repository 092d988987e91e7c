//! What a test says that a seat hears and sees, and what it says is hidden from one.

use super::Script;
use crate::game::machine::Machine;
use crate::game::{Game, Mark, Rules, View};

/// Whether a text has these words, in any case.
pub(super) fn has(text: &str, words: &str) -> bool {
    text.to_lowercase().contains(&words.to_lowercase())
}

/// All the text on a seat's boards and panels.
fn lines(view: View) -> Vec<String> {
    let cells = view.boards.into_iter().flat_map(|board| board.cells).map(|cell| (cell.title, cell.lines, cell.marks));
    let faces = cells.chain(view.panels.into_iter().map(|panel| (panel.title, panel.lines, panel.marks)));
    let of_mark = |mark: Mark| {
        let count = mark.count.map_or(String::new(), |count| format!(": {count}"));
        [format!("{}{count}", mark.label), mark.text, mark.detail]
    };
    faces
        .flat_map(|(title, lines, marks)| [title].into_iter().chain(lines).chain(marks.into_iter().flat_map(of_mark)))
        .collect()
}

impl Script<'_> {
    pub(super) fn check_senses(&mut self, rules: &Rules, m: &Machine) {
        let (test, mut seen) = (self.test, Vec::new());
        for seat in (1..=test.players).filter(|_| !test.sees.is_empty() || !test.hidden_from.is_empty()) {
            match Game::around(rules, m.clone(), test.players).view(seat) {
                Ok(view) => seen.push(lines(view)),
                Err(fault) => return self.run.failures.push(fault.explained()),
            }
        }
        let (events, questions) = (std::mem::take(&mut self.heard), std::mem::take(&mut self.questions));
        let heard = |seat: usize| events.iter().filter_map(move |event| event.text.get(seat - 1)?.as_ref());
        let asked = |seat: usize| questions.iter().filter(move |it| it.seat == seat).map(|it| &it.prompt);
        let known = |seat: usize| heard(seat).chain(asked(seat)).chain(&seen[seat - 1]);
        for claim in test.hears.iter().filter(|claim| !heard(claim.seat).any(|line| has(line, &claim.id))) {
            let last: Vec<&str> = heard(claim.seat).rev().take(8).map(String::as_str).collect();
            let help = format!("that seat heard:\n{}", last.into_iter().rev().collect::<Vec<_>>().join("\n"));
            let help = Some(help).filter(|_| heard(claim.seat).next().is_some());
            self.fail(claim.span, "a seat did not hear something", "not in its log", help);
        }
        for claim in test.sees.iter().filter(|claim| !seen[claim.seat - 1].iter().any(|line| has(line, &claim.id))) {
            self.fail(claim.span, "a seat does not see something", "not on its boards or panels", None);
        }
        for claim in &test.hidden_from {
            let mut anywhere = (1..=test.players).flat_map(known).chain(events.iter().map(|event| &event.whole));
            if let Some(line) = known(claim.seat).find(|line| has(line, &claim.id)) {
                self.fail(
                    claim.span,
                    "a secret was given away",
                    "this seat knows it",
                    Some(format!("it reads: {line}")),
                );
            } else if !anywhere.any(|line| has(line, &claim.id)) {
                self.fail(claim.span, "nothing says this, to anyone", "so hiding it proves nothing", None);
            }
        }
    }
}
