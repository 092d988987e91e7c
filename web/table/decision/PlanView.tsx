// A plan: its forms, what would come of it, its cautions, and the buttons that change or send it.

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Icon } from "../../shared/Icons";
import { colourOf } from "../../shared/paints";
import type { Form, Panel, Plan } from "../../shared/protocol";
import { Line } from "../Prose";
import { useKeys } from "../keys";
import { FormView } from "./FormView";
import { SheetView } from "./SheetView";
import type { Planning } from "./usePlan";

/** @param children What else can be done, while nothing is picked. */
export function PlanView({
  plan,
  planning,
  children,
}: {
  plan: Plan;
  planning: Planning;
  children: ComponentChildren;
}) {
  const { back, cancel, confirm, canConfirm } = planning;
  const forms = useRef<HTMLDivElement>(null);
  useKeys({ c: canConfirm && confirm, backspace: back, escape: cancel });
  useLayoutEffect(() => forms.current?.querySelector(".needed")?.scrollIntoView({ block: "nearest" }), [plan.needs]);
  const needed = plan.forms.find(({ key }) => key === plan.needs);
  const sheets = plan.forms.filter(({ layout }) => layout === "sheet");
  // A sheet shows the answers to its own questions.
  const isShown = (form: Form) => form === needed || !sheets.some(({ key }) => key === form.under);
  return (
    <>
      {planning.isResumed && <small id="resumed">Play was interrupted. Here is what still fits of your plan.</small>}
      <div class="forms scrolls" ref={forms}>
        {plan.forms
          .filter(isShown)
          .map((form) =>
            form.layout === "sheet" ? (
              <SheetView key={form.key} form={form} planning={planning} />
            ) : (
              <FormView
                key={form.key}
                form={form}
                planning={planning}
                isNeeded={form === needed}
                isLast={form === plan.forms.at(-1)}
              />
            ),
          )}
        {plan.needs === null && (plan.lines.length > 0 || plan.chance) && (
          <details class="outcome" open>
            <summary>What will happen</summary>
            {plan.lines.map((parts) => (
              <Line parts={parts} />
            ))}
            {plan.chance && <p>Then dice are rolled or something hidden is shown, which cannot be taken back.</p>}
          </details>
        )}
      </div>
      {plan.odds.map((odds) => (
        <Odds key={odds.id} odds={odds} />
      ))}
      {plan.cautions.length > 0 && (
        <ul class="cautions" role="status">
          {plan.cautions.map((caution) => (
            <li>
              <Icon name="warning" /> {caution}
            </li>
          ))}
        </ul>
      )}
      <footer>
        {back && (
          <button type="button" class="quiet" id="plan-back" data-repeats onClick={back}>
            Back
          </button>
        )}
        {cancel ? (
          <button type="button" class="quiet" id="plan-cancel" onClick={cancel}>
            Cancel
          </button>
        ) : (
          children
        )}
        {needed?.layout !== "plain" && (
          <button type="button" class="primary" id="confirm" disabled={!canConfirm} onClick={confirm}>
            {plan.cautions.length > 0 && !needed ? "Confirm anyway" : sheets.at(-1)?.done || "Confirm"}
          </button>
        )}
      </footer>
    </>
  );
}

function Odds({ odds: { title, lines, marks } }: { odds: Panel }) {
  const colour = (written?: string) => colourOf(written) ?? "var(--dim)";
  return (
    <div class="odds" title={lines.join(" ")}>
      <p>
        <b>{title}</b>
        {marks.map((mark) => (
          <span style={{ color: colour(mark.colour) }}>
            {mark.label} {mark.count}%
          </span>
        ))}
      </p>
      <div class="bar">
        {marks.map((mark) => (
          <span style={{ flex: String(mark.count), background: colour(mark.colour) }} />
        ))}
      </div>
    </div>
  );
}
