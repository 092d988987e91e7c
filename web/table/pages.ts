// Finds the page of the reference that is about a thing, so that pointing at the thing shows all of it.

import { useEffect } from "preact/hooks";
import type { Panel, State } from "../shared/protocol";
import { type Note, findPagesWith } from "../shared/tooltip";
import type { Seat } from "./seat";

/** A page is about a thing if it has the thing's name as its title, and its first mark stands for the thing. */
export function usePages(seat: Seat) {
  useEffect(() => {
    let known: { state?: State; pages: Promise<Panel[]> } | undefined;
    const read = () => {
      const pages = seat.ask<Panel[]>("sheets");
      pages.catch(() => (known = undefined));
      return (known = { state: seat.state, pages });
    };
    findPagesWith(async ({ entry, title }: Note) => {
      if (!entry) return undefined;
      const among = async (pages: Promise<Panel[]>) =>
        (await pages.catch(() => [])).find((page) => page.title === title && page.marks[0]?.entry === entry);
      const { state, pages } = known ?? read();
      const page = await among(pages);
      // Most things have no page, so the table is asked again only for one that has.
      return page && state !== seat.state ? among(read().pages) : page;
    });
  }, [seat]);
}
