//! What a rule that parses, but has a wrong name or type, may have meant.

use std::ops::Range;

use super::calls::{call_at, wrong_function};
use super::inner;
use crate::compile::Compiler;
use crate::compile::program::{KindId, PLAYER};
use crate::compile::types::Type;
use crate::source::similar::{SAME_WORDS, number_word, words};
use crate::source::{Code, Diagnostic};
use crate::syntax::Form;
use crate::syntax::habits::Guesses;
use crate::syntax::tokens::{Sort, closer, term_start};

/// Words for whichever player is at hand.
pub const SOMEONE: &[&str] = &[
    "you",
    "me",
    "i",
    "my",
    "your",
    "self",
    "player",
    "owner",
    "they",
    "them",
    "he",
    "she",
    "him",
    "her",
    "whoever",
    "current_player",
    "this_player",
    "the_player",
    "that_player",
    "user",
];
pub const EVERYONE: &[&str] =
    &["everyone", "everybody", "all", "players", "all_players", "each_player", "every_player", "each", "anyone"];
const CONSTANTS: &[(&str, &[&str])] = &[
    ("true", &["true", "yes"]),
    ("false", &["false", "no"]),
    ("none", &["none", "null", "nil", "nothing", "nobody", "undefined", "empty"]),
];
pub const LENGTHS: &[&str] = &["len", "length", "size", "count", "number_of", "number", "num"];

impl Compiler<'_> {
    pub(super) fn meanings(&self, guesses: &mut Guesses, mistake: &Diagnostic, form: Form) {
        let place = inner(mistake);
        let Some(written) = guesses.text.get(place.clone()).filter(|written| !written.is_empty()) else { return };
        let follows = |any: &[&str]| guesses.at > 0 && guesses.tokens[guesses.at - 1].is(any);
        match mistake.code {
            Code::UnknownName if follows(&["."]) && guesses.at > 1 => self.wrong_field(guesses),
            Code::UnknownName if follows(&["is", "not"]) && mistake.message.contains("kind") => {
                compare_instead(guesses)
            }
            Code::UnknownName => self.wrong_name(guesses, form),
            Code::AmbiguousName => {
                self.wrong_thing(guesses, &place, form);
                let kinds = self.program.kinds.iter().filter(|(_, kind)| kind.entries.contains_key(written));
                kinds.for_each(|(kind, _)| _ = guesses.add(4, place.start..place.start, format!("{kind}.")));
            }
            Code::WrongType => self.wrong_type(guesses, place, written, form),
            Code::Misplaced if form == Form::Effects => {
                self.change_by_step(guesses, place.clone(), written).unwrap_or_else(|| idle_value(guesses, place))
            }
            _ => {}
        }
        if matches!(mistake.code, Code::WrongType | Code::WrongArgs) {
            self.wrong_args(guesses, mistake);
        }
    }

    fn wrong_name(&self, guesses: &mut Guesses, form: Form) {
        let word = guesses.tokens[guesses.at];
        let (range, lower) = (word.range(), word.text.to_lowercase());
        if guesses.tokens.get(guesses.at + 1).is_some_and(|next| next.is(&["("])) {
            return wrong_function(guesses);
        }
        let constant = CONSTANTS.iter().find(|(_, habits)| word.is(habits)).map(|(ours, _)| (*ours).to_owned());
        if let Some(constant) = constant.or(number_word(word.text).map(|number| number.to_string())) {
            guesses.add(1, range.clone(), constant);
        }
        let is_compared_with = |guesses: &Guesses, name: &str| {
            [format!("{name} == {}", word.text), format!("{} == {name}", word.text), format!("{name} != {}", word.text)]
                .iter()
                .any(|comparison| guesses.from(0).contains(comparison))
        };
        let has_dot = guesses.tokens.get(guesses.at + 1).is_some_and(|next| next.is(&["."]));
        let is_argument = guesses.at > 0 && guesses.tokens[guesses.at - 1].is(&["(", ","]);
        if let Some(owner) = guesses.tokens.get(guesses.at + 2).copied().filter(|it| has_dot && it.sort == Sort::Word) {
            let swapped = format!("{}.{}", owner.text, word.text);
            guesses
                .add(2, word.start..owner.end(), swapped)
                .because("a thing comes before the dot, and what it has after");
        }
        let sign = guesses.tokens.get(guesses.at + 1).copied().filter(|it| is_argument && it.is(&["=="]));
        if let Some(sign) = sign {
            guesses.add(1, sign.range(), "=").because("one `=` names an arg");
        }
        if has_dot && word.is(&["step", "query", "ability"]) {
            guesses.add(1, range.start..guesses.tokens[guesses.at + 1].end(), "");
        } else if is_argument && word.is(&["amount", "number", "n", "x", "a", "an"]) {
            guesses.add(2, range.clone(), "1").because("write the number itself");
        }
        for (name, ty) in self.things_in_scope() {
            let is_player = ty.kinds() == [PLAYER];
            let is_kind = self.program.kinds.get_index_of(&lower).is_some_and(|kind| ty.kinds().contains(&kind));
            if is_compared_with(guesses, name) || name == "holder" && word.text != "owner" {
            } else if self.is_near(Some(word.text), name) {
                guesses.add(1, range.clone(), name);
            } else if is_player && word.is(SOMEONE) || is_kind {
                guesses
                    .add(2, range.clone(), name)
                    .because("a rule calls things by the names that its step gives them");
            } else if (has_dot || is_argument) && !word.is(EVERYONE) {
                guesses.add(if word.is(SOMEONE) { 3 } else { 6 }, range.clone(), name);
            }
            if ty.kinds().iter().any(|&kind| self.has_near_member(kind, &lower)) {
                guesses.add(3, range.clone(), format!("{name}.{lower}"));
            }
        }
        let seat = lower
            .trim_start_matches(['p', 'l', 'a', 'y', 'e', 'r', '_'])
            .parse::<usize>()
            .ok()
            .filter(|_| lower.starts_with('p'));
        if let Some(seat) = seat.and_then(|seat| self.program.seats.get(seat.checked_sub(1)?)) {
            guesses.add(1, range.clone(), seat).because("players go by the names of their seats");
        }
        if form == Form::Effects && (word.is(SOMEONE) || word.is(EVERYONE)) {
            for_each(guesses, if word.is(EVERYONE) { 2 } else { 5 }, range.clone(), "");
        }
        guesses.add(2, range.clone(), format!("game.{lower}"));
        if self.program.steps.contains_key(&lower) {
            guesses.add(3, range.clone(), format!("during {lower}"));
        }
        let kinds = self.program.kinds.keys().map(String::as_str);
        let kind = self.vocabulary().nearest(&format!("{lower} "), kinds).first().copied();
        if let Some((_, kind)) = kind.filter(|(likeness, _)| *likeness >= SAME_WORDS) {
            guesses.add(4, range.clone(), format!("every {kind}"));
        }
        if guesses.at == 1 && guesses.tokens[0].is(&["say"]) {
            guesses.add(2, range.clone(), format!("'{}'", word.text)).because("text goes in quotes");
        } else if guesses.at == 0 && form == Form::Effects && guesses.tokens.get(1).is_some_and(|it| it.is(&["="])) {
            guesses.add(5, range.start..range.start, "let ").because("`let` gives a new name its value");
        }
    }

    fn has_near_member(&self, kind: KindId, name: &str) -> bool {
        let fields = self.program.kinds[kind].fields.keys().map(String::as_str);
        let near = self.vocabulary().nearest(&format!("{name} "), fields);
        near.first().is_some_and(|(likeness, _)| *likeness >= SAME_WORDS)
    }

    fn wrong_field(&self, guesses: &mut Guesses) {
        let (at, word) = (guesses.at, guesses.tokens[guesses.at]);
        let first = term_start(&guesses.tokens, at);
        let (receiver, call) = (guesses.between(first, at - 2), call_at(guesses, at));
        let whole = guesses.tokens[first].start..guesses.tokens[call.as_ref().map_or(at, |call| call.close)].end();
        let args = call.as_ref().map(|call| call.args.join(", ")).unwrap_or_default();
        let habits = [
            (LENGTHS, format!("count({receiver})")),
            (&["contains", "includes", "has"], format!("{args} in {receiver}")),
            (&["append", "push", "add"], format!("{receiver} += {args}")),
            (&["remove"], format!("{receiver} -= {args}")),
            (&["is_empty", "empty"], format!("not any({receiver})")),
        ];
        if let Some((_, ours)) = habits.into_iter().find(|(words, _)| word.is(words)) {
            guesses.add(1, whole.clone(), ours);
        }
        let names_its_kind = |&kind: &KindId| word.is(&[self.program.kinds[kind].name.as_str()]);
        if self.type_of_path(receiver).kinds().iter().any(names_its_kind) {
            guesses.add(1, whole.clone(), receiver);
        }
        if call.is_some() || self.program.steps.contains_key(word.text) {
            let comma = if args.is_empty() { "" } else { ", " };
            let ours = format!("{}({receiver}{comma}{args})", word.text);
            guesses.add(2, whole, ours).because("the name of the step comes first, and the rest goes in its brackets");
        }
        for &kind in self.type_of_path(receiver).kinds() {
            for (path, _) in
                self.program.paths_from(kind).into_iter().filter(|(_, end)| self.has_near_member(*end, word.text))
            {
                guesses.add(1 + path.len(), word.start..word.start, format!("{}.", path.join(".")));
            }
        }
    }

    fn wrong_type(&self, guesses: &mut Guesses, place: Range<usize>, written: &str, form: Form) {
        let here = guesses.tokens[guesses.at];
        let is_alone = here.range() == place;
        if is_alone && here.sort == Sort::Text {
            let bare = words(here.text).join("_");
            guesses.add(1, place.clone(), bare).because("a name or a number has no quotes around it");
        } else if here.is(&["["]) && written.contains(['"', '\'']) {
            let texts = guesses.tokens.iter().filter(|it| it.sort == Sort::Text && place.contains(&it.start));
            let bare: Vec<_> = texts.map(|text| (text.range(), words(text.text).join("_"))).collect();
            guesses.add_all(1, &bare).because("a name has no quotes around it");
        } else if is_alone && here.sort == Sort::Number {
            if guesses.at > 1 && guesses.tokens[guesses.at - 1].is(&["==", "!="]) {
                let (first, last) = (term_start(&guesses.tokens, guesses.at - 2), guesses.at - 2);
                let counted = format!("count({})", guesses.between(first, last));
                guesses.add(2, guesses.tokens[first].start..guesses.tokens[last].end(), counted);
            }
            let numbered = self.program.ids.keys().filter(|id| id.split_once('_').is_some_and(|it| it.1 == written));
            let mut numbered: Vec<&String> = numbered.collect();
            numbered.sort();
            numbered.into_iter().take(30).for_each(|id| _ = guesses.add(3, place.clone(), id));
        }
        if form == Form::Effects {
            let joints = (1..guesses.tokens.len()).filter(|&at| guesses.tokens[at].is(&["and", "+"]));
            let joints = joints.filter(|&at| guesses.tokens[at - 1].is(&[")"]));
            let joints: Vec<_> =
                joints.map(|at| (guesses.tokens[at - 1].end()..guesses.tokens[at].end(), ";".into())).collect();
            if !joints.is_empty() {
                guesses.add_all(1, &joints).because("each effect goes on its own line, or after a `;`");
            }
            if here.is(EVERYONE) && is_alone {
                for_each(guesses, 2, place.clone(), "");
            }
            if let Some(close) = closer(&guesses.tokens, guesses.at + 1).filter(|_| written.contains('[')) {
                let brackets = [(guesses.at + 1, "("), (close, ")")];
                guesses.add_all(2, &brackets.map(|(at, round)| (guesses.tokens[at].range(), round.to_owned())));
            }
        }
        if let Some(inside) = written.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')) {
            guesses.add(2, place.clone(), format!("[{inside}]")).because("a list goes between `[` and `]`");
        } else if guesses.at > 0
            && guesses.tokens[guesses.at - 1].is(&["("])
            && guesses.text[place.end..].starts_with("))")
        {
            guesses.add(2, guesses.tokens[guesses.at - 1].start..place.end + 1, format!("[{written}]"));
        }
        self.wrong_thing(guesses, &place, form);
        guesses.chains();
        // An entry is always there, so only a comparison with it can be a condition.
        if let Some(entries) = self.program.ids.get(written).filter(|_| self.variable(written).is_none()) {
            let kinds: Vec<KindId> = entries.iter().filter_map(|&it| Some(self.program.entry_of(it)?.kind)).collect();
            for (name, ty) in self.things_in_scope() {
                let paths = ty.kinds().iter().flat_map(|&kind| self.program.paths_from(kind));
                let further =
                    paths.filter(|(_, end)| kinds.contains(end)).map(|(path, _)| format!(".{}", path.join(".")));
                let own = ty.kinds().iter().any(|kind| kinds.contains(kind)).then(String::new);
                for path in own.into_iter().chain(further).take(2) {
                    guesses.add(2 + path.matches('.').count(), place.clone(), format!("{name}{path} == {written}"));
                }
            }
            guesses.add(4, place, format!("[{written}]"));
            return;
        }
        let wrapped = ["count(#)", "# > 0", "# != none", "any(#)", "[#]"].map(|shape| shape.replace('#', written));
        wrapped
            .into_iter()
            .filter(|_| !written.starts_with('[') && !written.contains(['<', '>', '=']))
            .for_each(|text| _ = guesses.add(4, place.clone(), text));
    }

    /// A thing where one that it refers to was meant: `p == elves` for `p.race == elves`.
    fn wrong_thing(&self, guesses: &mut Guesses, place: &Range<usize>, form: Form) {
        let (at, written) = (guesses.at, &guesses.text[place.clone()]);
        let kinds_of = |id: &str| -> Vec<KindId> {
            let things = self.program.ids.get(id).into_iter().flatten();
            things.filter_map(|&thing| Some(self.program.entry_of(thing)?.kind)).collect()
        };
        let ways_to = |from: &Type, id: &str| -> Vec<String> {
            let paths = from.kinds().iter().flat_map(|&kind| self.program.paths_from(kind));
            let paths: Vec<_> =
                paths.filter(|(_, end)| kinds_of(id).contains(end)).map(|(path, _)| path.join(".")).collect();
            // Of two that share an id, the one further on is the wider class.
            let is_passed = |path: &&String| paths.iter().any(|longer| longer.starts_with(&format!("{path}.")));
            let (narrow, wide): (Vec<_>, Vec<_>) = paths.iter().partition(is_passed);
            wide.into_iter().chain(narrow).cloned().collect()
        };
        if at > 1 && guesses.tokens[at - 1].is(&["==", "!="]) {
            let left = guesses.between(term_start(&guesses.tokens, at - 2), at - 2);
            let end = guesses.tokens[at - 2].end();
            for (rank, path) in ways_to(&self.type_of_path(left), written).into_iter().enumerate() {
                guesses.add(2 + rank.min(1), end..end, format!(".{path}"));
            }
        } else if guesses.tokens.get(at + 1).is_some_and(|next| next.is(&["in"])) {
        } else if let Some(path) = ways_to(&Type::of(PLAYER), written).first().filter(|_| form == Form::Effects) {
            for_each(guesses, 3, place.clone(), &format!(" where player.{path} == {written}"));
        }
        for &kind in self.type_of_path(written).kinds() {
            for (name, &field) in &self.program.kinds[kind].fields {
                let ty = &self.program.fields[field].ty;
                if !ty.item().kinds().is_empty() {
                    guesses.add(if ty.is_list() { 4 } else { 3 }, place.end..place.end, format!(".{name}"));
                }
            }
        }
    }

    /// `a.b + n`, where only some steps may change `b`.
    fn change_by_step(&self, guesses: &mut Guesses, place: Range<usize>, written: &str) -> Option<()> {
        let (path, amount) = written.split_once(['+', '-'])?;
        let (thing, name) = path.trim().rsplit_once('.')?;
        let field = self.program.field_named(*self.type_of_path(thing).kinds().first()?, name)?;
        let step =
            *self.program.intent.guarded.get(&field)?.get(usize::from(written[path.len()..].starts_with('-')))?;
        let call = format!("{}({thing}, {})", self.program.step_name(step), amount.trim());
        (self.program.steps[step].arity >= 2)
            .then(|| guesses.add(1, place, call).because("this step makes that change"))
    }

    /// The type of a name in scope, or of fields that follow one.
    fn type_of_path(&self, path: &str) -> Type {
        let mut parts = path.split('.').map(str::trim);
        let first = parts.next().and_then(|name| self.variable(name)).map(|value| value.ty);
        let field = |ty: Type, name| {
            let field = ty.kinds().iter().find_map(|&kind| self.program.field_named(kind, name))?;
            Some(self.program.fields[field].ty.clone())
        };
        first.and_then(|ty| parts.try_fold(ty, field)).unwrap_or_default()
    }
}

/// `is` tests a kind, and `==` a value.
fn compare_instead(guesses: &mut Guesses) {
    let Some(is) = guesses.tokens[..guesses.at].iter().rposition(|token| token.is(&["is"])) else { return };
    let sign = if is + 1 == guesses.at { "==" } else { "!=" };
    let range = guesses.tokens[is].start..guesses.tokens[guesses.at - 1].end();
    guesses.add(1, range, sign).because("`is` tests a thing's kind; compare values with `==` or `!=`");
    if sign == "==" && is > 0 {
        let (end, word) = (guesses.tokens[is - 1].end(), guesses.tokens[guesses.at]);
        guesses.add(2, end..word.start, ".");
    }
}

/// A value that stands where a change was meant.
fn idle_value(guesses: &mut Guesses, place: Range<usize>) {
    let signs = guesses.tokens.iter().filter(|token| place.contains(&token.start));
    if let Some(sign) = signs.copied().find(|token| token.is(&["==", "+", "-"])) {
        let ours = if sign.text == "==" { "=".to_owned() } else { format!("{}=", sign.text) };
        guesses.add(1, sign.range(), ours).because("`=` sets a value, `+=` adds to it, and `-=` takes from it");
    }
}

/// Does the effect that holds `place` once for each player, who stands in that place.
fn for_each(guesses: &mut Guesses, cost: usize, place: Range<usize>, condition: &str) {
    let bounds = |token: &&crate::syntax::tokens::Token| token.is(&[";", "{", "}", "\n"]);
    let before = guesses.tokens.iter().take(guesses.at).rposition(|token| bounds(&token));
    let after = guesses.tokens.iter().skip(guesses.at).find(bounds);
    let start = guesses.tokens[before.map_or(0, |at| at + 1)].start;
    let end = guesses.text[..after.map_or(guesses.statement.end, |token| token.start)].trim_end().len();
    let (Some(head), Some(tail)) = (guesses.text.get(start..place.start), guesses.text.get(place.end..end)) else {
        return;
    };
    let ours = format!("for player in players{condition} {{ {head}player{tail} }}");
    guesses.add(cost, start..end, ours).because("an effect is for one player, and `for` does it for each");
}
