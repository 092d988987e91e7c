// A shared link: shows what it holds, and keeps it only when asked.

import { svgAddress } from "../shared/decks";
import { ask, launchAddress, stop, workAddress } from "./engine";
import { useLoad, useTask } from "./task";

export function Arrival({ link, toPlay }: { link: string; toPlay: boolean }) {
  const preview = useLoad(() => ask("workshop/preview", { link }), [link]);
  const keep = useTask(async (play: boolean) => {
    const work = await ask("desk/import", { link });
    location.replace(play ? launchAddress(work) : workAddress(work));
  });
  const button = (play: boolean, text: string) => (
    <button class={play === toPlay ? "primary" : ""} disabled={keep.isRunning} onClick={() => keep.start(play)}>
      {text}
    </button>
  );
  return (
    <main class="start">
      <header>
        <h1>
          <img src="icon.svg" alt="" /> {preview.result?.title ?? "A shared mod"}
        </h1>
        <a href="#">Workshop</a>
      </header>
      <p id="notice" role="alert">
        {preview.failure ?? keep.failure}
      </p>
      {preview.isRunning && (
        <p class="waiting">
          Opening the link…{" "}
          <button class="quiet" onClick={stop}>
            Stop
          </button>
        </p>
      )}
      {preview.result && (
        <>
          <p class="lead">{preview.result.doc}</p>
          <div class="line">
            {button(true, "Play with it")}
            {button(false, "Open it in the workshop")}
          </div>
          <small>Either keeps a copy among your mods. None of yours is changed.</small>
          <ul class="meanings">
            {preview.result.changes.map((change) => (
              <li>{change}</li>
            ))}
          </ul>
          <div class="hand">
            {preview.result.cards.map((card) => (
              <img key={card.path} alt={card.name} src={svgAddress(card.svg)} />
            ))}
          </div>
        </>
      )}
    </main>
  );
}
