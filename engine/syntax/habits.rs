//! What a rule that does not parse may have meant, going by the habits of English and of other languages.
//!
//! These are only guesses. Whoever asks for them keeps those that turn out to be good rules.

use std::ops::Range;

use super::RESERVED;
use super::recovery::statement_around;
use super::scan::Form;
use super::tokens::{Sort, Token, closer, term_start, tokens};
use crate::source::rewrite::{Change, Rewrite};
use crate::source::similar::number_word;

/// Other ways of writing what the language has one way for. The longest that fits wins.
const SPELLINGS: &[(&str, &[&str])] = &[
    ("and", &["&&", "&", "and also", "but"]),
    ("or", &["||", "|"]),
    ("not", &["!"]),
    ("==", &["===", "equals", "equal to", "is equal to", "is exactly", "is the same as", "are"]),
    ("!=", &["!==", "<>", "≠", "=/=", "is not equal to", "not equal to", "does not equal", "not equals", "not =="]),
    ("!=", &["not =", "isn ' t", "isnt", "~ =", "! ="]),
    (">=", &["=>", "≥", "> =", "at least", "is at least", "greater than or equal to", "is greater than or equal to"]),
    ("<=", &["=<", "≤", "< =", "at most", "is at most", "no more than", "is less than or equal to"]),
    (">", &["more than", "greater than", "is more than", "is greater than", "is above", "is over", "higher than"]),
    (">", &["is higher than", "is bigger than", "exceeds"]),
    ("<", &["less than", "fewer than", "is less than", "is fewer than", "is below", "is under", "lower than"]),
    ("<", &["is lower than", "is smaller than"]),
    ("in", &["is in", "is one of"]),
    ("not in", &["is not in"]),
    ("+", &["plus"]),
    ("-", &["minus", "–", "—", "−"]),
    ("*", &["×"]),
    ("/", &["÷", "divided by"]),
    ("+=", &["= +", "+ ="]),
    ("+= 1", &["++"]),
    ("-= 1", &["--"]),
    ("=", &[":="]),
    (".", &["'s", "’s", "->"]),
    ("'", &["“", "”", "‘", "’", "„", "«", "»", "`"]),
    ("to", &[".."]),
    ("#", &["//"]),
    ("else if", &["elif", "elseif", "elsif"]),
    ("else", &["otherwise"]),
    ("let", &["var", "const", "local"]),
    ("for", &["foreach", "for each", "for every", "for all"]),
    (" ", &["\u{a0}"]),
];

/// A rule as it may have been meant.
pub struct Guess {
    pub text: String,
    /// How far it is from what was written, from 1.
    pub cost: usize,
    /// What to tell the author, in place of the mistake's own help.
    pub why: Option<&'static str>,
}

/// The statement that is being guessed at, and the guesses so far.
pub struct Guesses<'a> {
    pub text: &'a str,
    pub statement: Range<usize>,
    pub tokens: Vec<Token<'a>>,
    /// The index of the token at fault, or of the last.
    pub at: usize,
    pub found: Vec<Guess>,
}

impl<'a> Guesses<'a> {
    pub fn about(text: &'a str, at: usize) -> Option<Self> {
        let statement = statement_around(text, at);
        let mut tokens = tokens(text, statement.clone());
        tokens.retain(|token| token.sort != Sort::Comment);
        let statement = statement.start..tokens.last()?.end();
        let at = tokens.iter().position(|token| token.end() > at).unwrap_or(tokens.len() - 1);
        Some(Self { text, statement, tokens, at, found: Vec::new() })
    }

    pub fn add(&mut self, cost: usize, range: Range<usize>, new: impl Into<String>) -> &mut Self {
        self.add_all(cost, &[(range, new.into())])
    }

    pub fn add_all(&mut self, cost: usize, changes: &[Change]) -> &mut Self {
        let mut rewrite = Rewrite::new(self.text);
        rewrite.apply(changes);
        self.found.push(Guess { text: rewrite.text, cost, why: None });
        self
    }

    /// Explains the latest guess.
    pub fn because(&mut self, why: &'static str) {
        self.found.last_mut().into_iter().for_each(|guess| guess.why = Some(why));
    }

    /// The text from one token to another, both included.
    pub fn between(&self, first: usize, last: usize) -> &'a str {
        let range = self.tokens.get(first).zip(self.tokens.get(last)).map(|(first, last)| first.start..last.end());
        range.and_then(|range| self.text.get(range)).unwrap_or("")
    }

    pub fn from(&self, first: usize) -> &'a str {
        self.between(first, self.tokens.len() - 1)
    }

    pub fn find(&self, any: &[&str]) -> Option<usize> {
        self.tokens.iter().position(|token| token.is(any))
    }

    /// Adds the guesses for a statement that does not parse.
    pub fn habits(&mut self, form: Form) {
        self.formulas(form);
        self.spellings();
        self.at_the_fault(form);
        self.brackets();
        if form == Form::Effects {
            self.blocks();
            self.commands();
        } else {
            self.conditions();
            self.comparisons();
        }
        self.possessions(form);
    }

    fn spellings(&mut self) {
        let (mut changes, mut at) = (Vec::new(), 0);
        while let Some(first) = self.tokens.get(at) {
            let fits = |habit: &str| {
                let words: Vec<&str> = habit.split(' ').collect();
                let run = self.tokens.get(at..at + words.len())?;
                run.iter().zip(&words).all(|(token, word)| token.is(&[word])).then_some(words.len())
            };
            let all = SPELLINGS.iter().flat_map(|(ours, habits)| habits.iter().map(move |habit| (*ours, habit)));
            let lower = first.text.to_lowercase();
            let keyword = (RESERVED.contains(&lower.as_str()) && lower != first.text).then_some((1, lower.as_str()));
            let found = all.filter_map(|(ours, habit)| Some((fits(habit)?, ours))).max_by_key(|(length, _)| *length);
            let Some((length, ours)) = found.or(keyword).filter(|_| at == 0 || !self.tokens[at - 1].is(&["."])) else {
                at += 1;
                continue;
            };
            let mut range = first.start..self.tokens[at + length - 1].end();
            let is_spaced = ours.starts_with(char::is_alphabetic) || ours.ends_with('1');
            let pad =
                |side: Option<char>| if is_spaced && side.is_some_and(|it| !" \n(;".contains(it)) { " " } else { "" };
            let (before, after) = (self.text[..range.start].chars().next_back(), self.text[range.end..].chars().next());
            let new = format!("{}{ours}{}", pad(before), pad(after));
            range.end += usize::from(ours == "." && after == Some(' '));
            changes.push((range, new));
            at += length;
            if ours == "#" {
                break;
            }
        }
        if !changes.is_empty() {
            self.add_all(1, &changes);
            if changes.iter().any(|(_, new)| new == ".") {
                self.because("a dot goes between a thing and what it has");
            }
        }
    }

    fn at_the_fault(&mut self, form: Form) {
        let (at, here) = (self.at, self.tokens[self.at]);
        let (previous, next) = (at.checked_sub(1).map(|at| self.tokens[at]), self.tokens.get(at + 1).copied());
        let gap = previous.map_or(here.start, |previous| previous.end())..here.start;
        let follows_value = previous.is_some_and(|it| it.is_value() || it.is(&[")", "]"]));
        match here.text {
            "=" => _ = self.add(1, here.range(), "=="),
            "==" => _ = self.add(2, here.range(), "="),
            "(" | "[" if !gap.is_empty() => _ = self.add(1, gap.clone(), ""),
            "+" if !follows_value => _ = self.add(1, here.range(), ""),
            ":" => _ = self.add(2, gap.start..here.end(), " ="),
            ";" | "." => _ = self.add(3, here.range(), ","),
            "," | "then" if form == Form::Effects => {
                self.add(2, gap.start..here.end(), ";").because("each effect goes on its own line, or after a `;`");
            }
            "," => self.add(2, gap.start..here.end(), " and").because("the word `and` joins conditions"),
            "<" if self.tokens.get(at + 2).is_some_and(|it| it.is(&[">"])) => {
                _ = self.add(1, here.start..self.tokens[at + 2].end(), self.tokens[at + 1].text);
            }
            "of" => _ = self.add(2, here.range(), "in"),
            "if" if follows_value => _ = self.add(2, here.range(), "where"),
            _ => {}
        }
        if let Some(number) = self.between(at, at + 2).parse::<f64>().ok().filter(|_| here.sort == Sort::Number) {
            let range = here.start..self.tokens[at + 2].end();
            self.add(1, range.clone(), number.round().to_string()).add(2, range, number.floor().to_string());
        }
        if let Some(sign) = self.find(&["*=", "/="]).filter(|&sign| sign > 0) {
            let (place, operator) = (self.between(term_start(&self.tokens, sign - 1), sign - 1), self.tokens[sign]);
            self.add(1, operator.range(), format!("= {place} {}", &operator.text[..1]));
        }
        if let Some(is) = self.tokens[..at].iter().rposition(|token| token.is(&["is"])).filter(|is| is + 2 >= at) {
            let sign = if is + 2 == at { "!=" } else { "==" };
            self.add(1, self.tokens[is].start..gap.start, sign);
        }
        if let Some(previous) = previous.filter(|_| follows_value && here.is_value()) {
            self.side_by_side(form, previous, here);
        }
        if here.sort == Sort::Sign && !here.is(&["(", "[", "{", "\n"]) || here.is(&["then", "do", "end"]) {
            self.add(if next.is_none() { 2 } else { 5 }, gap.start..here.end(), "");
        }
        if let Some(last) = self.tokens.last().copied().filter(|last| last.is(&[".", ",", "!"])) {
            self.add(1, last.range(), "").because("a rule does not end in a full stop or a comma");
        }
    }

    /// Two values with nothing between them.
    fn side_by_side(&mut self, form: Form, previous: Token, here: Token) {
        let gap = previous.end()..here.start;
        let words = self.tokens[self.at..].iter().take_while(|it| it.sort == Sort::Word && !it.is(&RESERVED));
        let end = words.last().map_or(here.end(), Token::end);
        for (count, item) in [(here, previous), (previous, here)] {
            let is_count = count.sort == Sort::Word && item.sort == Sort::Word;
            if let Some(count @ 1..=12) = count.text.trim_matches('x').parse::<usize>().ok().filter(|_| is_count) {
                self.add(1, previous.start..here.end(), vec![item.text; count].join(", "))
                    .because("a list names each of its items");
            }
        }
        if previous.is(&["the", "a", "an"]) {
            self.add(2, previous.start..here.start, "");
        } else if previous.sort == Sort::Word && here.sort != Sort::Text {
            let joined = self.text[previous.start..end].to_lowercase().replace(' ', "_");
            self.add(2, previous.start..end, joined).because("a name has no spaces: `_` joins its words");
            self.add(4, gap.clone(), ".");
        }
        if let Some(count) =
            previous.text.parse().ok().or(number_word(previous.text)).filter(|_| here.sort == Sort::Word)
        {
            let item = self.text[here.start..end].trim_start_matches("x ").to_lowercase().replace(' ', "_");
            if (1..=12).contains(&count) {
                self.add(3, previous.start..end, vec![item; count].join(", "))
                    .because("a list names each of its items");
            }
            for owner in ["player", "you"].into_iter().filter(|_| form == Form::Value) {
                let owned = format!("{owner}.{}", self.text[here.start..end].to_lowercase().replace(' ', "_"));
                for amount in [owned.clone(), format!("count({owned})")] {
                    self.add(2, previous.start..end, format!("{amount} >= {count}"))
                        .because("a condition compares two numbers, and `>=` is \"at least\"");
                }
            }
            self.add(4, previous.end()..end, "").because("a number stands alone, with no word after it");
        }
        self.add(2, gap.start..gap.start, ",").because("a comma goes between one value and the next");
        if form == Form::Effects {
            self.add(3, gap.start..gap.start, ";").because("each effect goes on its own line, or after a `;`");
        }
        self.add(6, gap.clone(), " and ");
        self.add(6, gap, " == ");
    }

    fn brackets(&mut self) {
        let here = self.tokens[self.at];
        let end = self.statement.end;
        let closing = match here.text {
            "(" => ")",
            "[" => "]",
            "{" => "}",
            "'" | "\"" => here.text,
            ")" if self.tokens.len() > 2 => {
                self.add(3, self.tokens[0].end()..self.tokens[1].start, "(");
                return;
            }
            _ => return,
        };
        let wrong = closer(&self.tokens, self.at).map(|at| self.tokens[at]).filter(|_| closing != here.text);
        if let Some(wrong) = wrong.filter(|wrong| wrong.text != closing) {
            self.add(2, wrong.start..wrong.start, closing).add(2, wrong.range(), closing);
        } else if closing == "}" {
            let end = self.text.trim_end().len();
            self.add(2, end..end, if self.text.contains('\n') { "\n}" } else { " }" });
        } else {
            // The latest place comes first, so that the brackets hold all that they can.
            let stops = self.tokens[self.at..].iter().filter(|it| it.is(&[">=", "<=", "==", "!=", ">", "<", "{", ";"]));
            let stops: Vec<usize> = stops.map(|stop| self.text[..stop.start].trim_end().len()).collect();
            for stop in [end].into_iter().chain(stops.into_iter().rev()) {
                self.add(2, stop..stop, closing);
            }
        }
        if let Some(close) = wrong.filter(|_| closing != ")") {
            self.add_all(2, &[(here.range(), "(".into()), (close.range(), ")".into())]);
        }
    }

    /// Blocks that start with a colon, `then` or `do`, or with nothing.
    fn blocks(&mut self) {
        const BRACES: &str = "effects go in braces: `if CONDITION { ... } else { ... }`";
        let statement = self.statement.clone();
        if self.tokens.len() > 4 && self.tokens[0].is(&["for"]) && self.tokens[1].is(&["("]) {
            let inside = 2 + usize::from(self.tokens[2].is(&["let"]));
            if let Some(close) = closer(&self.tokens, 1) {
                let binder = format!(" {}", self.between(inside, close - 1).replacen(" of ", " in ", 1));
                self.add(1, self.tokens[0].end()..self.tokens[close].end(), binder);
            }
        }
        if self.tokens.len() > 2 && self.tokens[0].is(&["for"]) && self.tokens[2].is(&["{", ":", ",", "do"]) {
            let name = self.tokens[1];
            let one = name.text.trim_end_matches('s');
            self.add(2, name.range(), format!("{one} in {one}s")).add(3, name.range(), format!("{one} in every {one}"));
        }
        if !self.tokens[0].is(&["if", "for", "while", "repeat"]) {
            if let Some(at) = self.find(&["if", "for"]).filter(|&at| self.tokens[at - 1].is(&[")"]) || at > 3) {
                self.add(2, statement, format!("{} {{ {} }}", self.from(at), self.between(0, at - 1))).because(BRACES);
            }
            return;
        }
        if self.find(&["{"]).is_some() {
            return;
        }
        let head = self.find(&[":", "then", "do", "times"]).map(|at| (at - 1, at + 1));
        let (last, mut first) =
            head.unwrap_or((self.at.max(1) - 1, self.at + usize::from(self.tokens[self.at].is(&[","]))));
        first += usize::from(self.tokens.get(first).is_some_and(|it| it.is(&[":"])));
        let (head, mut body, mut end) = (self.between(0, last), self.from(first).to_owned(), statement.end);
        if first + 1 >= self.tokens.len() && end < self.text.trim_end().len() {
            let head = if head.is_empty() || first < self.tokens.len() { self.from(0) } else { head };
            end = crate::source::rewrite::line_around(self.text, end + 1).end;
            let body = self.text[statement.end..end].trim();
            return self.add(2, statement.start..end, format!("{head} {{ {body} }}")).because(BRACES);
        }
        body = body.trim_end_matches("end").trim_end().to_owned();
        let (open, close) = if body.contains('\n') { ("{", "\n}") } else { ("{ ", " }") };
        if body.contains('\n') {
            let line = |line: &str| match line.trim().strip_suffix(':') {
                Some(other) if other.starts_with("el") => format!("}} {} {{", other.replace("elif", "else if")),
                _ => line.to_owned(),
            };
            body = body.split('\n').map(line).collect::<Vec<_>>().join("\n");
        } else {
            body = body.replacen(" else: ", " else ", 1).replacen(" else ", " } else { ", 1);
        }
        self.add(2, statement.start..end, format!("{head} {open}{body}{close}")).because(BRACES);
    }

    /// `step a, b`, and text with no quotes.
    fn commands(&mut self) {
        let (first, statement) = (self.tokens[0], self.statement.clone());
        if first.is(&["say", "print"]) && self.tokens.len() > 1 {
            self.add(2, statement, format!("say '{}'", self.from(1).replace('\'', "’"))).because("text goes in quotes");
        } else if first.is(&["set", "do", "then", "call", "run", "after"]) && self.tokens.len() > 1 {
            self.add(2, statement, self.from(1).replacen(" to ", " = ", 1));
        } else if first.text.contains('_') && self.tokens.len() > 1 && self.find(&["("]).is_none() {
            let args = self.from(1).trim_start_matches([':', '=', ' ']);
            self.add(2, statement, format!("{}({args})", first.text)).because("what a step is told goes in brackets");
        }
    }

    fn conditions(&mut self) {
        let statement = self.statement.clone();
        let lead = self.tokens.iter().take_while(|token| token.is(&["only", "if", "when", "while", "return"])).count();
        if lead > 0 && self.find(&["else"]).is_none() {
            let rest = self.from(lead).trim_end_matches(':').trim_end_matches(" then");
            self.add(1, statement.clone(), rest)
                .because("write only the condition or the value, with no word before it");
        }
        for (opens, parts, order) in [(&["?"], &[":"], [0, 1, 2]), (&["if"], &["else"], [1, 0, 2])] {
            if let (Some(a @ 1..), Some(b @ 1..)) = (self.find(opens), self.find(parts)) {
                let pieces = [self.between(0, a - 1), self.between(a + 1, b - 1), self.from(b + 1)];
                let [condition, then, otherwise] = order.map(|at| pieces[at]);
                self.add(2, statement.clone(), format!("if {condition} then {then} else {otherwise}"));
            }
        }
    }

    /// `a has 3 b`, `a has no b` and `a has b`.
    fn possessions(&mut self, form: Form) {
        let verb = self.find(&["has", "have", "owns", "own", "controls", "holds", "contains"]);
        let gained = self.find(&["gains", "gained", "gain", "gets", "got", "get"]).filter(|_| form == Form::Value);
        let Some(verb) = verb.or(gained).filter(|at| *at > 0) else { return };
        let subject = verb - 1 - usize::from(verb > 1 && self.tokens[verb - 1].is(&["should", "must", "now"]));
        let start = term_start(&self.tokens, subject);
        let is_alternative = |at: usize| self.tokens.get(at + 1).is_some_and(|it| it.is(&["more", "less", "fewer"]));
        let stops = |&at: &usize| self.tokens[at].is(&["and", "or", "{", ")"]) && !is_alternative(at);
        let end = (verb..self.tokens.len()).find(stops).unwrap_or(self.tokens.len());
        let (mut sign, mut amount, mut words) = (">=", None, Vec::new());
        for token in &self.tokens[verb + 1..end] {
            match token.text.parse().ok().or(number_word(token.text)) {
                Some(number) => amount = Some(number),
                None if token.is(&["no"]) => (sign, amount) = ("==", Some(0)),
                None if token.is(&["less", "fewer"]) => sign = "<=",
                None if token.is(&["exactly"]) => sign = "==",
                None if token.sort == Sort::Sign => sign = token.text,
                None if token.is(&["or", "more", "a", "an", "the", "any"]) => {}
                None => words.push(token.text.to_lowercase()),
            }
        }
        let (owner, owned) = (self.between(start, subject), words.join("_"));
        let range = self.tokens[start].start..self.tokens[end - 1].end();
        self.add(2, range.clone(), format!("{owner}.{owned} {sign} {}", amount.unwrap_or(1)));
        if amount.is_none() {
            self.add(2, range, format!("{owned} in {owner}"));
        }
    }
}
