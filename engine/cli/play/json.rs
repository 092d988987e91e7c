//! Play through JSON lines, for programs. docs/protocol.md describes the messages.

use super::front::{self, Ending, Front, Reply, Rewind};
use super::input;
use crate::cli::{Outcome, output};
use crate::game::Decision;
use crate::protocol::lines::{Input, Offered, Output};
use crate::session::{Line, Session, Undone, cautions, look_up};

const SHAPE: &str = r#"an answer is one line such as {"choose": "ID"}"#;

pub struct JsonLines;

/// What a line asks for.
enum Request {
    Reply(Reply),
    Why(String),
    Read(String),
}

impl Front for JsonLines {
    fn hear(&mut self, session: &Session, line: &Line) -> Outcome {
        session.people().filter_map(|seat| Some((seat, line.told(seat)?))).try_for_each(|(seat, wording)| {
            output::json(&Output::Event { seat, text: &wording.text, parts: wording.parts(session.rules().program()) })
        })
    }

    fn decide(&mut self, session: &Session, decision: &Decision) -> Outcome<Reply> {
        let Decision { seat, number, reaction, .. } = *decision;
        let options = decision.options.iter().zip(cautions(session.game(), decision));
        let question = Output::Decision {
            number,
            seat,
            prompt: &decision.prompt,
            options: options.map(|(option, caution)| Offered::new(option, caution)).collect(),
            view: &front::view(session, seat)?,
            ask: &decision.ask,
            reaction,
            stage: &front::stage(session, seat)?,
            back: session.way_back(seat, 0).is_ok(),
        };
        loop {
            output::json(&question)?;
            let Some(line) = input::line()? else { return Ok(Reply::Leave) };
            let answer = match request(&line, decision) {
                Ok(Request::Reply(reply)) => return Ok(reply),
                Ok(Request::Why(words)) => {
                    session.game().why(seat, &words).map(|findings| Output::Why { seat, findings })
                }
                Ok(Request::Read(words)) => Ok(Output::Read { seat, components: look_up(session.rules(), &words) }),
                Err(message) => Err(message),
            };
            match answer {
                Ok(answer) => output::json(&answer)?,
                Err(message) => output::json(&Output::Error { message: &message })?,
            }
        }
    }

    fn rewound(&mut self, _: &Session, rewind: Rewind) -> Outcome {
        output::json(&match &rewind {
            Rewind::Undone(Undone { seat, warning }) => Output::Undone { seat: *seat, warning: warning.as_deref() },
            Rewind::Restored(answers) => Output::Restored { answers: *answers },
            Rewind::Refused(message) => Output::Error { message },
        })
    }

    fn end(&mut self, session: &Session, Ending { winners, scores, digest }: &Ending) -> Outcome {
        output::json(&Output::End { winners, scores, digest: format!("{digest:016x}"), seed: session.seating().seed })
    }

    fn abandon(&mut self) -> Outcome {
        output::json(&Output::Fault { message: "the game cannot go on; stderr says why" })
    }
}

fn request(line: &str, decision: &Decision) -> Result<Request, String> {
    if !line.starts_with('{') {
        return Err(SHAPE.to_owned());
    }
    let input: Input = serde_json::from_str(line).map_err(|error| format!("{SHAPE}: {error}"))?;
    if let Some(seat) = input.seat.filter(|&seat| seat != decision.seat) {
        return Err(format!("this answer is from seat {seat}, but seat {} is deciding", decision.seat));
    }
    if let Some(number) = input.number.filter(|&number| number != decision.number) {
        return Err(format!("this answer is stale: it is for decision {number}, and this is {}", decision.number));
    }
    let take =
        |id: String| decision.position(&id).map(Reply::Take).ok_or_else(|| format!("`{id}` is not one of the options"));
    let rewinds = [(input.undo, Reply::Undo), (input.back, Reply::Back), (input.restore, Reply::Restore)];
    let replies =
        rewinds.into_iter().filter(|(is_asked, _)| *is_asked).map(|(_, reply)| Ok(reply)).chain(input.choose.map(take));
    let questions = input.why.map(Request::Why).into_iter().chain(input.read.map(Request::Read)).map(Ok);
    let mut requests = replies.map(|reply| reply.map(Request::Reply)).chain(questions);
    requests
        .next()
        .filter(|_| requests.next().is_none())
        .unwrap_or_else(|| Err(format!(r#"{SHAPE}, or {{"undo": true}}"#)))
}
