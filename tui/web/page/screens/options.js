// The lobby's form. Each change is sent at once, and the table answers with the new form.

import { dialog, icon, open, scroller } from "../components.js";
import { find, h } from "../dom.js";
import { t } from "../labels.js";
import { roundTrip, send } from "../socket.js";

/** @import { Field, Fieldset } from "../models.js" */

const MOST_BUTTONS = 8;

/** Whether a number has been typed since Done was last pressed. */
let typed = false;

/** @param {Fieldset[]} form */
export function options(form) {
  const done = h("button.button.main", { type: "button", onclick: finish }, t("done"));
  const all = scroller(t("options"), form.map(fieldset));
  return dialog("options", t("game_and_options"), open(null), all, h("div.buttons", {}, done));
}

/** Closes the form, unless the table refuses what was just typed. */
async function finish() {
  if (typed) {
    typed = false;
    find("input:focus")?.blur(); // Safari leaves the focus in a field when a button is tapped.
    await roundTrip();
    const refusal = find(".refusal");
    if (refusal) return reveal(refusal);
  }
  open(null)();
}

/** @param {Element} element */
const reveal = (element) => element.scrollIntoView({ block: "nearest" });

/** @param {Fieldset} fieldset */
function fieldset({ title, fields, folded }) {
  if (!folded) return h("div.fields", { key: title }, h("h3", {}, title), fields.map(field));
  return h(
    "details.fields",
    { key: title },
    h("summary", {}, title, icon("more")),
    fields.map(field),
  );
}

/**
 * @param {{ label: string, meaning: string, on: boolean, disabled?: boolean }} look
 * @param {(on: boolean) => void} set
 */
export function toggle({ label, meaning, on, disabled = false }, set) {
  const props = { type: "button", role: "switch", "aria-checked": on, "aria-disabled": disabled };
  return h(
    "button.toggle",
    { ...props, key: label, "data-repeats": true, onclick: () => disabled || set(!on) },
    h("span.who", {}, h("strong", {}, label), h("span.faint", {}, meaning)),
    h("span.track", {}),
  );
}

/** @param {Field} field */
function field(field) {
  const { name, label, kind, value, unavailable, problem } = field;
  const meaning = unavailable || field.meaning;
  const set = (/** @type {string} */ value) => send({ ask: "Set", name, value });
  const refusal = problem && h("p.refusal.remark.bad", { role: "alert", mounted: reveal }, problem);
  if (kind === "switch") {
    const look = { label, meaning, on: value === "on", disabled: Boolean(unavailable) };
    return h(
      "div.field",
      { key: name },
      toggle(look, (on) => set(on ? "on" : "off")),
      refusal,
    );
  }
  return h(
    "fieldset.field",
    { key: name, disabled: Boolean(unavailable) },
    h("legend", {}, label),
    h("p.faint", {}, meaning),
    h(
      "div.segments",
      {},
      field.choices.length > MOST_BUTTONS
        ? list(field, set)
        : [choices(field, set), kind !== "choice" && number(field, set)],
    ),
    refusal,
  );
}

/**
 * @param {Field} field
 * @param {(value: string) => void} set
 */
function choices({ choices, value: chosen }, set) {
  return choices.map(([value, label]) => {
    const props = { type: "button", "aria-pressed": value === chosen };
    return h("button.button", { ...props, key: value, onclick: () => set(value) }, label);
  });
}

/**
 * @param {Field} field
 * @param {(value: string) => void} set
 */
function number({ label, kind, value, choices, problem }, set) {
  return h("input", {
    key: `${value} ${problem}`, // Each answer from the table replaces what was typed.
    value: choices.some(([each]) => each === value) ? "" : value,
    inputmode: kind === "text" ? "text" : "decimal",
    autocomplete: "off",
    placeholder: t("other"),
    maxlength: kind === "text" ? 200 : 20,
    "aria-label": label,
    oninput() {
      typed = true;
    },
    onchange: (/** @type {{ target: HTMLInputElement }} */ event) => set(event.target.value),
  });
}

/**
 * @param {Field} field
 * @param {(value: string) => void} set
 */
function list({ label, value, choices }, set) {
  const onchange = (/** @type {{ target: HTMLSelectElement }} */ event) => set(event.target.value);
  const all = choices.map(([value, label]) => h("option", { value }, label));
  return h("select", { "aria-label": label, live: { value }, onchange }, all);
}
