// What has happened since the seat last decided, with what happened to it first.

import { Dialog } from "../../shared/Dialog";
import type { LogEntry } from "../../shared/protocol";
import { Line } from "../Prose";
import { useTable } from "../context";

/** No more lines than these stand above a decision. */
const BRIEF = 3;
/** Fewer lines than these are all in sight in the log. */
const MANY = 6;

export function News() {
  const { seat, state, open } = useTable();
  const lines = seat.log.slice(state.log.since);
  const involvesAnother = ({ parts }: LogEntry) => parts.some((part) => part.seat && part.seat !== state.seat);
  const pressing = lines.filter((line) => line.table || (line.mine && !line.staged && involvesAnother(line)));
  if (state.log.since === 0 || (pressing.length === 0 && lines.length < MANY)) return null;
  return (
    <div id="news">
      <button type="button" class="link" onClick={() => open(<Digest lines={lines} />)}>
        Since your last decision: {lines.length} {lines.length === 1 ? "line" : "lines"}
      </button>
      {pressing.slice(-BRIEF).map(({ parts }) => (
        <Line parts={parts} />
      ))}
    </div>
  );
}

function Digest({ lines }: { lines: LogEntry[] }) {
  const { open } = useTable();
  const section = (title: string, some: LogEntry[]) =>
    some.length > 0 && (
      <section class="told">
        <h3>{title}</h3>
        {some.map(({ parts }) => (
          <Line parts={parts} />
        ))}
      </section>
    );
  const mine = lines.filter((line) => line.mine);
  return (
    <Dialog id="digest" title="Since your last decision" onClose={() => open()}>
      {section("About you", mine)}
      {mine.length < lines.length && section("Everything, in order", lines)}
    </Dialog>
  );
}
