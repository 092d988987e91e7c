//! Why a request is not met, in words for the person who made it.

use std::fmt::Display;

use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};

use crate::cli::saved::SavedError;

pub type Reply<T> = Result<T, Refusal>;

#[derive(Debug)]
pub struct Refusal {
    status: StatusCode,
    pub message: String,
}

impl Refusal {
    pub fn forbidden(message: impl Display) -> Self {
        Self { status: StatusCode::FORBIDDEN, message: message.to_string() }
    }

    /// The request makes sense, but not for this game as it stands.
    pub fn unfit(message: impl Display) -> Self {
        Self { status: StatusCode::CONFLICT, message: message.to_string() }
    }

    /// Not the asker's fault, so it is worth asking again.
    pub fn broken(message: impl Display) -> Self {
        Self { status: StatusCode::INTERNAL_SERVER_ERROR, message: message.to_string() }
    }
}

/// The report of a fault may name hidden things, so it is only for the host.
impl From<SavedError> for Refusal {
    fn from(error: SavedError) -> Self {
        match error {
            SavedError::Fault(fault, rules) => Self::unfit(fault.report(&rules)),
            other => Self::broken(other),
        }
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (self.status, self.message).into_response()
    }
}
