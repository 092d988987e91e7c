//! Just enough English to fill in a `phrase`: "{player} gains {amount} coin(s)" becomes "you gain 1 coin".

pub const YOU: &str = "you";
const MODALS: [&str; 5] = ["can", "cannot", "may", "must", "would"];

/// Something that is said of a subject, or else a name for something, which has no subject.
#[derive(Clone, Default)]
pub struct Clause {
    subject: String,
    /// It starts with a verb, in the form that follows "it".
    rest: String,
}

impl Clause {
    pub fn new(subject: impl Into<String>, rest: impl Into<String>) -> Self {
        Self { subject: subject.into(), rest: rest.into() }
    }

    pub fn has_subject(&self) -> bool {
        !self.subject.is_empty()
    }

    pub fn and_then(self, more: &str) -> Self {
        Self { rest: self.rest + more, ..self }
    }

    fn verb(&self) -> (&str, &str) {
        self.rest.split_at(self.rest.find([' ', ',']).unwrap_or(self.rest.len()))
    }

    pub fn said(&self) -> String {
        match self.verb() {
            _ if !self.has_subject() => self.rest.clone(),
            ("is", rest) if self.subject == YOU || is_plural(&self.subject) => format!("{} are{rest}", self.subject),
            (verb, rest) if self.subject == YOU => format!("you {}{rest}", plain(verb)),
            _ => format!("{} {}", self.subject, self.rest),
        }
    }

    pub fn said_if(&self, holds: bool) -> String {
        let does = if self.subject == YOU { "do" } else { "does" };
        match self.verb() {
            _ if holds => self.said(),
            _ if !self.has_subject() => format!("it is not so that {}", self.rest),
            ("is", rest) => Self::new(&self.subject, format!("is not{rest}")).said(),
            ("can" | "may", rest) => format!("{} cannot{rest}", self.subject),
            ("must", rest) => format!("{} need not{rest}", self.subject),
            _ => self.with(&format!("{does} not")),
        }
    }

    /// With a word such as "cannot" before its verb.
    pub fn with(&self, modal: &str) -> String {
        let (verb, rest) = self.verb();
        if let Some(anyone) = self.subject.strip_prefix("any ").filter(|_| modal == "cannot") {
            format!("no {anyone} can {}{rest}", plain(verb))
        } else if self.has_subject() {
            format!("{} {modal} {}{rest}", self.subject, plain(verb))
        } else {
            format!("{} {modal} happen", self.rest)
        }
    }
}

/// Whether it is like "your points" or "the winner's coins".
fn is_plural(subject: &str) -> bool {
    let is_owned = subject.starts_with("your ") || subject.contains("'s ");
    is_owned
        && !subject.contains(" of ")
        && subject.ends_with('s')
        && !subject.ends_with("ss")
        && !subject.ends_with("us")
}

fn plain(verb: &str) -> String {
    let hisses = |root: &&str| ["ss", "sh", "ch", "x", "z", "o"].iter().any(|end| root.ends_with(end));
    match verb {
        "is" => "be".into(),
        "has" => "have".into(),
        _ if MODALS.contains(&verb) => verb.into(),
        _ if verb.len() > 4 && verb.ends_with("ies") => format!("{}y", &verb[..verb.len() - 3]),
        _ => verb.strip_suffix("es").filter(hisses).or(verb.strip_suffix('s')).unwrap_or(verb).into(),
    }
}

/// The form of a verb that follows "it".
pub fn with_s(verb: &str) -> String {
    match verb.strip_suffix('y').filter(|root| !root.ends_with(['a', 'e', 'o', 'u'])) {
        Some(root) => format!("{root}ies"),
        None if ["s", "sh", "ch", "x"].iter().any(|end| verb.ends_with(end)) => format!("{verb}es"),
        None => format!("{verb}s"),
    }
}

pub fn owned(owner: &str, thing: &str) -> String {
    match owner {
        YOU => format!("your {thing}"),
        _ if owner.split(' ').count() > 4 => format!("the {thing} of {owner}"),
        _ => format!("{owner}'s {thing}"),
    }
}

/// "a, b and c"
pub fn listed(items: &[String], word: &str) -> String {
    match items {
        [others @ .., last] if !others.is_empty() => format!("{} {word} {last}", others.join(", ")),
        _ => items.concat(),
    }
}

/// Fills in a phrase. A part in square brackets is left out if one of its args has no words.
pub fn fill(phrase: &str, words: &dyn Fn(&str) -> Option<String>) -> Clause {
    let subject = phrase.strip_prefix('{').and_then(|rest| rest.split_once("} "));
    let (subject, phrase) = match subject.and_then(|(name, rest)| Some((words(name)?, rest))) {
        Some((subject, rest)) if !subject.is_empty() => (subject, rest),
        _ => (String::new(), phrase),
    };
    let mut rest = String::new();
    for (at, part) in phrase.split(['[', ']']).enumerate() {
        let (mut filled, mut is_whole) = (String::new(), true);
        let (mut left, mut is_one) = (part, false);
        while let Some((before, (name, after))) =
            left.split_once('{').and_then(|(it, rest)| Some((it, rest.split_once('}')?)))
        {
            filled += &before.replace("(s)", if is_one { "" } else { "s" });
            let value = words(name).unwrap_or_default();
            (is_whole, is_one, left) = (is_whole && !value.is_empty(), value == "1", after);
            match after.strip_prefix("'s").filter(|_| value == YOU) {
                Some(after) => (left, _) = (after, filled.push_str("your")),
                None => filled += &value,
            }
        }
        if is_whole || at % 2 == 0 {
            rest += &(filled + left.replace("(s)", if is_one { "" } else { "s" }).as_str());
        }
    }
    Clause::new(subject, rest.split_whitespace().collect::<Vec<_>>().join(" "))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_phrase_agrees_with_its_args() {
        let said = |who: &'static str, amount: &'static str| {
            let words = |name: &str| Some(if name == "who" { who } else { amount }.to_owned());
            fill("{who} tries {amount} door(s) of {who}'s house[, with {amount} key(s)]", &words)
        };
        assert_eq!(said("you", "1").said(), "you try 1 door of your house, with 1 key");
        assert_eq!(said("Ann", "2").said(), "Ann tries 2 doors of Ann's house, with 2 keys");
        assert_eq!(said("Ann", "").said_if(false), "Ann does not try doors of Ann's house");
    }
}
