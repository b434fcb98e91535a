import { strings } from "../i18n.js";

/** Words that the screens for learning share. */
export const t = strings({
  first: { en: "To the start", ru: "В начало" },
  back: { en: "One move back", ru: "На ход назад" },
  next: { en: "One move forward", ru: "На ход вперёд" },
  last: { en: "To the end", ru: "В конец" },

  analyse: { en: "Analyse", ru: "Анализ" },
  share: { en: "Share", ru: "Поделиться" },
  link: { en: "Link", ru: "Ссылка" },
  position: { en: "Position", ru: "Позиция" },
  play_from_here: { en: "Play from here", ru: "Сыграть отсюда" },
  not_counted: { en: "A game from a set-up position stays out of your records.", ru: "Партия с заданной позиции не входит в статистику." },

  exact: { en: "exact", ru: "точно" },
  estimate: { en: "estimate", ru: "оценка" },
  drawn: { en: "A draw with best play", ru: "При лучшей игре ничья" },
  level: { en: "About level", ru: "Примерно равно" },
  white_better: { en: "White is better", ru: "У белых лучше" },
  black_better: { en: "Black is better", ru: "У чёрных лучше" },
  white_ahead: { en: "White should win", ru: "Белые близки к победе" },
  black_ahead: { en: "Black should win", ru: "Чёрные близки к победе" },
  white_wins: { en: "White wins with best play", ru: "Белые выигрывают" },
  black_wins: { en: "Black wins with best play", ru: "Чёрные выигрывают" },
  white_to_move: { en: "White to move.", ru: "Ход белых." },
  black_to_move: { en: "Black to move.", ru: "Ход чёрных." },
});
