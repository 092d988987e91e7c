//! Play through JSON lines, for programs. docs/protocol.md describes the messages.

use serde::Deserialize;
use serde_json::{Value, json};

use super::input;
use super::session::{Ending, Front, NOTHING_TO_UNDO, Reply, Session};
use crate::cli::saved::Undone;
use crate::cli::{Outcome, output};
use crate::game::{Choice, Decision, Event};

pub struct JsonLines;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Answer {
    choose: Option<String>,
    #[serde(default)]
    undo: bool,
    number: Option<u64>,
    seat: Option<usize>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Question {
    why: String,
}

impl Front for JsonLines {
    fn hear(&mut self, session: &Session, event: Event) -> Outcome {
        for seat in session.humans() {
            if let Some(Some(text)) = event.text.get(seat - 1) {
                output::json(&json!({ "type": "event", "seat": seat, "text": text }))?;
            }
        }
        Ok(())
    }

    fn decide(&mut self, session: &Session, decision: &Decision) -> Outcome<Reply> {
        let question = json!({
            "type": "decision",
            "number": decision.number,
            "seat": decision.seat,
            "prompt": decision.prompt,
            "options": decision.options.iter().map(option).collect::<Vec<_>>(),
            "view": session.view(decision.seat)?,
        });
        loop {
            output::json(&question)?;
            let Some(line) = input::line()? else { return Ok(Reply::Leave) };
            if let (true, Ok(Question { why })) = (line.trim_start().starts_with('{'), serde_json::from_str(&line)) {
                output::json(&match session.why(decision.seat, &why) {
                    Ok(findings) => json!({ "type": "why", "seat": decision.seat, "findings": findings }),
                    Err(message) => json!({ "type": "error", "message": message }),
                })?;
                continue;
            }
            match chosen(&line, decision) {
                Ok(reply) => return Ok(reply),
                Err(message) => output::json(&json!({ "type": "error", "message": message }))?,
            }
        }
    }

    fn undone(&mut self, undone: Option<Undone>) -> Outcome {
        output::json(&match undone {
            Some(Undone { seat, warning }) => json!({ "type": "undone", "seat": seat, "warning": warning }),
            None => json!({ "type": "error", "message": NOTHING_TO_UNDO }),
        })
    }

    fn end(&mut self, session: &Session, Ending { winners, scores, digest }: &Ending) -> Outcome {
        let (digest, seed) = (format!("{digest:016x}"), session.saved.seed());
        output::json(&json!({ "type": "end", "winners": winners, "scores": scores, "digest": digest, "seed": seed }))
    }

    fn abandon(&mut self) -> Outcome {
        output::json(&json!({ "type": "fault", "message": "the game cannot go on; stderr says why" }))
    }
}

fn option(choice: &Choice) -> Value {
    let mut option = json!({ "id": choice.id, "label": choice.label });
    if !choice.detail.is_empty() {
        option["detail"] = choice.detail.as_str().into();
    }
    option
}

fn chosen(line: &str, decision: &Decision) -> Result<Reply, String> {
    const SHAPE: &str = r#"an answer is one line such as {"choose": "ID"}"#;
    if !line.starts_with('{') {
        return Err(SHAPE.to_owned());
    }
    let answer: Answer = serde_json::from_str(line).map_err(|error| format!("{SHAPE}: {error}"))?;
    if let Some(seat) = answer.seat.filter(|&seat| seat != decision.seat) {
        return Err(format!("this answer is from seat {seat}, but seat {} is deciding", decision.seat));
    }
    if let Some(number) = answer.number.filter(|&number| number != decision.number) {
        return Err(format!("this answer is stale: it is for decision {number}, and this is {}", decision.number));
    }
    match (answer.choose, answer.undo) {
        (Some(id), false) => {
            let index = decision.options.iter().position(|option| option.id == id);
            index.map(Reply::Take).ok_or_else(|| format!("`{id}` is not one of the options"))
        }
        (None, true) => Ok(Reply::Undo),
        _ => Err(format!(r#"{SHAPE}, or {{"undo": true}}"#)),
    }
}
