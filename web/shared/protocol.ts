// Generated from engine/protocol. To update it: INSTA_UPDATE=always cargo test --lib typescript

/**
 * Where the abilities of an entry are written.
 */
export type AbilityStyle = "own" | "played" | "common" | "named" | "none";

/**
 * What every seat is told once. It says nothing of what has happened in the game.
 */
export type About = { game: string, name: string, mods: Array<string>, seats: Array<string>,
/**
 * The bots that a seat can be handed to.
 */
bots: Array<string>, changes: Array<ModChanges>,
/**
 * Each entry that has a text, by `KIND.ID`.
 */
glossary: { [key in string]: Term }, };

/**
 * Asks about one table of a work's rules, such as an entry.
 */
export type AboutTable = { draft: WorkDraft, path: Array<string>, };

/**
 * What a seat does, unless it is a `WaitAct`. It is sent in one object with a `Position`.
 */
export type Act = { "do": "choose", number: number, id: string, } | { "do": "confirm", number: number, answers: Array<Answer>, } | { "do": "drop_offer" } | { "do": "back" } | { "do": "ask_back", number: number, } | { "do": "restore" } | { "do": "agree", proposal: number, yes: boolean, } | { "do": "name", name: string, } | { "do": "say", text: string, to?: number,
/**
 * Any fresh text. A request that repeats it is not carried out again.
 */
request?: string, } | { "do": "hand_over", bot: string, };

export type AddStarter = { draft: WorkDraft, template: string, name: string, };

/**
 * One answer of a plan.
 */
export type Answer = { ask: string, id: string, };

export type AtCaret = { draft: WorkDraft, path: string, caret: Caret, };

export type AtPlace = { place: string, };

/**
 * What a seat can take back.
 */
export type Back = {
/**
 * Whether `back` works now. If not, `reason` says why.
 */
free: boolean, reason: string,
/**
 * Its recent answers, the newest first, to any of which it may ask the table to go back.
 */
answers: Array<PastAnswer>,
/**
 * Whether the last rewind can be reversed.
 */
restore: boolean, };

/**
 * What the same seat held in the baseline's games.
 */
export type Beside = { what: LabControl, win_rate: number | null, used: number | null,
/**
 * Of the difference in `win_rate` or, with no holder, in `used`.
 */
interval: [number, number] | null, };

export type Board = { id: string,
/**
 * `hex` or `square`.
 */
grid: string, cells: Array<Cell>,
/**
 * Outlines that marks may name, as SVG path data.
 */
shapes: { [key in string]: string }, };

/**
 * A place between two characters. Lines and columns count characters from 1.
 */
export type Caret = { line: number, column: number, };

export type Catalogue = {
/**
 * What the command line named.
 */
chosen: Chosen, rulesets: Array<Package>,
/**
 * Who can have a seat: `human`, and the bots.
 */
players: Array<string>, games: Array<Listing>, };

export type Cell = { id: string, x: number, y: number, title: string, lines: Array<string>, owner: number | null,
/**
 * Whether it lies face down for this seat, and so has no marks.
 */
covered: boolean,
/**
 * The ids of other things that pointing at the cell picks.
 */
about: Array<string>, marks: Array<Mark>, };

export type Chances = { trials: number,
/**
 * What is odd about the position, and what was given but had no effect.
 */
notes: Array<string>, outcomes: Array<[string, number]>,
/**
 * The share of trials that met no outcome.
 */
unmatched: number,
/**
 * Each tally's values with their shares, the likeliest first.
 */
tallies: Array<[string, Array<[string, number]>]>,
/**
 * The 95% margin of a share of one half, which is the widest.
 */
margin: number, };

export type Chat = { from: number, messages: Array<Message>, };

export type Choice = { id: string, kind: ChoiceKind, label: string,
/**
 * The label again.
 */
parts: Array<Part>,
/**
 * The description of the card or the ability, if it has one.
 */
detail: string,
/**
 * The id of the thing that it picks or uses, if the player can see one, and the seat that controls that.
 */
about: string, owner: number | null,
/**
 * That thing's entry, as `KIND.ID`.
 */
entry: string | null,
/**
 * Whether it comes from a step's menu, so that the decision is asked again after it.
 */
aside: boolean, };

export type ChoiceKind = "pick" | "number" | "yes" | "no" | "branch" | "ability" | "pass";

export type Chosen = { ruleset: string, mods: Array<string>, sets: Array<string>, };

export type Clock = {
/**
 * In milliseconds since 1970, by the host's time.
 */
until: number,
/**
 * How many milliseconds it had when it started.
 */
length: number, };

/**
 * One way in which phrases fill a field that holds code.
 */
export type CodeForm = {
/**
 * What `@who@` stands for.
 */
who: string,
/**
 * Rule text around the phrases, which stand in place of its line `@`.
 */
around: string,
/**
 * What comes before the phrases in the card's text.
 */
lead: string,
/**
 * The field that holds its words, if they are not part of the card's text.
 */
words_in: string, };

/**
 * A stretch of one line.
 */
export type Coloured = { line: number, column: number, end_column: number, sort: WordSort, };

export type Completion = { label: string,
/**
 * What to write.
 */
text: string, sort: WordSort,
/**
 * Its args and type.
 */
detail: string, about: string, };

export type Completions = {
/**
 * The word that an item replaces.
 */
region: Region,
/**
 * Best first. Each has the letters typed so far, in their order.
 */
items: Array<Completion>, };

export type Component = {
/**
 * `KIND.ID`.
 */
entry: string, name: string, text: string,
/**
 * The values that are printed on it.
 */
facts: Array<Term>, abilities: Array<Term>, };

export type Components = { id: string, name: string, entries: Array<Component>, };

export type Decision = { seat: number,
/**
 * Counted for each seat, from 1.
 */
number: number,
/**
 * Which question of the rules this is, however it is worded.
 */
ask: string,
/**
 * The innermost step that is running.
 */
step: string,
/**
 * Whether it is a timing window, in which the player may use abilities.
 */
reaction: boolean, prompt: string,
/**
 * The prompt again.
 */
parts: Array<Part>, options: Array<Choice>, };

export type DeckPicture = { name: string, cards: number, columns: number, rows: number, sideways: boolean,
/**
 * The pixels of one cell.
 */
cell: [number, number], face: string, back: string, };

export type Definition = { region: Region,
/**
 * Of its whole file.
 */
text: string, };

/**
 * A diagnostic as `check --json` and editors get it.
 */
export type Diagnosis = {
/**
 * "error" or "warning".
 */
severity: string, code: string, message: string, help: string | null, labels: Array<ProblemLabel>,
/**
 * Best first.
 */
fixes: Array<ProblemFix>, };

/**
 * What rules write as `[7]`, `[7*]` or `[7 vs 9]`.
 */
export type Die = { face: number, success: boolean, needs?: number, };

/**
 * What `seat/plan` takes. It changes nothing, and the server keeps none of it.
 */
export type Draft = {
/**
 * That of the open decision.
 */
number: number, edition: number,
/**
 * An option of it that interrupts it, such as opening a deal. The plan is then all that comes of that option.
 */
opening: string | null,
/**
 * By a form's key, all that is picked in it. A form that is left out is filled in as the rules say.
 */
picks: { [key in string]: Array<Picked> },
/**
 * Answers to start from, such as a state's `offer`.
 */
answers: Array<Answer>,
/**
 * Whether to work out the odds, which takes a while.
 */
odds: boolean, };

/**
 * One card as a picture.
 */
export type DrawnCard = { path: string, name: string, svg: string, };

export type Edit = { ok: boolean, problems: Array<Problem>,
/**
 * How many of the game's answers a replay would keep.
 */
keeps: number, answers: number, text: string, };

export type EditText = { text: string, changes: Array<KeyChange>, };

export type EditedText = { text: string,
/**
 * All that the text says, or null if it is not TOML.
 */
values: unknown, };

export type End = { winners: Array<number>, scores: Array<number>,
/**
 * As text, since it is too wide for JavaScript.
 */
seed: string, };

export type EntryName = { id: string, name: string, };

/**
 * What one check of a work finds. Its colours and meanings are those of one file.
 */
export type Examined = {
/**
 * Whether it can be played.
 */
ok: boolean,
/**
 * What comes before a file's path where a report names it.
 */
root: string, problems: Array<Diagnosis>, colours: Array<Coloured>, meanings: Array<Meaning>,
/**
 * What it changes of things that were there before.
 */
changes: Array<string>,
/**
 * What it adds or changes that a player can be handed, each by its path.
 */
things: Array<EntryName>,
/**
 * Of as much as could be read.
 */
schema: FormSchema | null, };

export type ExperimentForm = { id: string, name: string, doc: string, inputs: Array<ExperimentInput>, };

/**
 * Its value is given as text: a number, `true` or `false`, a choice's id, or for `many`, such as `2 ID, ID`.
 */
export type ExperimentInput = { id: string, label: string, doc: string, required: boolean,
/**
 * Whether it takes a list.
 */
many: boolean, sort: InputSort, choices: Array<InputChoice>, };

/**
 * The value of a term on a sheet. To change it, pick the term, and pick the new value in the form with this key.
 */
export type Field = { name: string, key: string,
/**
 * The id of a choice, unless the term is blank.
 */
value: string, choices: Array<Picked>, };

export type FieldInput = "number" | "truth" | "text" | "entry" | "entries" | "condition" | "effects" | "rule";

export type FieldSchema = { id: string, label: string, doc: string,
/**
 * Whether it is shown at once, and not under "More".
 */
first: boolean, input: FieldInput,
/**
 * The kinds of the entries that it holds.
 */
of: Array<string>, required: boolean,
/**
 * Its value where an entry sets none.
 */
usual: unknown, says: string, code: Array<CodeForm>, };

/**
 * An edit as it is made in the file.
 */
export type FileEdit = { text: string, file: string, line: number, column: number, end_line: number, end_column: number, };

/**
 * A value or a refusal, and the rules behind it.
 */
export type Finding = { summary: string,
/**
 * For authors: the query, the field or the step that it is about; may be empty.
 */
rule: string, reasons: Array<Reason>, };

/**
 * One question of a plan, or one that is asked again and again.
 */
export type Form = { key: string,
/**
 * The key of the form whose pick led to this one.
 */
under: string | null, layout: Layout, title: string, lines: Array<string>, items: Array<Item>, picks: Array<Picked>,
/**
 * Whether the picks are the seat's own, and whether the rules would fill it in otherwise.
 */
touched: boolean, fills: boolean,
/**
 * How many picks fit.
 */
room: number | null,
/**
 * What the picks are worth, out of how much, and in what.
 */
total: number, goal: number | null, unit: string,
/**
 * On a sheet, the rules' words for being done with it.
 */
done: string, };

export type FormSchema = { kinds: Array<KindSchema>, settings: Array<FieldSchema>, blanks: Record<string, { value: string; among: { id: string; name: string }[] }>, moments: Array<Phrase>, bonuses: Array<Phrase>, conditions: Array<Phrase>, costs: Array<Phrase>, effects: Array<Phrase>, limits: Array<Phrase>, };

export type Hover = {
/**
 * The word that it is about.
 */
region: Region,
/**
 * How it is written, with its types.
 */
code: string,
/**
 * Plain text, which may come from a mod.
 */
paragraphs: Array<string>, };

export type InFile = { draft: WorkDraft, path: string, };

export type InputChoice = { id: string, name: string, text: string, };

export type InputSort = "number" | "truth" | "text" | "choice";

/**
 * An option, or something that a form shows although it cannot be picked.
 */
export type Item = {
/**
 * None if it was never on offer.
 */
pick: Picked | null, kind: ChoiceKind, mark: Mark,
/**
 * How many times it is picked, and how many there are, if the rules count them.
 */
count: number, stock: number | null,
/**
 * Whether it can be picked, or picked again.
 */
open: boolean, field: Field | null, };

/**
 * Asks for a game as it stands, as the table of a scenario test.
 */
export type KeepMoment = { game: string, id: string, };

/**
 * Sets a key, or with null takes it out.
 */
export type KeyChange = { path: Array<string>, value: unknown, };

export type KindSchema = { id: string, name: string,
/**
 * Whether the rules give it a form of its own, as they do for what authors usually make.
 */
usual: boolean, abilities: AbilityStyle, fields: Array<FieldSchema>, entries: Array<EntryName>, };

export type LabControl = "peers" | "before" | "without";

/**
 * Something that the mods add or change, and how its holder fared.
 */
export type LabEntry = { path: string, name: string,
/**
 * The paths of other new or changed entries that are measured as part of it.
 */
parts: Array<string>,
/**
 * How it came into the games.
 */
handed: string, games: number,
/**
 * None for one that is there for everybody.
 */
win_rate: number | null, fair_share: number, interval: [number, number] | null,
/**
 * Whether that interval excludes the fair share. With no holder, whether it was used more or less than `beside`.
 */
moved: boolean,
/**
 * The share of its games in which it was used; none if it has nothing to use.
 */
used: number | null, beside: Beside | null,
/**
 * How each of its peers did on the baseline, best first, where a grouping tells.
 */
peers: Array<Peer>, verdict: LabVerdict,
/**
 * The verdict in one sentence, and the evidence for it.
 */
headline: string, evidence: string, };

export type LabReport = {
/**
 * The ruleset's name.
 */
game: string,
/**
 * The first seed, and how many have been played on each side.
 */
seed: number, games: number,
/**
 * The games that failed, on all sides together.
 */
errors: number,
/**
 * Sentences on those, if there are any. They are to be shown first.
 */
failures: string | null, seats: Array<string>, confidence: number,
/**
 * How many intervals of measures there are, over all variants.
 */
comparisons: number, baseline: string, sweep: Sweep | null, variants: Array<LabVariant>,
/**
 * Whether more games would add little.
 */
answered: boolean, note: string, };

/**
 * How one changed side differs from the baseline.
 */
export type LabVariant = { name: string,
/**
 * The seeds whose games finished on both sides, and those of them that went the same way.
 */
pairs: number, identical: number,
/**
 * Whether any entry or measure moved.
 */
moved: boolean,
/**
 * The most telling first.
 */
entries: Array<LabEntry>,
/**
 * The paths of new entries that the rules have no way to hand out.
 */
not_handed: Array<string>,
/**
 * Sentences on the measures.
 */
summary: string, measures: Array<Measure>, uses: Array<RuleUse>, };

/**
 * In the order of how much they have to say.
 */
export type LabVerdict = "far_too_strong" | "far_too_weak" | "too_strong" | "too_weak" | "stronger" | "weaker" | "more_used" | "less_used" | "above_share" | "below_share" | "unused" | "unclear" | "balanced" | "untried";

/**
 * What can be measured of a work.
 */
export type Laboratory = { players: Array<number>, usual_players: number, experiments: Array<ExperimentForm>, };

/**
 * What `check` and `launch` take.
 */
export type Launch = { ruleset: string, mods?: Array<string>, sets?: Array<string>, seats?: Array<string>, seed?: number, title?: string,
/**
 * What the people are called, by seat.
 */
names?: Array<string>, webhook?: Webhook, pace?: Pace,
/**
 * How many seconds the clock of the live pace has.
 */
clock?: number,
/**
 * Any fresh text. A launch that repeats it gives the same game.
 */
request?: string,
/**
 * Whether `check` is to say which seats and settings these rules have.
 */
form?: boolean, };

export type LaunchForm = { seats: Array<string>, least: number, usual: number, settings: Array<Setting>, };

export type Layout = "plain" | "reaction" | "one" | "basket" | "quota" | "sheet";

export type Link = {
/**
 * As the rules call the seat.
 */
id: string,
/**
 * What its person is called, or else its id.
 */
name: string,
/**
 * `human`, or a bot's name.
 */
player: string,
/**
 * None for a seat that no person has had.
 */
token: string | null, };

export type Listing = { id: string, title: string,
/**
 * The names of the ruleset and its mods.
 */
rules: string,
/**
 * In seconds since 1970.
 */
created: number, edition: number, seats: Array<Link>,
/**
 * The token of the link for those who only watch.
 */
spectator: string, webhook: Webhook | null, pace: Pace,
/**
 * How many seconds the clock of the live pace has.
 */
clock: number,
/**
 * Why the webhook's last message did not arrive.
 */
webhook_problem: string | null,
/**
 * Why the game cannot be opened, or cannot go on.
 */
problem: string | null, stage: string, waiting: string, result: string | null, };

export type Log = {
/**
 * The index of the first of these lines.
 */
from: number, lines: Array<string>,
/**
 * The same lines, in parts.
 */
entries: Array<LogEntry>,
/**
 * The index of the first line since the seat last decided.
 */
since: number, };

export type LogEntry = { parts: Array<Part>,
/**
 * Whether it names the reader.
 */
mine: boolean,
/**
 * Whether it is about the table and not the game, as a rewind is.
 */
table: boolean,
/**
 * Whether it goes with a panel on the stage.
 */
staged: boolean, };

/**
 * What the host does to a game.
 */
export type Manage = { game: string,
/**
 * Needed to go back or to replay, so that a repeat is refused.
 */
edition?: number, } & ({ "do": "rename", title: string, } | { "do": "remove" } | { "do": "seat", seat: number, player: string, } | { "do": "new_link", seat: number, token: string, } | { "do": "webhook", webhook: Webhook | null, } | { "do": "pace", pace: Pace, clock?: number, } | { "do": "back", seat: number, } | { "do": "replay", keeps?: number, } | { "do": "revert" } | { "do": "hurry" });

/**
 * Its JSON leaves out whatever is blank.
 */
export type Mark = { at: string,
/**
 * The id of the thing that it stands for.
 */
about?: string,
/**
 * That thing's entry, as `KIND.ID`.
 */
entry?: string,
/**
 * The `about` of the mark that it sits on.
 */
on?: string, group?: string, shape?: string, colour?: string,
/**
 * In hundredths of a cell's height.
 */
size?: number | null, text?: string, count?: number | null, owner?: number | null, claimed_by?: Array<number>,
/**
 * A few characters for each seat.
 */
by_seat?: Array<string>,
/**
 * On a form: a warning against its option, and what that adds to the total.
 */
caution?: string, worth?: number | null, faded?: boolean, label?: string, detail?: string,
/**
 * Questions for `why` that explain its numbers, with `;` between them.
 */
why?: string, };

/**
 * One ability, or one field that holds code.
 */
export type Meaning = {
/**
 * Its keys, as in `card.lucky.ability.reroll`.
 */
path: string, name: string,
/**
 * What its author says that it does.
 */
text: string,
/**
 * What it does.
 */
does: string, };

export type Measure = { topic: string, name: string, baseline: number | null, changed: number | null, difference: number | null, interval: [number, number] | null, moved: boolean, };

export type Measured = { report: LabReport,
/**
 * The whole report as a web page.
 */
page: string, };

export type Message = { seat: number,
/**
 * The one other seat that reads it, if it is private.
 */
to: number | null, text: string,
/**
 * In milliseconds since 1970.
 */
time: number, };

/**
 * What one mod changes for the players.
 */
export type ModChanges = { id: string, name: string, doc: string, changes: Array<Term>, };

/**
 * What `seat/review` takes.
 */
export type Moment = { answer: number, };

export type Named = { id: string, label: string, };

export type OpenWork = { work: Work,
/**
 * Its manifest first.
 */
files: Array<WorkFile>, };

export type Order = { kind: OrderKind,
/**
 * The id of its card or moment.
 */
about: string, text: string,
/**
 * Why it has ended, if it has. It is shown until it is cancelled or given again.
 */
lapsed: string | null, };

export type OrderKind = "skip_moment" | "stop_at_moment" | "skip_card" | "play_card";

/**
 * Where a new work comes from.
 */
export type Origin = { name: string, base64: string, } | { link: string, } | { ruleset: string, template: string, name: string, } | { ruleset: string, copy: string, } | { game: string, };

/**
 * How a wait for hidden cards ends.
 */
export type Pace = "live" | "slow";

export type Package = {
/**
 * As the command line would name it.
 */
id: string, name: string, doc: string,
/**
 * The heading that a mod is listed under.
 */
group: string,
/**
 * The ids of the packages that it loads with it.
 */
requires: Array<string>,
/**
 * Whether it is the host's own, and not bundled.
 */
own: boolean, mods: Array<Package>, };

export type Panel = { id: string,
/**
 * `side`, or `stage` for what everyone is watching. Those of the reference, forms and odds are in no view.
 */
at: string,
/**
 * Its chapter of the reference.
 */
group: string, title: string, owner: number | null, lines: Array<string>, marks: Array<Mark>, };

export type Paper = "a4" | "letter";

/**
 * A stretch of a text. The stretches, joined, are the whole of it.
 */
export type Part = { text: string,
/**
 * The id of the thing that it names, as cells, marks and options give it.
 */
thing?: string,
/**
 * That thing's entry, as `KIND.ID`.
 */
entry?: string,
/**
 * The seat of the player that it names.
 */
seat?: number, die?: Die, };

export type PastAnswer = { number: number, prompt: string, label: string, };

export type Peer = { name: string, games: number, win_rate: number, };

/**
 * A part of an ability, in players' words and as rule text. Both may hold blanks, written as `@name@`.
 */
export type Phrase = { text: string,
/**
 * For a moment that is about a player, who is "a player" in `text`: how it reads when that is the card's holder.
 */
yours: string, group: string,
/**
 * For a moment, a bonus or a limit, the keys that it sets.
 */
keys: Record<string, string>,
/**
 * For a moment, the player whom it is about, as rule text.
 */
who: string,
/**
 * Its rule text. That of a moment or a bonus is a condition.
 */
rule: string,
/**
 * A table that the rule relies on, which is added to the mod.
 */
needs: string,
/**
 * The kinds that it is offered for; all if there are none.
 */
only: Array<string>, };

/**
 * Of things that are alike only one is offered at a time, so where the id is not offered the label serves.
 */
export type Picked = { id: string, label: string, };

export type Plan = { forms: Array<Form>,
/**
 * What to confirm.
 */
answers: Array<Answer>,
/**
 * The key of the form that needs a pick before the plan is whole.
 */
needs: string | null, cautions: Array<string>,
/**
 * What the log would say, if nobody reacts.
 */
lines: Array<Array<Part>>,
/**
 * Whether the plan ends because dice are rolled or something hidden is shown.
 */
chance: boolean,
/**
 * Each mark counts per cent.
 */
odds: Array<Panel>, };

/**
 * Has bots play some more games with a work and without it.
 */
export type PlayMore = { draft: WorkDraft, players: number | null,
/**
 * Any fresh number starts a measurement, and the same one goes on with it.
 */
run: number, games: number, };

export type Playtest = { files: RuleFiles,
/**
 * The report of a rule that has failed.
 */
fault: string | null,
/**
 * Whether there is a replay to go back from.
 */
revert: boolean, };

export type Points = { answer: number, seat: number, change: number,
/**
 * What the log said of that seat meanwhile.
 */
lines: Array<string>, };

/**
 * What a page already has. With a `version`, `seat/state` waits for another.
 */
export type Position = { version?: number, edition?: number,
/**
 * How many lines of the log, and how many messages of the chat.
 */
heard?: number, chat?: number,
/**
 * Whether the page is out of sight, or closing.
 */
hidden?: boolean,
/**
 * Stands for the page, so that a hidden one does not speak for another that is in sight.
 */
tab?: string,
/**
 * Stands for the browser. Only a few of its requests are kept waiting, and the rest are answered at once.
 */
browser?: string, };

/**
 * What a link holds, shown before it is kept.
 */
export type Preview = { title: string, doc: string, cards: Array<DrawnCard>,
/**
 * All that it adds and changes, in players' words.
 */
changes: Array<string>, };

export type PrintCards = { draft: WorkDraft, paper: Paper, backs: boolean, };

export type Printout = {
/**
 * With all their copies.
 */
cards: number,
/**
 * Upright pages in SVG. With backs, every second page is the back of the one before, turned on its long edge.
 */
pages: Array<string>, decks: Array<DeckPicture>, };

export type Problem = { severity: string,
/**
 * One sentence, for a player.
 */
summary: string,
/**
 * The mods that cause it, as the catalogue names them, and the key of the `sets` entry that does.
 */
mods: Array<string>, setting: string | null,
/**
 * With its lines of source, for an author.
 */
report: string, };

export type ProblemFix = { title: string, edits: Array<FileEdit>, };

export type ProblemLabel = { text: string, file: string, line: number, column: number, end_line: number, end_column: number, };

/**
 * A rewind that the table is asked about.
 */
export type Proposal = { id: number, seat: number, text: string,
/**
 * The first line of the reader's log that would go.
 */
from: number,
/**
 * The seats that have yet to agree.
 */
awaited: Array<number>, };

/**
 * What `seat/why` takes.
 */
export type Question = { question: string, };

export type Reason = { text: string,
/**
 * What the rule or the card says; may be empty.
 */
detail: string,
/**
 * For authors, like the rest: the rule text behind it; may be empty.
 */
rule: string,
/**
 * The id of the ruleset or mod that wrote it.
 */
package: string, file: string, line: number, };

/**
 * Every component of the game as modded, whether or not it is in play.
 */
export type Reference = { kinds: Array<Components>, };

/**
 * A stretch of a file as an editor shows it. Lines and columns count characters from 1, and the end is exclusive.
 */
export type Region = { file: string, line: number, column: number, end_line: number, end_column: number, };

/**
 * A table as it is once every mod has changed it.
 */
export type Resolved = { values: unknown, card: DrawnCard | null, };

/**
 * A finished game, after some of its answers.
 */
export type Review = { answer: number, answers: number, stage: string, view: View,
/**
 * How many lines of the seat's log had been said.
 */
heard: number, scores: Array<number>,
/**
 * Each change of a score in the whole game.
 */
points: Array<Points>, };

export type RuleFiles = {
/**
 * Stands for the files as they are now and, if they have changed, for the game as it is now.
 */
stamp: number,
/**
 * None if the page has seen this stamp, or the files are those of the game.
 */
edit: Edit | null, };

/**
 * How much the bots used a rule that only the changed side has.
 */
export type RuleUse = { path: string, per_game: number, share_of_games: number, };

export type RunExperiment = { draft: WorkDraft, id: string, values: Array<[string, string]>, trials: number, };

/**
 * Writes one file of a work. With neither `text` nor `base64`, it removes the file.
 */
export type SaveFile = { place: string, path: string,
/**
 * That of the file which the asker has seen, if there was one. Any other file is left as it is.
 */
stamp?: number, text?: string, base64?: string, };

export type SavedFile = { written: boolean,
/**
 * What is there now.
 */
file: WorkFile | null, };

export type SeatInfo = {
/**
 * As the rules call it.
 */
id: string,
/**
 * What its person is called.
 */
name: string | null,
/**
 * `human`, or a bot's name.
 */
player: string, };

export type Setting = { id: string, name: string, doc: string | null, type: string,
/**
 * With the `sets`, and without them.
 */
value: unknown, usual: unknown,
/**
 * Whether it is a list with an item for each seat. A blank item leaves that seat to the rules.
 */
per_seat: boolean, choices: Array<SettingChoice>, };

export type SettingChoice = { id: string, name: string, };

export type Shared = {
/**
 * What follows the `=` of a link. None if it would be too long.
 */
link: string | null,
/**
 * Its only file, if it has only one.
 */
toml: string | null, zip_base64: string, };

export type Starter = {
/**
 * Tables to put at the end of a file.
 */
text: string,
/**
 * The mods that they rely on.
 */
requires: Array<string>, };

/**
 * What a ruleset offers to start from.
 */
export type Starters = { ruleset: Package,
/**
 * Each with its sentence as `name`.
 */
templates: Array<Package>, };

export type State = {
/**
 * A hash of the rest and not a count, which would tell when others were asked something.
 */
version: number, seat: number,
/**
 * Grows when answers are taken back or replayed, after which decision numbers and lines of the log come again.
 */
edition: number,
/**
 * Grows when the rules are replaced.
 */
replays: number, title: string,
/**
 * How far the game has come, in the rules' words.
 */
stage: string, seats: Array<SeatInfo>, view: View | null, decision: Decision | null,
/**
 * Whether the rules lay the decision out as a form, which `seat/plan` gives.
 */
form: boolean,
/**
 * The id of the option that the rules would pick.
 */
suggestion: string | null, waiting: Waiting, log: Log, chat: Chat, back: Back, proposal: Proposal | null,
/**
 * The rest of a plan that the game interrupted, or a plan that was just taken back.
 */
offer: Array<Answer>, end: End | null,
/**
 * Whether a rule has failed, or the game cannot be saved.
 */
halted: boolean, };

/**
 * Values to try, one on each changed side.
 */
export type Sweep = { key: string, values: Array<string>, };

export type Term = { name: string, text: string, };

export type TestResult = { id: string,
/**
 * Empty if it passed.
 */
failures: Array<string>,
/**
 * Why its passing may prove nothing.
 */
warning: string | null,
/**
 * The last lines of its log.
 */
events: Array<string>, };

export type Trial = { game: string, token: string,
/**
 * Where the game stands, in a sentence.
 */
note: string, };

/**
 * Starts a game against bots, in which the first seat is handed an entry.
 */
export type TryOut = { place: string, thing: string | null, };

export type Verdict = { ok: boolean, problems: Array<Problem>, changes: Array<ModChanges>, form: LaunchForm | null,
/**
 * The boards as they would be set up, if the seats were given. What is left to chance is `covered`.
 */
preview: View | null, };

export type View = { seat: number,
/**
 * The players' names, by seat.
 */
players: Array<string>, boards: Array<Board>, panels: Array<Panel>, };

/**
 * What a seat does about being waited for. Passing and playing are a `choose`.
 */
export type WaitAct = { "do": "hold" } | { "do": "withdraw" } | { "do": "order", kind: OrderKind, about: string, } | { "do": "cancel_order", about: string, };

/**
 * Nothing in it depends on another seat's hand.
 */
export type Waiting = { seats: Array<number>, text: string, pace: Pace,
/**
 * The moments at which players may react now.
 */
moments: Array<Named>, clock: Clock | null,
/**
 * The seats that have stopped the clock.
 */
held_by: Array<number>,
/**
 * The labels of the reader's answers that the game has not come to yet. `withdraw` drops them.
 */
prepared: Array<string>,
/**
 * What the reader will be asked, and may answer already, by `choose` or `confirm` with its number.
 */
early: Decision | null,
/**
 * What the reader may do unasked, such as open a deal. It is answered in the same way.
 */
anytime: Decision | null, orders: Array<Order>,
/**
 * What an order can name: the reader's own reactions, and every moment for a hidden card.
 */
cards: Array<Named>, all_moments: Array<Named>, };

/**
 * What `playtest` takes.
 */
export type Watch = { game: string,
/**
 * The seat whose view is tried.
 */
seat?: number,
/**
 * That of the last reply.
 */
stamp?: number, };

export type Webhook = { url: string, form: WebhookForm, };

export type WebhookForm = "discord" | "slack";

export type WordSort = "keyword" | "step" | "query" | "kind" | "entry" | "field" | "variable" | "number" | "text" | "comment" | "sign" | "key";

/**
 * A mod or a game of the host's own.
 */
export type Work = {
/**
 * Its file or its folder.
 */
place: string, id: string, title: string, doc: string,
/**
 * The ruleset that a mod is for. For a game, its own place.
 */
ruleset: string, };

/**
 * A work, with the text that may not be saved yet.
 */
export type WorkDraft = { place: string,
/**
 * By path.
 */
texts: { [key in string]: string }, };

export type WorkFile = {
/**
 * Inside the work.
 */
path: string,
/**
 * Changes whenever the file does.
 */
stamp: number,
/**
 * With `\n` between lines. None for a picture.
 */
text: string | null, };
