// A work's files: saved as they are typed, and never overwritten unasked.

import { Refusal, explain } from "../shared/api";
import type { WorkDraft, OpenWork, Work, WorkFile } from "../shared/protocol";
import { ask } from "./engine";

const SAVE_AFTER = 300;
const LOOK_EVERY = 3000;
/** Text that is not saved yet waits under this key, in case the page is closed first. */
const STASH = "houserule.unsaved";
const TAB = Math.random().toString(36).slice(2);

export interface KeptFile {
  path: string;
  text: string;
  /** The text and the stamp that the file had when it was last seen. Null if there was no file. */
  saved: string | null;
  stamp?: number;
  /** What was found in its place when it came to be saved. */
  theirs?: WorkFile | null;
  /** This page's text, from before the file was changed elsewhere. */
  mine?: string;
}

/** What was typed for the work at a place, and never saved. */
export function stashed(place: string) {
  const keys = Object.keys(localStorage).filter((key) => key.startsWith(`${STASH}\n${place}\n`));
  return keys.map((key) => ({ key, ...(JSON.parse(localStorage.getItem(key) ?? "{}") as KeptFile) }));
}

export class Keeping {
  work: Work;
  readonly files = new Map<string, KeptFile>();
  pictures: WorkFile[] = [];
  /** Why the last try to save failed. */
  trouble = "";
  /** Requests go one at a time, so that none brings back an older text. */
  private queue: Promise<unknown> = Promise.resolve();
  private saving = 0;
  private readonly looking = setInterval(() => document.hidden || this.sync(), LOOK_EVERY);

  /** @param changed Called with true if a text or a picture has changed. */
  constructor(
    open: OpenWork,
    private readonly changed: (contents: boolean) => void,
  ) {
    this.work = open.work;
    this.adopt(open);
    for (const { key, path, text, stamp } of stashed(this.work.place)) {
      const file = this.files.get(path) ?? { path, text: "", saved: null };
      if (file.text !== (file.saved ?? "")) continue;
      localStorage.removeItem(key);
      if (text === file.text) continue;
      this.files.set(path, { ...file, text, stamp });
      this.stash(path);
    }
    if (!this.isSaved) void this.sync();
  }

  get isSaved() {
    return [...this.files.values()].every((file) => file.text === file.saved);
  }

  get draft(): WorkDraft {
    return { place: this.work.place, texts: Object.fromEntries([...this.files].map(([path, it]) => [path, it.text])) };
  }

  close() {
    clearInterval(this.looking);
    void this.sync(false);
  }

  write(path: string, text: string) {
    const file = this.files.get(path);
    if (!file || file.text === text) return;
    file.text = text;
    delete file.mine;
    this.stash(path);
    clearTimeout(this.saving);
    this.saving = setTimeout(() => this.sync(false), SAVE_AFTER);
    this.changed(true);
  }

  /** Saves what has been typed, and then perhaps looks for changes that were made elsewhere. */
  sync(look = true) {
    return this.inTurn(async () => {
      try {
        for (const file of this.files.values()) await this.save(file);
        const changed = look && this.adopt(await ask("desk/open", { place: this.work.place }));
        this.trouble = "";
        this.changed(changed);
      } catch (error) {
        this.trouble = explain(error);
        this.changed(false);
      }
    });
  }

  /** For what reads the files themselves, such as a game. */
  async flush() {
    await this.sync(false);
    if (!this.isSaved) throw new Refusal(this.trouble || "First say which version of the file to keep.", 409);
  }

  /** Ends a clash, or puts this page's text back after a change from elsewhere. */
  settle(file: KeptFile, keep: "mine" | "theirs") {
    const { theirs, mine, text } = file;
    delete file.theirs;
    delete file.mine;
    if (theirs !== undefined) Object.assign(file, { saved: theirs?.text ?? null, stamp: theirs?.stamp });
    file.text = keep === "mine" ? (mine ?? text) : theirs === undefined ? text : (file.saved ?? "");
    if (theirs === null && keep === "theirs") this.files.delete(file.path);
    this.stash(file.path);
    this.changed(true);
    void this.sync();
  }

  /** Makes, replaces or with no contents removes a file. A work of one file becomes a folder first. */
  async put(path: string, contents: { text?: string; base64?: string }) {
    await this.flush();
    await this.inTurn(async () => {
      await this.unfold();
      const old = this.pictures.find((it) => it.path === path) ?? this.files.get(path);
      const stamp = contents.text === undefined ? old?.stamp : undefined;
      const { written, file } = await ask("desk/save", { place: this.work.place, path, stamp, ...contents });
      if (written && !file) this.files.delete(path);
      this.adopt(await ask("desk/open", { place: this.work.place }));
      this.changed(true);
      if (!written) throw new Refusal(`There is already a file called ${path}.`, 409);
    });
  }

  private async unfold() {
    const { place } = await ask("desk/unfold", { place: this.work.place });
    if (place === this.work.place) return;
    const [open, [only]] = [await ask("desk/open", { place }), this.files.values()];
    this.files.clear();
    this.stash(only.path);
    this.adopt(open);
    this.write(open.files[0].path, only.text);
    this.changed(true);
  }

  private inTurn(work: () => Promise<void>) {
    const done = this.queue.then(work);
    this.queue = done.catch(() => {});
    return done;
  }

  private async save(file: KeptFile) {
    const { path, text, stamp } = file;
    if (text === file.saved || file.theirs !== undefined) return;
    const reply = await ask("desk/save", { place: this.work.place, path, stamp, text });
    Object.assign(file, reply.written ? { saved: text, stamp: reply.file?.stamp } : { theirs: reply.file });
    this.stash(path);
  }

  /** Takes over what has changed in files that have nothing unsaved here. Gives whether anything did. */
  private adopt({ work, files }: OpenWork) {
    const pictures = files.filter((file) => file.text === null);
    let changed = JSON.stringify(pictures) !== JSON.stringify(this.pictures);
    [this.work, this.pictures] = [work, pictures];
    for (const { path, text, stamp } of files) {
      const known = this.files.get(path);
      if (known?.theirs === null) delete known.theirs;
      if (text === null || (known && (known.stamp === stamp || known.text !== known.saved))) continue;
      this.files.set(path, {
        path,
        text,
        saved: text,
        stamp,
        mine: known?.text === text ? undefined : (known?.mine ?? known?.text),
      });
      changed = true;
    }
    for (const file of this.files.values()) {
      if (file.saved !== null && !files.some(({ path }) => path === file.path)) file.theirs = null;
    }
    return changed;
  }

  private stash(path: string) {
    const [key, file] = [`${STASH}\n${this.work.place}\n${path}\n${TAB}`, this.files.get(path)];
    if (!file || file.text === file.saved) return localStorage.removeItem(key);
    try {
      localStorage.setItem(key, JSON.stringify({ path, text: file.text, stamp: file.stamp }));
    } catch {
      // There is no room. The page then asks before it is closed, as it does whenever something is unsaved.
    }
  }
}
