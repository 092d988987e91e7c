// Asks the rules why a number is what it is, or why something cannot be picked.

import { useEffect, useState } from "preact/hooks";
import { Dialog } from "../shared/Dialog";
import { explain } from "../shared/api";
import type { Finding } from "../shared/protocol";
import { useTable } from "./context";

/** @param about Questions, with `;` between them. None at all asks about the open decision. */
export function Why({ about }: { about: string }) {
  const { seat, open } = useTable();
  const [answer, setAnswer] = useState<Finding[] | string>("");
  const [typed, setTyped] = useState("");
  const ask = async (questions: string) => {
    const each = questions.split(";").map((question) => seat.ask<Finding[]>("why", { question }));
    const replies = await Promise.allSettled(each);
    const findings = replies.flatMap((reply) => (reply.status === "fulfilled" ? reply.value : []));
    const advice = replies.flatMap((reply) => (reply.status === "rejected" ? [explain(reply.reason)] : []));
    const distinct = [...new Map(findings.map((finding) => [finding.summary, finding])).values()];
    setAnswer(distinct.length > 0 ? distinct : (advice[0] ?? "No rule has anything to say about that."));
  };
  useEffect(() => void ask(about), [about]);
  return (
    <Dialog id="why" title="Why?" onClose={() => open()}>
      <div id="findings" aria-live="polite">
        {typeof answer === "string" ? <p>{answer}</p> : answer.map((finding) => <FindingView {...finding} />)}
      </div>
      <form class="inline" onSubmit={(event) => (event.preventDefault(), ask(typed))}>
        <input
          id="question"
          aria-label="Your question"
          placeholder="Ask about a card, an option or a place"
          value={typed}
          onInput={(event) => setTyped(event.currentTarget.value)}
        />
        <button>Ask</button>
      </form>
    </Dialog>
  );
}

function FindingView({ summary, reasons }: Finding) {
  return (
    <section class="finding">
      <h3>{summary}</h3>
      <ul>
        {reasons.map(({ text, detail }) => (
          <li>
            {text}
            <small>{detail}</small>
          </li>
        ))}
      </ul>
      {reasons.length > 0 && (
        <details>
          <summary>For authors</summary>
          {reasons.map((reason) => (
            <small>
              {reason.package}, at {reason.file}:{reason.line}
            </small>
          ))}
        </details>
      )}
    </section>
  );
}
