import { settings } from "./settings.js";

/** @import { Language } from "./settings.js" */

/** The plural forms of each language, in the order in which a text lists them. */
const PLURAL_FORMS = { en: ["one", "other"], ru: ["one", "few", "many"] };

/**
 * Makes a translating function from a table of texts. In a text, `{name}` stands for a value and
 * `{n|move|moves}` for the plural form that fits the value `n`. The type checker refuses a key
 * that lacks a language, and a call with an unknown key.
 * @template {string} Key
 * @param {Record<Key, Record<Language, string>>} texts
 */
export function strings(texts) {
  /**
   * @param {Key} key
   * @param {Record<string, string | number>} [values]
   */
  const translate = (key, values = {}) =>
    texts[key][settings.language].replace(/\{(\w+)(?:\|([^}]*))?\}/g, (_, name, forms) =>
      forms ? plural(Number(values[name]), forms.split("|")) : String(values[name]));

  /**
   * For keys that come from the server, which may know more than this page.
   * @param {string} key
   * @returns {key is Key}
   */
  const has = (key) => Object.hasOwn(texts, key);

  return Object.assign(translate, { has });
}

/**
 * @param {number} count
 * @param {string[]} forms
 */
function plural(count, forms) {
  const form = new Intl.PluralRules(settings.language).select(count);
  return forms.at(PLURAL_FORMS[settings.language].indexOf(form)) ?? "";
}

/** @param {string} time in RFC 3339 */
export function formatDate(time) {
  return new Date(time).toLocaleDateString(settings.language, { day: "numeric", month: "short", year: "numeric" });
}
