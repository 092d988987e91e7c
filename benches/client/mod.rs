//! A server in a process of its own, and its clients.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};

use serde_json::Value;

pub fn houserule() -> Command {
    Command::new(std::env::var_os("HOUSERULE").unwrap_or_else(|| env!("CARGO_BIN_EXE_houserule").into()))
}

pub struct Server(pub Child);

impl Server {
    /// Also gives the host's client.
    pub fn start(games: &Path) -> (Self, Client) {
        let mut command = houserule();
        command.args(["serve", "--port", "0", "--json", "--games"]).arg(games);
        let mut server = Self(command.stdout(Stdio::piped()).spawn().unwrap());
        let line = BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let link: Value = serde_json::from_str(&line).unwrap();
        let (origin, key) = link["url"].as_str().unwrap().split_once("/#").unwrap();
        let agent = ureq::Agent::config_builder().proxy(None).build().into();
        (server, Client { agent, origin: origin.to_owned(), secret: key.to_owned() })
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

#[derive(Clone)]
pub struct Client {
    agent: ureq::Agent,
    origin: String,
    secret: String,
}

impl Client {
    pub fn with(&self, token: &Value) -> Self {
        Self { secret: token.as_str().unwrap().to_owned(), ..self.clone() }
    }

    /// None if the server refuses, or has stopped.
    pub fn post(&self, path: &str, body: &Value) -> Option<Value> {
        let request = self.agent.post(format!("{}/api/{path}", self.origin));
        let request = request.header("Authorization", format!("Bearer {}", self.secret));
        let mut reply = request.content_type("application/json").send(body.to_string()).ok()?;
        serde_json::from_str(&reply.body_mut().read_to_string().ok()?).ok()
    }
}
