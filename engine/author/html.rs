//! Text for the web pages that commands write.

use crate::source::one_line;

/// A mod's text, made safe between tags. None is ever put in an attribute.
pub fn escape(text: &str) -> String {
    one_line(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
