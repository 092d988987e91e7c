// Dresses a line of text: players get their emblems, cards their text, and dice their faces.

import { Player } from "../shared/Icons";
import type { Die, Part } from "../shared/protocol";
import { pointsAt } from "../shared/targets";
import { describe } from "../shared/tooltip";
import { useTable } from "./context";

export function Prose({ parts }: { parts: Part[] }) {
  const { glossary } = useTable().about;
  return parts.map(({ text, seat, die, entry }) => {
    if (die) return <DieFace die={die} />;
    if (seat) return <Player seat={seat} name={text} />;
    if (!entry) return text;
    const term = Object.hasOwn(glossary, entry) ? glossary[entry] : undefined;
    if (!term) return <span class="named">{text}</span>;
    const note = { title: term.name, lines: [term.text] };
    return (
      <span key={entry} class="named term" ref={(element) => void (element && describe(element, note))}>
        {text}
      </span>
    );
  });
}

/** A line of the log, which points at the things that it names. */
export function Line({ parts, class: style }: { parts: Part[]; class?: string }) {
  const pointing = pointsAt(...parts.flatMap(({ thing, seat }) => (thing && !seat ? [thing] : [])));
  return (
    <p class={style} {...pointing} onClick={pointing.onFocus}>
      <Prose parts={parts} />
    </p>
  );
}

function DieFace({ die: { face, success, needs } }: { die: Die }) {
  const label = [face, needs !== undefined && `needing ${needs}`, success && "a success"].filter(Boolean).join(", ");
  return (
    <span class="roll" role="img" aria-label={label} title={label}>
      <span class={success ? "die success" : "die"}>{face}</span>
      {needs !== undefined && <sub>{needs}+</sub>}
    </span>
  );
}
