// A choice of things to make, which then asks for a name.

import { useEffect, useRef, useState } from "preact/hooks";
import { Dialog } from "../shared/Dialog";
import type { Package } from "../shared/protocol";
import { useTask } from "./task";

type Choice = Pick<Package, "id" | "name">;

export function Naming({
  choices,
  onNamed,
}: {
  choices: Choice[];
  onNamed: (id: string, name: string) => Promise<void>;
}) {
  const [chosen, choose] = useState<Choice | null>(null);
  const titleOf = ({ name }: Choice) => name.replace(/\.$/, "");
  return (
    <>
      <div class="tiles">
        {choices.map((choice) => (
          <button key={choice.id} onClick={() => choose(choice)}>
            {titleOf(choice)}
          </button>
        ))}
      </div>
      {chosen && (
        <Dialog id="naming" title={titleOf(chosen)} onClose={() => choose(null)}>
          <NameForm onNamed={(name) => onNamed(chosen.id, name).then(() => choose(null))} />
        </Dialog>
      )}
    </>
  );
}

function NameForm({ onNamed }: { onNamed: (name: string) => Promise<void> }) {
  const input = useRef<HTMLInputElement>(null);
  const task = useTask(() => onNamed(input.current?.value.trim() || "My Idea"));
  useEffect(() => input.current?.focus(), []);
  return (
    <form onSubmit={(event) => (event.preventDefault(), task.start())}>
      <label>
        What is it called?
        <input ref={input} maxLength={80} placeholder="You can change this later" />
      </label>
      {task.failure && <p role="alert">{task.failure}</p>}
      <button class="primary" disabled={task.isRunning}>
        Make it
      </button>
    </form>
  );
}
