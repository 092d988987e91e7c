// How to use the page.

import { Dialog } from "../shared/Dialog";
import { Why } from "./Why";
import { useTable } from "./context";

const KEYS = [
  ["1 to 9", "The option that shows that number"],
  ["P", "Pass"],
  ["C", "Confirm a plan"],
  ["Backspace", "Take the last pick out of a plan"],
  ["Esc", "Cancel a plan"],
  ["S", "Stop the clock"],
  ["U", "Take back"],
  ["L", "Look up"],
  ["?", "Why?"],
  ["Arrows, Enter", "Move and pick on the board"],
];

export function Help() {
  const { open, state } = useTable();
  return (
    <Dialog id="help" title="How this table works" onClose={() => open()}>
      <p>
        <b>Pick</b> from the list, or pick whatever is outlined in gold. The table offers only what the rules allow.
      </p>
      <p>
        <b>Plan freely.</b> While you see a Confirm button, nothing has happened, and nobody sees your picks.
      </p>
      <p>
        <b>Take back</b> works until dice are rolled, something hidden is shown, or another person has answered. After
        that, you can ask the table.
      </p>
      <p>
        <b>Read anything</b> by pointing at it or tapping it. Look up has every card and sheet. Scroll or pinch to zoom
        the board, and drag to move it.
      </p>
      <p>
        <b>Every answer is saved.</b> Close the page when you like, and come back by the same link.
      </p>
      {state.decision && (
        <button type="button" id="open-why" onClick={() => open(<Why about="" />)}>
          Why can't I do something?
        </button>
      )}
      <dl class="keys">
        {KEYS.map(([key, meaning]) => (
          <>
            <dt>
              <kbd>{key}</kbd>
            </dt>
            <dd>{meaning}</dd>
          </>
        ))}
      </dl>
    </Dialog>
  );
}
