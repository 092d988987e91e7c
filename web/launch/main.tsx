// The host's page: the games under way, and a form for a new one.

import "../shared/base.css";
import "./launch.css";
import "./games.css";
import { render } from "preact";
import { useState } from "preact/hooks";
import { call, explain, hostKey, keepHostKey } from "../shared/api";
import { ignoreDoubleClicks } from "../shared/clicks";
import { byId } from "../shared/dom";
import type { Catalogue } from "../shared/protocol";
import { Games } from "./Games";
import { NewGame } from "./NewGame";
import { type Setup, firstSetup } from "./setup";

function Page(props: { catalogue: Catalogue; setup: Setup }) {
  const [catalogue, setCatalogue] = useState(props.catalogue);
  const [games, setGames] = useState(catalogue.games);
  const [started, setStarted] = useState("");
  const refresh = () => call<Catalogue>("catalogue", hostKey()).then(setCatalogue);
  return (
    <main>
      <Games games={games} players={catalogue.players} started={started} onChange={setGames} />
      <NewGame
        catalogue={catalogue}
        first={props.setup}
        refresh={refresh}
        onStart={(game) => {
          setGames([game, ...games.filter(({ id }) => id !== game.id)]);
          setStarted(game.id);
        }}
      />
    </main>
  );
}

async function main() {
  const [key, asked] = [location.hash.slice(1) || hostKey(), new URLSearchParams(location.search)];
  history.replaceState(null, "", location.pathname);
  try {
    const catalogue = await call<Catalogue>("catalogue", key);
    keepHostKey(key);
    render(<Page catalogue={catalogue} setup={firstSetup(catalogue, asked)} />, byId("page"));
  } catch (error) {
    render(
      <p id="notice" role="alert">
        {explain(error)}
      </p>,
      byId("page"),
    );
  }
}

ignoreDoubleClicks();
addEventListener("hashchange", () => location.reload());
main();
