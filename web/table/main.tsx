// A seat's page.

import "../shared/base.css";
import "./styles/layout.css";
import "./styles/panels.css";
import "./styles/decision.css";
import "./styles/talk.css";
import "./styles/dialogs.css";
import "./styles/phone.css";
import { render } from "preact";
import { ignoreDoubleClicks } from "../shared/clicks";
import { byId } from "../shared/dom";
import { assignColours, assignNames } from "../shared/seats";
import { Table } from "./Table";
import { Seat } from "./seat";

const seat = new Seat(location.hash.slice(1));

seat.onChange = () => {
  const { about, state, notice } = seat;
  if (about) assignColours(about.seats);
  if (state?.view) assignNames(state.view.players);
  const page =
    about && state ? (
      <Table seat={seat} about={about} state={state} />
    ) : (
      <p id="notice" role="alert">
        {notice}
      </p>
    );
  render(page, byId("page"));
};

ignoreDoubleClicks();
addEventListener("hashchange", () => location.reload());
seat.follow();
