//! Reads answers from stdin.

use std::io::{self, BufRead, Read};

use crate::cli::{Failure, Outcome};

/// The rest of a longer line is dropped, which leaves an answer that is refused like any other bad one.
const LONGEST_LINE: u64 = 1 << 20;

/// The next line, trimmed, or none when input has ended.
pub fn line() -> Outcome<Option<String>> {
    read().map_err(|error| Failure::Message(format!("cannot read the input: {error}")))
}

fn read() -> io::Result<Option<String>> {
    let (mut stdin, mut bytes) = (io::stdin().lock(), Vec::new());
    let length = stdin.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut bytes)?;
    if length as u64 == LONGEST_LINE && !bytes.ends_with(b"\n") {
        stdin.skip_until(b'\n')?;
    }
    Ok((length > 0).then(|| String::from_utf8_lossy(&bytes).trim().to_owned()))
}
