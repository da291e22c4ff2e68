// The scores: over the table when a round ends, and at any time on request.

import { chip } from "../cards/card.js";
import {
  avatar,
  buttons,
  dialog,
  grid,
  isolated,
  open,
  remark,
  scroller,
  shortName,
  topBar,
} from "../components.js";
import { h } from "../dom.js";
import { ignoreEarlyInput } from "../gestures.js";
import { t } from "../labels.js";
import { state } from "../state.js";
import { standings as eveningStandings, podium } from "./podium.js";

/** @import { ScoreSheet, ScoreRow, Table } from "../models.js" */

const CONFETTI = 28;

/** @param {Table} table */
export function result(table) {
  const { sheet, deal, call } = table;
  const { title, won } = table.podium ?? sheet;
  const winners = sheet.standings.filter(({ name }) => sheet.winners.includes(name));
  /** @param {HTMLElement} element */
  const mounted = (element) => {
    ignoreEarlyInput(element);
    element.addEventListener("animationstart", ({ target }) => {
      if (target === element) ignoreEarlyInput(element);
    });
  };
  const bit = (/** @type {unknown} */ _, /** @type {number} */ n) => h("i", { vars: { n } });
  const outcome = h(
    "main.result",
    { "aria-labelledby": "outcome" },
    (won || table.podium) && h("div.confetti", {}, Array.from({ length: CONFETTI }, bit)),
    !table.podium &&
      winners.length > 0 &&
      h("ul.winners", { "aria-hidden": true }, winners.map(winner)),
    h("h2", { id: "outcome", class: [(won || table.podium) && "won"] }, title),
    table.podium ? podium(table.podium) : body(sheet),
    call.text !== sheet.title && h("p.faint.then", {}, call.text),
    !state.farewell && buttons(sheet.buttons),
  );
  const props = { key: table.podium ? "podium" : deal, "data-sudden": true, mounted };
  return h("div.round-end", props, topBar(table), outcome);
}

/** @param {ScoreRow} row */
const winner = (row) => h("li", {}, avatar(row), shortName(row.name));

/** @param {ScoreSheet} sheet */
export const scores = (sheet) => dialog("scores", t("scores"), open(null), body(sheet));

/** @param {ScoreSheet} sheet */
function body({ standings, remarks, grids, evening }) {
  const table = h("ol.standings", {}, standings.map(standing));
  // Bad news goes first, where it cannot be scrolled out of sight.
  const bad = remarks.filter(({ tone }) => tone === "bad" || tone === "warning");
  const rest = remarks.filter((each) => !bad.includes(each));
  return scroller(
    t("standings"),
    bad.map(remark),
    evening && eveningStandings(evening),
    table,
    rest.map(remark),
    grids.map(grid),
  );
}

/** @param {ScoreRow} standing */
function standing(standing) {
  const { name, notes, won, cards, working, unseen, gain, total, rating, change } = standing;
  return h(
    "li.standing",
    { class: [won && "won"] },
    avatar(standing),
    h(
      "div.who",
      {},
      h("p", {}, h("strong", {}, isolated(name)), " ", h("span.faint", {}, notes.join(" · "))),
      h("p.chips", {}, cards.map(chip), h("span.faint", {}, working || unseen)),
    ),
    rating &&
      h(
        "p.rating",
        {},
        t("rating"),
        " ",
        rating,
        h("b", { class: [change.startsWith("-") && "down"] }, isolated(change)),
      ),
    h(
      "p.points",
      {},
      h("strong", {}, String(total)),
      h("span", { dir: "ltr" }, gain ? `+${gain}` : ""),
    ),
  );
}
