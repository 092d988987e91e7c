//! A text that says "7 or more", where its rule draws the line elsewhere.

use super::numbers::{number, spoken};
use super::{Promise, Reader, names_in, place_of};
use crate::source::similar::words;
use crate::source::{Diagnostic, Span};
use crate::syntax::tokens::tokens;

/// The words for each comparison, with `#` for its number. The first that fits counts.
const BOUNDS: &[(&str, &[&str])] = &[
    ("<=", &["no more than #", "at most #", "# or fewer", "# or less", "# or lower"]),
    (">=", &["no fewer than #", "no less than #", "at least #", "# or more", "# or higher", "# or later"]),
    (">", &["more than #", "over #"]),
    ("<", &["fewer than #", "less than #", "under #"]),
    ("==", &["exactly #"]),
];
/// With one of these, a rule may rightly test for the opposite of its text, or for one more.
pub(super) const DENIALS: &[&str] = &[
    "not",
    "no",
    "cannot",
    "t",
    "never",
    "unless",
    "only",
    "without",
    "else",
    "forbid",
    "ignore",
    "stop",
    "cancel",
    "skip",
    "except",
    "until",
    "up",
    "other",
    "another",
    "additional",
];

/// The least and the greatest number that a comparison lets through.
fn range(sign: &str, number: usize) -> (i64, i64) {
    let number = number as i64;
    match sign {
        ">" => (number + 1, i64::MAX),
        ">=" => (number, i64::MAX),
        "<" => (i64::MIN, number - 1),
        "<=" => (i64::MIN, number),
        _ => (number, number),
    }
}

fn is_denied(promise: &Promise) -> bool {
    let said = words(promise.text);
    let mut all = said.iter().map(String::as_str).chain(promise.names.iter().chain(&promise.keys).copied());
    all.any(|word| DENIALS.contains(&word))
}

impl Reader<'_> {
    pub(super) fn other_bound(&self, promise: &Promise) -> Option<Diagnostic> {
        let [(sign, limit, span)] = self.bounds_in_rules(promise)[..] else { return None };
        let lower = promise.text.to_lowercase();
        let said = spoken(&lower);
        let fits = |(at, words): (usize, &str)| {
            let words: Vec<&str> = words.split(' ').collect();
            let before = words.iter().position(|word| *word == "#")?;
            let run = said.get(at.checked_sub(before)?..)?.get(..words.len())?;
            run.iter().zip(words).all(|(said, word)| word == "#" || *said == word).then(|| run.join(" "))
        };
        let numbers: Vec<(usize, usize)> = (0..said.len()).filter_map(|at| Some((at, number(said[at])?))).collect();
        let bound = |&(at, number): &(usize, usize)| {
            let mut all = BOUNDS.iter().flat_map(|(sign, all)| all.iter().map(move |words| (*sign, *words)));
            all.find_map(|(sign, words)| Some((sign, number, fits((at, words))?)))
        };
        let (meant, given, words) = match (&numbers.iter().filter_map(bound).collect::<Vec<_>>()[..], &numbers[..]) {
            ([only], _) => only.clone(),
            // "Own 7 towers" is met by 7.
            ([], &[(_, only)])
                if sign.starts_with('>')
                    && only.abs_diff(limit) <= 1
                    && promise.numbers.iter().filter(|it| **it == only).count() == usize::from(only == limit)
                    && promise.effects.is_none()
                    && !promise.is_ability() =>
            {
                (">=", only, only.to_string())
            }
            _ => return None,
        };
        let is_about_it = given.abs_diff(limit) <= 1 && (given == limit || !promise.numbers.contains(&given))
            || limit > 1 && !promise.numbers.contains(&given) && numbers.iter().all(|(_, said)| *said != limit);
        (is_about_it && !is_denied(promise) && range(meant, given) != range(sign, limit)).then(|| {
            let message = format!("the text says \"{words}\", but the rule says `{sign} {limit}`");
            promise.correction(message, span, format!("{meant} {given}"))
        })
    }

    /// The text joins two bounds with "and", and the rule with `or`; or the reverse.
    pub(super) fn other_joint(&self, promise: &Promise) -> Option<Diagnostic> {
        let [(one, first, span), (other, second, _)] = self.bounds_in_rules(promise)[..] else { return None };
        (one != "==" && other != "==").then_some(())?;
        let rule = promise.rules.iter().find(|rule| (rule.span.file, rule.span.start) == (span.file, span.start))?;
        let is_joint = |word: &&str| ["and", "or"].contains(word);
        let [written] = names_in(rule.text()?).filter(is_joint).collect::<Vec<_>>()[..] else { return None };
        let lower = promise.text.to_lowercase();
        let said = spoken(&lower);
        let start = said.iter().position(|word| number(word) == Some(first))? + 1;
        let between = &said[start..][..said[start..].iter().position(|word| number(word) == Some(second))?];
        // The "or" of "3 or more" joins nothing.
        let between = between.get(usize::from(between.first() == Some(&"or"))..)?;
        let [meant] = between.iter().copied().filter(is_joint).collect::<Vec<_>>()[..] else { return None };
        let message = format!("the text says \"{meant}\", but the rule says `{written}`");
        let place = place_of(rule, written).filter(|_| meant != written && !is_denied(promise))?;
        Some(promise.correction(message, place, meant.to_owned()))
    }

    /// Each comparison with a plain number: its sign, that number, and the place of both.
    fn bounds_in_rules<'a>(&self, promise: &Promise<'a>) -> Vec<(&'a str, usize, Span)> {
        let mut found = Vec::new();
        for (span, rule) in promise.rules.iter().filter_map(|rule| Some((rule.span, rule.text()?))) {
            let tokens = tokens(rule, 0..rule.len());
            for (at, pair) in tokens.windows(2).enumerate().filter(|_| self.is_homemade(span)) {
                let is_whole = tokens.get(at + 2).is_none_or(|next| !next.is(&["+", "-", "*", "/", "%"]));
                let limit = pair[1].text.parse::<u32>().ok().filter(|_| is_whole);
                let limit = limit.filter(|_| pair[0].is(&[">", ">=", "<", "<=", "=="]));
                found.extend(limit.map(|it| (pair[0].text, it as usize, span.within(pair[0].start..pair[1].end()))));
            }
        }
        found
    }
}
