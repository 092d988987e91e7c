// The engine's files, kept in the browser's database.

import type { Files } from "engine-wasm";
import { createStore, entries, get, promisifyRequest } from "idb-keyval";
import { NAME } from "./messages";

const store = createStore(NAME, "files");
const MODS = "mods/";
/** Not a file: it changes whenever a mod does. */
const EDITION = "edition";

export class Stored {
  private unsaved = new Set<string>();
  private known: string[] = [];
  private edition: unknown = null;

  constructor(private readonly files: Files) {}

  /** Reads every file, or else the mods, if they have changed. */
  async load(all: boolean) {
    const edition = await get(EDITION, store);
    if (edition === this.edition) return;
    const kept = await entries<string, Uint8Array>(store);
    const wanted = kept.filter(([path]) => path.startsWith(MODS) || (all && path.startsWith("games/")));
    for (const path of this.known) if (!wanted.some(([still]) => still === path)) this.files.restore(path, undefined);
    for (const [path, bytes] of wanted) this.files.restore(path, bytes);
    [this.known, this.edition] = [wanted.map(([path]) => path), edition];
  }

  /**
   * Writes what has changed, whole or not at all. What fails is tried again with the next.
   * @param needsAll Whether to fail even if only earlier changes are left unwritten.
   */
  async save(needsAll = false) {
    const changed = this.files.changed();
    const paths = new Set([...this.unsaved, ...changed]);
    this.unsaved = new Set();
    if (paths.size === 0) return;
    try {
      await store("readwrite", (table) => {
        for (const path of paths) {
          const bytes = this.files.read(path);
          if (bytes && !path.startsWith("removed/")) table.put(bytes, path);
          else table.delete(path);
          if (path.startsWith(MODS)) table.put(Math.random(), EDITION);
        }
        return promisifyRequest(table.transaction);
      });
    } catch (error) {
      for (const path of paths) this.unsaved.add(path);
      if (needsAll || changed.length > 0) throw error;
    }
  }
}
