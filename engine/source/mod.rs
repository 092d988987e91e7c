//! Files, places in them, and the one diagnostic type. Knows nothing of what the files mean.

mod code;
mod diagnostic;
mod excerpts;
mod fix;
mod printable;
mod quoted;
mod report;
pub mod rewrite;
pub mod similar;
mod sources;
mod span;

pub use code::Code;
pub use diagnostic::{CURSOR, Diagnostic, Label, Severity};
pub use fix::{Edit, FileEdit, Fix, Region};
pub use printable::{one_line, plural, printable};
pub use report::{Problem, ProblemFix, ProblemLabel};
pub use sources::Sources;
pub use span::{FileId, Span};
