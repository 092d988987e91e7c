// One side of a sheet, such as a deal: a field for each term that has a value, and a button for each other term.

import { Icon } from "../../shared/Icons";
import type { Field, Form, Item } from "../../shared/protocol";
import type { Planning } from "./usePlan";

export function SheetView({ form, planning }: { form: Form; planning: Planning }) {
  // While one of its terms has a question open, a side is only its heading.
  const terms = form.done ? form.items.filter(({ open }) => open) : [];
  return (
    <section class="form sheet" data-form={form.key}>
      <h2>{form.title}</h2>
      <div class="counts">
        {terms.map(
          (item) => item.field && <FieldView item={item} field={item.field} form={form} planning={planning} />,
        )}
      </div>
      <div class="terms">
        {terms.map(
          (item) =>
            !item.field && (
              <button
                type="button"
                data-option={item.pick?.id}
                title={item.mark.detail}
                onClick={() => planning.add(form, item)}
              >
                {item.mark.label}
              </button>
            ),
        )}
      </div>
      {form.picks.length > 0 && form.lines.map((line) => <small>{line}</small>)}
    </section>
  );
}

function FieldView({ item, field, form, planning }: { item: Item; field: Field; form: Form; planning: Planning }) {
  const { name, value, choices } = field;
  const setter = (id: string) => {
    const choice = choices.find((each) => each.id === id);
    return choice && (() => planning.set(form, item, choice));
  };
  const isNumber = [value, ...choices.map(({ id }) => id)].every((id) => /^\d+$/.test(id));
  const isSet = isNumber ? value !== "0" : choices.some(({ id }) => id === value);
  const [less, more] = [-1, 1].map((step) => setter(String(Number(value) + step)));
  return (
    <div class={isSet ? "counter picked" : "counter"} data-term={item.pick?.id} title={item.mark.detail}>
      <span class="face">{name}</span>
      {isNumber ? (
        <span class="stepper" data-repeats>
          <button type="button" aria-label={`One fewer: ${name}`} disabled={!less} onClick={less}>
            <Icon name="minus" />
          </button>
          <output>{value}</output>
          <button type="button" aria-label={`One more: ${name}`} disabled={!more} onClick={more}>
            <Icon name="plus" />
          </button>
        </span>
      ) : (
        <select
          aria-label={item.mark.label}
          value={isSet ? value : ""}
          onChange={(event) => setter(event.currentTarget.value)?.()}
        >
          {!isSet && <option value="">None</option>}
          {choices.map(({ id, label }) => (
            <option value={id}>{label}</option>
          ))}
        </select>
      )}
    </div>
  );
}
