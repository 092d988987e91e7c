//! Bytes to text, in the encodings that editors save.

use crate::source::{Code, Diagnostic, FileId, Sources, Span};

/// Adds a file to the sources. One that is not text is added as well as it can be read, for the report to quote.
pub(super) fn decode(name: String, bytes: &[u8], sources: &mut Sources) -> Result<FileId, Diagnostic> {
    let text = match bytes {
        [0xef, 0xbb, 0xbf, rest @ ..] => utf8(rest),
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes),
        [1..=0x7f, 0, ..] => utf16(bytes, u16::from_le_bytes),
        [0, 1..=0x7f, ..] => utf16(bytes, u16::from_be_bytes),
        _ => utf8(bytes),
    };
    let (text, fault) = match text {
        // Lines and columns stay as they are, and long strings read the same from any editor.
        Ok(text) if text.contains('\r') => return Ok(sources.add(name, text.replace("\r\n", "\n").replace('\r', "\n"))),
        Ok(text) => return Ok(sources.add(name, text)),
        Err(lossy) => {
            let at = lossy.find(char::REPLACEMENT_CHARACTER).unwrap_or(0);
            (lossy, at..at + char::REPLACEMENT_CHARACTER.len_utf8())
        }
    };
    let message = format!("{name} is not saved as UTF-8 text");
    Err(Diagnostic::error(Code::Encoding, message)
        .label(Span::new(sources.add(name, text), fault), "this character is in another encoding, such as Windows-1252")
        .help("open the file, choose Save As, and save it as plain text with the encoding UTF-8"))
}

fn utf8(bytes: &[u8]) -> Result<String, String> {
    std::str::from_utf8(bytes).map(str::to_owned).map_err(|_| String::from_utf8_lossy(bytes).into_owned())
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, String> {
    let (pairs, odd) = bytes.as_chunks();
    let mut units: Vec<u16> = pairs.iter().copied().map(unit).collect();
    // Half a pair stands for the stray byte, and is as invalid.
    units.extend(odd.iter().map(|_| 0xd800));
    String::from_utf16(&units).map_err(|_| String::from_utf16_lossy(&units))
}
