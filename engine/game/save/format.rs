//! A save as bytes: a line that gives the format, then a line for each record. docs/saves.md describes them.
//!
//! A record's checksum continues from the one before, so a line that is lost or moved is noticed too.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use super::packages::{self, Contents, Part, Unpacker};
use super::{Header, History, Move, Save, TakenBack};
use crate::game::machine::Draw;
use crate::package::Recipe;

const MAGIC: &str = "houserule save ";
const FORMAT: u32 = 1;

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub(super) enum Record<'a> {
    Game(Cow<'a, Header>),
    Package { part: Part, folder: String },
    File { path: String, contents: Contents<'a> },
    Set(String),
    Edition(u32),
    Start { chance: Cow<'a, [Draw]> },
    Answer(Cow<'a, Move>),
    Undo { keep: usize },
}

/// Each completes a sentence that starts with the file's name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unreadable {
    #[error("is not a saved game")]
    NotASave,
    #[error("is in save format {0}, and this houserule reads format {FORMAT}: open it with a newer houserule")]
    Newer(u32),
    #[error("is damaged at line {0}, in the part that holds the rules")]
    DamagedRules(usize),
    #[error("is damaged at line {0}; a copy of its first {whole} lines opens as the game up to there", whole = .0 - 1)]
    DamagedAnswers(usize),
    #[error("is cut short: it ends before the game starts")]
    CutShort,
}

/// The end of a save: where the next record goes, and what it follows.
#[derive(Clone, Copy, Debug, Default)]
pub struct Log {
    /// The bytes of the whole records. Anything after them is a write that was cut off.
    pub length: u64,
    /// How many answers and undos there are.
    pub entries: u64,
    checksum: u32,
}

impl Log {
    /// The bytes of a whole save.
    pub fn write(header: &Header, recipe: &Recipe, history: &History) -> (Self, Vec<u8>) {
        let mut bytes = format!("{MAGIC}{FORMAT}\n").into_bytes();
        let mut log = Self { length: bytes.len() as u64, ..Self::default() };
        bytes.extend(log.line(&Record::Game(Cow::Borrowed(header))));
        packages::records(recipe).iter().for_each(|record| bytes.extend(log.line(record)));
        bytes.extend(log.line(&Record::Start { chance: Cow::Borrowed(&history.opening) }));
        history.moves.iter().for_each(|step| bytes.extend(log.answer(step)));
        (log, bytes)
    }

    /// The bytes to append for an answer.
    pub fn answer(&mut self, step: &Move) -> Vec<u8> {
        self.entries += 1;
        self.line(&Record::Answer(Cow::Borrowed(step)))
    }

    /// The bytes to append to take back all but the first `keep` answers.
    pub fn undo(&mut self, keep: usize) -> Vec<u8> {
        self.entries += 1;
        self.line(&Record::Undo { keep })
    }

    fn line(&mut self, record: &Record<'_>) -> Vec<u8> {
        // Records hold only text, numbers and lists, which always make JSON.
        let json = serde_json::to_string(record).unwrap_or_default();
        self.checksum = self.continued(json.as_bytes());
        let line = format!("{:08x} {json}\n", self.checksum);
        self.length += line.len() as u64;
        line.into_bytes()
    }

    fn continued(&self, json: &[u8]) -> u32 {
        let mut hasher = crc32fast::Hasher::new_with_initial(self.checksum);
        hasher.update(json);
        hasher.finalize()
    }

    /// Reads every whole line. A last line with no line break is left out.
    pub fn read(bytes: &[u8]) -> Result<(Self, Save), Unreadable> {
        let mut lines = (1..).zip(bytes.split_inclusive(|&byte| byte == b'\n').filter(|line| line.ends_with(b"\n")));
        let (_, first) = lines.next().ok_or(Unreadable::NotASave)?;
        match str::from_utf8(first).ok().and_then(|line| line.strip_prefix(MAGIC)?.trim_end().parse().ok()) {
            Some(FORMAT) => {}
            Some(newer) if newer > FORMAT => return Err(Unreadable::Newer(newer)),
            _ => return Err(Unreadable::NotASave),
        }
        let mut log = Self { length: first.len() as u64, ..Self::default() };

        let (mut header, mut unpacker) = (None, Unpacker::default());
        let mut save = loop {
            let (number, line) = lines.next().ok_or(Unreadable::CutShort)?;
            let damaged = Unreadable::DamagedRules(number);
            match log.record(line).ok_or(damaged.clone())? {
                Record::Game(found) if header.is_none() => header = Some(found.into_owned()),
                Record::Start { chance } => {
                    let (header, recipe) = header.zip(unpacker.finish()).ok_or(damaged)?;
                    let history = History { seed: header.seed, opening: chance.into_owned(), ..History::default() };
                    break Save { header, recipe, history, taken_back: None };
                }
                record => unpacker.take(record).ok_or(damaged)?,
            }
        };
        let moves = &mut save.history.moves;
        for (number, line) in lines {
            match log.record(line) {
                Some(Record::Answer(step)) => moves.push(step.into_owned()),
                Some(Record::Undo { keep }) if keep <= moves.len() => {
                    save.taken_back = Some(TakenBack::after(save.taken_back.take(), keep, moves));
                    moves.truncate(keep);
                }
                _ => return Err(Unreadable::DamagedAnswers(number)),
            }
            log.entries += 1;
        }
        Ok((log, save))
    }

    fn record(&mut self, line: &[u8]) -> Option<Record<'static>> {
        // Mail and version control may have changed the line breaks.
        let (checksum, json) = line.trim_ascii_end().split_at_checked(9)?;
        (self.checksum, self.length) = (self.continued(json), self.length + line.len() as u64);
        (checksum == format!("{:08x} ", self.checksum).as_bytes()).then(|| serde_json::from_slice(json).ok())?
    }
}
