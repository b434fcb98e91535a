import { strings } from "../i18n.js";

/** The warning before assistance, and the server's reasons for a hint. */
export const t = strings({
  warning_title: { en: "This game will not count", ru: "Партия не пойдёт в зачёт" },
  warning: {
    en: "A game with a hint or a takeback is kept, but stays out of your records.",
    ru: "Партия с подсказкой или возвратом хода сохранится, но не войдёт в статистику.",
  },
  show_hint: { en: "Show the hint", ru: "Показать ход" },
  take_back: { en: "Take it back", ru: "Вернуть ход" },

  wins_game: { en: "This move wins the game.", ru: "Этот ход выигрывает партию." },
  only_move: { en: "It is the only legal move.", ru: "Это единственный возможный ход." },
  only_win: { en: "The only move that wins.", ru: "Единственный ход, ведущий к победе." },
  only_draw: { en: "The only move that holds the draw.", ru: "Единственный ход, сохраняющий ничью." },
  closes_mill: { en: "It closes a mill.", ru: "Этот ход замыкает мельницу." },
  blocks_mill: { en: "It blocks a mill.", ru: "Этот ход не даёт сопернику замкнуть мельницу." },
  double_threat: { en: "It threatens two mills at once.", ru: "Этот ход грозит сразу двумя мельницами." },
  opens_mill: { en: "It opens your mill, to close it again.", ru: "Вы открываете мельницу, чтобы замкнуть её снова." },
  threatens_mill: { en: "It threatens to close a mill.", ru: "Этот ход грозит замкнуть мельницу." },
  keeps_win: { en: "It keeps the win in hand.", ru: "Этот ход сохраняет выигрыш." },
  takes_crossing: { en: "It takes a crossing of four paths.", ru: "Вы занимаете перекрёсток четырёх путей." },
  cramps: { en: "It leaves the opponent less room.", ru: "Этот ход стесняет фишки соперника." },
  gains_room: { en: "It gives your pieces more room.", ru: "Этот ход даёт вашим фишкам больше свободы." },
  holds_draw: { en: "It keeps the game level.", ru: "Этот ход сохраняет равенство." },
  best_try: { en: "The game is lost against perfect play; this is the best try.", ru: "При точной игре соперника партия проиграна; это лучший шанс." },
  best_found: { en: "The best move that the computer found.", ru: "Лучший ход, который нашёл компьютер." },
});
