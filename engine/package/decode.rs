//! Bytes to text, in the encodings that editors save.

use crate::source::{Code, Diagnostic, FileId, Sources, Span};

/// UTF-8, or what a byte-order mark says. What is not text in that encoding is replaced.
pub fn text_of(bytes: &[u8]) -> std::borrow::Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

/// Adds a file to the sources. One that is not text is added as well as it can be read, for the report to quote.
pub(super) fn decode(name: String, bytes: &[u8], sources: &mut Sources) -> Result<FileId, Diagnostic> {
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    let fault = if is_malformed { text.find(char::REPLACEMENT_CHARACTER) } else { text.find('\0') };
    let Some(at) = fault else {
        // Lines and columns stay as they are, and long strings read the same from any editor.
        let text = if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text.into_owned() };
        return Ok(sources.add(name, text));
    };
    let message = format!("{name} is not saved as UTF-8 text");
    let character = at..at + text[at..].chars().next().map_or(0, char::len_utf8);
    let span = Span::new(sources.add(name, text.into_owned()), character);
    Err(Diagnostic::error(Code::Encoding, message)
        .label(span, "this character is in another encoding, such as Windows-1252")
        .help("open the file, choose Save As, and save it as plain text with the encoding UTF-8"))
}
