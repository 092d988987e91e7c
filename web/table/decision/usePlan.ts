// The plan that a seat is putting together. The engine works out what it comes to, and the page keeps only the picks.

import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { Refusal, explain } from "../../shared/api";
import type { Answer, Choice, Decision, Form, Item, Picked, Plan } from "../../shared/protocol";
import { useTable } from "../context";

type Picks = Record<string, Picked[]>;

/** The odds are asked for once the player has paused for this many milliseconds. */
const PAUSE = 350;

const isLaidOut = ({ layout }: Form) => layout !== "plain" && layout !== "reaction";

export type Planning = ReturnType<typeof usePlan>;

export function usePlan(decision: Decision, hasForm: boolean) {
  const { seat, state } = useTable();
  const [plan, setPlan] = useState<Plan | null>(null);
  const [isPending, setPending] = useState(hasForm || state.offer.length > 0);
  const draft = useRef({ picks: {} as Picks, earlier: [] as Picks[], requests: 0 }).current;
  const { number } = decision;

  const ask = (more: object) =>
    seat.ask<Plan | null>("plan", { number, edition: state.edition, picks: draft.picks, ...more });

  /** Gives undefined if a later change has overtaken it, or the game has moved on. */
  async function work(picks: Picks, more: object = {}) {
    const mine = ++draft.requests;
    draft.picks = picks;
    setPending(true);
    const next = await ask(more).catch((error) => {
      if (!(error instanceof Refusal && error.status === 409)) seat.notify(explain(error));
    });
    if (mine !== draft.requests) return undefined;
    setPending(false);
    if (next) draft.picks = Object.fromEntries(next.forms.flatMap((it) => (it.touched ? [[it.key, it.picks]] : [])));
    return next;
  }

  async function show(picks: Picks) {
    const next = await work(picks);
    if (next !== undefined) present(next);
  }

  /** A plan of nothing but plain questions is sent with its last answer, as they would have been one by one. */
  function present(next: Plan | null) {
    const isPlain = next && !next.forms.some(isLaidOut);
    if (isPlain && next.needs === null) send(next.answers);
    else setPlan(isPlain && next.forms.length < 2 ? null : next);
  }

  const send = (answers: Answer[]) => seat.act({ do: "confirm", number, answers });

  function change(form: Form, edit: (picks: Picked[]) => Picked[] | undefined) {
    const { [form.key]: old = form.picks, ...others } = draft.picks;
    const picks = edit(old);
    draft.earlier.push(draft.picks);
    show(picks ? { ...others, [form.key]: picks } : others);
  }

  async function begin(answers: Answer[]) {
    const next = await work({}, { answers });
    if (next?.forms.some(isLaidOut) || next?.needs) present(next);
    else if (answers.length > 0 && hasForm) show({});
  }

  useLayoutEffect(() => {
    if (isPending) begin(state.offer);
    return () => void (draft.requests += 1);
  }, []);

  useEffect(() => {
    if (!plan?.forms.some(({ layout, picks }) => layout === "basket" && picks.length > 0) || plan.odds.length > 0)
      return;
    const mine = draft.requests;
    const add = (next: Plan | null) => mine === draft.requests && next?.odds.length && setPlan(next);
    const timer = setTimeout(() => ask({ odds: true }).then(add, () => {}), PAUSE);
    return () => clearTimeout(timer);
  }, [plan]);

  const isChanged = Object.keys(draft.picks).length > 0;
  const cancel = () => {
    draft.earlier = [];
    if (state.offer.length > 0) seat.act({ do: "drop_offer" });
    show({});
  };
  return {
    plan,
    isPending,
    canConfirm: plan !== null && plan.needs === null && !isPending && !seat.isBusy,
    confirm: () => plan && send(plan.answers),
    cancel: isChanged ? cancel : undefined,
    back: isChanged ? () => (draft.earlier.length > 0 ? show(draft.earlier.pop() ?? {}) : cancel()) : undefined,

    /** Takes an option of the decision itself, which may start a plan. */
    async choose({ id, label, kind, aside }: Choice) {
      if (isPending || seat.isBusy) return;
      const isFinal = aside || kind === "pass" || kind === "no";
      const next = isFinal ? null : await work({ [decision.ask]: [{ id, label }] });
      if (next === null || next?.answers.length === 0) seat.act({ do: "choose", number, id });
      else if (next) present(next);
    },

    /** In a full quota, the new pick takes the place of the last of another sort. */
    add(form: Form, ...items: Item[]) {
      const added = items.flatMap(({ pick }) => (pick ? [pick] : []));
      const isAlike = (pick: Picked) => pick.label === added[0].label;
      change(form, (picks) => {
        if (form.layout === "basket" || (form.layout === "quota" && plan?.needs === form.key))
          return [...picks, ...added];
        if (form.layout !== "quota") return added;
        return [...picks.filter(isAlike), ...added, ...picks.filter((pick) => !isAlike(pick))];
      });
    },
    remove(form: Form, { pick }: Item) {
      change(form, (picks) => {
        const last = picks.findLastIndex(({ label }) => label === pick?.label);
        return picks.filter((_, index) => index !== last);
      });
    },
    clear: (form: Form) => change(form, () => []),
    refill: (form: Form) => change(form, () => undefined),
  };
}
