// For the host: watches the files that a game's rules came from, and offers to replay it under the new ones.

import { useEffect, useState } from "preact/hooks";
import { Problems } from "../shared/Problems";
import { Refusal, call, explain, hostKey, pause } from "../shared/api";
import { type HostAct, manageGame } from "../shared/host";
import type { Edit, Playtest as Report } from "../shared/protocol";
import { useStored } from "../shared/stored";
import { useTable } from "./context";

/** Shows nothing in any browser but the host's. */
export function Playtest() {
  const { seat, state, about } = useTable();
  const [edit, setEdit] = useState<Edit | null>(null);
  const [{ fault, revert }, setReport] = useState<Partial<Report>>({});
  const [isSure, setSure] = useState(false);
  const [settled, settle] = useStored(`replays.${about.game}`, 0);
  useEffect(() => {
    (async () => {
      for (let stamp: number | undefined; hostKey(); await pause(document.hidden ? 3000 : 1000)) {
        try {
          const watch = { game: about.game, seat: state.seat || undefined, stamp };
          const report = await call<Report>("playtest", hostKey(), watch);
          if (report.files.stamp !== stamp) {
            setEdit(report.files.edit);
            setSure(false);
          }
          stamp = report.files.stamp;
          setReport(report);
        } catch (error) {
          if (error instanceof Refusal && error.status < 500) return;
        }
      }
    })();
  }, []);
  const manage = (act: HostAct) =>
    manageGame(about.game, state.edition, act).catch((error) => seat.notify(explain(error)));
  const lost = edit ? edit.answers - edit.keeps : 0;
  return (
    <>
      {fault && (
        <section id="fault" class="alert">
          <h2>The game has stopped</h2>
          <Problems
            problems={[
              { severity: "error", summary: "A rule has failed, or the game cannot be saved.", report: fault },
            ]}
          />
        </section>
      )}
      {revert && settled !== state.replays && (
        <section id="replayed" class="alert">
          <p>The rules of this game have been replaced.</p>
          <div class="buttons">
            <button type="button" id="revert" onClick={() => manage({ do: "revert" })}>
              Go back to the game as it was
            </button>
            <button type="button" onClick={() => settle(state.replays)}>
              Keep this
            </button>
          </div>
        </section>
      )}
      {edit && (
        <section id="playtest" class="alert" aria-live="polite">
          <h2>The rules' files have changed</h2>
          <p>{edit.text}</p>
          {isSure && <p>The other {lost} are set aside, for everyone. You can go back to the game as it is now.</p>}
          <Problems problems={edit.problems} />
          <div class="buttons">
            <button type="button" onClick={() => setEdit(null)}>
              Not now
            </button>
            {edit.ok && (
              <button
                type="button"
                class="primary"
                id="replay"
                onClick={() => (lost > 0 && !isSure ? setSure(true) : manage({ do: "replay", keeps: edit.keeps }))}
              >
                {isSure ? "Yes, replay it" : "Replay under the new rules"}
              </button>
            )}
          </div>
        </section>
      )}
    </>
  );
}
