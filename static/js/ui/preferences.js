import { render } from "../router.js";
import { remember, settings } from "../settings.js";
import { playSound } from "../sound.js";
import { t } from "../strings/common.js";
import { button, choice, toggle } from "./controls.js";

/** @type {("auto" | "light" | "dark")[]} */
const THEMES = ["auto", "light", "dark"];

/** Names the other language in that language, for someone who cannot read this one. */
export function languageButton() {
  const language = settings.language === "en" ? "ru" : "en";
  const switchOver = () => {
    remember({ language });
    return render();
  };
  return button({ en: "English", ru: "Русский" }[language], switchOver, { kind: "quiet", lang: language });
}

export function preferences() {
  /** @param {boolean} sound */
  const setSound = (sound) => {
    remember({ sound });
    playSound("place");
  };
  return [
    toggle(t("sound"), settings.sound, setSound),
    toggle(t("coordinates"), settings.coordinates, (coordinates) => remember({ coordinates })),
    choice(t("theme"), THEMES.map((value) => ({ value, label: t(value) })), settings.theme, (theme) => remember({ theme })),
  ];
}
