// The open decision: its options, or the plan that starts from it.

import { useLayoutEffect } from "preact/hooks";
import { drawArrows } from "../../shared/board/arrows";
import type { Choice, Decision, Plan } from "../../shared/protocol";
import { type Target, light, point } from "../../shared/targets";
import { hideTooltip } from "../../shared/tooltip";
import { Asides, Options } from "./Options";
import { PlanView } from "./PlanView";
import { type Opening, type Planning, usePlan } from "./usePlan";

type Props = {
  /** None while an opening has to wait, with its picks kept. */
  decision?: Decision | null;
  hasForm: boolean;
  opening?: Opening;
  onOpen?: (option: Choice) => void;
};

export function Deciding({ decision, hasForm, opening, onOpen }: Props) {
  const planning = usePlan(decision, hasForm, opening);
  const { plan, isPending } = planning;
  const choose = (option: Choice) => (option.aside && onOpen ? onOpen(option) : planning.choose(option));
  const isLoading = !plan && ((isPending && hasForm) || opening !== undefined);
  useLayoutEffect(() => {
    if (!decision) return;
    const options = isLoading ? [] : decision.options.filter(({ about }) => about);
    light(plan ? targetsOf(plan, planning) : options.map((option) => ({ ...option, take: () => choose(option) })));
    drawArrows(picked(plan, "basket"), picked(plan, "one")[0]);
    return () => {
      light([]);
      drawArrows([], undefined);
    };
  });
  useLayoutEffect(() => () => (point([]), hideTooltip()), []);
  if (!decision) return null;
  const asides = opening ? [] : decision.options.filter(({ aside }) => aside);
  const parts = opening ? [{ text: opening.option.label }] : decision.parts;
  return (
    <div class="deciding" aria-busy={isPending}>
      {plan ? (
        <PlanView plan={opening ? plan : headed(plan, decision)} planning={planning}>
          <Asides options={asides} choose={choose} />
        </PlanView>
      ) : (
        <Options decision={isLoading ? { ...decision, parts, options: [] } : decision} choose={choose} />
      )}
    </div>
  );
}

/** A plan is worked out in an imagined game, so the decision has the truer words for its own question. */
function headed(plan: Plan, { ask, prompt }: Decision): Plan {
  const forms = plan.forms.map((form) =>
    form.key === ask && form.layout === "plain" ? { ...form, title: prompt } : form,
  );
  return { ...plan, forms };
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
