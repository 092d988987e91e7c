//! How long `houserule lsp` takes to help someone who is typing a mod on top of `pok`.
//!
//! A rule is typed a letter at a time, so most keystrokes leave a mistake for which cures are sought. Each time runs
//! from sending a message to reading its answer. Completion and hover are asked in the same breath as a keystroke, so
//! they include its analysis.

use std::io::BufReader;
use std::process::{Child, ChildStdout, Command, ExitCode, Stdio};
use std::time::{Duration, Instant};

use lsp_server::{Message, Notification, Request};
use serde_json::{Value, json};

const OPENING: &str =
    "[mod]\nid = \"spoils\"\nfor = \"ti4\"\nrequires = [\"pok\"]\n\n[ability.spoils]\non = \"after win_combat\"\n";
const RULE: &str = "if winner.points < loser.points { gain_trade_goods(winner, count(winner.planets)) }";
const MEASURES: [(&str, u64); 3] = [("diagnostics", 200), ("completion", 300), ("hover", 300)];

struct Server(Child, BufReader<ChildStdout>);

impl Server {
    fn tell(&mut self, method: &str, params: Value) {
        Message::from(Notification::new(method.into(), params)).write(self.0.stdin.as_mut().unwrap()).unwrap();
    }

    fn next(&mut self) -> Value {
        json!(Message::read(&mut self.1).unwrap().expect("the server has stopped"))
    }

    fn ask(&mut self, method: &str, params: Value) {
        Message::from(Request::new(1.into(), method.into(), params)).write(self.0.stdin.as_mut().unwrap()).unwrap();
    }
}

fn main() -> ExitCode {
    let binary = std::env::var_os("HOUSERULE").unwrap_or_else(|| env!("CARGO_BIN_EXE_houserule").into());
    let mut child = Command::new(binary).arg("lsp").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let replies = BufReader::new(child.stdout.take().unwrap());
    let mut server = Server(child, replies);
    server.ask("initialize", json!({ "capabilities": {} }));
    server.next();
    server.tell("initialized", json!({}));
    let folder = env!("CARGO_TARGET_TMPDIR").replace('\\', "/").replace(' ', "%20");
    let document = json!({ "uri": format!("file:///{}/spoils.toml", folder.trim_start_matches('/')), "version": 1 });

    let mut is_met = true;
    for (measure, target) in MEASURES {
        let (mut times, mut answered) = (Vec::new(), 0);
        for typed in 1..=RULE.len() {
            let text = format!("{OPENING}do = \"{}\"\n", &RULE[..typed]);
            let started = Instant::now();
            server.tell(
                "textDocument/didChange",
                json!({ "textDocument": document, "contentChanges": [{ "text": text }] }),
            );
            if measure != "diagnostics" {
                let position = if measure == "hover" { (6, 14) } else { (7, "do = \"".len() + typed) };
                let position = json!({ "line": position.0, "character": position.1 });
                server
                    .ask(&format!("textDocument/{measure}"), json!({ "textDocument": document, "position": position }));
            }
            // Every keystroke is followed by its diagnostics, before or after any answer.
            for _ in 0..1 + usize::from(measure != "diagnostics") {
                let message = server.next();
                let answer = message.get("result").unwrap_or(&message["params"]["diagnostics"]);
                if message.get("id").is_some() || measure == "diagnostics" {
                    times.push(started.elapsed());
                    answered += usize::from(!answer.is_null() && *answer != json!([]));
                }
            }
        }
        times.sort();
        let within = |percent: usize| times[(times.len() - 1) * percent / 100];
        let [median, most, slowest] = [50, 95, 100].map(|percent| within(percent).as_millis());
        println!(
            "{measure:<12} median {median} ms, 95th percentile {most} ms, slowest {slowest} ms, target {target} ms \
             ({} keystrokes, {answered} with something to show)",
            times.len()
        );
        is_met &= within(95) <= Duration::from_millis(target) && answered > 0;
    }
    drop(server.0.stdin.take());
    server.0.wait().unwrap();
    if is_met { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
