// The work that is open: its text, which is the only source, and all that the engine makes of it.

import { explain } from "../shared/api";
import type { Examined, FormSchema, KeyChange, OpenWork, ProblemFix, Resolved } from "../shared/protocol";
import { ask, isStop } from "./engine";
import { withoutUnneeded } from "./forms/needs";
import { Keeping } from "./keeping";
import { offsetOf } from "./text/places";
import { type Table, isTable, withValue } from "./values";

const CHECK_AFTER = 20;
const SLOW = 2500;
/** Changes to one key that come this close together are undone as one. */
const ONE_CHANGE = 1500;

interface Edit {
  path: string;
  changes: KeyChange[];
}

function keysOf({ path, changes }: Edit) {
  return JSON.stringify([path, changes.map((it) => it.path)]);
}

export class Bench {
  readonly keeping: Keeping;
  /** The file that is shown. */
  path: string;
  /** What it says. Null while it is not TOML. */
  values: Table | null = {};
  /** The table that the forms show. */
  focus: string[] = [];
  resolved: (Resolved & { of: string }) | null = null;
  /** The newest check, with the texts that it was of. */
  examined: (Examined & { path: string; texts: Record<string, string> }) | null = null;
  /** From the last check that found no error, if there has been one. */
  schema: FormSchema | null = null;
  isSlow = false;
  notice = "";
  onChange = () => {};
  private undone: { path: string; text: string; after: string; key: string; at: number }[] = [];
  private edits: Promise<void> = Promise.resolve();
  private pendingEdits = 0;
  private waiting: Edit[] = [];
  private valuesOf: string | null = null;
  private checking = 0;
  private isChecking = false;
  private isStale = false;

  constructor(open: OpenWork) {
    this.keeping = new Keeping(open, (contents) => (contents ? this.changed() : this.onChange()));
    this.path = open.files[0]?.path ?? "";
    this.changed();
    const waiting = JSON.parse(sessionStorage.getItem(this.waitingKey) ?? "[]") as Edit[];
    sessionStorage.removeItem(this.waitingKey);
    for (const { changes, path } of waiting) void this.edit(changes, path);
  }

  get text() {
    return this.keeping.files.get(this.path)?.text ?? "";
  }

  get draft() {
    return this.keeping.draft;
  }

  /** The file that has the manifest. */
  get firstPath() {
    const paths = [...this.keeping.files.keys()];
    return paths.find((path) => /^(mod|ruleset)\.toml/i.test(path)) ?? paths[0];
  }

  get isReady() {
    return this.valuesOf !== null && this.examined !== null;
  }

  /** Whether the last check was of what is written now. */
  get isCurrent() {
    return this.pendingEdits === 0 && !this.isStale && !this.isChecking && this.examined !== null;
  }

  get isSaved() {
    return this.pendingEdits === 0 && this.keeping.isSaved;
  }

  get canUndo() {
    return this.undone.length > 0;
  }

  show(path: string) {
    if (path === this.path || !this.keeping.files.has(path)) return;
    [this.path, this.values, this.focus] = [path, {}, []];
    this.changed();
  }

  look(focus: string[]) {
    this.focus = focus;
    this.onChange();
    void this.resolve();
  }

  tell(notice: unknown) {
    this.notice = typeof notice === "string" ? notice : explain(notice);
    this.onChange();
  }

  /** From the text editor, which has an undo of its own. */
  type(text: string) {
    this.undone = [];
    this.keeping.write(this.path, text);
  }

  /** Sets keys. The forms show that at once, and the text follows. */
  edit(changes: KeyChange[], path = this.path) {
    if (changes.length === 0) return this.edits;
    if (path === this.path)
      this.values = changes.reduce((values, it) => withValue(values, it.path, it.value), this.values ?? {});
    const key = changes[0].value === null ? "" : changes[0].path.join(".");
    const edit = { path, changes };
    this.waiting.push(edit);
    const done = this.rewrite(path, key, async (text) => {
      const later = this.waiting.slice(this.waiting.indexOf(edit) + 1);
      if (later.some((it) => keysOf(it) === keysOf(edit))) return text;
      const edited = (await ask("workshop/edit", { text, changes })).text;
      const others = Object.entries(this.draft.texts).flatMap(([other, text]) => (other === path ? [] : [text]));
      return this.schema ? withoutUnneeded(this.schema, text, edited, others) : edited;
    });
    return done.then(() => void (this.waiting = this.waiting.filter((it) => it !== edit)));
  }

  /** Changes that the text does not have yet are made after a reload. */
  leave() {
    if (this.waiting.length > 0) sessionStorage.setItem(this.waitingKey, JSON.stringify(this.waiting));
  }

  private get waitingKey() {
    return `houserule.waiting\n${this.keeping.work.place}`;
  }

  /** Adds tables at the end, unless a file has the first of them by then. */
  append(tables: string) {
    const [heading] = tables.trim().split("\n");
    const isThere = () => Object.values(this.draft.texts).some((text) => text.split("\n").includes(heading));
    const path = /\.toml$/i.test(this.path) ? this.path : this.firstPath;
    return this.rewrite(path, "", async (text) => (isThere() ? text : `${text.trimEnd()}\n\n${tables.trim()}\n`));
  }

  /** Does nothing if the text has changed since the fix was worked out. */
  apply({ edits }: ProblemFix) {
    const examined = this.examined;
    for (const path of new Set(edits.map((edit) => this.pathOf(edit.file) ?? ""))) {
      const own = edits.filter((edit) => this.pathOf(edit.file) === path);
      void this.rewrite(path, "", async (text) => {
        if (text !== examined?.texts[path]) return text;
        const places = own.map((it) => ({
          ...it,
          from: offsetOf(text, it.line, it.column),
          to: offsetOf(text, it.end_line, it.end_column),
        }));
        return places
          .sort((a, b) => a.from - b.from)
          .reduceRight((text, it) => text.slice(0, it.from) + it.text + text.slice(it.to), text);
      });
    }
  }

  undo() {
    const last = this.undone.pop();
    // A change from elsewhere is not this page's to take back.
    if (last && last.after === this.keeping.files.get(last.path)?.text) this.keeping.write(last.path, last.text);
    else this.undone = [];
    this.onChange();
  }

  /** The path inside this work of a file that a report names, if it is one of the work's. */
  pathOf(file: string) {
    const root = this.examined?.root ?? "";
    return file.startsWith(root) && this.keeping.files.has(file.slice(root.length)) ? file.slice(root.length) : null;
  }

  /** Waits until the text has all the changes, and is saved. */
  async flush() {
    await this.edits;
    await this.keeping.flush();
  }

  private rewrite(path: string, key: string, change: (text: string) => Promise<string>) {
    this.pendingEdits++;
    this.notice = "";
    this.onChange();
    this.edits = this.edits.then(async () => {
      try {
        const now = () => this.keeping.files.get(path)?.text ?? "";
        let before, after;
        // It is made again if the text has changed meanwhile, or if it was stopped along with a check.
        do after = await change((before = now())).catch((error) => (isStop(error) ? null : Promise.reject(error)));
        while (after === null || before !== now());
        const [last, at] = [this.undone.at(-1), Date.now()];
        if (key && last?.key === key && last.after === before && at - last.at < ONE_CHANGE)
          Object.assign(last, { after, at });
        else if (after !== before) this.undone.push({ path, text: before, after, key, at });
        this.keeping.write(path, after);
      } catch (error) {
        this.tell(error);
      }
      this.valuesOf &&= "";
      if (--this.pendingEdits === 0) await this.read();
    });
    return this.edits;
  }

  private changed() {
    if (!this.keeping.files.has(this.path)) this.path = this.firstPath;
    this.isStale = true;
    clearTimeout(this.checking);
    this.checking = setTimeout(() => this.check(), CHECK_AFTER);
    this.onChange();
  }

  private async read() {
    const text = this.text;
    if (text === this.valuesOf && text !== "") return;
    const read = await ask("workshop/edit", { text, changes: [] }).catch(() => null);
    if (!read || text !== this.text || this.pendingEdits > 0) return;
    [this.values, this.valuesOf] = [isTable(read.values) ? read.values : null, text];
    this.onChange();
  }

  /** One check at a time, and only of the newest text. */
  private async check() {
    if (this.isChecking) return;
    this.isChecking = true;
    const slow = setTimeout(() => ((this.isSlow = true), this.onChange()), SLOW);
    try {
      while (this.isStale) {
        this.isStale = false;
        const { draft, path } = this;
        const [, examined] = await Promise.all([this.read(), ask("workshop/check", { draft, path })]);
        this.examined = { ...examined, path, texts: draft.texts };
        if (examined.ok || !this.schema) this.schema = examined.schema;
        this.onChange();
        if (!this.isStale) await this.resolve();
      }
    } catch (error) {
      this.tell(error);
    }
    clearTimeout(slow);
    this.isChecking = this.isSlow = false;
    this.onChange();
  }

  private async resolve() {
    const { focus } = this;
    const path = focus[0] === "patch" ? focus.slice(1) : focus;
    const resolved = await ask("workshop/table", { draft: this.draft, path }).catch(() => null);
    if (focus !== this.focus || !resolved) return;
    this.resolved = { ...resolved, of: focus.join(".") };
    this.onChange();
  }
}
