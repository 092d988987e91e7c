// The form for a new game. It is checked as it changes.

import { useEffect, useRef, useState } from "preact/hooks";
import { Icon } from "../shared/Icons";
import { Changes, Problems } from "../shared/Problems";
import { call, explain, hostKey } from "../shared/api";
import { Boards } from "../shared/board/Boards";
import type { Catalogue, LaunchForm, Listing, Verdict } from "../shared/protocol";
import { assignColours, assignNames } from "../shared/seats";
import { freshId, remember } from "../shared/stored";
import { Mods } from "./Mods";
import { Saved } from "./Saved";
import { Seats } from "./Seats";
import { Settings } from "./Settings";
import { type Setup, blankSetup, fitted, launchOf } from "./setup";

type Props = { catalogue: Catalogue; first: Setup; refresh: () => Promise<void>; onStart: (game: Listing) => void };

/** A check waits this many milliseconds for more typing. */
const PAUSE = 200;

export function NewGame({ catalogue, first, refresh, onStart }: Props) {
  const [setup, setSetup] = useState(first);
  const [form, setForm] = useState<LaunchForm | null>(null);
  const [checked, setChecked] = useState<{ question: string; verdict?: Verdict }>({ question: "" });
  const [failure, setFailure] = useState("");
  const [isStarting, setStarting] = useState(false);
  /** The rules that `form` is of, and what makes a repeated start give the same game. */
  const kept = useRef({ rules: "", catalogue, request: freshId(), checks: Promise.resolve() }).current;
  const change = (part: Partial<Setup>) => setSetup((old) => ({ ...old, ...part }));
  const offered = catalogue.rulesets.find(({ id }) => id === setup.ruleset)?.mods ?? [];
  const launch = launchOf(setup, offered);
  const question = JSON.stringify(launch);

  useEffect(() => void remember("setup", setup), [setup]);
  useEffect(() => {
    let isCurrent = true;
    const rules = JSON.stringify([launch.ruleset, launch.mods]);
    const check = async () => {
      try {
        const isStale = rules !== kept.rules || catalogue !== kept.catalogue || setup.seats.length === 0;
        const verdict = await call<Verdict>("check", hostKey(), { ...launch, form: isStale });
        if (!isCurrent) return;
        const { form } = verdict;
        if (form) {
          setForm(form);
          if (rules !== kept.rules || setup.seats.length === 0) setSetup((old) => fitted(old, form));
          Object.assign(kept, { rules, catalogue });
        }
        setChecked({ question, verdict });
        setFailure("");
      } catch (error) {
        if (isCurrent) setFailure(explain(error));
      }
    };
    // One at a time, so that a check which has been overtaken is never started.
    const queue = () => (kept.checks = kept.checks.then(() => (isCurrent ? check() : undefined)));
    const timer = setTimeout(queue, rules === kept.rules ? PAUSE : 0);
    return () => ((isCurrent = false), clearTimeout(timer));
  }, [question, catalogue]);
  useEffect(() => {
    // Whoever comes back from an editor may have changed a mod.
    const look = () => refresh().catch(() => {});
    addEventListener("focus", look);
    return () => removeEventListener("focus", look);
  }, []);

  async function start() {
    setStarting(true);
    try {
      const names = setup.seats.map(({ player, name }) => (player === "human" ? name : ""));
      const more = { title: setup.title.trim() || undefined, names, pace: setup.pace, request: kept.request };
      onStart(await call<Listing>("launch", hostKey(), { ...launch, ...more }));
      kept.request = freshId();
    } catch (error) {
      setFailure(explain(error));
    }
    setStarting(false);
  }

  const { verdict } = checked;
  const [isChecked, problems] = [checked.question === question, verdict?.problems ?? []];
  assignColours(form?.seats.slice(0, setup.seats.length) ?? []);
  assignNames(verdict?.preview?.players ?? []);
  return (
    <div id="launch">
      <div class="steps">
        <div class="heading">
          <h2>A new game</h2>
          <Saved setup={setup} rulesets={catalogue.rulesets} onLoad={setSetup} />
        </div>
        <section>
          <h3>Game</h3>
          <div id="rulesets" class="cards">
            {catalogue.rulesets.map(({ id, name, doc }) => (
              <label class="card" key={id}>
                <input
                  type="radio"
                  name="ruleset"
                  value={id}
                  checked={id === setup.ruleset}
                  onChange={() => (setForm(null), setChecked({ question: "" }), setSetup(blankSetup(id)))}
                />
                <span>
                  <b>{name}</b>
                  <small>{doc}</small>
                </span>
              </label>
            ))}
          </div>
        </section>
        {form && <Seats form={form} setup={setup} players={catalogue.players} problems={problems} change={change} />}
        <Mods
          key={setup.ruleset}
          offered={offered}
          setup={setup}
          problems={problems}
          change={change}
          refresh={refresh}
        />
        <Settings form={form} setup={setup} problems={problems} change={change} />
      </div>
      <aside id="summary" aria-busy={!isChecked}>
        {verdict?.preview && verdict.preview.boards.length > 0 && (
          <figure id="preview">
            <Boards boards={verdict.preview.boards} />
            <figcaption>
              A preview. {launch.seed === undefined && "Blank spaces are dealt when the game starts."}
            </figcaption>
          </figure>
        )}
        <div class="go">
          <div id="verdict" aria-live="polite">
            {failure && <p class="problem error">{failure}</p>}
            {!verdict && !failure && <p>Checking the rules…</p>}
            {verdict?.ok && !failure && (
              <p class="sound">
                <Icon name="tick" /> Ready to play
              </p>
            )}
            <Problems problems={problems} />
          </div>
          <div class="inline">
            <input
              id="title"
              aria-label="A name for this game"
              placeholder="A name for this game"
              value={setup.title}
              onInput={(event) => change({ title: event.currentTarget.value })}
            />
            <button
              type="button"
              id="start"
              class="primary"
              disabled={!isChecked || !verdict?.ok || isStarting}
              onClick={start}
            >
              Start
            </button>
          </div>
        </div>
        {verdict && verdict.changes.length > 0 && (
          <details class="what">
            <summary>What this changes</summary>
            <Changes mods={verdict.changes} />
          </details>
        )}
      </aside>
    </div>
  );
}
