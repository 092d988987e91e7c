// The catalogue's and the check's messages, with what only some engines say.

import type * as protocol from "../shared/protocol";

export type Package = protocol.Package & { group?: string; own?: boolean; requires?: string[] };
export type Problem = protocol.Problem & { mods?: string[]; setting?: string | null };
export type Setting = protocol.Setting & { name?: string; per_seat?: boolean };
export type LaunchForm = Omit<protocol.LaunchForm, "settings"> & { settings: Setting[] };
export type Verdict = protocol.Verdict & { preview?: protocol.View | null };
export type { Catalogue, Launch, Listing } from "../shared/protocol";
