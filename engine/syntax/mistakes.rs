//! Words a mistake in rule text for a player.

use pest::error::{Error, ErrorVariant, InputLocation};

use super::RESERVED;
use super::grammar::Rule;
use super::scan::{Form, first_word};
use crate::source::{Code, Diagnostic, Span};

const LOGIC: &str = "the words `and`, `or` and `not` join conditions";

/// Says why the grammar refused `text`, which has been scanned.
pub fn explain(error: &Error<Rule>, form: Form, text: &str, span: Span) -> Diagnostic {
    let (InputLocation::Pos(at) | InputLocation::Span((at, _))) = error.location;
    let tried = match &error.variant {
        ErrorVariant::ParsingError { positives, .. } => positives.as_slice(),
        ErrorVariant::CustomError { .. } => &[],
    };
    let rest = text.get(at..).unwrap_or_default().trim_start_matches(' ');
    let at = text.len() - rest.len();
    let before = text[..at].trim_end();
    let previous = last_token(before);
    let found = first_token(rest);
    let wanted = expectation(tried, form, before.is_empty());
    let diagnostic = if before.is_empty() && found.is_empty() {
        Diagnostic::error(Code::Syntax, "this rule is empty").label(span, format!("expected {wanted}"))
    } else if found.is_empty() || found == "\n" {
        let place = span.within(before.len() - previous.len()..before.len());
        Diagnostic::error(Code::Syntax, format!("something is missing after `{}`", shown(previous)))
            .label(place, format!("expected {wanted} after this"))
    } else {
        Diagnostic::error(Code::Syntax, format!("`{}` does not belong here", shown(found)))
            .label(span.within(at..at + found.len()), format!("expected {wanted}"))
    };
    Diagnostic { help: advice(previous, found, tried, form), ..diagnostic }
}

/// What could have come next, leaving out the many ways in which a finished value could go on.
fn expectation(tried: &[Rule], form: Form, at_start: bool) -> String {
    use Rule::*;
    if form == Form::Type && (at_start || tried.contains(&type_name)) {
        return "a type, such as `int`, `player?` or `[player]`".into();
    } else if form == Form::Binder && at_start {
        return "`NAME in LIST`".into();
    }
    let starts_effect = tried.contains(&FOR) && tried.contains(&WHILE) || tried.contains(&while_effect);
    let mut wanted: Vec<String> = Vec::new();
    for &rule in tried {
        let words = match rule {
            _ if starts_effect => "an effect",
            value | listing | formula | term | guard | source | number => "a value",
            name | key | binder if !tried.contains(&number) => "a name",
            text if !tried.contains(&number) => "a label in quotes",
            type_name => "a type",
            block | OPEN_BRACE => "`{`",
            CLOSE_BRACE => "`}`",
            CLOSE_ROUND => "`)`",
            CLOSE_SQUARE => "`]`",
            COMMA => "a comma or a closing bracket",
            EQUALS => "`=`",
            TOWARD => "`to`",
            TO if !tried.contains(&AND) => "`to`",
            FOR if !tried.contains(&WHERE) => "`for`",
            ask | ASK if !tried.contains(&term) => "`ask`",
            NEW_LINE => "a new line",
            EOI if form == Form::Value => "an operator or the end of the rule",
            EOI if !tried.contains(&NEW_LINE) => "the end of the rule",
            THEN | ELSE | IN | END | OF | GAME | WON => &format!("`{rule:?}`").to_lowercase(),
            BY if tried.len() == 1 => "`by`",
            _ => continue,
        };
        if !wanted.iter().any(|known| known == words) {
            wanted.push(words.into());
        }
    }
    if wanted.is_empty() { "the end of the rule".into() } else { wanted.join(" or ") }
}

fn advice(previous: &str, found: &str, tried: &[Rule], form: Form) -> Option<String> {
    let after_value = tried.contains(&Rule::COMPARISON);
    let advice = match (previous, found) {
        ("*" | "/" | "%", "=") => "only `+=` and `-=` change a value in place; write `x = x * 2`",
        ("+", "+") => "to add one, write `+= 1`",
        ("/", "/") => "a comment starts with `#`",
        ("<", ">") => "write `!=` for \"is not equal to\"",
        ("==" | "!=", "=") => "write `==` or `!=` to compare two values",
        (_, "=>") => "write `>=` for \"at least\"",
        (_, "=<") => "write `<=` for \"at most\"",
        (_, "=") if after_value => "write `==` to compare two values",
        (_, "==") if tried.contains(&Rule::EQUALS) => "write one `=` to give a name its value",
        ("is" | "not", "none" | "true" | "false") => "`is` tests a thing's kind; compare values with `==` or `!=`",
        (_, "then") if tried.contains(&Rule::block) || tried.contains(&Rule::OPEN_BRACE) => {
            "effects go in braces: `if CONDITION { ... } else { ... }`"
        }
        (_, "{") if tried.contains(&Rule::THEN) => "a value is chosen with `if CONDITION then A else B`",
        (_, "else") if after_value => "`else` belongs to an `if` or a `may ask`",
        (_, "elif" | "elseif" | "elsif") => "write `else if`",
        (_, "if") if after_value => "write `if CONDITION then A else B`, or `where` to pick from a list",
        (_, "?") if after_value => "write `if CONDITION then A else B`",
        (_, "|") if after_value => LOGIC,
        (_, "(" | "[") if after_value => "leave no space before the bracket of a call or an index",
        (_, "where" | "by" | "for") if after_value => "put round brackets around a list that is made with this word",
        ("{", "}") if !tried.contains(&Rule::NEW_LINE) => "braces in text hold a value; write `{{` for a brace itself",
        _ if form == Form::Value && tried.contains(&Rule::ELSE) => "an `if` that gives a value needs an `else`",
        _ if !after_value && tried.contains(&Rule::name) && RESERVED.contains(&found) => {
            return Some(format!("`{found}` is a word of the rule language, so it cannot be a name"));
        }
        _ => return None,
    };
    Some(advice.into())
}

fn first_token(text: &str) -> &str {
    let pair = ["==", "!=", "<=", ">=", "=>", "=<", "+=", "-=", "??", "@@"].into_iter().find(|it| text.starts_with(it));
    match (pair, first_word(text)) {
        (Some(pair), _) => pair,
        (None, "") => &text[..text.chars().next().map_or(0, char::len_utf8)],
        (None, word) => word,
    }
}

fn last_token(text: &str) -> &str {
    let word = text.bytes().rev().take_while(|&byte| super::scan::is_letter(byte)).count();
    let pair = ["==", "!=", "<=", ">=", "+=", "-=", "??", "@@"].into_iter().find(|it| text.ends_with(it));
    let sign = pair.map_or(text.chars().next_back().map_or(0, char::len_utf8), str::len);
    &text[text.len() - if word > 0 { word } else { sign }..]
}

/// A token as the author wrote it, cut short if it is very long.
fn shown(token: &str) -> String {
    if token == "@@" { "to".into() } else { token.chars().take(60).collect() }
}

/// For the first sign of `rest`, which is at offset `at` and has no meaning outside text.
pub fn stray_sign(rest: &str, at: usize, span: Span) -> Diagnostic {
    let doubled = ["&&", "||", ".."].into_iter().find(|pair| rest.starts_with(pair));
    let sign = doubled.unwrap_or_else(|| first_token(rest));
    let (name, help) = match sign {
        "&&" | "&" => (format!("`{sign}`"), "write `and`"),
        "||" => ("`||`".into(), "write `or`"),
        "!" => ("`!`".into(), "write `not`"),
        ".." => ("`..`".into(), "a range is written `1 to 6`"),
        "“" | "”" | "‘" | "’" | "„" | "«" | "»" | "`" => {
            (format!("the quote {sign}"), "use a straight quote: \" or '")
        }
        "–" | "—" | "−" => (format!("the dash {sign}"), "use a plain minus sign: -"),
        "\\" => ("`\\`".into(), "to put a quote in text, wrap the text in the other sort of quote"),
        _ if sign.starts_with(char::is_whitespace) => ("this special space".into(), "use an ordinary space"),
        _ => (format!("`{}`", sign.escape_debug()), "names are made of a to z, digits and `_`; text goes in quotes"),
    };
    Diagnostic::error(Code::Syntax, format!("{name} has no meaning in a rule"))
        .label(span.within(at..at + sign.len()), "not part of the rule language")
        .help(help)
}

pub fn decimal(span: Span) -> Diagnostic {
    Diagnostic::error(Code::Syntax, "rules use whole numbers only")
        .label(span, "expected a whole number")
        .help("multiply first and then divide, as in `n * 3 / 2`; division rounds down")
}

pub fn unopened(closer: char, span: Span) -> Diagnostic {
    Diagnostic::error(Code::Syntax, format!("this `{closer}` closes nothing")).label(span, "no bracket is open here")
}

pub fn unclosed(opener: &str, in_text: bool, span: Span) -> Diagnostic {
    let closer = match opener {
        "(" => ')',
        "[" => ']',
        "{" => '}',
        _ => {
            return Diagnostic::error(Code::Syntax, "this text is never closed")
                .label(span, format!("expected another {opener} on the same line"))
                .help("text that holds an apostrophe goes between double quotes");
        }
    };
    let diagnostic = Diagnostic::error(Code::Syntax, format!("this `{opener}` is never closed"))
        .label(span, format!("expected a `{closer}` to match it"));
    if in_text { diagnostic.help("braces in text hold a value; write `{{` for a brace itself") } else { diagnostic }
}
