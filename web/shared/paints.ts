// Colours, gradients and repeatable randomness for drawings.

import { svg } from "./dom";

export const INK = "#070a14";

const definitions = svg("defs");
document.body.append(svg("svg", { class: "definitions", "aria-hidden": "true" }, definitions));

const defined: Map<string, string> = new Map();

/** A mod's colour, if it is no more than a colour. */
export function colourOf(text: string | undefined) {
  return text && /^(#[0-9a-f]{3,8}|[a-z]+)$/i.test(text) && CSS.supports("color", text) ? text : undefined;
}

/** Defines a gradient or a clip once, and gives the reference to it. */
export function shared(key: string, make: () => Element) {
  let reference = defined.get(key);
  if (!reference) {
    const element = make();
    element.id = `paint-${defined.size}`;
    definitions.append(element);
    reference = `url(#${element.id})`;
    defined.set(key, reference);
  }
  return reference;
}

export function radial(
  stops: [offset: number, colour: string, opacity: number][],
  centre: import("./dom").Attributes = {},
) {
  const draw = ([offset, colour, opacity]: (typeof stops)[number]) =>
    svg("stop", { offset, "stop-color": colour, "stop-opacity": opacity });
  return shared(JSON.stringify([stops, centre]), () => svg("radialGradient", centre, ...stops.map(draw)));
}

export function clip(path: string) {
  return shared(path, () => svg("clipPath", {}, svg("path", { d: path })));
}

/** Numbers between two bounds, in an order that depends only on the seed, so that a thing always looks the same. */
export function scatter(seed: string): (least: number, most: number) => number {
  let state = [...seed].reduce((hash, letter) => Math.imul(hash ^ letter.charCodeAt(0), 16777619), 2166136261);
  return (least, most) => {
    state = Math.imul(state ^ (state >>> 15), 2246822507) + 0x9e3779b9;
    return least + ((state >>> 8) / 2 ** 24) * (most - least);
  };
}

export function times<T>(count: number, make: (index: number) => T) {
  return Array.from({ length: count }, (_, index) => make(index));
}
