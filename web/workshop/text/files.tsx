// Which of a work's files is shown, and adding or removing one.

import type { Bench } from "../bench";

export function Files({ bench, canChange }: { bench: Bench; canChange: boolean }) {
  const paths = [...bench.keeping.files.keys()];
  const add = async () => {
    const name = prompt("What is the new file called?", "cards.toml")?.trim();
    if (!name) return;
    const path = /\.\w+$/.test(name) ? name : `${name}.toml`;
    await bench.keeping.put(path, { text: "" });
    bench.show(path);
  };
  const remove = async () => confirm(`Remove ${bench.path}?`) && bench.keeping.put(bench.path, {});
  const tell = (error: unknown) => bench.tell(error);
  return (
    <div class="line files">
      {paths.length > 1 && (
        <select aria-label="File" value={bench.path} onChange={(event) => bench.show(event.currentTarget.value)}>
          {paths.map((path) => (
            <option value={path}>{path}</option>
          ))}
        </select>
      )}
      {canChange && (
        <button class="quiet" onClick={() => add().catch(tell)}>
          + File
        </button>
      )}
      {canChange && bench.path !== bench.firstPath && (
        <button class="quiet" onClick={() => remove().catch(tell)}>
          Remove file
        </button>
      )}
    </div>
  );
}
