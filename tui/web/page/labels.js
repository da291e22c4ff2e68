// The page's own words, which the server has put into the document in the visitor's language.

/** @import { Label } from "./models.js" */

/** @type {Record<Label, string>} */
const LABELS = JSON.parse(document.body.dataset.labels ?? "");

/**
 * @param {Label} name
 * @param {Record<string, string | number>} [values]
 */
export const t = (name, values = {}) =>
  LABELS[name].replace(/\{(\w+)\}/g, (_, field) => String(values[field]));
