// Taking back: at once where nothing has come of an answer, and otherwise by asking the table.

import { Dialog } from "../shared/Dialog";
import { Icon, Player } from "../shared/Icons";
import { useTable } from "./context";
import { useKeys } from "./keys";

/** Cutting in answers no question, so it has no words of its own. */
const UNASKED = "What you began out of turn";

export function BackButton() {
  const { seat, state, open } = useTable();
  const { free, answers, restore } = state.back;
  const back = () => (free ? seat.act({ do: "back" }) : open(<BackDialog />));
  const isPossible = free || restore || answers.length > 0;
  useKeys({ u: isPossible && back });
  return (
    <span class="split">
      <button
        type="button"
        class={free ? "tool ready" : "tool"}
        id="take-back"
        aria-label="Take back"
        title={free ? `Take back “${answers[0]?.label || UNASKED}”` : state.back.reason}
        disabled={!isPossible}
        onClick={back}
      >
        <Icon name="back" />
        <span>Take back</span>
      </button>
      <button
        type="button"
        class="tool"
        id="further-back"
        aria-label="Go further back, or put back"
        disabled={!isPossible}
        onClick={() => open(<BackDialog />)}
      >
        <Icon name="fold" />
      </button>
    </span>
  );
}

function BackDialog() {
  const { seat, state, open } = useTable();
  const { free, reason, answers, restore } = state.back;
  const isAlone = state.seats.filter(({ player }) => player === "human").length < 2;
  return (
    <Dialog id="back" title="Go back" onClose={() => open()}>
      <p>
        {!free && reason} {isAlone ? "Pick the answer to go back to." : "Pick an answer, and the others are asked."}{" "}
        What is taken back can be put back again.
      </p>
      {restore && (
        <button type="button" id="restore" onClick={() => (open(), seat.act({ do: "restore" }))}>
          Put back what was last taken back
        </button>
      )}
      <ul class="past">
        {answers.map(({ number, prompt, label }) => (
          <li>
            <button type="button" onClick={() => (open(), seat.act({ do: "ask_back", number }))}>
              <b>{label || UNASKED}</b>
              <small>{prompt}</small>
            </button>
          </li>
        ))}
      </ul>
    </Dialog>
  );
}

export function Proposal() {
  const { seat, state } = useTable();
  if (!state.proposal) return null;
  const { id: proposal, text, from, awaited, seat: asker } = state.proposal;
  const reply = (yes: boolean) => () => seat.act({ do: "agree", proposal, yes });
  return (
    <section id="proposal" class="alert" role="alert">
      <p>{text}</p>
      <small>
        {seat.log.slice(from).some((line) => !line.table) && "The lines that would go are struck out in the log. "}Yet
        to agree:{" "}
        {awaited.map((each) => (
          <Player seat={each} />
        ))}
      </small>
      <div class="buttons">
        {(asker === state.seat || awaited.includes(state.seat)) && (
          <button type="button" onClick={reply(false)}>
            {asker === state.seat ? "Never mind" : "Refuse"}
          </button>
        )}
        {awaited.includes(state.seat) && (
          <button type="button" class="primary" onClick={reply(true)}>
            Agree
          </button>
        )}
      </div>
    </section>
  );
}
