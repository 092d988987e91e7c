import type { Bench } from "../bench";

export interface PaneProps {
  bench: Bench;
  /** A pane that is hidden keeps what it has, and asks for nothing. */
  isShown: boolean;
}
