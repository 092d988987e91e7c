//! Why a request is not met, in words for the person who made it.

use std::fmt::Display;

pub type Reply<T> = Result<T, Refusal>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refusal {
    /// As in HTTP, whatever carries it. From 500 up, asking again may help.
    pub status: u16,
    pub message: String,
}

impl Refusal {
    pub fn new(status: u16, message: impl Display) -> Self {
        Self { status, message: message.to_string() }
    }

    /// The request cannot be read.
    pub fn malformed(message: impl Display) -> Self {
        Self::new(400, message)
    }

    /// Reads a request's JSON.
    pub fn reading<T: serde::de::DeserializeOwned>(body: &[u8]) -> Reply<T> {
        serde_json::from_slice(body).map_err(|error| Self::malformed(format!("This request cannot be read: {error}.")))
    }

    pub fn forbidden(message: impl Display) -> Self {
        Self::new(403, message)
    }

    /// The request makes sense, but not for this game as it stands.
    pub fn unfit(message: impl Display) -> Self {
        Self::new(409, message)
    }

    /// The game is no more, or cannot be opened.
    pub fn gone(message: impl Display) -> Self {
        Self::new(410, message)
    }

    /// Not the asker's fault, so it is worth asking again.
    pub fn broken(message: impl Display) -> Self {
        Self::new(500, message)
    }
}
