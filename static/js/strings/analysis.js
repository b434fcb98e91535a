import { strings } from "../i18n.js";

/** The analysis board and its position editor. */
export const t = strings({
  thinking: { en: "Thinking…", ru: "Идёт расчёт…" },
  values: { en: "Every move, best first", ru: "Все ходы, начиная с лучшего" },
  win: { en: "wins", ru: "выигрывает" },
  draw: { en: "draws", ru: "ведёт к ничьей" },
  loss: { en: "loses", ru: "проигрывает" },
  win_short: { en: "W", ru: "В" },
  draw_short: { en: "D", ru: "Н" },
  loss_short: { en: "L", ru: "П" },
  distance: { en: "{n} {n|move|moves} to the next mill or blockade", ru: "{n} {n|ход|хода|ходов} до мельницы или блокады" },
  estimated: { en: "estimated at {score}", ru: "оценка {score}" },
  key: {
    en: "W, D and L are an exact win, draw or loss, with the moves to the next mill. A bare number is an estimate, from −99 to +99.",
    ru: "В, Н и П — точные выигрыш, ничья и проигрыш с числом ходов до мельницы. Число без буквы — оценка от −99 до +99.",
  },

  edit: { en: "Set up", ru: "Расставить" },
  set_up: { en: "Set up a position", ru: "Расстановка" },
  editor_help: { en: "Tap a point to make it white, black or empty.", ru: "Нажимайте на пункт: белая фишка, чёрная, пусто." },
  clear: { en: "Clear", ru: "Очистить" },
  to_move: { en: "To move", ru: "Чей ход" },
  white_hand: { en: "White in hand", ru: "В руке у белых" },
  black_hand: { en: "Black in hand", ru: "В руке у чёрных" },
  counter: { en: "Without a mill", ru: "Без мельницы" },
  paste: { en: "Or paste a position, or a FEN from Sanmill", ru: "Или вставьте позицию либо FEN из Sanmill" },
  invalid_position: {
    en: "This position cannot be played.",
    ru: "Такая позиция невозможна. Проверьте запись и число фишек: у каждой стороны их не меньше трёх и не больше, чем позволяет доска. " +
      "При расстановке счётчик равен 0, а в руке у чёрных столько же фишек, сколько у белых, или при ходе чёрных на одну больше.",
  },
});
