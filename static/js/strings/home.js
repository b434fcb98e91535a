import { strings } from "../i18n.js";

export const t = strings({
  tagline: { en: "Three in a row takes a piece.", ru: "Три в ряд — и фишка ваша." },
  against_computer: { en: "Against the computer", ru: "Против компьютера" },
  more_options: { en: "More options", ru: "Дополнительно" },
  in_play: { en: "Games in play", ru: "Текущие партии" },
  friend: { en: "Send a link or show a QR code", ru: "По ссылке или QR-коду" },
  lobby: { en: "Play or watch whoever is here", ru: "Играйте или смотрите чужие партии" },
  local: { en: "Two players, taking turns", ru: "Вдвоём, по очереди" },
});
