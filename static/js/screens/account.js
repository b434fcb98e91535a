import { tokensCard } from "../account/tokens.js";
import { api, apiUrl, session, signIn } from "../api.js";
import { h } from "../dom.js";
import { navigate, render } from "../router.js";
import { t } from "../strings/account.js";
import { t as common } from "../strings/common.js";
import { button, linkButton } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { field, form } from "../ui/form.js";
import { card, page } from "../ui/page.js";
import { playerLabel } from "../ui/players.js";
import { toast } from "../ui/toast.js";

/** @type {import("../router.js").Screen} */
export default async function accountScreen({ query }) {
  // Another tab may have signed in or out.
  await signIn();
  // Only a game's address is followed, so that a link cannot send a player elsewhere.
  const next = query.get("next")?.match(/^g\/[\w-]+$/)?.[0];
  const cards = session.player.account ? [identityCard(), passwordCard(), await tokensCard()] : guestCards(next);
  return page({ title: common("account"), kind: "narrow" }, cards, dataCard());
}

/** @param {string} [next] where to go once signed in */
function guestCards(next) {
  const { anonymous, name } = session.player;
  const chosenName = anonymous ? "" : name;

  /** @type {(path: string) => (values: Record<string, string>) => Promise<void>} */
  const enter = (path) => async (values) => {
    session.player = await api.post(path, values);
    await (next ? navigate(next, { replace: true }) : render());
  };

  /** @param {Record<string, string>} values */
  const rename = async (values) => {
    session.player = await api.patch("me", values);
    toast(t("saved"));
  };

  const signUp = form([nameField(chosenName), newPasswordField("password", t("password"))], t("create"), enter("me/account"));
  const logIn = form([nameField(), passwordField(t("password"))], t("sign_in"), enter("session/login"), "");
  const guestName = field(t("name"), { name: "name", value: chosenName, autocomplete: "nickname" });
  return [
    card(t("create_title"), session.signup ? [h("p", { class: "muted" }, t("why_account")), signUp] : h("p", {}, t("signup_closed"))),
    card(t("sign_in_title"), logIn),
    card(t("guest_title"), h("p", { class: "muted" }, t("guest_explained")), form(guestName, t("save"), rename, "")),
  ];
}

function identityCard() {
  const signOut = async () => {
    await api.delete("session");
    await render();
  };
  return card(null,
    h("h2", {}, playerLabel(session.player)),
    h("div", { class: "row" }, linkButton(t("profile"), `players/${session.player.id}`, { icon: "chart" }), button(t("sign_out"), signOut)));
}

function passwordCard() {
  const fields = [passwordField(t("current_password")), newPasswordField("new_password", t("new_password"))];
  const change = form(fields, t("change_password"), async (values) => {
    await api.put("me/password", values);
    change.reset();
    toast(t("password_changed"));
  }, "");
  return card(t("password"), change);
}

function dataCard() {
  return card(t("your_data"),
    h("div", { class: "row" },
      linkButton(t("download"), apiUrl("me/export").href, { icon: "download", download: true }),
      button(t(session.player.account ? "delete_account" : "delete_guest"), askToDelete, { kind: "danger" })));
}

function askToDelete() {
  const proof = session.player.account && passwordField(t("password"));
  openDialog(t("delete_question"), h("p", {}, t("delete_warning")), form(proof, t("delete_for_good"), async (values) => {
    await api.post("me/delete", values);
    await signIn();
    await navigate("./", { replace: true });
    toast(t("deleted"));
  }, "danger"));
}

/** @param {string} [value] */
function nameField(value) {
  return field(t("name"), { name: "name", value, autocomplete: "username", autocapitalize: "none", spellcheck: "false" });
}

/** @param {string} label */
function passwordField(label) {
  return field(label, { name: "password", type: "password", autocomplete: "current-password" });
}

/**
 * @param {string} name
 * @param {string} label
 */
function newPasswordField(name, label) {
  return field(`${label} (${t("password_length")})`, { name, type: "password", autocomplete: "new-password" });
}
