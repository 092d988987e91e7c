//! What is wrong with a statement as a whole: pasted lines, notes, odd characters and headers.

use std::ops::Range;

use super::{Slip, is_toml, pairs, starts_statement, statements};
use crate::source::rewrite::{Change, line_around};

const ODD_SPACES: [char; 6] = ['\u{a0}', '\u{200b}', '\u{202f}', '\u{3000}', '\u{feff}', '\u{2009}'];

pub fn slip(text: &str, statement: Range<usize>) -> Slip {
    let whole_line = line_around(text, statement.start);
    let (written, start) = (&text[statement.clone()], statement.start);
    let with_break = whole_line.start..text.len().min(whole_line.end + 1);
    let around = whole_line.start..line_around(text, statement.end).end;
    let spaces: Vec<Change> = text[around.clone()]
        .match_indices(ODD_SPACES)
        .map(|(at, space)| (around.start + at..around.start + at + space.len(), " ".to_owned()))
        .collect();
    if written.starts_with("```") {
        let help = "delete it, and its twin";
        let fences = statements(text).filter(|other| text[other.clone()].starts_with("```"));
        let fences: Vec<Change> = fences.map(|it| (it.start..text.len().min(it.end + 1), String::new())).collect();
        Slip::new("this line is a code fence from a forum or a chat", start..start + 3, "", help)
            .cured("Delete the fences", fences)
    } else if written.starts_with("$ ") || written.starts_with("houserule ") {
        let help = "type it in the terminal, without the `$`, and take it out of this file";
        Slip::new("this line is a command, not a rule", statement, "", help)
            .cured("Delete this line", [(with_break, String::new())])
    } else if let Some((first, _)) = spaces.first() {
        let (message, label) = ("this looks like a space, but is another character", "often pasted from a web page");
        Slip::new(message, first.clone(), label, "delete it and type a space").cured("Use ordinary spaces", spaces)
    } else if let Some(sign) = ["//", "/*", "--", "<!--", ";", "%"].into_iter().find(|it| written.starts_with(it)) {
        let sign = start..start + sign.len();
        Slip::new("a note for people starts with `#`", sign.clone(), "", "write `#` in its place")
            .cured("Start the note with `#`", [(sign, "#".to_owned())])
    } else if written.starts_with('#') || written.is_empty() {
        Slip::new("this line holds a character that cannot be shown", whole_line.clone(), "", "type the line again")
            .skipping(whole_line, "")
    } else if let Some(slip) = header(text, statement.clone()) {
        slip
    } else if let Some(slip) = pairs::further_line(text, statement.clone()) {
        slip
    } else if let Some(slip) = keyless(text, statement.clone()) {
        slip
    } else if let Some(slip) = pairs::slip(text, statement.clone()) {
        slip
    } else if written.chars().all(|sign| "]})\"',".contains(sign)) {
        Slip::new(format!("this `{written}` closes nothing"), statement, "", "delete it")
            .cured("Delete this line", [(with_break, String::new())])
    } else if let Some(slip) = bare_flag(text, statement.clone()) {
        slip
    } else {
        let help = "a line is `key = value`, a `[heading]`, or a note for people that starts with `#`";
        let note = written.lines().map(|line| format!("# {line}")).collect::<Vec<_>>().join("\n");
        Slip::new("this line is neither a rule nor a note", statement.clone(), "", help)
            .cured("Make it a note", [(statement, note)])
    }
}

/// A word or two among an entry's lines, as a card prints what it has. A note would stand apart from them.
fn bare_flag(text: &str, statement: Range<usize>) -> Option<Slip> {
    let (written, mut above) = (&text[statement.clone()], text[..statement.start].lines().rev());
    let is_words = written.split(' ').count() <= 2 && written.chars().all(|it| it.is_alphabetic() || " _".contains(it));
    let is_inside = above.clone().next().is_some_and(|line| !line.trim().is_empty());
    above.find(|line| line.starts_with('[')).filter(|heading| is_words && is_inside && heading.contains('.'))?;
    let line = format!("{} = true", written.to_lowercase().replace(' ', "_"));
    let help = format!("if it has this, write `{line}`; if this is a note for people, start it with `#`");
    Some(
        Slip::new("this line has no value", statement.clone(), "", help)
            .cured(format!("Write `{line}`"), [(statement, line)]),
    )
}

/// An effect or a moment on a line of its own.
fn keyless(text: &str, statement: Range<usize>) -> Option<Slip> {
    let written = text[statement.clone()].trim_matches('"');
    let is_name = |name: &str| !name.is_empty() && name.chars().all(|letter| letter.is_alphanumeric() || letter == '_');
    let heading = text[..statement.start].lines().rfind(|line| line.starts_with('['))?;
    let key = match (written.split_once(' '), written.split_once('(')) {
        (Some(("after" | "before", step)), _) if is_name(step) => "on",
        (_, Some((step, args))) if is_name(step) && args.ends_with(')') && !written.contains('"') => {
            if heading.starts_with("[test") { "when" } else { "do" }
        }
        _ => return None,
    };
    let line = format!("{key} = {}", super::quoted(written));
    let slip = Slip::new("this line has no key before it", statement.clone(), "", format!("write `{line}`"));
    Some(slip.cured(format!("Write `{line}`"), [(statement, line)]))
}

/// `[patch.card.a, patch.card.b]`: each gets a heading, and the lines below it.
fn shared_heading(text: &str, place: Range<usize>, inside: &str) -> Option<Slip> {
    let inside = inside.replace(" and ", ",");
    let (first, others) = inside.split_once(',').filter(|(first, _)| first.contains('.'))?;
    let (first, is_heading) = (path(first), |it: &Range<usize>| text[it.clone()].starts_with('['));
    let below = statements(text).skip_while(|it| it.start <= place.start).take_while(|it| !is_heading(it));
    let (end, (section, _)) = (below.last()?.end, first.rsplit_once('.')?);
    let whole = |other: &str| if other.contains('.') { path(other) } else { path(&format!("{section}.{other}")) };
    let tables = [first.clone()].into_iter().chain(others.split(',').take(20).map(whole));
    let cure = tables.map(|path| format!("[{path}]{}", &text[place.end..end])).collect::<Vec<_>>().join("\n\n");
    let help = "give each its own heading, with the same lines below it";
    let slip = Slip::new("a heading names only one thing", place.clone(), "", help);
    is_toml(&cure).then(|| slip.cured("Give each its own heading", [(place.start..end, cure)]))
}

fn header(text: &str, statement: Range<usize>) -> Option<Slip> {
    let written = &text[statement.clone()];
    let written = written.split('#').next().unwrap_or(written).trim_end();
    let place = statement.start..statement.start + written.len();
    if let Some(end) = written.find(']').filter(|&end| is_toml(&written[..=end]) && written[end..].contains('=')) {
        let gap = place.start + end + 1..place.end - written[end + 1..].trim_start().len();
        let slip = Slip::new("a heading stands on a line of its own", gap.end..place.end, "", "start a new line here");
        return Some(slip.cured("Start a new line", [(gap, "\n".to_owned())]));
    }
    let is_path = |path: &str| path.chars().all(|letter| letter.is_alphanumeric() || "._-".contains(letter));
    let bare = written.trim_end_matches(':');
    let looks_like_one = written.starts_with(['[', '(', '{', '<']) && written.contains(char::is_alphabetic)
        || written.ends_with(']') && is_path(written.trim_end_matches(']')) && written.len() > 1
        || is_path(bare) && (bare.trim_end_matches('.').contains('.') || bare == "mod");
    if !looks_like_one || written.contains('=') {
        return None;
    }
    let inside = written.split("//").next().unwrap_or(written);
    let inside = inside.trim_matches(|sign: char| "[](){}<>:;,. ".contains(sign));
    if let Some(slip) = shared_heading(text, place.clone(), inside).filter(|_| inside.matches('.').count() > 1) {
        return Some(slip);
    }
    let cure = format!("[{}]", path(inside));
    let message = match (written.starts_with('['), written.contains(']')) {
        (true, false) => "this heading has no `]` at its end",
        (false, _) => "a heading goes between `[` and `]`",
        _ if inside.contains(' ') => {
            "a heading has no spaces: put a dot between its parts, and `_` between the words of a name"
        }
        _ => "a heading holds only names, with a dot between them",
    };
    let slip = Slip::new(message, place.clone(), "", format!("write `{cure}`"));
    Some(if is_toml(&cure) { slip.cured(format!("Write `{cure}`"), [(place, cure)]) } else { slip.skipping(place, "") })
}

/// `patch unit.Big Gun` gives `patch.unit.big_gun`.
fn path(written: &str) -> String {
    let written = written.to_lowercase().replace(['\'', '’'], "");
    let words = |part: &str| -> Vec<String> {
        let words = part.split(|letter: char| !letter.is_ascii_alphanumeric() && !"_-".contains(letter));
        words.filter(|word| !word.is_empty()).map(str::to_owned).collect()
    };
    let mut parts: Vec<Vec<String>> = written.split(['.', ':', '/', ',', '[', ']']).map(words).collect();
    parts.retain(|part| !part.is_empty());
    let is_patch = parts.first().is_some_and(|first| first[0] == "patch");
    // `patch`, and then the kind, are one word each, unless enough dots say otherwise.
    for at in 0..=usize::from(is_patch) {
        let is_short = parts.len() < 2 + usize::from(is_patch);
        if let Some(part) = parts.get_mut(at).filter(|part| part.len() > 1 && (is_short || part[0] == "patch")) {
            let rest = part.split_off(1);
            parts.insert(at + 1, rest);
        }
    }
    parts.iter().map(|part| part.join("_")).collect::<Vec<_>>().join(".")
}

/// The string ends before the next line that is a heading, or a key with a value as TOML writes them.
pub fn open_long_string(text: &str, quotes: Range<usize>) -> Slip {
    let sign = &text[quotes.clone()];
    let mut end = line_around(text, quotes.end).end;
    for line in text[end..].split_inclusive('\n').skip(1) {
        let is_key = line.split_once('=').is_some_and(|(key, value)| {
            !key.contains('.') && (is_toml(line) || value.trim().starts_with(sign) || value.trim() == "[")
        });
        if starts_statement(line) && (line.starts_with('[') || is_key) {
            break;
        }
        end = line_around(text, end + 1).end;
    }
    let body = text[quotes.end..end].trim_end();
    let end = quotes.end + body.len();
    // One or two quotes at the end, which pair with none before them, were meant to be three.
    let last_line = body.rsplit('\n').next().unwrap_or(body);
    let bare = last_line.trim_end_matches(['"', '\'']);
    let is_attempt = bare.matches(&sign[..1]).count().is_multiple_of(2);
    let attempt = if is_attempt { last_line.len() - bare.len() } else { 0 };
    let closing = if attempt == 0 && body.contains('\n') { format!("\n{sign}") } else { sign.to_owned() };
    Slip::new("this long string is never closed", quotes, "it starts here", format!("end it with another {sign}"))
        .cured(format!("End it with {sign}"), [(end - attempt..end, closing)])
}
