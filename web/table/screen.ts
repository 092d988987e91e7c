// Puts a seat's state on the page.

import { BoardView } from "../shared/board/board";
import { DecisionView } from "./decision";
import { Drawn, byId, el, show } from "../shared/dom";
import { LogView } from "./log";
import { drawPanel } from "./panels";
import { drawChanges } from "../shared/problems";
import { learnWords, prose } from "./prose";
import { assignColours, assignNames, emblem, seatColour, seatName } from "../shared/seats";
import { light } from "../shared/targets";
import { hideTooltip } from "../shared/tooltip";

import type { About, State, View } from "../shared/types";

export class Screen {
  log = new LogView(byId("log"));
  decision;
  #about;
  #boards: Map<string, BoardView> = new Map();
  #ownPanels = new Drawn();
  #otherPanels = new Drawn();
  #players = "";

  constructor(about: About, answers: import("./decision").Answers) {
    this.#about = about;
    this.decision = new DecisionView(byId("decision"), answers);
    assignColours(about.seats);
    show(
      byId("game"),
      el("span", { class: "game" }, about.name),
      ...about.mods.map((name) => el("span", { class: "chip" }, name)),
    );
    if (about.changes.length > 0)
      show(byId("changes"), el("h2", {}, "What the mods change"), drawChanges(about.changes));
  }

  update(state: State) {
    if (state.view) this.#drawView(state.view);
    this.log.update(state.log);
    this.#drawDecision(state);
    light(state.decision?.options ?? []);
    document.body.classList.toggle("deciding", state.decision !== null);
    document.title = [state.decision && "Your move", state.view && seatName(state.view.seat), this.#about.name]
      .filter(Boolean)
      .join(" · ");
  }

  #drawView(view: View) {
    if (this.#players !== String(view.players)) {
      this.#players = String(view.players);
      assignNames(view.players);
      const terms = Object.values(this.#about.glossary).map(({ name, text }) => [name, text]);
      learnWords(Object.fromEntries(terms), view.players);
      show(byId("you"), el("span", {}, "You are "), emblem(view.seat), el("b", {}, seatName(view.seat)));
      document.body.style.setProperty("--you", seatColour(view.seat));
    }
    document.body.classList.toggle("boardless", view.boards.length === 0);
    for (const board of view.boards) {
      const drawn = this.#boards.get(board.id) ?? new BoardView();
      if (!this.#boards.has(board.id)) byId("boards").append(drawn.element);
      this.#boards.set(board.id, drawn);
      drawn.update(board);
    }
    const shapes = Object.assign({}, ...view.boards.map((board) => board.shapes));
    const panels = (own: boolean) => view.panels.filter((panel) => (panel.owner === view.seat) === own);
    this.#ownPanels.sync(byId("own"), panels(true), (panel) => drawPanel(panel, shapes, true));
    this.#otherPanels.sync(
      byId("shared"),
      panels(false).sort((a, b) => Number(a.owner !== null) - Number(b.owner !== null)),
      (panel) => drawPanel(panel, shapes, panel.owner === null || view.players.length < 3),
    );
  }

  #drawDecision({ decision, suggestion, end, halted }: State) {
    if (String(decision?.number) !== String(byId("decision").dataset.number)) hideTooltip();
    if (decision) {
      this.decision.ask(decision, suggestion);
    } else if (end) {
      const names = end.winners.map(seatName).join(" and ");
      const scores = end.scores.map((score, index) => el("p", {}, ...prose(`${seatName(index + 1)}: ${score}`)));
      const verdict = names ? `${names} ${end.winners.length > 1 ? "win" : "wins"}` : "Nobody wins";
      this.decision.rest(el("h2", { id: "ending" }, ...prose(verdict)), ...(end.scores.some(Boolean) ? scores : []));
    } else if (halted) {
      this.decision.rest(
        el("h2", {}, "The game has stopped"),
        el("p", {}, "A rule has failed, or the save cannot be written. The host's browser shows why."),
      );
    } else {
      this.decision.wait();
    }
  }
}
