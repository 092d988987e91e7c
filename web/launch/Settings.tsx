// The fields in which a game's settings are changed.

import { Problems } from "../shared/Problems";
import type { LaunchForm, Problem, Setting } from "../shared/protocol";
import type { Setup } from "./setup";

type Props = { form: LaunchForm | null; setup: Setup; problems: Problem[]; change: (part: Partial<Setup>) => void };

export function Settings({ form, setup, problems, change }: Props) {
  const field = (setting: Setting) => {
    const { id, name, doc, type } = setting;
    const { [id]: edited, ...others } = setup.settings;
    const set = (value: string) => change({ settings: { ...others, [id]: value } });
    return (
      <div key={id} class={type === "text" || type.startsWith("[") ? "setting long" : "setting"}>
        <label for={`setting-${id}`}>
          <b>{name}</b>
          <small>{doc}</small>
        </label>
        {edited !== undefined && (
          <button type="button" class="link" onClick={() => change({ settings: others })}>
            Reset
          </button>
        )}
        <Control setting={setting} value={edited ?? String(setting.usual ?? "")} set={set} />
        <Problems problems={problems.filter((problem) => problem.setting === id)} />
      </div>
    );
  };
  return (
    <section id="settings">
      <h3>Settings</h3>
      {form?.settings.filter((setting) => !setting.per_seat).map(field)}
      <details open={setup.typed !== "" || setup.seed !== "" || undefined}>
        <summary>For playtesting</summary>
        <div class="setting">
          <label for="seed">
            <b>Seed</b>
            <small>The same number deals the same game, so whoever knows it can know every card.</small>
          </label>
          <input
            id="seed"
            inputMode="numeric"
            maxLength={15}
            placeholder="Random"
            value={setup.seed}
            onInput={(event) => change({ seed: event.currentTarget.value.replace(/\D/g, "") })}
          />
        </div>
        <div class="setting long">
          <label for="sets">
            <b>Other changes</b>
            <small>One to a line, as KIND.ID.FIELD=VALUE.</small>
          </label>
          <textarea
            id="sets"
            rows={2}
            spellcheck={false}
            value={setup.typed}
            onInput={(event) => change({ typed: event.currentTarget.value })}
          />
        </div>
      </details>
    </section>
  );
}

function Control({ setting, value, set }: { setting: Setting; value: string; set: (value: string) => void }) {
  const { type, choices } = setting;
  const id = `setting-${setting.id}`;
  const typed = ({ currentTarget }: { currentTarget: { value: string } }) => set(currentTarget.value);
  if (type === "bool")
    return <input id={id} type="checkbox" checked={value === "true"} onChange={() => set(String(value !== "true"))} />;
  if (type === "int") return <input id={id} type="number" value={value} onInput={typed} />;
  if (choices.length === 0) return <input id={id} spellcheck={false} value={value} onInput={typed} />;
  if (!type.startsWith("[")) {
    return (
      <select id={id} value={value} onChange={typed}>
        {type.endsWith("?") && <option value="">None</option>}
        {choices.map((choice) => (
          <option value={choice.id}>{choice.name}</option>
        ))}
      </select>
    );
  }
  const items = value.split(",").flatMap((item) => item.trim() || []);
  const toggle = (item: string) =>
    set(String(items.includes(item) ? items.filter((it) => it !== item) : [...items, item]));
  return (
    <details id={id} class="ticks">
      <summary>{items.map((item) => choices.find((it) => it.id === item)?.name ?? item).join(", ") || "None"}</summary>
      {choices.map((choice) => (
        <label>
          <input type="checkbox" checked={items.includes(choice.id)} onChange={() => toggle(choice.id)} /> {choice.name}
        </label>
      ))}
    </details>
  );
}
