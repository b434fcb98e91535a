import { strings } from "../i18n.js";

/** What the board says, on the status line and to a screen reader. */
export const t = strings({
  place: { en: "PLACE A PIECE", ru: "ПОСТАВЬТЕ ФИШКУ" },
  move: { en: "MOVE A PIECE", ru: "ПЕРЕДВИНЬТЕ ФИШКУ" },
  fly: { en: "FLY TO ANY POINT", ru: "ЛЕТИТЕ НА ЛЮБОЙ ПУНКТ" },
  take: { en: "MILL! TAKE A PIECE", ru: "МЕЛЬНИЦА! ЗАБЕРИТЕ ФИШКУ" },
  wait: { en: "OPPONENT’S TURN", ru: "ХОД СОПЕРНИКА" },
  over: { en: "GAME OVER", ru: "ИГРА ОКОНЧЕНА" },

  board: { en: "Board. Arrow keys choose a point, Enter plays it.", ru: "Доска. Стрелки выбирают пункт, Enter делает ход." },
  empty: { en: "empty", ru: "пусто" },
  white: { en: "white piece", ru: "белая фишка" },
  black: { en: "black piece", ru: "чёрная фишка" },
  selected: { en: "selected", ru: "выбрана" },
  target: { en: "you can move here", ru: "сюда можно пойти" },
  takeable: { en: "can be taken", ru: "можно забрать" },
  hand: { en: "{color}: {hand} in hand, {taken} taken", ru: "{color}: в руке {hand}, забрано {taken}" },

  placed: { en: "{color} places on {to}.", ru: "{color} ставят на {to}." },
  moved: { en: "{color} moves from {from} to {to}.", ru: "{color} ходят с {from} на {to}." },
  took: { en: "Mill! The piece on {take} is taken.", ru: "Мельница! Снята фишка с {take}." },
  move_list: { en: "Moves", ru: "Ходы" },
  no_moves: { en: "No moves yet", ru: "Ходов пока нет" },
});
