// The page's own words, which the server has put into the document in the visitor's language.

/** @import { Label } from "./models.js" */

/** @type {Record<Label, string>} */
const LABELS = JSON.parse(document.body.dataset.labels ?? "");

/**
 * @param {Label} name
 * @param {Record<string, string | number>} [values]
 */
export const t = (name, values = {}) =>
  LABELS[name].replace(/\{(\w+)\}/g, (_, field) => inline(values[field]));

/**
 * On a page that runs from right to left, text that is put into a label keeps its own direction.
 * @param {string | number | undefined} value
 */
const inline = (value) =>
  document.dir === "rtl" && typeof value === "string" ? `\u2068${value}\u2069` : String(value);
