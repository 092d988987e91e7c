// The workshop's page. What follows the `#` says what it shows: a work, a shared link, or the first screen.

import { render } from "preact";
import { useEffect, useState } from "preact/hooks";
import { hostKey } from "../shared/api";
import { ignoreDoubleClicks } from "../shared/clicks";
import { Arrival } from "./arrival";
import { ask } from "./engine";
import { Shop } from "./shop";
import { Start } from "./start";
import { useLoad } from "./task";
import "./workshop.css";

function Page() {
  const [hash, setHash] = useState(location.hash);
  useEffect(() => addEventListener("hashchange", () => setHash(location.hash)), []);
  const asked = new URLSearchParams(hash.slice(1));
  const [place, link] = [asked.get("mod"), asked.get("edit") ?? asked.get("play")];
  const starters = useLoad(() => ask("workshop/starters", {}), [place === null]);

  if (link !== null) return <Arrival link={link} toPlay={asked.has("play")} />;
  if (place !== null) return <Shop key={place} place={place} starters={starters.result ?? []} />;
  return starters.result ? (
    <Start starters={starters.result} />
  ) : (
    <p class="waiting">{starters.failure ?? "Opening the workshop…"}</p>
  );
}

function Locked() {
  useEffect(() => addEventListener("storage", () => location.reload()), []);
  return (
    <p class="waiting">
      This workshop is its host's. Open the link that <code>houserule serve</code> printed, in another tab, and this
      page will go on.
    </p>
  );
}

ignoreDoubleClicks();
render(hostKey() ? <Page /> : <Locked />, document.body);
