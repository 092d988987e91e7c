// What the referee makes of a work: its mistakes, the card that is being written, and what each ability really does.

import { svgAddress } from "../../shared/decks";
import type { Region } from "../../shared/protocol";
import type { Bench } from "../bench";
import { capitalised } from "../values";
import type { PaneProps } from "./pane";
import { PictureChooser } from "./picture";

const MOST_PROBLEMS = 8;

/** Reports put names between backquotes. */
function marked(text: string) {
  return capitalised(text)
    .split("`")
    .map((part, at) => (at % 2 ? <code>{part}</code> : part));
}

export function Problems({ bench, goTo }: { bench: Bench; goTo: (region: Region) => void }) {
  const problems = bench.examined?.problems ?? [];
  return (
    <ul class="problems" aria-label="Problems">
      {problems.slice(0, MOST_PROBLEMS).map(({ severity, message, help, labels, fixes }, at) => {
        const label = labels.find((it) => bench.pathOf(it.file));
        return (
          <li key={at} class={severity}>
            <b>{marked(message)}</b>
            {help?.split("\n").map((line) => (
              <p>{marked(line)}</p>
            ))}
            <div class="line">
              {fixes.slice(0, 3).map((fix) => (
                <button disabled={!bench.isCurrent} onClick={() => bench.apply(fix)}>
                  {marked(fix.title)}
                </button>
              ))}
              {label && (
                <button class="link" onClick={() => goTo(label)}>
                  Show line {label.line}
                </button>
              )}
            </div>
          </li>
        );
      })}
      {problems.length > MOST_PROBLEMS && <small>And {problems.length - MOST_PROBLEMS} more.</small>}
    </ul>
  );
}

export function Meaning({ bench }: PaneProps) {
  const { examined, resolved, focus } = bench;
  const card = resolved?.of === focus.join(".") ? resolved.card : null;
  const own = focus.slice(Number(focus[0] === "patch")).join(".");
  const all = examined?.meanings ?? [];
  const isOwn = ({ path }: { path: string }) => `${path}.`.startsWith(`${own}.`);
  const meanings = [...all.filter(isOwn), ...all.filter((it) => !isOwn(it))];
  const titleOf = (path: string, name: string) => {
    const [kind, id] = path.split(".");
    const whole = bench.schema?.kinds.find((it) => it.id === kind);
    const entry = whole?.entries.find((it) => it.id === id)?.name ?? name;
    const part = whole?.fields.find((it) => it.id === path.split(".")[2])?.label ?? name;
    return entry === part ? entry : `${entry}: ${part}`;
  };
  return (
    <>
      {card && (
        <figure>
          <img class="card" alt={`The card ${card.name}`} src={svgAddress(card.svg)} />
          <PictureChooser bench={bench} card={card.path} />
        </figure>
      )}
      {examined?.problems.length === 0 && <p class="good">✓ The referee finds no mistakes.</p>}
      {meanings.length + (examined?.changes.length ?? 0) > 0 && <h3>What it really does</h3>}
      <ul class="meanings">
        {meanings.map(({ path, name, does }) => (
          <li key={path}>
            <b>{titleOf(path, name)}.</b> {does}
          </li>
        ))}
        {examined?.changes.map((change) => (
          <li key={change}>{change}</li>
        ))}
      </ul>
    </>
  );
}
