// A group's set-ups, kept in this browser under names.

import { useState } from "preact/hooks";
import { Dialog } from "../shared/Dialog";
import type { Package } from "../shared/protocol";
import { useStored } from "../shared/stored";
import { type Setup, blankSetup } from "./setup";

type Props = { setup: Setup; rulesets: Package[]; onLoad: (setup: Setup) => void };

export function Saved({ setup, rulesets, onLoad }: Props) {
  const [saved, keep] = useStored<{ name: string; setup: Setup }[]>("setups", []);
  const [name, setName] = useState<string | undefined>(undefined);
  const without = (name: string) => saved.filter((each) => each.name !== name);
  const save = (event: Event) => {
    event.preventDefault();
    if (name?.trim()) keep([...without(name.trim()), { name: name.trim(), setup }]);
    setName(undefined);
  };
  return (
    <div id="saved">
      {saved.map(
        (each) =>
          rulesets.some(({ id }) => id === each.setup.ruleset) && (
            <button type="button" class="quiet" onClick={() => onLoad({ ...blankSetup(""), ...each.setup })}>
              {each.name}
            </button>
          ),
      )}
      <button type="button" class="link" id="save-setup" onClick={() => setName(setup.title)}>
        Save this set-up
      </button>
      <button type="button" class="link" onClick={() => onLoad(blankSetup(setup.ruleset))}>
        Start afresh
      </button>
      {name !== undefined && (
        <Dialog id="setups" title="Save this set-up" onClose={() => setName(undefined)}>
          <p>This browser keeps the game, the mods, the players and the settings, to bring back with one click.</p>
          <form class="inline" onSubmit={save}>
            <input
              autofocus
              required
              aria-label="A name for the set-up"
              placeholder="Such as: Friday nights"
              value={name}
              onInput={(event) => setName(event.currentTarget.value)}
            />
            <button class="primary">{saved.some((each) => each.name === name.trim()) ? "Replace" : "Save"}</button>
          </form>
          {saved.map((each) => (
            <p class="heading">
              {each.name}
              <button type="button" class="link" onClick={() => keep(without(each.name))}>
                Forget
              </button>
            </p>
          ))}
        </Dialog>
      )}
    </div>
  );
}
