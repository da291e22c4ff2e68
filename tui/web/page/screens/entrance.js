// The screens before and after the table: the questions for a name and a code, and notices.

import { showcase } from "../cards/card.js";
import { h } from "../dom.js";
import { t } from "../labels.js";
import { languageSwitch } from "../language.js";
import { send } from "../socket.js";

/** @import { Entrance, Farewell } from "../models.js" */

const FIELDS = {
  name: { autocomplete: "nickname", autocapitalize: "words", dir: "auto", maxlength: 200 },
  code: { autocomplete: "one-time-code", inputmode: "numeric", maxlength: 40 },
};

/** @param {Entrance} screen */
export function entrance(screen) {
  const { question, label, text, value, problem } = screen;
  /** @param {SubmitEvent} event */
  const onsubmit = (event) => {
    event.preventDefault();
    const form = new FormData(/** @type {HTMLFormElement} */ (event.target));
    send({ ask: "Answer", text: String(form.get(question)) });
  };
  const field = h("input", {
    ...FIELDS[question],
    key: question,
    class: [question],
    id: "answer",
    name: question,
    value,
    enterkeyhint: "go",
    spellcheck: "false",
    "aria-invalid": Boolean(problem),
    "aria-describedby": "asked problem",
    mounted: (/** @type {HTMLInputElement} */ input) => input.focus(),
  });
  return h(
    "main.entrance",
    {},
    h(
      "div.welcome",
      {},
      showcase(screen.cards),
      h("h1", {}, screen.game),
      h("p.faint", {}, screen.title),
    ),
    h(
      "form.panel",
      { onsubmit },
      h("label", { for: "answer" }, label),
      h("p.faint", { id: "asked" }, text),
      field,
      h("p.remark.bad", { id: "problem", role: "alert", key: screen.tries }, problem),
      h("button.button.main", {}, t("sit_down")),
      h(
        "div.small-print",
        {},
        screen.small_print.map((line) => h("p", {}, line)),
      ),
      languageSwitch(),
    ),
  );
}

/**
 * @param {Pick<Farewell, "title" | "text" | "afterwards">} farewell
 */
export function notice({ title, text, afterwards }) {
  const again = { type: "button", onclick: () => location.reload() };
  return h(
    "main.notice",
    {},
    h("div.emblem", { "aria-hidden": true }, "8"),
    h("div", { role: "alert" }, h("h1", {}, title), h("p", {}, text)),
    afterwards === "offer" && h("button.button.main", again, t("go_to_table")),
  );
}
