//! Files, places in them, and the one diagnostic type. Knows nothing of what the files mean.

mod code;
mod diagnostic;
mod span;

pub use code::Code;
pub use diagnostic::{Diagnostic, Label, Severity};
pub use span::{FileId, Span};
