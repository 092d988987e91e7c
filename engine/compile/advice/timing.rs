//! What an `on` that names no window may have meant: "after combat won", "at the end of the round".

use crate::compile::Compiler;
use crate::compile::ability::Target;
use crate::compile::program::{PLAYER, StepId, Window};
use crate::compile::reading::inside;
use crate::package::{Node, quoted};
use crate::source::similar::{SAME_WORDS, stems, words};
use crate::source::{CURSOR, Fix};

const STARTS: &[&str] = &["start", "starts", "beginning", "begin", "begins"];
const ENDS: &[&str] = &["end", "ends", "finish", "finishes", "over"];
/// Words that say nothing of which step it is.
const IDLE_WORDS: &[&str] = &[
    "at", "on", "upon", "whenever", "during", "if", "once", "each", "every", "any", "time", "you", "i", "player",
    "players", "someone", "somebody", "anyone", "they", "gets", "was", "been", "step", "new",
];
const WINDOWS: [(&str, Window); 4] =
    [("before", Window::Before), ("when", Window::When), ("instead", Window::Instead), ("after", Window::After)];
/// From this likeness up, the rest of the ability is checked as if the guess were right.
const LIKELY: usize = 70;

/// Help and a new value, for an `on` that also holds a condition or a second moment.
fn regrouped(written: &str, ability: &Node) -> Option<(String, String)> {
    let is_moment = |text: &&str| text.split_once(' ').is_some_and(|(first, _)| WINDOWS.iter().any(|it| it.0 == first));
    ability.get("on")?.text()?;
    let condition = [" if ", " where "].iter().find_map(|word| written.split_once(word));
    if let Some((moment, test)) = condition.filter(|(moment, _)| is_moment(moment) && ability.get("if").is_none()) {
        let (moment, test) = (quoted(moment.trim_end_matches(',')), quoted(test));
        return Some((format!("a condition has a line of its own: `if = {test}`"), format!("{moment}\nif = {test}")));
    }
    let parts = written.replace(" and ", ",").replace(" or ", ",");
    let parts: Vec<&str> = parts.split([',', ';']).map(str::trim).collect();
    let list = format!("[{}]", parts.iter().map(|part| quoted(part)).collect::<Vec<_>>().join(", "));
    (parts.len() > 1 && parts.iter().all(is_moment))
        .then(|| (format!("several moments are a list: `on = {list}`"), list))
}

impl Compiler<'_> {
    /// Improves the report that was just made about `on`. Gives the window that was surely meant, if there is one.
    pub(in crate::compile) fn mistimed(&mut self, on: &Node, ability: &Node) -> Option<Target> {
        let written = on.text().filter(|text| !text.contains(CURSOR) && self.is_suggesting(text))?;
        let about = |place: crate::source::Span| (place.file, place.start) == (on.span.file, on.span.start);
        self.found.last()?.place().filter(|&place| about(place))?;
        if self.found.last()?.labels.len() > 1 {
            return None;
        }
        if let Some((help, text)) = regrouped(written, ability) {
            let report = self.found.last_mut()?;
            (report.help, report.fixes) =
                (Some(help), vec![Fix::replace("Give each part its own place", on.span, text)]);
            return None;
        }
        let mut guesses = self.moments(written.split('(').next().unwrap_or(written));
        let code: Vec<&str> = ["if", "do"].iter().filter_map(|key| ability.get(key)?.text()).collect();
        let uses = |name: &str| {
            code.iter().any(|code| code.split(|it: char| !it.is_alphanumeric() && it != '_').any(|it| it == name))
        };
        // What the ability's own text says of its moment counts for more than a name that is only alike.
        let text = ability.get("text").and_then(Node::text).map(|text| stems(text.split(',').next().unwrap_or(text)));
        if guesses.iter().all(|(likeness, ..)| *likeness < SAME_WORDS) {
            let window = guesses.first().map_or(3, |guess| guess.1);
            for (step, id) in self.program.steps.keys().enumerate().filter(|(_, id)| !uses(id)) {
                let name = stems(id);
                let is_told = text.as_ref().is_some_and(|text| name.iter().all(|word| text.contains(word)));
                let has_args = self.program.steps[step].params().iter().any(|arg| uses(&arg.name));
                guesses.extend((is_told && has_args).then_some((LIKELY - 4 + 2 * name.len(), window, step)));
            }
        }
        // A step whose args the ability uses is the likelier.
        for (likeness, _, step) in &mut guesses {
            let args = self.program.steps[*step].variables.iter();
            *likeness += 12 * usize::from(args.into_iter().any(|arg| arg.name != "player" && uses(&arg.name)));
        }
        guesses.sort_by_key(|(likeness, ..)| usize::MAX - likeness);
        // The step that was named may lack a player whom the ability speaks of, and a part of it have them.
        let &(best, window, step) = guesses.first()?;
        let has_player = |step: StepId| {
            let mut players = self.program.steps[step].params().iter().filter(|arg| arg.ty.kinds() == [PLAYER]);
            players.any(|arg| arg.name != "player" && uses(&arg.name))
        };
        let named = stems(self.program.step_name(step));
        let is_part = |&other: &StepId| has_player(other) && stems(self.program.step_name(other)).ends_with(&named);
        if let Some(part) = (0..self.program.steps.len()).find(is_part).filter(|_| !has_player(step)) {
            guesses.insert(0, (best, window, part));
        }
        let &(best, window, step) = guesses.first()?;
        let mut texts: Vec<String> = Vec::new();
        for (_, window, step) in guesses.into_iter().take_while(|(likeness, ..)| likeness + 12 >= best) {
            let text = format!("{} {}", WINDOWS[window].0, self.program.step_name(step));
            if !texts.contains(&text) && texts.len() < 4 && text != written {
                texts.push(text);
            }
        }
        let report = self.found.last_mut()?;
        let (best_text, is_one_word) = (texts.first()?, written.split(' ').count() == 2);
        let window_word = written.split(' ').next().filter(|_| is_one_word).unwrap_or("?");
        let changed = best_text.strip_prefix(window_word).and_then(|rest| rest.strip_prefix(' ')).unwrap_or(best_text);
        let players = self.program.steps[step].params().iter().filter(|arg| arg.ty.kinds() == [PLAYER]);
        let knows = match &players.map(|arg| &arg.name).collect::<Vec<_>>()[..] {
            [one, other] => format!("\nthat step knows both the `{one}` and the `{other}`"),
            _ => String::new(),
        };
        report.help = Some(format!("did you mean `{changed}`?{knows}"));
        report.fixes = texts.iter().map(|text| Fix::replace(format!("Write `{text}`"), inside(on), text)).collect();
        (best >= LIKELY).then_some(Target::Window(step, WINDOWS[window].1))
    }

    /// Each likeness, window and step that a phrase may stand for.
    fn moments(&self, phrase: &str) -> Vec<(usize, usize, StepId)> {
        let mut words = words(phrase);
        let named = words.first().and_then(|first| {
            WINDOWS
                .iter()
                .position(|(name, _)| strsim::osa_distance(first, name) <= name.len().div_ceil(5) + name.len() / 6)
        });
        words.drain(..usize::from(named.is_some()));
        let is_plain = words.len() == phrase.split([' ', '_']).count() - 1 && phrase.split(' ').count() == 2;
        // In English, "when" is said of what has just happened.
        let window = named.filter(|&window| window != 1 || is_plain).unwrap_or(3);
        let has = |any: &[&str]| words.iter().any(|word| any.contains(&word.as_str()));
        let edge = if has(ENDS) { Some(3) } else { has(STARTS).then_some(0) };
        let without = |lists: &[&[&str]]| {
            let kept = words.iter().filter(|word| !lists.iter().any(|list| list.contains(&word.as_str())));
            kept.map(|word| format!("{word} ")).collect::<String>()
        };
        let mut readings = vec![(without(&[]), window, 0), (without(&[IDLE_WORDS]), window, 0)];
        readings.extend(edge.map(|edge| (without(&[IDLE_WORDS, STARTS, ENDS]), edge, 2)));
        let mut moments = Vec::new();
        for (reading, window, cost) in readings {
            self.advice.suggestions.update(|count| count + 1);
            let near = self.vocabulary().nearest(&reading, self.program.steps.keys().map(String::as_str));
            // "End of round" is no step that merely has "end" or "round" in its name.
            let near =
                near.into_iter().filter(|(likeness, _)| edge.is_none() || cost > 0 || *likeness >= SAME_WORDS - 10);
            let step = |name| self.program.steps.get_index_of(name);
            moments.extend(near.take(6).filter_map(|(likeness, name)| Some((likeness - cost, window, step(name)?))));
        }
        let told = self.steps_by_role(&without(&[IDLE_WORDS]));
        moments.extend(told.into_iter().map(|step| (SAME_WORDS, window, step)));
        moments
    }

    /// The steps that a phrase tells from one player's side: "loses a race" is `win_race`, which has a `loser`.
    fn steps_by_role(&self, phrase: &str) -> Vec<StepId> {
        let wordings = self.vocabulary().wordings(phrase);
        let is_told = |&step: &StepId| {
            let name = stems(self.program.step_name(step));
            let is_role = |word: &str| {
                let args = self.program.steps[step].params().iter().filter(|arg| arg.name != "player");
                args.filter_map(|arg| arg.name.strip_prefix(word)).any(|ending| ending == "er")
            };
            wordings.iter().any(|(_, words)| {
                let rest: Vec<_> = words.iter().filter(|word| !name.contains(word)).collect();
                words.len() > 1 && matches!(rest[..], [word] if is_role(word))
            })
        };
        (0..self.program.steps.len()).filter(is_told).collect()
    }
}
