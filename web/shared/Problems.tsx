// Errors and warnings, and what mods change.

import type { ModChanges, Problem } from "./protocol";

/** The rest of a mod's changes are folded away. */
const FIRST_CHANGES = 6;

/** Each is one sentence, with its source folded away. */
export function Problems({ problems }: { problems: Pick<Problem, "severity" | "summary" | "report">[] }) {
  return problems.map(({ severity, summary, report }) => (
    <div class={`problem ${severity}`}>
      <p>{summary}</p>
      <details>
        <summary>Details, for authors</summary>
        <pre tabIndex={0}>{report}</pre>
      </details>
    </div>
  ));
}

export function Changes({ mods }: { mods: ModChanges[] }) {
  const section = ({ id, name, doc, changes }: ModChanges) => {
    const lines = changes.map(({ text }) => <p>{text}</p>);
    const rest = lines.splice(FIRST_CHANGES);
    return (
      <section key={id}>
        <h3>{name}</h3>
        <small>{doc}</small>
        {lines}
        {rest.length > 0 && (
          <details>
            <summary>{rest.length} more</summary>
            {rest}
          </details>
        )}
      </section>
    );
  };
  return <div class="changes">{mods.filter((each) => each.doc || each.changes.length > 0).map(section)}</div>;
}
