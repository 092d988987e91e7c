//! The keys that each sort of table takes: one list, which the checker and the reference manual both read.

use std::sync::LazyLock;

/// The keys that make a table an ability.
pub static ABILITY_KEYS: LazyLock<Vec<&str>> = LazyLock::new(|| [VERBS, SCOPE_KEYS, ACT_KEYS, CHANGE_KEYS].concat());

/// The keys of the entries of each section that is not a kind.
pub const SECTION_KEYS: &[(&str, &[&[&str]])] = &[
    ("ability", &[VERBS, SCOPE_KEYS, ACT_KEYS, CHANGE_KEYS, WORDING_KEYS, RULE_KEYS]),
    ("board", &[BOARD_KEYS, WHOLE_KEYS, PART_KEYS, FACE_KEYS]),
    ("check", &[CHECK_KEYS]),
    ("experiment", &[EXPERIMENT_KEYS]),
    ("grouping", &[FORMULA_KEYS]),
    ("invariant", &[INVARIANT_KEYS]),
    ("kind", &[KIND_KEYS]),
    ("lasting", &[LASTING_KEYS, VERBS, SCOPE_KEYS, ACT_KEYS, CHANGE_KEYS, WORDING_KEYS]),
    ("menu", &[MENU_KEYS]),
    ("metric", &[FORMULA_KEYS]),
    ("panel", &[PANEL_KEYS, FACE_KEYS]),
    ("query", &[QUERY_KEYS]),
    ("setting", &[SETTING_KEYS]),
    ("step", &[STEP_KEYS]),
    ("test", &[TEST_KEYS]),
    ("zone", &[ZONE_KEYS]),
];

macro_rules! tables {
    ($($name:ident $title:literal { $($key:literal $means:literal)* })*) => {
        $(pub const $name: &[&str] = &[$($key),*];)*

        /// Each sort of table, with its keys and what they mean. Any table may also have `doc`.
        pub const TABLES: &[(&str, &[(&str, &str)])] = &[$(($title, &[$(($key, $means)),*])),*];
    };
}

tables! {
    GAME_KEYS "`[game]`" {
        "start" "The step that is the whole game"
        "seats" "The players' names in rules, tests and text"
        "min_players" "The fewest players"
        "max_players" "The most players; one for each seat if absent"
        "default_players" "How many play when `--players` is left out"
        "score" "A number for each `player`, reported when the game ends"
        "stage" "Text for `viewer` that says how far the game has come, such as its round and phase"
        "window_order" "The players, in the order that they act in a timing window"
        "sets_itself_off" "Whether an entry's ability may be used again while it is still resolving; true if absent"
        "heard_by" "A condition on `viewer` and `named`: who hears a line of the log"
        "evaluate" "For the search bot, a number that says how well `player` stands"
        "horizon" "For the search bot, the steps at whose end a game that it imagines stops"
        "playouts" "How many games the search bot imagines for a decision"
        "handed" "Entries that players are handed, to try them out: `SEAT: KIND.ID`, with commas between"
    }
    KIND_KEYS "`[kind.ID]`" {
        "field" "Values that are fixed during a game, by name"
        "state" "Values that change in play, by name"
        "created" "Whether its things are made and deleted in play, and it has no entries"
        "copies" "How many cards each entry makes, or \"per player\""
        "controller" "The player who controls one of its things"
        "label" "Text that names one of its things to players"
        "id" "Text that names a created thing in option ids"
        "seen_by" "A condition on `viewer`: who can see one of its things at all"
        "family" "A field that its entries share with their other forms, such as upgrades"
        "renamed_with" "A kind whose entry of the same id, when a patch renames it, gives this one its name too"
        "whose" "\"anyone\", if its entries' abilities are for all players unless they say otherwise"
        "state_seen_by" "Who can see its things' state, and how many cards they hold, where a field or a zone does not say"
        "in_game" "For cards, a condition: whether one that a player cannot place might be face down somewhere"
        "why" "A list of texts: what `why` tells `viewer` about one of its things"
        "printed" "`false` if its things are no components that players would look up"
        "back" "For cards, a value that tells face-down ones apart"
    }
    FIELD_KEYS "A field or a state" {
        "type" "`int`, `bool`, `text`, a kind, a union `A|B`, a list `[T]`, or `T?` if it may be none"
        "private" "Whether only its own package can name it"
        "value" "Its value where an entry sets none"
        "required" "Whether every entry must set it"
        "at_least" "The least number that an entry may give it"
        "at_most" "The greatest number that an entry may give it"
        "changed_by" "The only steps that should change it: first the one that adds, then the one that takes away"
        "inverse" "The name of a list, on the thing referred to, of the things that refer to it"
        "grants" "Whether the abilities of the things in it are live"
        "less_is_better" "Whether raising it is a penalty, as for a roll that is needed"
        "printed" "`false` if it is only for bots or for drawing, so that players who look a thing up are not shown it"
        "borrows" "Whether the thing also has the abilities of the thing in this field"
        "seen_by" "`everyone`, `owner`, `nobody`, or a condition on `viewer`"
        "seen_by_named" "Whether the players in it know that they are, even where it is hidden"
        "on_back" "Whether it is known even of a hidden thing, as the place of a face-down tile is"
    }
    CODE_KEYS "A field that holds code" {
        "query" "The type of the value that the code gives"
        "private" "Whether only its own package can name it"
        "effect" "`true` if the code is effects"
        "phrase" "The words that lead in to the code's meaning, such as \"when it is drawn\""
        "args" "Its args, by name. `this` is the entry"
        "value" "The code of an entry that sets none"
        "required" "Whether every entry must set it"
    }
    ENTRY_KEYS "An entry, `[KIND.ID]`, beside its kind's fields and one ability's keys" {
        "name" "What players call it; made from its id if absent"
        "text" "What it does, in players' words"
        "like" "An entry from which it takes every field and ability that it does not set"
        "copies" "How many cards it makes, or \"per player\""
        "ability" "Further abilities, by name"
        "lasting" "The lasting effects that it can grant, by name"
        "allow" "The warnings about it that are meant, by name. Any table may have this key"
    }
    ZONE_KEYS "`[zone.ID]`" {
        "per" "The kind whose things each have one; without it there is one in the game"
        "of" "The kind of its cards, or a union"
        "seen_by" "`everyone`, `owner`, `nobody`, or a condition on `viewer` and `holder`"
        "grants" "Whether the abilities of cards here are live"
        "played_by" "The step that plays a card from here, with the player and the card as its args"
        "declared_by" "A step of the player. In a window, cards from here are only announced by it, and played once all have passed"
        "one_copy_per_window" "Whether a player resolves only one card of a name in each window"
        "name" "What players call it"
    }
    SETTING_KEYS "`[setting.ID]`" {
        "type" "Its type, as for a field"
        "value" "Its value unless `--set` or a mod gives another"
        "at_least" "The least number allowed"
        "at_most" "The greatest number allowed"
        "seen_by" "`everyone`, `nobody`, or a condition on `viewer`"
        "per_seat" "For a list by seat: the `[int]` setting that is given its items' seats, when `--set` leaves some blank"
        "hidden" "Whether the launch page leaves it out, as when a mod takes its place"
        "name" "What players call it"
    }
    STEP_KEYS "`[step.ID]`" {
        "args" "What it is called with, by name and in order"
        "private" "Whether only its own package can name it"
        "text" "What it does, in players' words, for the rulebook"
        "phrase" "How to say it in a sentence, with each `{arg}` in braces; `false` if only bots and screens meet it"
        "state" "Variables that last while it runs"
        "returns" "The type of its result"
        "requires" "A condition without which it is skipped"
        "do" "Its effects"
        "steps" "The steps that it runs, in place of `do`"
        "about" "The player or players whom it is about, for `whose`; `false` if nobody"
        "cases" "Words that a `text` may use for some of its happenings, each with the condition that picks those"
        "cost" "Whether it is a payment, which belongs under `pay`"
        "finally" "Effects that run last, even if it is cancelled or stopped"
        "say" "A line for the log"
        "heard_by" "A condition on `viewer`: who hears what it says"
        "menu" "A menu whose options are added to every decision inside it"
        "answers" "`\"together\"` or `\"early\"`, if people need not wait for their turn to answer inside it"
        "name" "What `why` calls it"
        "moment" "Its happening, in words that can follow \"after\""
        "waiting" "What its player is waited for to do, in words that can follow \"Waiting for Red\""
        "unmet" "What `why` says when `requires` does not hold"
    }
    VARIABLE_KEYS "An arg, or a step's state" {
        "type" "Its type, as for a field"
        "value" "An arg's default, or the state's first value"
    }
    ITEM_KEYS "An item of `steps`" {
        "step" "The step to run"
        "if" "A condition for running it"
        "for" "`NAME in LIST`, to run it once for each item"
        "while" "A condition for running it again and again"
        "with" "Values for its args, by name"
    }
    QUERY_KEYS "`[query.ID]`" {
        "args" "What it is asked about, by name and in order"
        "private" "Whether only its own package can name it"
        "phrase" "How to say it in a sentence, with each `{arg}` in braces; `false` if only bots and screens meet it"
        "returns" "The type of its value"
        "value" "Its value, before any ability modifies it"
        "less_is_better" "Whether adding to it is a penalty, as for a roll that is needed"
        "about" "The player or players whom it is about, for `whose`; `false` if nobody"
        "name" "What `why` calls it"
    }
    MENU_KEYS "`[menu.ID]`" {
        "prompt" "The question that `player` is asked"
        "phrase" "When its options are used, such as \"as an action\""
        "anytime" "Whether a player at the table may take its options at any decision, even another's"
        "sheet" "Its heading, if it is one side of a sheet that the table shows whole"
        "private" "Whether only its own package can name it"
    }
    VERBS "An ability has one of these verbs" {
        "on" "Acts at `before`, `when`, `instead` or `after` a step, or `whenever` its condition holds"
        "offer" "Adds an option to a menu"
        "modify" "Changes a query, a setting, or a field written as `KIND.FIELD`"
        "forbid" "Makes a step impossible"
        "ignore" "Suspends other abilities, named by their paths"
    }
    SCOPE_KEYS "Any ability" {
        "if" "A condition for it to apply"
        "whose" "\"yours\", \"others\" or \"anyone\": whose step or value it applies to"
        "in" "The zones or fields in which its entry must be"
    }
    WORDING_KEYS "An ability's words" {
        "name" "What players call it"
        "text" "What it does, in players' words"
    }
    ACT_KEYS "An ability with `on` or `offer`" {
        "do" "Its effects"
        "optional" "Whether the player may decline"
        "pay" "Steps that run first, and must all be possible"
        "choose" "Targets that are picked first, by name"
        "once_per" "A step, or \"game\""
        "sets_itself_off" "Whether it may be used again while it is still resolving; as in `[game]` if absent"
        "label" "The text of its option"
        "shows" "On a sheet, the id of the value that it has set"
        "prefer" "How much bots like it; declining scores 0"
    }
    CHANGE_KEYS "An ability with `modify`, in the order applied" {
        "set" "Replaces the value"
        "add" "Adds to a number"
        "multiply" "Multiplies a number"
        "at_least" "Raises a number to this"
        "at_most" "Lowers a number to this"
        "include" "Adds items to a list"
        "exclude" "Takes items out of a list"
    }
    RULE_KEYS "`[ability.ID]`, which is always live" {
        "per" "\"player\" gives one to each player, who is `you`"
    }
    TARGET_KEYS "A target under `choose`" {
        "from" "The list to pick from"
        "prompt" "The question"
        "label" "The text of each option"
        "prefer" "How much bots like each option"
    }
    ONCE_KEYS "`once_per`, as a table" {
        "step" "The step during which it is used once"
        "key" "A value; it is used once for each"
    }
    LASTING_KEYS "`[lasting.ID]`, beside one ability's keys" {
        "args" "What it is granted with, by name"
        "private" "Whether only its own package can name it"
        "held_by" "The kind of its holder; `player` if absent"
        "ability" "Its abilities by name, if it has several"
    }
    HOOK_KEYS "A hook, in place of any rule text" {
        "rhai" "Code in Rhai"
    }
    SYNONYM_KEYS "`[synonym.WORD]`" {
        "words" "What else people call it. They are never names: they only guide suggestions and searches"
    }
    TERM_KEYS "`[text_term.ID]`" {
        "name" "What a report calls it"
        "words" "The phrases by which a `text` says it. A bar stands between words of which any will do, and `*` is any word"
        "kept_by" "Names or keys, of which the rule needs one. The start of a word will do, except after `=`, and a space joins two that are both needed"
        "effect" "The effect to suggest, with `PLAYER`, `OTHER` and `AMOUNT` for what the text says"
        "line" "A line to suggest, in its place"
        "help" "Advice in words"
    }
    CHECK_KEYS "`[check.ID]`" {
        "about" "The path of the setting or field that the report points at"
        "problem" "Text that says what is wrong, or is empty"
    }
    ENTRY_CHECK_KEYS "`[check.ID]`, of each entry of a kind" {
        "each" "The kind, whose name stands for the entry"
        "if" "A condition that holds for an entry that is wrong"
        "say" "Text that says what is wrong"
        "help" "Text that says what to do"
        "about" "The key of the entry that the report points at"
        "fix" "A line that cures it, when added to the entry"
        "warning" "Whether it is only probably a mistake"
    }
    ASK_KEYS "`[patch.ask.ID]`, which changes a question that a rule asks" {
        "prompt" "The question"
        "label" "The text of each option, which is `it`"
        "prefer" "How much bots like each option"
        "decline" "The text of declining"
        "branch" "A `label` or a `prefer` for each branch, by its key"
    }
    TEST_KEYS "`[test.ID]`" {
        "cites" "The published rulings that it checks, for `houserule rulings`"
        "players" "How many play"
        "seed" "The seed of all chance that the test does not script"
        "given" "Effects that build a position"
        "when" "The effects being tested"
        "handed" "Entries that players are handed first: `SEAT: KIND.ID`"
        "history" "The answers of a recorded game, which are given first"
        "known" "The entries that its mod had when `chance` was recorded: `KIND.ID`"
        "chance" "The outcomes, from 1, of the first draws of any kind"
        "dice" "The results of `roll`"
        "answers" "`SEAT: ID` for each decision, in order; `SEAT (QUESTION): ID` names the question too"
        "otherwise" "\"decline\", \"prefer\" or \"fail\": what becomes of a decision that no answer fits"
        "offered" "`SEAT: ID` for options that must be offered"
        "refused" "`SEAT: ID` for options that must never be offered"
        "hears" "`SEAT: TEXT` for words that must be in that seat's log"
        "sees" "`SEAT: TEXT` for words that must be on that seat's boards or panels at the end"
        "hidden_from" "`SEAT: TEXT` for words that are said or shown, but never to that seat"
        "fails" "Text that the expected fault contains"
        "then" "Conditions that must hold at the end"
    }
    INVARIANT_KEYS "`[invariant.ID]`" {
        "after" "The steps at whose end `sim --verify` checks it"
        "for" "`NAME in LIST`, to check it for each item"
        "holds" "The condition"
    }
    FORMULA_KEYS "`[metric.ID]` and `[grouping.ID]`" {
        "value" "For a metric, a number or a truth value; for a grouping, the group of `player`"
        "name" "What people call it"
    }
    EXPERIMENT_KEYS "`[experiment.ID]`" {
        "players" "How many play"
        "args" "What `odds` takes, by name"
        "given" "Effects that run once"
        "when" "Effects that run for each trial"
        "outcomes" "Conditions by name; the first that holds is counted"
        "rare" "The outcomes that are listed only if they happen"
        "tallies" "Texts by name, such as what is left; `odds` counts how often each ends up as what"
        "remarks" "A list of texts about the position after `given`, such as what is impossible in it"
        "choices" "For each of some args, a list of the things that it may name"
        "played" "A list of things whose abilities are used at the first chance, if `prefer` would never use them"
        "name" "What people call it"
    }
    HANDOUT_KEYS "`[handout.ID]`, beside one ability's keys" {
        "of" "The kind whose entries it hands out"
        "covers" "A condition on `this`: the entries that it is for"
        "text" "How the entry comes into the game, in players' words"
        "part_of" "Another entry that must be handed to the same player, or none"
        "peers" "The entries that `compare` measures `this` against; all that it covers if absent"
        "shared" "Whether the entry is there for everybody, and so has no holder"
        "held" "A condition at the end of a game: whether `you` really got `this`"
        "uses" "A number or a truth value at the end of a game: how often `this` was used"
        "ability" "Further abilities, by name"
    }
    BOARD_KEYS "`[board.ID]`" {
        "cells" "The things to draw, each of which is `cell`"
        "x" "A cell's column"
        "y" "A cell's row"
        "covered" "A condition for a cell that lies face down, and shows no marks"
        "about" "A list of other things that a click on the cell picks"
    }
    WHOLE_KEYS "A board of its own" {
        "grid" "\"hex\" or \"square\""
        "shapes" "Outlines for marks, by name: SVG path data in a box from -50 to 50"
    }
    PART_KEYS "A part of another board" {
        "part_of" "The id of the board that shows its cells"
    }
    PANEL_KEYS "`[panel.ID]`" {
        "for" "`NAME in LIST`, for a panel for each item"
        "if" "A condition for showing it"
        "at" "Where it is shown: side, stage, reference, form or odds"
        "group" "The chapter of the reference that it is in"
    }
    STAGE_KEYS "A panel at \"stage\"" {
        "step" "A step, or a list of steps: what is said during them is shown with it"
    }
    FORM_KEYS "A panel at \"form\"" {
        "step" "The step, or a list of steps, whose own questions it lays out"
        "layout" "\"one\" for a single choice, \"basket\" for any number, or \"quota\" for as many as are asked for"
        "filled" "Whether it starts with the answers that the rules `prefer`"
        "follows" "Whether it joins the plan of the form before it"
        "room" "How many picks fit"
        "goal" "The number that the picks' `worth` is measured against"
        "unit" "Text: what `worth` counts"
        "if_none" "Text: a caution, for when nothing is picked"
    }
    ODDS_KEYS "A panel at \"odds\"" {
        "until" "A condition that ends each imagined game"
    }
    FACE_KEYS "What a board's cell or a panel shows" {
        "title" "Its heading"
        "lines" "A list of texts; empty ones are left out"
        "owner" "The player whose colour it takes"
        "mark" "Its figures, tokens, cards and counters, by name"
    }
    MARK_KEYS "A mark" {
        "for" "`NAME in LIST`, for a mark for each item"
        "if" "A condition for showing it"
        "at" "On a cell, middle, top, bottom, corner or back; on a panel, inline or row"
        "shape" "Text that names its outline"
        "colour" "Text such as #d4573a or teal"
        "text" "A few characters that are written on it"
        "count" "A number that is written on it"
        "owner" "The player whose colour and emblem it takes"
        "faded" "A condition for drawing it as used up"
        "label" "Text for its name"
        "detail" "Text for its tooltip"
        "why" "Text: the questions, with `;` between them, that a click on it asks `why`"
    }
    CELL_MARK_KEYS "A mark on a cell" {
        "on" "The thing on whose mark it sits"
        "size" "Its height, in hundredths of the cell's"
    }
    PANEL_MARK_KEYS "A mark on a panel" {
        "group" "The heading that it goes under"
        "abilities" "Whether a mark follows it for each ability of its thing that has a text"
        "under" "Text for that heading, where it depends on the item"
        "claimed_by" "A list of players, shown by their emblems"
        "by_seat" "A list of short texts, one for each seat, such as its progress"
        "caution" "On a form, text that warns against the option; blank for no warning"
        "worth" "On a form, what the option adds to the total"
    }
}
