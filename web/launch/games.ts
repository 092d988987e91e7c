// The host's list of games, with a link for each person's seat.

import { button, el } from "../shared/dom";

const IS_LOCAL = ["127.0.0.1", "localhost", "[::1]"].includes(location.hostname);

export function drawGame({ id, title, created, seats }: import("../shared/types").Listing) {
  const started = new Date(created * 1000).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  const bots = seats.filter((seat) => !seat.token).length;
  return el(
    "article",
    { class: "game", "data-game": id },
    el("h3", {}, title),
    el("small", {}, bots > 0 ? `${started}, with ${bots} ${bots === 1 ? "bot" : "bots"}` : started),
    el("ul", {}, ...seats.map(({ name, token }) => token && seatLink(name, token))),
    seats.length - bots > 1 &&
      IS_LOCAL &&
      el("small", {}, "These links work only on this machine. To invite others, run houserule serve --listen 0.0.0.0."),
  );
}

function seatLink(name: string, token: string) {
  const href = new URL(`play#${token}`, location.href).href;
  const field = el("input", { readonly: true, value: href, "aria-label": `The link for ${name}` });
  const copy = button(
    { class: "quiet" },
    async () => {
      field.select();
      // Over plain HTTP a browser offers no clipboard, and the selected link is the next best thing.
      await navigator.clipboard?.writeText(href).then(
        () => copy.replaceChildren("Copied"),
        () => {},
      );
    },
    "Copy",
  );
  return el(
    "li",
    {},
    el(
      "a",
      { class: "primary", href, target: "_blank", rel: "noopener" },
      `Play as ${name[0].toUpperCase()}${name.slice(1)}`,
    ),
    field,
    copy,
  );
}
