// The evening: its standings after a match, and the podium at its end.

import { avatar, isolated, scroller, shortName } from "../components.js";
import { find, h } from "../dom.js";
import { t } from "../labels.js";

/** @import { EveningRow, EveningTable, Podium } from "../models.js" */

/** @param {EveningTable} evening */
export function standings({ title, rows, upcoming }) {
  const most = Math.max(1, ...rows.map(({ points }) => points));
  /** @param {EveningRow} row */
  const bar = ({ name, bot, place, points, gain }) =>
    h(
      "li",
      { class: [bot && "bot", place === 1 && "leads"] },
      shortName(name),
      h(
        "span.meter",
        { vars: { old: (points - gain) / most, gain: gain / most } },
        h("i", {}),
        h("b", {}),
      ),
      h("strong", {}, String(points)),
      h("span.gain", {}, gain ? `+${gain}` : ""),
    );
  return h(
    "section.evening",
    {},
    h("h3", {}, title),
    h("ol", {}, rows.map(bar)),
    upcoming && h("p.faint", {}, upcoming),
  );
}

/** @param {Podium} podium */
export function podium({ steps, others, note, awards, recap }) {
  /** @param {EveningRow} row */
  const other = ({ name, points }) => h("li", {}, isolated(name), " ", String(points));
  const cards = awards.map(({ title, name, feat }, n) =>
    h(
      "li",
      { vars: { n } },
      h("span", {}, title),
      shortName(name),
      h("span.faint", {}, isolated(feat)),
    ),
  );
  return scroller(
    t("standings"),
    h("ol.podium", {}, steps.map(step)),
    others.length > 0 && h("ul.others", {}, others.map(other)),
    note && h("p.remark.faint", {}, note),
    h("ul.awards", {}, cards),
    h(
      "details.recap",
      {},
      h("summary.button", { onclick: copy }, t("copy_recap")),
      h("p.faint", {}, t("recap_copied")),
      h("pre", { dir: "auto" }, recap),
    ),
  );
}

/**
 * @param {EveningRow} row
 * @param {number} nth
 */
function step(row, nth) {
  const { name, place } = row;
  const level = place ?? Math.max(2, nth + 1);
  return h(
    "li",
    { class: [place && `place-${place}`], vars: { level } },
    avatar(row),
    shortName(name),
    h("p.step", {}, h("strong", {}, place ? String(place) : t("bot")), h("span", {}, row.score)),
  );
}

/** The Clipboard API is not offered to a page that is served without TLS, but this is. */
function copy() {
  requestAnimationFrame(() => {
    const text = find(".recap[open] pre");
    if (!text) return;
    getSelection()?.selectAllChildren(text);
    document.execCommand("copy");
    text.scrollIntoView({ block: "nearest" });
  });
}
