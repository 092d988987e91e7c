// The open decision: its options, or the plan that starts from it.

import { useLayoutEffect } from "preact/hooks";
import { drawArrows } from "../../shared/board/arrows";
import type { Decision, Plan } from "../../shared/protocol";
import { type Target, light, point } from "../../shared/targets";
import { hideTooltip } from "../../shared/tooltip";
import { Options } from "./Options";
import { PlanView } from "./PlanView";
import { type Planning, usePlan } from "./usePlan";

export function Deciding({ decision, hasForm }: { decision: Decision; hasForm: boolean }) {
  const planning = usePlan(decision, hasForm);
  const { plan, isPending, choose } = planning;
  const isLoading = !plan && isPending && hasForm;
  useLayoutEffect(() => {
    const options = isLoading ? [] : decision.options.filter(({ about }) => about);
    light(plan ? targetsOf(plan, planning) : options.map((option) => ({ ...option, take: () => choose(option) })));
    drawArrows(picked(plan, "basket"), picked(plan, "one")[0]);
  });
  useLayoutEffect(
    () => () => {
      light([]);
      point([]);
      drawArrows([], undefined);
      hideTooltip();
    },
    [],
  );
  return (
    <div class="deciding" aria-busy={isPending}>
      {plan ? (
        <PlanView plan={plan} planning={planning} asides={decision.options.filter(({ aside }) => aside)} />
      ) : (
        <Options decision={isLoading ? { ...decision, options: [] } : decision} choose={choose} />
      )}
    </div>
  );
}

/** The things that are picked in the forms of one layout. */
function picked(plan: Plan | null, layout: string) {
  const forms = plan?.forms.filter((form) => form.layout === layout && form.under === null) ?? [];
  return forms.flatMap(({ items }) =>
    items.flatMap(({ count, mark }) => (count > 0 && mark.about ? [mark.about] : [])),
  );
}

/** Where several forms offer one thing, the form that needs a pick has it, or else the first. */
function targetsOf(plan: Plan, { add, remove }: Planning) {
  const targets = new Map<string, Target>();
  const needed = plan.forms.filter(({ key }) => key === plan.needs);
  const others = plan.forms.filter(({ key, layout }) => key !== plan.needs && layout !== "plain");
  for (const form of [...needed, ...others]) {
    for (const item of form.items) {
      const { about, label = "", faded } = item.mark;
      if (!about || targets.has(about) || (!item.open && item.count === 0)) continue;
      const harmless = form.layout !== "plain" && form.layout !== "reaction";
      const take = () => (item.open ? add(form, item) : remove(form, item));
      targets.set(about, { about, label, harmless, chosen: item.count > 0, faint: faded, take });
    }
  }
  return [...targets.values()];
}
