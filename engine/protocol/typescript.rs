//! Generates the page's types, and checks that the committed ones are fresh.

use std::collections::BTreeMap;

use ts_rs::{Config, TS, TypeVisitor};

use super::*;

const FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/web/shared/protocol.ts");
const UPDATE: &str = "INSTA_UPDATE=always cargo test --lib typescript";

struct Declarations(Config, BTreeMap<String, String>);

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        if T::output_path().is_none() {
            return;
        }
        let declared = format!("{}export {}\n", T::docs().unwrap_or_default(), T::decl(&self.0));
        match self.1.insert(T::ident(&self.0), declared.clone()) {
            Some(earlier) => assert_eq!(earlier, declared, "two types have one name"),
            None => T::visit_dependencies(self),
        }
    }
}

/// What the routes take and give, with all that those hold.
fn generated() -> String {
    let mut found = Declarations(Config::new().with_large_int("number"), BTreeMap::new());
    macro_rules! declare {
        ($($message:ty),*) => { $(found.visit::<$message>();)* };
    }
    declare!(Position, Act, WaitAct, State, About, Reference, Moment, Review, Question, crate::game::Finding);
    declare!(Draft, Plan);
    declare!(Catalogue, Launch, Verdict, Listing, Manage, Watch, Playtest);
    declare!(AtPlace, OpenWork, SaveFile, SavedFile, Origin, Starters, AddStarter, Starter, EditText, EditedText);
    declare!(AboutTable, PrintCards, Shared, Preview, TestResult);
    declare!(InFile, AtCaret, Examined, Resolved, Definition, TryOut, Trial, KeepMoment);
    declare!(crate::author::cards::Printout, crate::author::editor::Hover, crate::author::editor::Completions);
    declare!(PlayMore, Measured, Laboratory, RunExperiment, crate::lab::odds::Chances);
    let declarations: Vec<String> = found.1.into_values().collect();
    let text = format!("// Generated from engine/protocol. To update it: {UPDATE}\n\n{}", declarations.join("\n"));
    text.lines().flat_map(|line| [line.trim_end(), "\n"]).collect()
}

#[test]
fn the_pages_types_are_fresh() {
    let generated = generated();
    if std::env::var("INSTA_UPDATE").is_ok_and(|update| update == "always") {
        std::fs::write(FILE, &generated).unwrap();
    }
    assert!(std::fs::read_to_string(FILE).unwrap().lines().eq(generated.lines()), "stale; run {UPDATE}");
}
