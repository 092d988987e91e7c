//! A ledger of published rulings: which of a source's numbered notes the scenario tests check, and why the rest are not.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// A ledger's file.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LedgerFile {
    /// Where the notes are published.
    pub source: String,
    /// The ruleset's id, or its folder as seen from the ledger's.
    pub ruleset: String,
    /// Each set of mods whose tests count. An empty set stands for the ruleset's own tests.
    pub tested_with: Vec<Vec<String>>,
    /// How many notes each topic has. A topic is a page, or a page and a heading with `/` between them.
    pub topics: BTreeMap<String, u16>,
}

/// A file in the ledger's folder: notes that have no test.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Excuses {
    #[serde(default)]
    set_aside: Vec<Excuse>,
    #[serde(default)]
    rejected: Vec<Excuse>,
    #[serde(default)]
    out_of_scope: Vec<Excuse>,
}

/// Some notes that have no test, and why.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Excuse {
    notes: Vec<String>,
    reason: String,
}

/// What has become of a note.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    Open,
    Tested,
    SetAside,
    Rejected,
    OutOfScope,
}

impl Standing {
    fn words(self) -> &'static str {
        match self {
            Standing::Open => "open",
            Standing::Tested => "tested",
            Standing::SetAside => "set aside",
            Standing::Rejected => "rejected",
            Standing::OutOfScope => "out of scope",
        }
    }
}

/// How many notes stand in each way. `notes` leaves out those that are out of scope.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Totals {
    pub notes: usize,
    pub tested: usize,
    pub set_aside: usize,
    pub rejected: usize,
    pub open: usize,
    pub out_of_scope: usize,
}

impl Totals {
    fn count(&mut self, standing: Standing) {
        self.notes += usize::from(standing != Standing::OutOfScope);
        *match standing {
            Standing::Open => &mut self.open,
            Standing::Tested => &mut self.tested,
            Standing::SetAside => &mut self.set_aside,
            Standing::Rejected => &mut self.rejected,
            Standing::OutOfScope => &mut self.out_of_scope,
        } += 1;
    }
}

/// The standing of every note, and the mistakes that were found on the way.
#[derive(Debug)]
pub struct Ledger {
    topics: BTreeMap<String, Vec<Standing>>,
    pub mistakes: Vec<String>,
}

impl Ledger {
    /// Starts with every note open, but for those that are excused.
    pub fn new(file: &LedgerFile, excused: &[Excuses]) -> Self {
        let topics = file.topics.iter().map(|(topic, &notes)| (topic.clone(), vec![Standing::Open; notes.into()]));
        let mut ledger = Self { topics: topics.collect(), mistakes: Vec::new() };
        let lists = excused.iter().flat_map(|Excuses { set_aside, rejected, out_of_scope }| {
            [(set_aside, Standing::SetAside), (rejected, Standing::Rejected), (out_of_scope, Standing::OutOfScope)]
        });
        for (excuses, standing) in lists {
            for Excuse { notes, reason } in excuses {
                if reason.trim().is_empty() {
                    ledger.mistakes.push(format!("no reason is given for `{}`", notes.join("`, `")));
                }
                notes.iter().for_each(|citation| ledger.enter(citation, standing, "the ledger"));
            }
        }
        ledger
    }

    /// Enters a citation, which is a topic and the numbers of some of its notes. `writer` names where it stands.
    pub fn enter(&mut self, citation: &str, standing: Standing, writer: &str) {
        if let Err(mistake) = self.mark(citation, standing) {
            self.mistakes.push(format!("{writer} cites `{citation}`, but {mistake}"));
        }
    }

    fn mark(&mut self, citation: &str, standing: Standing) -> Result<(), String> {
        let (topic, numbers) = citation.trim().split_once(' ').ok_or("a topic needs the number of a note after it")?;
        let notes = self.topics.get_mut(topic).ok_or_else(|| format!("`{topic}` is not among the ledger's topics"))?;
        let last = notes.len();
        for word in numbers.split_whitespace() {
            let note = word.parse::<usize>().ok().and_then(|number| notes.get_mut(number.checked_sub(1)?));
            let note = note.ok_or_else(|| format!("the notes of that topic run from 1 to {last}"))?;
            if ![Standing::Open, standing].contains(note) {
                return Err(format!("note {word} is listed as {}", note.words()));
            }
            *note = standing;
        }
        Ok(())
    }

    pub fn totals(&self) -> Totals {
        let mut totals = Totals::default();
        self.topics.values().flatten().for_each(|&standing| totals.count(standing));
        totals
    }

    /// The totals of each page, whatever its headings.
    pub fn pages(&self) -> BTreeMap<&str, Totals> {
        let mut pages = BTreeMap::<&str, Totals>::new();
        for (topic, notes) in &self.topics {
            let totals = pages.entry(topic.split_once('/').map_or(topic, |(page, _)| page)).or_default();
            notes.iter().for_each(|&standing| totals.count(standing));
        }
        pages
    }

    /// The notes that are still open, as one citation for each topic.
    pub fn open(&self) -> Vec<String> {
        let citation = |(topic, notes): (&String, &Vec<Standing>)| {
            let open = (1..).zip(notes).filter(|&(_, &standing)| standing == Standing::Open);
            let numbers: Vec<String> = open.map(|(number, _): (usize, _)| number.to_string()).collect();
            (!numbers.is_empty()).then(|| format!("{topic} {}", numbers.join(" ")))
        };
        self.topics.iter().filter_map(citation).collect()
    }
}
