//! What each fuzz target does with its bytes. Whatever they are, the outcome is a report or a game.
//!
//! `cargo test` runs the same functions on the seeds, and on the inputs in `found/`, each of which once failed.

use houserule::{Game, Rules};

const RULESET: &str = include_str!("../tests/fuzz/bazaar/ruleset.toml");
const MANIFEST: &str = "[mod]\nid = 'fuzz'\nfor = 'bazaar'\n";
/// Rules may nest deeply. This is the stack that the library's documentation asks for.
const STACK_BYTES: usize = 16 << 20;
const ANSWERS: usize = 30;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Outcome {
    Refused,
    Faulted,
    Played,
}

/// The bytes are the effects of an ability.
pub fn grammar(bytes: &[u8]) -> Outcome {
    let ability = "[ability.fuzz]\non = 'before day'\nper = 'player'\ndo = ";
    play(RULESET.as_bytes(), format!("{MANIFEST}{ability}{}", quoted(bytes)).as_bytes(), 0)
}

/// The bytes are a mod's file.
pub fn loader(bytes: &[u8]) -> Outcome {
    play(RULESET.as_bytes(), bytes, 0)
}

/// The bytes are a hook.
pub fn hooks(bytes: &[u8]) -> Outcome {
    let ability = "[ability.fuzz]\non = 'before play'\ndo = \"say '{fuzzed(red, 3)}'\"\n";
    let query = "[query.fuzzed]\nargs = { player = 'player', n = 'int' }\nreturns = 'int'\nvalue.rhai = ";
    play(RULESET.as_bytes(), format!("{MANIFEST}{ability}{query}{}", quoted(bytes)).as_bytes(), 0)
}

/// The bytes are a save whose records have no checksums. It is tried as it is, and with the right ones.
pub fn saves(bytes: &[u8]) -> Outcome {
    let mut lines = bytes.split_inclusive(|&byte| byte == b'\n');
    let (mut signed, mut checksum) = (lines.next().unwrap_or_default().to_vec(), 0);
    for line in lines {
        let mut hasher = crc32fast::Hasher::new_with_initial(checksum);
        hasher.update(line.trim_ascii_end());
        checksum = hasher.finalize();
        signed.extend(format!("{checksum:08x} ").bytes().chain(line.iter().copied()));
    }
    on_a_large_stack(|| match Game::restore(bytes).or_else(|_| Game::restore(&signed)) {
        Ok(game) => play_on(game, 0),
        Err(_) => Outcome::Refused,
    })
}

/// Loads a ruleset and a mod, and plays on, looking at everything.
pub fn play(ruleset: &[u8], extra: &[u8], seed: u64) -> Outcome {
    let folder = tempfile::tempdir().unwrap();
    let paths = ["bazaar", "mod.toml"].map(|name| folder.path().join(name));
    std::fs::create_dir(&paths[0]).unwrap();
    std::fs::write(paths[0].join("ruleset.toml"), ruleset).unwrap();
    std::fs::write(&paths[1], extra).unwrap();
    let [ruleset, extra] = paths.each_ref().map(|path| path.to_str().unwrap());
    on_a_large_stack(|| match Rules::load(ruleset, &[extra], &[]) {
        Ok(rules) => Game::start(&rules, 3, seed).map_or(Outcome::Faulted, |game| play_on(game, seed)),
        Err(report) => {
            let report = report.to_string();
            assert!(report.contains("error") && !report.contains(['\0', '\x1b']), "{report}");
            Outcome::Refused
        }
    })
}

fn play_on(mut game: Game, seed: u64) -> Outcome {
    for _ in 0..ANSWERS {
        let Ok(decision) = game.decision() else { return Outcome::Faulted };
        let Some(decision) = decision else { break };
        let taken = ((game.digest() >> 32 ^ seed) % decision.options.len() as u64) as usize;
        if game.view(decision.seat).is_err() || game.choose(&decision.options[taken].id).is_err() {
            return Outcome::Faulted;
        }
    }
    assert_eq!(Game::restore(&game.save()).unwrap().digest(), game.digest());
    Outcome::Played
}

fn on_a_large_stack(work: impl FnOnce() -> Outcome + Send) -> Outcome {
    let thread = std::thread::Builder::new().stack_size(STACK_BYTES);
    std::thread::scope(|scope| thread.spawn_scoped(scope, work).unwrap().join().unwrap())
}

/// The bytes as a TOML string.
fn quoted(bytes: &[u8]) -> String {
    let escape = |letter: char| match letter {
        '"' | '\\' | '\0'..='\x1f' | '\x7f' => format!("\\u{:04x}", u32::from(letter)),
        _ => letter.to_string(),
    };
    format!("\"{}\"", String::from_utf8_lossy(bytes).chars().map(escape).collect::<String>())
}
