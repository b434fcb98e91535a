import { api } from "../api.js";
import { fill, h } from "../dom.js";
import { formatDate } from "../i18n.js";
import { t } from "../strings/account.js";
import { button } from "../ui/controls.js";
import { copyField } from "../ui/copy.js";
import { confirm, openDialog } from "../ui/dialog.js";
import { field, form } from "../ui/form.js";
import { entry } from "../ui/game-list.js";
import { card } from "../ui/page.js";

/** @typedef {{id: string, label: string, created_at: string}} Token */

/** Lists, makes and revokes the player's API tokens. */
export async function tokensCard() {
  const list = h("ul", { class: "entries tokens" });

  const load = async () => {
    /** @type {{tokens: Token[]}} */
    const { tokens } = await api.get("me/tokens");
    list.hidden = tokens.length === 0;
    fill(list, tokens.map((token) => entry({
      name: h("span", { class: "player" }, h("bdi", {}, token.label || t("unnamed_token"))),
      detail: formatDate(token.created_at),
      end: button(t("revoke"), () => revoke(token), { kind: "danger" }),
    })));
  };

  /** @param {Token} token */
  const revoke = async ({ id, label }) => {
    if (!(await confirm({ title: t("revoke_question"), text: t("revoke_warning", { label }), yes: t("revoke") }))) return;
    await api.delete(`me/tokens/${id}`);
    await load();
  };

  const maker = form(field(t("token_label"), { name: "label", autocomplete: "off" }), t("make_token"), async ({ label }) => {
    const { token } = await api.post("me/tokens", { label });
    maker.reset();
    openDialog(t("new_token"), h("p", {}, t("token_once")), copyField(t("new_token"), token));
    await load();
  }, "");

  await load();
  return card(t("tokens"), h("p", { class: "muted" }, t("tokens_explained")), list, maker);
}
