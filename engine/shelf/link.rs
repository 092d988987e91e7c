//! A whole package as text that fits after the `#` of a link.
//!
//! The text is `1.`, then in URL-safe Base64 a zlib stream of the files. Each is its path, a line break, its length in
//! bytes, a line break, and its bytes. Links are passed around, so every later release reads this format.

use std::io::{Read, Write};

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use flate2::Compression;
use flate2::read::ZlibDecoder;
use flate2::write::ZlibEncoder;

use super::Contents;
use crate::package::MAX_FILES;

const FORMAT: u32 = 1;
/// Browsers take links of this length, though many chats do not.
pub const LONGEST_LINK: usize = 500_000;
const MOST_BYTES: usize = 8 << 20;

pub fn to_link(files: &Contents) -> std::io::Result<String> {
    let mut packed = ZlibEncoder::new(Vec::new(), Compression::best());
    for (path, bytes) in files {
        write!(packed, "{path}\n{}\n", bytes.len())?;
        packed.write_all(bytes)?;
    }
    Ok(format!("{FORMAT}.{}", URL_SAFE_NO_PAD.encode(packed.finish()?)))
}

/// An error is a sentence for whoever opened the link.
pub fn from_link(text: &str) -> Result<Contents, &'static str> {
    const DAMAGED: &str = "This link is damaged or cut short. Ask for the whole link again, or for the mod as a file.";
    const TOO_LARGE: &str = "This link holds too much. Ask for the mod as a zip.";
    if text.len() > LONGEST_LINK {
        return Err(TOO_LARGE);
    }
    // A link at the end of a sentence often takes its punctuation along.
    let (format, text) = text.trim().trim_end_matches(['.', ',', ')', '!', '>']).split_once('.').ok_or(DAMAGED)?;
    match format.parse::<u32>() {
        Ok(FORMAT) => {}
        Ok(newer) if newer > FORMAT => return Err("This link was made by a newer houserule. Update yours to open it."),
        _ => return Err(DAMAGED),
    }
    let (packed, mut bytes) = (URL_SAFE_NO_PAD.decode(text).map_err(|_| DAMAGED)?, Vec::new());
    ZlibDecoder::new(&packed[..]).take(MOST_BYTES as u64 + 1).read_to_end(&mut bytes).map_err(|_| DAMAGED)?;
    if bytes.len() > MOST_BYTES {
        return Err(TOO_LARGE);
    }
    let (mut rest, mut files) = (&bytes[..], Contents::new());
    while !rest.is_empty() && files.len() <= MAX_FILES {
        files.push(next_file(&mut rest).ok_or(DAMAGED)?);
    }
    if files.is_empty() { Err(DAMAGED) } else { Some(files).filter(|_| rest.is_empty()).ok_or(TOO_LARGE) }
}

fn next_file(rest: &mut &[u8]) -> Option<(String, Vec<u8>)> {
    let mut parts = rest.splitn(3, |&byte| byte == b'\n');
    let path = str::from_utf8(parts.next()?).ok()?.to_owned();
    let length = str::from_utf8(parts.next()?).ok()?.parse().ok()?;
    let bytes;
    (bytes, *rest) = parts.next()?.split_at_checked(length)?;
    Some((path, bytes.to_vec()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_link_gives_its_files_back_and_no_part_of_one_does() {
        let files =
            vec![("mod.toml".to_owned(), b"[mod]\nid = 'a'\n".to_vec()), ("pictures/a.png".into(), vec![0, 10, 255])];
        let link = to_link(&files).unwrap();
        assert_eq!(from_link(&format!("{link}).")), Ok(files));
        assert!((0..link.len()).all(|length| from_link(&link[..length]).is_err()));
        assert!(from_link(&link.replacen('1', "2", 1)).unwrap_err().contains("newer"));
    }

    #[test]
    fn a_small_link_cannot_unpack_into_a_huge_mod() {
        let link = to_link(&vec![("a.toml".to_owned(), vec![b' '; MOST_BYTES])]).unwrap();
        assert!(from_link(&link).unwrap_err().contains("holds too much"));
    }
}
