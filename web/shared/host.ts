// What the host does to a game.

import { call, hostKey } from "./api";
import type { Listing, Manage } from "./protocol";

export type HostAct<Each = Manage> = Each extends Manage ? Omit<Each, "game" | "edition"> : never;

/** Gives the list of games as it then is. */
export function manageGame(game: string, edition: number, act: HostAct) {
  return call<Listing[]>("game", hostKey(), { game, edition, ...act });
}
