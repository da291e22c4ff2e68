// Cards, drawn from the faces of the deck that the host sent. They are 100 by 140.

import { h } from "../dom.js";
import { state } from "../state.js";
import { PICTURES, PIPS } from "./art.js";

/** @import { Face } from "../models.js" */

const OCTAGON = "M-15-36h30l21 21v30L15 36h-30l-21-21v-30z";
const QUARTER = "M0 0v-39h16l23 23V0z";
const EDGE = "#fbfaf5";

/** @type {Face} */
const UNKNOWN = {
  name: "",
  layout: "badge",
  ink: EDGE,
  paper: "#444",
  sign: "",
  family: "",
  label: "",
  rainbow: [],
};

/** @param {string} name */
export const faceOf = (name) => state.deck?.faces[name] ?? UNKNOWN;

/**
 * A picture, or else the figure itself, centred on a point.
 * @param {string} sign
 * @param {number} x
 * @param {number} y
 * @param {number} size
 * @param {string} fill
 */
function mark(sign, x, y, size, fill) {
  const d = PICTURES[sign];
  if (!d) return figure(sign, x, y, size * 1.15, fill);
  const transform = `translate(${x} ${y}) scale(${size / 100})`;
  return h("path", { d, transform, fill, "fill-rule": "evenodd" });
}

/**
 * @param {string} text
 * @param {number} x
 * @param {number} y
 * @param {number} size
 * @param {string} fill
 */
function figure(text, x, y, size, fill) {
  const fitted = text.length > 1 ? size * 0.82 : size;
  const spacing = text.length > 1 ? -size / 16 : null;
  const place = { x, y: y + 0.355 * fitted, "text-anchor": "middle" };
  return h("text", { ...place, "font-size": fitted, "letter-spacing": spacing, fill }, text);
}

/** @param {Face} face */
function badge({ ink, paper, sign, family, label, rainbow }) {
  const wild = rainbow.length > 0;
  const small = { "font-size": 13, "text-anchor": "middle", fill: ink };
  return [
    h("rect", { x: 4, y: 4, width: 92, height: 132, rx: 8, fill: paper }),
    h("path", { d: "M4 100V12q0-8 8-8h76q8 0 8 8v24z", fill: "#fff", opacity: 0.1 }),
    h(
      "g",
      { transform: "translate(50 77) scale(.95)" },
      rainbow.map((fill, n) =>
        h("path", { d: QUARTER, fill, transform: `rotate(${90 * n - 90})` }),
      ),
      h("path", { d: OCTAGON, fill: wild ? paper : ink, transform: wild ? "scale(.8)" : null }),
      mark(sign, 0, 0, wild ? 38 : 48, wild ? ink : paper),
    ),
    mark(sign, 21, 23, PICTURES[sign] ? 23 : 26, ink),
    figure(family, 52, 19, 17, ink),
    label
      ? h("text", { x: 50, y: 128, ...small }, label.toUpperCase())
      : h("g", { transform: "rotate(180 50 70)" }, mark(sign, 17, 19, 17, ink)),
  ];
}

/** @param {Face} face */
function pips({ ink, sign, family }) {
  const corner = [figure(sign, 19, 21, 34, ink), mark(family, 18, 50, 22, ink)];
  const spots = PIPS[sign]?.map((spot) => {
    const [across = 0, down = 0] = spot.split(" ").map(Number);
    return mark(family, 63 + 18 * across, 89 + 35 * down, 19, ink);
  });
  const court = PICTURES[sign] && [
    h("rect", { x: 33, y: 42, width: 59, height: 90, rx: 6, fill: ink, opacity: 0.1 }),
    mark(sign, 62.5, 76, 47, ink),
    mark(family, 62.5, 116, 17, ink),
  ];
  return [corner, spots ?? court ?? mark(family, 60, 94, 58, ink)];
}

/** @param {string} name */
export function card(name) {
  const face = faceOf(name);
  return h(
    "svg.card",
    { viewBox: "0 0 100 140", "aria-hidden": true, key: name },
    h("rect", { width: 100, height: 140, rx: 11, fill: EDGE }),
    face.layout === "pips" ? pips(face) : badge(face),
  );
}

export function back() {
  const [ink = "", paper = ""] = state.deck?.back ?? [];
  return h(
    "span.card.back",
    { vars: { ink, paper } },
    h(
      "svg",
      { viewBox: "-50 -70 100 140", "aria-hidden": true },
      h("path", {
        d: OCTAGON,
        fill: paper,
        stroke: ink,
        "stroke-width": 4,
        transform: "scale(.8)",
      }),
      figure("8", 0, 0, 42, ink),
    ),
  );
}

/**
 * A card as small as a word.
 * @param {string} name
 */
export function chip(name) {
  const { ink, paper, sign, family, layout, name: said } = faceOf(name);
  return h(
    "svg.chip",
    { viewBox: "0 0 44 30", role: "img", "aria-label": said },
    h("rect", { width: 44, height: 30, rx: 6, fill: paper, stroke: "#fff6" }),
    layout === "pips"
      ? [figure(sign, 13, 15, 23, ink), mark(family, 32, 15, 17, ink)]
      : [figure(family, 10, 15, 15, ink), mark(sign, 29, 15, 20, ink)],
  );
}

/**
 * A few cards, only to be looked at.
 * @param {string[]} names
 */
export function showcase(names) {
  return h(
    "div.showcase",
    {},
    names.map((name, n) => h("span", { vars: { off: n - (names.length - 1) / 2 } }, card(name))),
  );
}
