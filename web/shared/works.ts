// The host's own mods and games.

import { Refusal, call, hostKey } from "./api";
import { base64Of } from "./files";
import type { Work } from "./protocol";

/** The largest mod, and a zip's own records. */
const LARGEST_FILE = 68 << 20;

export async function importFile(file: File) {
  if (file.size > LARGEST_FILE) throw new Refusal(`${file.name} is too large: a mod may have 64 MiB.`, 413);
  return call<Work>("desk/import", hostKey(), { name: file.name, base64: await base64Of(file) });
}

export function isGame(work: Work) {
  return work.ruleset === work.place;
}
