// A plain decision: its prompt, a button for each option, and the keys that press them.

import { useState } from "preact/hooks";
import type { Choice, Decision } from "../../shared/protocol";
import { pointsAt } from "../../shared/targets";
import { Line, Prose } from "../Prose";
import { useTable } from "../context";
import { useKeys } from "../keys";

/** More options than this get a box to filter them. */
const MANY = 14;

/** A key never shows one number beside another: where options hold numbers, each has its own or none. */
export function keysFor(labels: string[]) {
  const leading = labels.map((label) => /^\d+/.exec(label)?.[0]);
  if (!leading.some(Boolean)) return labels.map((_, index) => (index < 9 ? String(index + 1) : undefined));
  return leading.map((key) =>
    key?.length === 1 && leading.indexOf(key) === leading.lastIndexOf(key) ? key : undefined,
  );
}

export function Options({ decision, choose }: { decision: Decision; choose: (option: Choice) => void }) {
  const { seat, state } = useTable();
  const cause = decision.reaction && seat.log.findLast((line) => !line.table);
  const [words, setWords] = useState("");
  const own = decision.options.filter(({ aside, kind }) => !aside && kind !== "pass");
  const pass = decision.options.find(({ kind }) => kind === "pass");
  const suggested = decision === state.decision && decision.options.find(({ id }) => id === state.suggestion);
  const keys = keysFor(own.map(({ label }) => label));
  useKeys({
    ...Object.fromEntries(own.map((option, index) => [keys[index] ?? "", () => choose(option)])),
    p: pass && (() => choose(pass)),
  });
  const isDense = own.every(({ label, detail }) => !detail && label.length < 24);
  const button = (option: Choice, index: number) => (
    <button
      type="button"
      class="option"
      data-option={option.id}
      hidden={!option.label.toLowerCase().includes(words.toLowerCase())}
      onClick={() => choose(option)}
      {...pointsAt(option.about)}
    >
      {keys[index] && !/^\d/.test(option.label) && <kbd aria-hidden="true">{keys[index]}</kbd>}
      <span class="words">
        <span class="label">
          <Prose parts={option.parts.map((part) => ({ ...part, entry: undefined }))} />
        </span>
        {option.detail && <small>{option.detail}</small>}
      </span>
    </button>
  );
  return (
    <>
      {cause && <Line parts={cause.parts} class="cause" />}
      <h2 id="prompt" aria-live="polite">
        <Prose parts={decision.parts} />
      </h2>
      {own.length === 0 && pass && (
        <small>
          The others cannot tell.{state.waiting.clock === null && " No clock is running, so play waits for you."}
        </small>
      )}
      {own.length > MANY && (
        <input
          type="search"
          placeholder="Filter, or pick on the board"
          aria-label="Filter the options"
          onInput={(event) => setWords(event.currentTarget.value)}
        />
      )}
      <div class={isDense ? "options dense scrolls" : "options scrolls"}>{own.map(button)}</div>
      <footer>
        <Asides options={decision.options.filter(({ aside }) => aside)} choose={choose} />
        {suggested && (
          <button
            type="button"
            class="link"
            id="suggest"
            title="Answers as a bot would"
            onClick={() => choose(suggested)}
          >
            Choose for me
          </button>
        )}
        {pass && (
          <button type="button" class="pass" data-option={pass.id} onClick={() => choose(pass)}>
            <kbd aria-hidden="true">P</kbd> {pass.label}
          </button>
        )}
      </footer>
    </>
  );
}

export function Asides({ options, choose }: { options: Choice[]; choose: (option: Choice) => void }) {
  return options.map((option) => (
    <button
      type="button"
      class={option.entry ? undefined : "link"}
      data-option={option.id}
      title={option.detail}
      onClick={() => choose(option)}
    >
      {option.label}
    </button>
  ));
}
