// One form of a plan: a single choice, or a list of counters.

import { useState } from "preact/hooks";
import { Figure, Icon } from "../../shared/Icons";
import type { Form, Item } from "../../shared/protocol";
import { pointsAt } from "../../shared/targets";
import { describeMark } from "../../shared/tooltip";
import { useTable } from "../context";
import { useKeys } from "../keys";
import { keysFor } from "./Options";
import type { Planning } from "./usePlan";

type Props = { form: Form; planning: Planning };

export function FormView({ form, planning, isNeeded, isLast }: Props & { isNeeded: boolean; isLast: boolean }) {
  const [changing, setChanging] = useState<string | undefined>(undefined);
  const isMany = form.layout === "basket" || form.layout === "quota";
  const chosen = isMany ? undefined : form.items.find(({ count }) => count > 0);
  const style = ["form", form.layout, form.under !== null && "under", isNeeded && "needed"].filter(Boolean).join(" ");
  const offered = !isMany && isLast && form.layout !== "reaction" ? form.items.filter(({ pick }) => pick) : [];
  const numbered = offered.filter(({ mark }) => /^\d/.test(mark.label ?? ""));
  const keys = keysFor(numbered.map(({ mark }) => mark.label ?? ""));
  useKeys(Object.fromEntries(numbered.map((item, index) => [keys[index] ?? "", () => planning.add(form, item)])));
  if (form.layout === "reaction") return <Reaction form={form} planning={planning} />;
  if (chosen && (!isLast || form.fills) && changing !== chosen.pick?.id) {
    return (
      <section class={`${style} settled`} data-form={form.key} title={form.title}>
        <Icon name="tick" />
        <b {...pointsAt(chosen.mark.about)}>{chosen.mark.label}</b>
        <small>{form.title}</small>
        <button type="button" class="link" onClick={() => setChanging(chosen.pick?.id)}>
          Change
        </button>
      </section>
    );
  }
  const shared = new Set(form.items.flatMap((item) => (isShared(item, form) ? cautionOf(item) : [])));
  const groups = new Map<string, Item[]>();
  for (const item of form.items)
    groups.set(item.mark.group ?? "", [...(groups.get(item.mark.group ?? "") ?? []), item]);
  return (
    <section class={style} data-form={form.key}>
      <header>
        <h2>{form.title}</h2>
        {isMany && <Tally form={form} />}
        {isMany && form.fills && form.touched && (
          <button type="button" class="link" onClick={() => planning.refill(form)}>
            Suggest
          </button>
        )}
        {isMany && form.picks.length > 0 && (
          <button type="button" class="link" onClick={() => planning.clear(form)}>
            Clear
          </button>
        )}
      </header>
      {form.lines.map((line) => (
        <small>{line}</small>
      ))}
      {[...shared].map((caution) => (
        <small class="caution">
          <Icon name="warning" /> {caution}
        </small>
      ))}
      {[...groups].map(([name, items]) => (
        <Group key={name} name={name} items={items} form={form} planning={planning} />
      ))}
    </section>
  );
}

/** What an item warns of, before it is picked. */
const cautionOf = ({ mark, open, count }: Item) => (open && count === 0 && !mark.faded && mark.caution) || "";

/** A caution that several counters share is written once, and each has only its sign. */
function isShared(item: Item, { items, layout }: Form) {
  const alike = items.filter((other) => cautionOf(other) === cautionOf(item));
  return layout === "basket" && cautionOf(item) !== "" && alike.length > 1;
}

function Tally({ form: { picks, room, total, goal, unit } }: { form: Form }) {
  return (
    <span class="tally">
      {room !== null && (
        <span>
          <b>{picks.length}</b> of {room}
        </span>
      )}
      {unit && (
        <span>
          <b>{total}</b> {goal !== null && `of ${goal} `}
          {unit}
        </span>
      )}
    </span>
  );
}

function Group({ name, items, form, planning }: Props & { name: string; items: Item[] }) {
  const isMany = form.layout === "basket" || form.layout === "quota";
  const isWordy = items.some(({ mark }) => mark.at === "row" || (form.layout === "plain" && mark.detail));
  const list = (
    <div class={isMany ? "counts" : isWordy ? "options" : "options dense"}>
      {items.map((item) =>
        isMany ? (
          <Counter item={item} form={form} planning={planning} />
        ) : (
          <Choice item={item} isWordy={isWordy} take={() => planning.add(form, item)} />
        ),
      )}
    </div>
  );
  if (name && items.every(({ mark }) => mark.faded)) {
    return (
      <details open={items.some(({ count }) => count > 0) || undefined}>
        <summary>
          {name} ({items.length})
        </summary>
        {list}
      </details>
    );
  }
  const rest = items.flatMap((item) =>
    Array<Item>(item.open ? Math.max((item.stock ?? 0) - item.count, 0) : 0).fill(item),
  );
  return (
    <>
      {name && (
        <h3>
          {name}
          {form.layout === "basket" && rest.length > 1 && (
            <button type="button" class="link all" onClick={() => planning.add(form, ...rest)}>
              All
            </button>
          )}
        </h3>
      )}
      {list}
    </>
  );
}

/** An item's figure and words. */
function Face({ item, isWordy, isBrief }: { item: Item; isWordy?: boolean; isBrief?: boolean }) {
  const { shapes } = useTable();
  const [{ mark }, caution] = [item, cautionOf(item)];
  return (
    <>
      <Figure mark={mark} shapes={shapes} />
      <span class="words">
        <span class="label">{mark.label}</span> {mark.text && <span class="text">{mark.text}</span>}
        {isWordy && mark.detail && <small>{mark.detail}</small>}
        {caution && !isBrief && <small class="caution">{caution}</small>}
        {caution && isBrief && (
          <span class="caution sign" role="img" aria-label={caution} title={caution}>
            <Icon name="warning" />
          </span>
        )}
      </span>
    </>
  );
}

/** What makes a button point at its item's thing, and show its text. */
function standingFor({ mark, pick }: Item, isWordy = false) {
  const ref = (element: Element | null) => {
    if (element && (mark.detail || mark.entry)) describeMark(element, mark);
    element?.toggleAttribute("data-legible", isWordy || !mark.detail);
  };
  return { ref, "data-option": pick?.id, ...pointsAt(mark.about) };
}

function Choice({ item, isWordy, take }: { item: Item; isWordy: boolean; take: () => void }) {
  return (
    <button
      type="button"
      class={item.mark.faded ? "option faded" : "option"}
      aria-pressed={item.count > 0}
      aria-disabled={!item.pick}
      onClick={item.pick ? take : undefined}
      {...standingFor(item, isWordy)}
    >
      <Face item={item} isWordy={isWordy} />
    </button>
  );
}

function Counter({ item, form, planning }: Props & { item: Item }) {
  const { count, open, stock, mark, kind } = item;
  const [add, remove] = [() => planning.add(form, item), () => planning.remove(form, item)];
  const isSingle = stock === 1 || (kind === "pass" && form.unit !== "");
  const isLive = open || count > 0;
  return (
    <div class={`counter${count > 0 ? " picked" : ""}${isLive ? "" : " faded"}`}>
      <button
        type="button"
        class="face"
        data-repeats={!isSingle || undefined}
        aria-pressed={isSingle ? count > 0 : undefined}
        aria-disabled={isSingle ? !isLive : !open}
        onClick={isSingle && count > 0 ? remove : open ? add : undefined}
        {...standingFor(item)}
      >
        <Face item={item} isBrief={isShared(item, form)} />
        {isSingle && <span class="box">{count > 0 && <Icon name="tick" />}</span>}
      </button>
      {!isSingle && (
        <span class="stepper" data-repeats>
          <button type="button" aria-label={`One fewer: ${mark.label}`} disabled={count === 0} onClick={remove}>
            <Icon name="minus" />
          </button>
          <output>
            {count}
            {stock !== null && <small>/{stock}</small>}
          </output>
          <button type="button" aria-label={`One more: ${mark.label}`} disabled={!open} onClick={add}>
            <Icon name="plus" />
          </button>
        </span>
      )}
    </div>
  );
}

/** Abilities that the seat may use on the way. It uses none unless one is picked. */
function Reaction({ form, planning }: Props) {
  return (
    <section class="form reaction" data-form={form.key}>
      <small title={form.title}>You may use</small>
      {form.items.map((item) => (
        <Choice
          item={item}
          isWordy={false}
          take={() => (item.count > 0 ? planning.clear(form) : planning.add(form, item))}
        />
      ))}
    </section>
  );
}
