//! What people say at a table. It is kept as `ID.chat`, a line of JSON for each message.

use serde::{Deserialize, Serialize};

use super::{Table, unsaved};
use crate::protocol::{Chat, Message, Refusal, Reply};
use crate::session::{Storage, Stored};

const LONGEST: usize = 2000;
const MOST_BYTES: u64 = 8 << 20;

pub struct ChatLog {
    name: String,
    said: Vec<Said>,
    /// The bytes of the whole lines. Anything after them is a write that was cut off.
    length: u64,
}

#[derive(Serialize, Deserialize)]
struct Said {
    #[serde(flatten)]
    message: Message,
    request: Option<String>,
}

impl ChatLog {
    /// A damaged line is left in the file, and not shown.
    pub fn open(storage: &dyn Storage, name: String) -> Stored<Self> {
        let bytes = storage.read(&name)?.unwrap_or_default();
        let lines = || bytes.split_inclusive(|&byte| byte == b'\n').filter(|line| line.ends_with(b"\n"));
        let said = lines().filter_map(|line| serde_json::from_slice(line).ok()).collect();
        Ok(Self { name, said, length: lines().map(|line| line.len() as u64).sum() })
    }

    /// The messages that a seat may read, after the first `from` of them.
    pub fn read_by(&self, seat: usize, from: usize) -> Chat {
        let all = self.said.iter().map(|said| &said.message);
        let readable = all.filter(|message| message.to.is_none_or(|to| to == seat || message.seat == seat));
        let from = if from <= readable.clone().count() { from } else { 0 };
        Chat { from, messages: readable.skip(from).cloned().collect() }
    }

    fn add(&mut self, storage: &dyn Storage, said: Said) -> Stored<()> {
        let mut line = serde_json::to_vec(&said).unwrap_or_default();
        line.push(b'\n');
        if self.length == 0 {
            storage.write(&self.name, &line)?;
        } else {
            let (mut file, _) = storage.open(&self.name)?;
            file.append(self.length, &line).and_then(|()| file.sync())?;
        }
        self.length += line.len() as u64;
        self.said.push(said);
        Ok(())
    }
}

impl Table {
    pub(super) fn say(
        &mut self,
        seat: usize,
        text: &str,
        to: Option<usize>,
        request: Option<String>,
        now: u64,
    ) -> Reply<()> {
        let text: String = text.trim().chars().filter(|&c| c == '\n' || !c.is_control()).collect();
        if text.is_empty() || text.chars().count() > LONGEST {
            return Err(Refusal::unfit(format!("A message has 1 to {LONGEST} characters.")));
        } else if to.is_some_and(|to| to == seat || self.session.player(to).is_none()) {
            return Err(Refusal::unfit("A private message goes to another seat of this game."));
        } else if self.chat.length > MOST_BYTES {
            return Err(Refusal::unfit("This game's chat is full."));
        }
        let is_repeat = |said: &Said| said.message.seat == seat && said.request == request;
        if request.is_none() || !self.chat.said.iter().any(is_repeat) {
            let said = Said { message: Message { seat, to, text, time: now }, request };
            self.chat.add(&*self.storage, said).map_err(unsaved)?;
            self.touch();
        }
        Ok(())
    }
}
