//! What a rule may have meant that is written as a spreadsheet's formula, or as a comparison is in school.

use super::habits::Guesses;
use super::scan::Form;
use super::tokens::{closer, term_start};

impl Guesses<'_> {
    pub fn formulas(&mut self, form: Form) {
        const WHY: &str =
            "a rule is not a spreadsheet's formula: it is written with the plain words `if`, `and` and `or`";
        let has_sign = self.tokens.len() > 1 && self.tokens[0].is(&["="]);
        let first = usize::from(has_sign);
        let plain = self.formula(first, self.tokens.len() - 1, form, 0);
        if has_sign || plain != self.from(0) {
            self.add(1, self.statement.clone(), plain).because(WHY);
        }
        // One may stand inside a call, or beside an operator.
        let tokens = &self.tokens;
        let is_call =
            |&at: &usize| tokens[at].is(&["if", "and", "or"]) && tokens.get(at + 1).is_some_and(|it| it.is(&["("]));
        let at = (1..=self.at).rfind(is_call);
        let Some((at, close)) = at.and_then(|at| Some((at, closer(tokens, at + 1)?))) else { return };
        let (plain, range) = (self.formula(at, close, Form::Value, 0), tokens[at].start..tokens[close].end());
        let is_arg = tokens[at - 1].is(&["(", ","]) && tokens.get(close + 1).is_some_and(|it| it.is(&[")", ","]));
        if plain != self.between(at, close) {
            self.add(1, range, if is_arg { plain } else { format!("({plain})") }).because(WHY);
        }
    }

    /// `a has fewer b than c`.
    pub(super) fn comparisons(&mut self) {
        let (Some(verb @ 1..), Some(than)) = (self.find(&["has", "have", "controls", "owns"]), self.find(&["than"]))
        else {
            return;
        };
        let sign = match self.tokens.get(verb + 1).filter(|_| than > verb + 2 && than + 1 < self.tokens.len()) {
            Some(word) if word.is(&["more"]) => ">",
            Some(word) if word.is(&["fewer", "less"]) => "<",
            _ => return,
        };
        let owned = self.between(verb + 2, than - 1).to_lowercase().replace(' ', "_");
        let [one, other] = [self.between(0, verb - 1), self.from(than + 1)].map(|it| it.trim_start_matches("the "));
        self.add(1, self.statement.clone(), format!("{one}.{owned} {sign} {other}.{owned}"));
        self.add(2, self.statement.clone(), format!("count({one}.{owned}) {sign} count({other}.{owned})"));
    }

    /// `1 < x < 5`, as in mathematics.
    pub fn chains(&mut self) {
        let is_sign = |at: &usize| self.tokens[*at].is(&["<", "<=", ">", ">=", "=="]);
        let signs: Vec<usize> = (1..self.tokens.len()).filter(is_sign).collect();
        let is_chain = |pair: &&[usize]| term_start(&self.tokens, pair[1] - 1) == pair[0] + 1;
        if let Some(pair) = signs.windows(2).find(is_chain) {
            let (middle, at) = (self.between(pair[0] + 1, pair[1] - 1), self.tokens[pair[1]].start);
            self.add(1, at..at, format!("and {middle} "))
                .because("each comparison has two sides, and `and` joins them");
        }
    }

    /// The tokens from `first` to `last`, with `IF(a, b, c)` and its like in the language's own words.
    fn formula(&self, first: usize, last: usize, form: Form, depth: usize) -> String {
        let written = || self.between(first, last).to_owned();
        let is_call =
            first + 2 < last && self.tokens[first + 1].is(&["("]) && closer(&self.tokens, first + 1) == Some(last);
        if !is_call || depth > 8 {
            return written();
        }
        let (mut args, mut start, mut at) = (Vec::new(), first + 2, first + 2);
        while at <= last {
            if at == last || self.tokens[at].is(&[",", ";"]) {
                args.push(self.formula(start, at - 1, if args.is_empty() { Form::Value } else { form }, depth + 1));
                start = at + 1;
            } else if self.tokens[at].is(&["(", "[", "{"]) {
                at = closer(&self.tokens, at).unwrap_or(at);
            }
            at += 1;
        }
        let is_effect = form == Form::Effects;
        let joined = |word: &str| if depth > 1 { format!("({})", args.join(word)) } else { args.join(word) };
        match (self.tokens[first].text.to_lowercase().as_str(), &args[..]) {
            ("if", [test, then]) if is_effect => format!("if {test} {{ {then} }}"),
            ("if", [test, then, other]) if is_effect && ["0", "''", "\"\""].contains(&other.as_str()) => {
                format!("if {test} {{ {then} }}")
            }
            ("if", [test, then, other]) if is_effect => format!("if {test} {{ {then} }} else {{ {other} }}"),
            ("if", [test, then, other]) => format!("if {test} then {then} else {other}"),
            ("and", [_, _, ..]) => joined(if is_effect { "; " } else { " and " }),
            ("or", [_, _, ..]) => joined(" or "),
            _ => written(),
        }
    }
}
