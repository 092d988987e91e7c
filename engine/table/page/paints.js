// Colours, gradients and repeatable randomness for drawings.

import { svg } from "./dom.js";

export const INK = "#070a14";

const definitions = svg("defs");
document.body.append(svg("svg", { class: "definitions", "aria-hidden": "true" }, definitions));

/** @type {Map<string, string>} */
const defined = new Map();

/**
 * A mod's colour, if it is no more than a colour.
 * @param {string | undefined} text
 */
export function colourOf(text) {
  return text && /^(#[0-9a-f]{3,8}|[a-z]+)$/i.test(text) && CSS.supports("color", text) ? text : undefined;
}

/**
 * Defines a gradient or a clip once, and gives the reference to it.
 * @param {string} key
 * @param {() => Element} make
 */
export function shared(key, make) {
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

/**
 * @param {[offset: number, colour: string, opacity: number][]} stops
 * @param {import("./dom.js").Attributes} [centre]
 */
export function radial(stops, centre = {}) {
  /** @param {typeof stops[number]} stop */
  const draw = ([offset, colour, opacity]) => svg("stop", { offset, "stop-color": colour, "stop-opacity": opacity });
  return shared(JSON.stringify([stops, centre]), () => svg("radialGradient", centre, ...stops.map(draw)));
}

/** @param {string} path */
export function clip(path) {
  return shared(path, () => svg("clipPath", {}, svg("path", { d: path })));
}

/**
 * Numbers between two bounds, in an order that depends only on the seed, so that a thing always looks the same.
 * @param {string} seed
 * @returns {(least: number, most: number) => number}
 */
export function scatter(seed) {
  let state = [...seed].reduce((hash, letter) => Math.imul(hash ^ letter.charCodeAt(0), 16777619), 2166136261);
  return (least, most) => {
    state = Math.imul(state ^ (state >>> 15), 2246822507) + 0x9e3779b9;
    return least + ((state >>> 8) / 2 ** 24) * (most - least);
  };
}

/**
 * @template T
 * @param {number} count
 * @param {(index: number) => T} make
 */
export function times(count, make) {
  return Array.from({ length: count }, (_, index) => make(index));
}
