// The switch of language. The server reads the choice from a cookie, and words the page anew.

import { h } from "./dom.js";
import { t } from "./labels.js";

/** @type {Record<string, string>} Each language's own name for itself, by its tag. */
const LANGUAGES = JSON.parse(document.body.dataset.languages ?? "");
const YEAR_S = 365 * 86_400;

/** @param {{ target: HTMLSelectElement }} event */
function choose({ target }) {
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API needs HTTPS.
  document.cookie = `ocho-language=${target.value}; path=/; max-age=${YEAR_S}; samesite=lax`;
  location.reload();
}

export function languageSwitch() {
  const choices = Object.entries(LANGUAGES).map(([lang, name]) =>
    h("option", { value: lang, lang, selected: lang === document.documentElement.lang }, name),
  );
  const props = { onchange: choose };
  return h("label.language", {}, h("strong", {}, t("language")), h("select", props, choices));
}
