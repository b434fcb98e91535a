import { strings } from "../i18n.js";

/** The replay and review of a game. */
export const t = strings({
  review: { en: "Review", ru: "Разбор партии" },
  replay: { en: "Replay", ru: "Просмотр партии" },
  back_to_game: { en: "Back to the game", ru: "Вернуться к партии" },
  how_to_step: { en: "Step through the game with the buttons, the arrow keys or a swipe.", ru: "Листайте партию кнопками, стрелками или свайпом." },
  reviewing: { en: "Reviewing…", ru: "Идёт разбор…" },
  graph: {
    en: "The course of the game. The line rises when White does better; the turning points are listed below.",
    ru: "Ход партии. Линия идёт вверх, когда лучше у белых; переломные моменты перечислены ниже.",
  },
  turning_points: { en: "Turning points", ru: "Переломные моменты" },
  no_mistakes: { en: "No move was found that changed the outcome.", ru: "Ходов, изменивших исход партии, не найдено." },
  win_to_draw: { en: "turned a win into a draw", ru: "упускает победу" },
  win_to_loss: { en: "turned a win into a loss", ru: "вместо победы ведёт к поражению" },
  draw_to_loss: { en: "turned a draw into a loss", ru: "вместо ничьей ведёт к поражению" },
  better: { en: "Better was", ru: "Лучше было" },
  best: { en: "Best is", ru: "Лучший ход:" },
  show_better: { en: "Show the better move, {move}", ru: "Показать лучший ход, {move}" },
  try_again: { en: "Try again from here", ru: "Переиграть отсюда" },
});
