//! The lines of `houserule play --json`.

use serde::{Deserialize, Serialize};

use super::Component;
use crate::game::{Choice, ChoiceKind, Finding, Part, View};

/// What the game writes.
#[derive(Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Output<'a> {
    Decision {
        number: u64,
        seat: usize,
        prompt: &'a str,
        options: Vec<Offered<'a>>,
        view: &'a View,
        ask: &'a str,
        reaction: bool,
        stage: &'a str,
        /// Whether the seat can take back its last answer with `back`.
        back: bool,
    },
    Event {
        seat: usize,
        text: &'a str,
        parts: Vec<Part>,
    },
    Error {
        message: &'a str,
    },
    Undone {
        seat: usize,
        warning: Option<&'a str>,
    },
    Restored {
        answers: usize,
    },
    Why {
        seat: usize,
        findings: Vec<Finding>,
    },
    Read {
        seat: usize,
        components: Vec<Component>,
    },
    End {
        winners: &'a [usize],
        scores: &'a [i64],
        digest: String,
        seed: u64,
    },
    Fault {
        message: &'a str,
    },
}

#[derive(Serialize)]
pub struct Offered<'a> {
    id: &'a str,
    label: &'a str,
    #[serde(skip_serializing_if = "str::is_empty")]
    detail: &'a str,
    kind: ChoiceKind,
    #[serde(skip_serializing_if = "String::is_empty")]
    caution: String,
}

impl<'a> Offered<'a> {
    pub fn new(Choice { id, label, detail, kind, .. }: &'a Choice, caution: String) -> Self {
        Self { id, label, detail, kind: *kind, caution }
    }
}

/// What a client writes: one request, and perhaps the decision that it is meant for.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Input {
    pub choose: Option<String>,
    pub undo: bool,
    pub back: bool,
    pub restore: bool,
    pub why: Option<String>,
    pub read: Option<String>,
    pub number: Option<u64>,
    pub seat: Option<usize>,
}

/// What `houserule serve --json` writes.
#[derive(Serialize)]
pub struct HostLink {
    pub url: String,
}
