// A work's cards on paper, and as decks for Tabletop Simulator.

import { useState } from "preact/hooks";
import { deckFacts, saveDeck, svgAddress } from "../../shared/decks";
import type { Paper } from "../../shared/protocol";
import { ask } from "../engine";
import { useLoad } from "../task";
import type { PaneProps } from "./pane";

export function Print({ bench, isShown }: PaneProps) {
  const [paper, setPaper] = useState<Paper>(/-(US|CA|MX)$/.test(navigator.language) ? "letter" : "a4");
  const [backs, setBacks] = useState(true);
  const printout = useLoad(
    async () => (isShown ? ask("workshop/print", { draft: bench.draft, paper, backs }) : undefined),
    [isShown, bench.examined, paper, backs],
  );
  if (!printout.result) return <p role="alert">{printout.failure}</p>;
  const { cards, pages, decks } = printout.result;
  if (cards === 0) return <p>This mod adds and changes no card, so there is nothing to print.</p>;
  return (
    <>
      <div class="line">
        <button class="primary" disabled={printout.isRunning} onClick={() => print()}>
          Print {cards === 1 ? "1 card" : `${cards} cards`}
        </button>
        <select aria-label="Paper" value={paper} onChange={(event) => setPaper(event.currentTarget.value as Paper)}>
          <option value="a4">A4</option>
          <option value="letter">Letter</option>
        </select>
        <label>
          <input type="checkbox" checked={backs} onChange={(event) => setBacks(event.currentTarget.checked)} /> With
          backs
        </label>
      </div>
      <p>
        Print at 100%, and cut along the marks.{" "}
        {backs && "For the backs, print on both sides and turn on the long edge."}
      </p>
      <div class={`sheets ${paper}`}>
        {pages.map((page, at) => (
          <img key={at} alt={`Page ${at + 1}`} src={svgAddress(page)} />
        ))}
      </div>
      <h3>For Tabletop Simulator</h3>
      <p>Choose Objects, Components, Custom, Deck. Give it these two pictures and these numbers.</p>
      {decks.map((deck, at) => (
        <div class="box" key={at}>
          <b>{deck.name}</b> <small>{deckFacts(deck)}</small>
          <div class="line">
            <button onClick={() => saveDeck(deck, "face")}>Save the faces</button>
            <button onClick={() => saveDeck(deck, "back")}>Save the back</button>
          </div>
        </div>
      ))}
    </>
  );
}
