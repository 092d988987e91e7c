// What every part of a seat's page can read.

import { type ComponentChild, createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Shapes } from "../shared/figures";
import type { About, State } from "../shared/protocol";
import type { Seat } from "./seat";

export type Shared = {
  seat: Seat;
  state: State;
  about: About;
  shapes: Shapes;
  /** Shows a dialog in place of any other, or with none closes it. */
  open: (dialog?: ComponentChild) => void;
};

export const TableContext = createContext(undefined as unknown as Shared);

export const useTable = () => useContext(TableContext);
