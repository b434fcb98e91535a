import { ApiError } from "../api.js";
import { t } from "../strings/common.js";
import { explain } from "../strings/errors.js";
import { button, linkButton } from "./controls.js";
import { card, emptyState, page } from "./page.js";

/**
 * Stands in for a screen that could not be built.
 * @param {unknown} error
 */
export function failurePage(error) {
  const isMissing = error instanceof ApiError && error.code === "not_found";
  // Only a reload makes a browser fetch a module that it once failed to get.
  const way = isMissing
    ? linkButton(t("home"), "./", { kind: "primary" })
    : button(t("retry"), () => location.reload(), { kind: "primary" });
  return page({ title: t("trouble"), kind: "narrow" }, card(null, emptyState(explain(error), way)));
}
