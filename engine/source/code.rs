//! The stable code of each kind of diagnostic.

macro_rules! codes {
    ($($name:ident = $text:literal,)*) => {
        /// What kind of thing went wrong. The text of a code never changes.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Code { $($name,)* }

        impl Code {
            pub const ALL: &[Code] = &[$(Code::$name,)*];

            pub fn as_str(self) -> &'static str {
                match self { $(Code::$name => $text,)* }
            }
        }
    };
}

codes! {
    // Packages
    Toml = "bad-toml",
    Duplicate = "duplicate",
    Encoding = "bad-encoding",
    Unreadable = "unreadable",
    Manifest = "bad-manifest",
    Format = "unknown-format",
    MissingPackage = "missing-package",
    Version = "wrong-version",
    WrongRuleset = "wrong-ruleset",
    Conflict = "conflict",
    Cycle = "cycle",
    Clash = "clash",
    Patch = "bad-patch",

    // Rule text
    Syntax = "bad-syntax",
    TooDeep = "too-deep",

    // Meaning
    UnknownKey = "unknown-key",
    MissingKey = "missing-key",
    UnknownName = "unknown-name",
    AmbiguousName = "ambiguous-name",
    RemovedName = "removed-name",
    WrongType = "wrong-type",
    WrongArgs = "wrong-args",
    OutOfRange = "out-of-range",
    Misplaced = "misplaced",
    Hook = "bad-hook",
    FailedCheck = "failed-check",

    // Warnings
    NeverLive = "never-live",
    NoChange = "no-change",
    Unused = "unused",
    Whose = "unsaid-whose",
    SkippedCost = "skipped-cost",
    BypassedStep = "bypassed-step",
    NeverRunning = "never-running",
    MissedVariant = "missed-variant",
    ReadsItself = "reads-itself",
    DoubtfulEntry = "doubtful-entry",
    DoesNothing = "does-nothing",
    UnlikeText = "unlike-text",

    // Play
    Fault = "fault",
    Limit = "over-limit",
    Unmet = "unmet-expectation",
}
