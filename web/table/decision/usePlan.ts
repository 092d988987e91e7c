// The plan that a seat is putting together. The engine works out what it comes to, and the page keeps only the picks.

import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { Refusal, explain } from "../../shared/api";
import type { Answer, Choice, Decision, Form, Item, Picked, Plan } from "../../shared/protocol";
import { useTable } from "../context";
import { type Picks, unfinished } from "./unfinished";

/** The odds are asked for once the player has paused for this many milliseconds. */
const PAUSE = 350;

const isLaidOut = ({ layout }: Form) => layout !== "plain" && layout !== "reaction";

export type Planning = ReturnType<typeof usePlan>;

/** An option that interrupts a decision, and what ends the plan that it starts. */
export type Opening = { option: Choice; close: () => void };

export function usePlan(decision: Decision | null | undefined, hasForm: boolean, opening?: Opening) {
  const { seat, state } = useTable();
  const [plan, setPlan] = useState<Plan | null>(null);
  const { picks: left, keep } = unfinished(state, opening ? null : decision);
  const [isPending, setPending] = useState(hasForm || state.offer.length > 0 || left !== undefined);
  const [isResumed, setResumed] = useState(false);
  const draft = useRef({ picks: {} as Picks, earlier: [] as Picks[], requests: 0 }).current;
  const { number = 0, ask: question = "" } = decision ?? {};

  const ask = (more: object) =>
    seat.ask<Plan | null>("plan", {
      number,
      edition: state.edition,
      opening: opening?.option.id,
      picks: draft.picks,
      ...more,
    });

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
    if (!next) return next;
    const kept = Object.fromEntries(next.forms.flatMap((form) => (form.touched ? [[form.key, form.picks]] : [])));
    // The forms beyond one that needs a pick are only out of sight.
    draft.picks = next.needs === null ? kept : { ...picks, ...kept };
    return next;
  }

  async function show(picks: Picks) {
    const next = await work(picks);
    if (next !== undefined) present(next);
  }

  /** A plan of nothing but plain questions is sent with its last answer, as they would have been one by one. */
  function present(next: Plan | null) {
    const isPlain = next && !next.forms.some(isLaidOut);
    const isDropped = next?.forms[0]?.items.some(({ kind, count }) => kind === "pass" && count > 0);
    if (opening && isPlain && isDropped) opening.close();
    else if (isPlain && next.needs === null) send(next.answers);
    else if (!next && opening) seat.act({ do: "choose", number, id: opening.option.id }).then(opening.close);
    else {
      const shown = isPlain && next.forms.length < 2 && !opening ? null : next;
      keep(shown ? draft.picks : {});
      setPlan(shown);
    }
  }

  async function send(answers: Answer[]) {
    keep({});
    if (await seat.act({ do: "confirm", number, answers })) opening?.close();
    else if (plan) keep(draft.picks);
  }

  function change(form: Form, edit: (picks: Picked[]) => Picked[] | undefined, more: Picks = {}) {
    const { [form.key]: old = form.picks, ...others } = draft.picks;
    const picks = edit(old);
    draft.earlier.push(draft.picks);
    show(picks ? { ...others, ...more, [form.key]: picks } : others);
  }

  async function begin(answers: Answer[]) {
    const next = await work({}, { answers });
    if (next?.forms.some(isLaidOut) || next?.needs) present(next);
    else if (answers.length > 0 && hasForm) show({});
  }

  /** Like `begin`, it never sends what it works out. */
  async function resume(picks: Picks) {
    keep({});
    const next = await work(picks);
    if (next?.forms.some(isLaidOut) || next?.needs) {
      setResumed(true);
      present(next);
    } else if (next !== undefined) begin(state.offer);
  }

  useLayoutEffect(() => {
    // An opening is worked out again whenever the game moves on under it.
    if (opening && decision) show(draft.picks);
    else if (left) resume(left);
    else if (!opening && isPending) begin(state.offer);
    return () => void (draft.requests += 1);
  }, [number]);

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
    setResumed(false);
    if (state.offer.length > 0) seat.act({ do: "drop_offer" });
    show({});
  };
  return {
    plan,
    isPending,
    isResumed,
    canConfirm: plan !== null && plan.needs === null && !isPending && !seat.isBusy,
    confirm: () => plan && send(plan.answers),
    cancel: opening?.close ?? (isChanged ? cancel : undefined),
    back: isChanged ? () => (draft.earlier.length > 0 ? show(draft.earlier.pop() ?? {}) : cancel()) : undefined,

    /** Takes an option of the decision itself, which may start a plan. */
    async choose({ id, label, kind }: Choice) {
      if (isPending || seat.isBusy) return;
      const isFinal = kind === "pass" || kind === "no";
      const next = isFinal ? null : await work({ [question]: [{ id, label }] });
      if (next === null || next?.answers.length === 0) seat.act({ do: "choose", number, id });
      else if (next) present(next);
    },

    /** In a full quota, the new pick takes the place of the last of another sort. */
    add(form: Form, ...items: Item[]) {
      const added = items.flatMap(({ pick }) => (pick ? [pick] : []));
      const isAlike = (pick: Picked) => pick.label === added[0].label;
      change(form, (picks) => {
        const hasRoom = form.layout === "quota" ? plan?.needs === form.key : ["basket", "sheet"].includes(form.layout);
        if (hasRoom) return [...picks, ...added];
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
    /** Gives a term of a sheet a new value. */
    set(form: Form, { pick, field }: Item, value: Picked) {
      if (pick && field && !isPending) change(form, (picks) => [...picks, pick], { [field.key]: [value] });
    },
    clear: (form: Form) => change(form, () => []),
    refill: (form: Form) => change(form, () => undefined),
  };
}
