//! Which known name a wrong one was meant to be: by spelling, word order, word forms, synonyms and display names.

use rustc_hash::FxHashMap;

const LONGEST_NAME: usize = 200;
/// How many rewordings of a name by synonyms are tried.
const MOST_WORDINGS: usize = 24;
/// Likeness runs to 100. A name is not worth suggesting below this.
const LEAST_LIKENESS: usize = 50;
/// From here up, two names have the same words.
pub const SAME_WORDS: usize = 84;

const FILLERS: &[&str] = &["a", "an", "the", "of", "s", "is", "are", "has", "have", "their", "your", "my", "its"];
const FORMS: &[(&str, &str)] = &[
    ("won", "win"),
    ("lost", "lose"),
    ("drew", "draw"),
    ("drawn", "draw"),
    ("took", "take"),
    ("taken", "take"),
    ("gave", "give"),
    ("given", "give"),
    ("got", "get"),
    ("spent", "spend"),
    ("paid", "pay"),
    ("built", "build"),
    ("chose", "choose"),
    ("chosen", "choose"),
    ("began", "begin"),
    ("held", "hold"),
    ("color", "colour"),
    ("i", "1"),
    ("ii", "2"),
    ("iii", "3"),
];
/// The keys of the language, and what else people call them. Where two fit, the earlier is the likelier.
const OTHER_WORDS: &[(&str, &str)] = &[
    ("text", "description desc describe explanation flavour flavor summary rule rules doc note comment"),
    ("doc", "description desc describe summary text about note comment"),
    ("name", "title label called display_name"),
    ("on", "when trigger timing event step moment time at whenever"),
    ("do", "effect effects then action result reward run does outcome code"),
    ("if", "condition conditions only_if when requires require requirement only where"),
    ("for", "game ruleset base edition rules"),
    ("requires", "depends dependencies needs if condition"),
    ("author", "by creator made_by"),
    ("copies", "count quantity amount number qty cards"),
    ("add", "amount bonus plus increase by value change modifier"),
    ("multiply", "times factor"),
    ("append", "add push include"),
    ("remove", "delete without"),
    ("modify", "change affects alter"),
    ("forbid", "ban prevent block disallow"),
    ("like", "based_on copy copy_of extends inherits from base"),
    ("pay", "cost price"),
    ("optional", "may"),
    ("once_per", "limit once"),
    ("value", "default amount number"),
    ("given", "setup start arrange before position"),
    ("when", "do action on act run play"),
    ("then", "expect expected assert result results check after"),
    ("dice", "rolls roll"),
    ("answers", "choices choose"),
    ("ability", "rule rules house_rule power effect"),
    ("setting", "option options config"),
    ("int", "number integer num"),
    ("bool", "boolean flag"),
    ("text", "string str"),
];
const NUMBERS: [&str; 13] =
    ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"];

/// What people call things, besides their ids.
#[derive(Debug, Default)]
pub struct Vocabulary {
    /// Words that people use, and the words that the rules use for them.
    synonyms: Vec<(Vec<String>, Vec<String>)>,
    /// By id.
    display_names: FxHashMap<String, Vec<Vec<String>>>,
}

impl Vocabulary {
    pub fn add_synonym(&mut self, said: &str, meant: &str) {
        let said = stems(said);
        if !said.is_empty() {
            self.synonyms.push((said, stems(meant)));
        }
    }

    pub fn add_display_name(&mut self, id: &str, name: &str) {
        self.display_names.entry(id.to_owned()).or_default().push(stems(name));
    }

    /// The known names that `word` may stand for, likeliest first, each with its likeness.
    pub fn nearest<'a>(&self, word: &str, known: impl IntoIterator<Item = &'a str>) -> Vec<(usize, &'a str)> {
        if word.len() > LONGEST_NAME {
            return Vec::new();
        }
        let (letters, wordings) = (squashed(word), self.wordings(word));
        let is_word = |other: &str| squashed(other) == letters;
        let usual = OTHER_WORDS.iter().filter(|(_, others)| others.split(' ').any(is_word)).map(|(ours, _)| *ours);
        let usual: Vec<&str> = usual.collect();
        let likeness = |name: &str| {
            if let Some(rank) = usual.iter().position(|ours| *ours == name) {
                return SAME_WORDS + 2 - rank;
            }
            let (own, shown) = (stems(name), self.display_names.get(name).into_iter().flatten());
            let by_words = |words: &[String], cost: usize| {
                let each =
                    wordings.iter().map(|(rewordings, said)| overlap(said, words).saturating_sub(4 * rewordings));
                each.max().unwrap_or(0).saturating_sub(cost)
            };
            let by_name =
                shown.map(|shown| by_words(shown, 1).max(spelling(&wordings[0].1.concat(), &shown.concat()) * 9 / 10));
            by_name.chain([by_words(&own, 0), spelling(&letters, &squashed(name))]).max().unwrap_or(0)
        };
        let known = known.into_iter().filter(|name| *name != word && !name.is_empty() && name.len() <= LONGEST_NAME);
        let mut near: Vec<_> = known.map(|name| (likeness(name), name)).filter(|it| it.0 >= LEAST_LIKENESS).collect();
        near.sort_by_key(|&(likeness, name)| (usize::MAX - likeness, name.len(), name));
        near.dedup();
        near
    }

    /// The stems of `phrase`, then what synonyms make of them, each with how many synonyms it took.
    pub fn wordings(&self, phrase: &str) -> Vec<(usize, Vec<String>)> {
        let (mut all, mut next) = (vec![(0, stems(phrase))], 0);
        while let Some((rewordings, words)) = all.get(next).filter(|(rewordings, _)| *rewordings < 3).cloned() {
            next += 1;
            for (said, meant) in &self.synonyms {
                let Some(at) = words.windows(said.len()).position(|run| run == said) else { continue };
                let is_there = meant.len() > said.len() && words.windows(meant.len()).any(|run| run == meant);
                let reworded = [&words[..at], meant, &words[at + said.len()..]].concat();
                if !is_there && all.len() < MOST_WORDINGS && all.iter().all(|(_, known)| *known != reworded) {
                    all.push((rewordings + 1, reworded));
                }
            }
        }
        all
    }
}

/// The words of a name or a phrase, in small letters: `bigGun2` has three.
pub fn words(name: &str) -> Vec<String> {
    let (mut words, mut last) = (Vec::<String>::new(), ' ');
    for letter in name.chars() {
        let starts_word = !last.is_alphanumeric()
            || last.is_lowercase() && letter.is_uppercase()
            || last.is_numeric() != letter.is_numeric();
        match words.last_mut() {
            _ if !letter.is_alphanumeric() => {}
            Some(word) if !starts_word => word.extend(letter.to_lowercase()),
            _ => words.push(letter.to_lowercase().collect()),
        }
        last = letter;
    }
    words
}

/// The number that an English word such as "three" stands for.
pub fn number_word(word: &str) -> Option<usize> {
    NUMBERS.iter().position(|number| number.eq_ignore_ascii_case(word))
}

/// The words that carry meaning, without their endings.
pub fn stems(name: &str) -> Vec<String> {
    let mut words = words(name);
    if !words.iter().all(|word| FILLERS.contains(&word.as_str())) {
        words.retain(|word| !FILLERS.contains(&word.as_str()));
    }
    words.into_iter().map(stem).collect()
}

fn stem(mut word: String) -> String {
    if let Some(number) = number_word(&word) {
        return number.to_string();
    }
    if let Some((_, plain)) = FORMS.iter().find(|(form, _)| *form == word) {
        word = (*plain).to_owned();
    }
    for (ending, plain) in [("ies", "y"), ("ied", "y"), ("ing", ""), ("ment", ""), ("ed", ""), ("ss", "ss"), ("s", "")]
    {
        let shortest = if ending == "s" { 2 } else { 3 };
        if let Some(root) = word.strip_suffix(ending).filter(|root| root.len() >= shortest) {
            word = format!("{root}{plain}");
            break;
        }
    }
    // "move" and "moving" meet here, as do "win" and "winning".
    if word.len() > 3 && word.ends_with('e') {
        word.pop();
    }
    if matches!(word.as_bytes(), [_, _, .., before, last] if before == last && last.is_ascii_alphabetic()) {
        word.pop();
    }
    word
}

fn squashed(name: &str) -> String {
    name.chars().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// Likeness by letters: up to a third of them may be wrong.
fn spelling(written: &str, name: &str) -> usize {
    let allowed = written.len().div_ceil(3);
    if written.is_empty() || written.len().abs_diff(name.len()) > allowed {
        return 0;
    }
    match strsim::osa_distance(written, name) {
        0 => 100,
        wrong if wrong <= allowed => 90usize.saturating_sub(100 * wrong / (written.len().max(name.len()) + 1)),
        _ => 0,
    }
}

/// Likeness by words.
fn overlap(said: &[String], name: &[String]) -> usize {
    if said.is_empty() || name.is_empty() {
        return 0;
    }
    if said.iter().flat_map(|word| word.bytes()).eq(name.iter().flat_map(|word| word.bytes())) {
        return 97;
    }
    let shared = |among: &[String], word: &String| among.iter().map(|other| word_likeness(word, other)).max();
    let tenths: usize = said.iter().filter_map(|word| shared(name, word)).sum::<usize>()
        + name.iter().filter_map(|word| shared(said, word)).sum::<usize>();
    match (said.len() + name.len()) * 10 {
        whole if whole == tenths => 94,
        whole => 82 * tenths / whole,
    }
}

/// In tenths.
pub fn word_likeness(one: &str, other: &str) -> usize {
    let (short, long) = if one.len() <= other.len() { (one, other) } else { (other, one) };
    match short.len() {
        _ if one == other => 10,
        4.. if long.starts_with(short) => 8,
        4.. if short.as_bytes()[0] == long.as_bytes()[0] && strsim::osa_distance(short, long) == 1 => 8,
        _ => 0,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_name_that_was_meant_comes_first() {
        let mut vocabulary = Vocabulary::default();
        vocabulary.add_synonym("money", "coins");
        vocabulary.add_display_name("elves", "The Woodland Realm");
        let known = ["win_race", "race_round", "gain_coins", "coins", "elves", "big_gun_2", "move", "love_letter"];
        let meant = |word| vocabulary.nearest(word, known).first().map(|(_, name)| *name);
        for (written, name) in [
            ("race_won", "win_race"),
            ("winning the race", "win_race"),
            ("GainCoin", "gain_coins"),
            ("gain_money", "gain_coins"),
            ("Woodland Realm", "elves"),
            ("Big Gun II", "big_gun_2"),
            ("mvoe", "move"),
            ("movement", "move"),
        ] {
            assert_eq!(meant(written), Some(name), "{written}");
        }
        assert_eq!(meant("zebra"), None);
    }
}
