// The shapes of what the server sends. Every string may come from a mod, and is only ever shown as text.

export type Mark = {
  at: string;
  /** The id of the thing that it stands for. */
  about?: string;
  on?: string;
  group?: string;
  shape?: string;
  colour?: string;
  size?: number;
  text?: string;
  count?: number;
  owner?: number;
  claimed_by?: number[];
  faded?: boolean;
  label?: string;
  detail?: string;
  why?: string;
};

export type Panel = { id: string; title: string; owner: number | null; lines: string[]; marks: Mark[] };
export type Cell = Panel & { x: number; y: number; covered: boolean; about: string[] };
export type Shapes = Record<string, string>;
export type Board = { id: string; grid: string; cells: Cell[]; shapes: Shapes };
export type View = { seat: number; players: string[]; boards: Board[]; panels: Panel[] };
export type Choice = { id: string; label: string; detail: string; about: string; owner: number | null; aside: boolean };
export type Decision = { number: number; prompt: string; class: string; options: Choice[] };

export type State = {
  /** A hash of all that this seat is shown. */
  version: number;
  seat: number;
  /** Grows when answers are taken back or replayed. */
  edition: number;
  /** Grows when the rules are replaced. */
  replays: number;
  /** What the host has done to the game. */
  notice: string;
  view: View | null;
  decision: Decision | null;
  /** The id of the option that the rules would pick. */
  suggestion: string | null;
  log: { from: number; lines: string[] };
  /** The classes of prompt that are passed automatically. */
  passes: string[];
  end: { winners: number[]; scores: number[] } | null;
  /** Whether a rule has failed. */
  halted: boolean;
};

export type About = {
  game: string;
  name: string;
  mods: string[];
  seats: string[];
  changes: Summary[];
  glossary: Record<string, { name: string; text: string }>;
};
export type Summary = { name: string; doc: string; changes: { text: string }[] };
export type Finding = {
  summary: string;
  reasons: { text: string; detail: string; package: string; file: string; line: number }[];
};
export type Problem = { severity: string; report: string };
export type Package = { id: string; name: string; doc: string };
export type Listing = { id: string; title: string; created: number; seats: { name: string; token: string | null }[] };
export type Setting = {
  id: string;
  doc: string | null;
  type: string;
  value: unknown;
  choices: { id: string; name: string }[];
};
export type Order = { ruleset: string; mods: string[]; sets: string[] };
export type Catalogue = {
  rulesets: (Package & { mods: Package[] })[];
  chosen: Order;
  players: string[];
  games: Listing[];
};
export type Form = { seats: string[]; least: number; usual: number; settings: Setting[] };
export type Verdict = { ok: boolean; problems: Problem[]; changes: Summary[]; form: Form | null };
