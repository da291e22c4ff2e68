// The table between matches. Whoever runs it is sent the buttons and the form; others are not.

import { showcase } from "../cards/card.js";
import { avatar, buttons, grid, icon, isolated, open, remark, topBar } from "../components.js";
import { h } from "../dom.js";
import { ignoreEarlyInput } from "../gestures.js";
import { t } from "../labels.js";
import { change, state } from "../state.js";
import { bubble } from "./chat.js";

/** @import { Application, Lobby, SeatRow } from "../models.js" */

/** @param {Lobby} screen */
export function lobby(screen) {
  const foot = { "data-sudden": true, mounted: ignoreEarlyInput };
  return h(
    "div.lobby",
    {},
    topBar(screen),
    h(
      "main.columns",
      {},
      screen.application && application(screen.application),
      game(screen),
      seats(screen),
      screen.grids.map((each) => h("div.panel", {}, grid(each))),
    ),
    h(
      "footer.foot",
      foot,
      h("div", { role: "status" }, remark(screen.state)),
      buttons(screen.buttons),
    ),
  );
}

/**
 * An admission cannot be undone, so a tap that was meant for what stood here must not count.
 * @param {Application} application
 */
function application({ title, text, buttons: answers }) {
  return h(
    "section.application.panel",
    { key: title, "aria-labelledby": "applicant", "data-sudden": true, mounted: ignoreEarlyInput },
    h("h2", { id: "applicant" }, title),
    h("p.faint", {}, text),
    buttons(answers),
  );
}

/** @param {Lobby} screen */
function game({ terms: [title, ...terms], cards, primer, club, dealer, form, lessons }) {
  const options = { type: "button", "aria-keyshortcuts": "o", onclick: open("options") };
  const learn = { type: "button", "aria-keyshortcuts": "l", onclick: open("lessons") };
  return h(
    "section.game.panel",
    { "aria-labelledby": "game" },
    showcase(cards),
    h(
      "div.terms",
      {},
      h("h2", { id: "game" }, title),
      h(
        "ul.tags",
        {},
        terms.map((term) => h("li", {}, term)),
      ),
    ),
    h("p.faint", {}, primer),
    club && h("p", {}, club),
    h("p", { role: "status" }, dealer),
    h(
      "div.buttons",
      {},
      lessons && h("button.button", learn, t("lessons")),
      form.length > 0 && h("button.button", options, t("game_and_options")),
    ),
  );
}

/** @param {Lobby} screen */
function seats({ chairs, free, watchers, seating }) {
  const count = t("seats_taken", { taken: chairs.length, seats: chairs.length + free });
  return h(
    "section.seating.panel",
    { "aria-labelledby": "seats" },
    h("h2", { id: "seats" }, t("players"), " ", h("span.faint", {}, count)),
    seating.length > 0 && h("div", { "data-repeats": true }, buttons(seating)),
    h("ol.chairs", {}, chairs.map(chair)),
    watchers && h("p.faint", {}, watchers),
  );
}

/**
 * @param {SeatRow} chair
 * @param {number} place
 */
function chair(chair, place) {
  const { name, notes, levels, tools } = chair;
  const out = state.chair === name;
  const who = [
    avatar(chair),
    h("span.who", {}, h("strong", {}, isolated(name)), h("span.faint", {}, notes.join(" · "))),
    bubble(name),
  ];
  const props = {
    type: "button",
    "data-repeats": true,
    "aria-expanded": out,
    "aria-controls": `tools-${place}`,
    onclick: () => change({ chair: out ? null : name }),
  };
  if (!tools.length) return h("li", { key: name }, h("div.chair", {}, who));
  return h(
    "li",
    { key: name },
    h("button.chair", props, who, icon("more")),
    h("div.tools", { id: `tools-${place}`, hidden: !out }, buttons(levels), buttons(tools)),
  );
}
