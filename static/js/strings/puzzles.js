import { strings } from "../i18n.js";

/** The puzzles. */
export const t = strings({
  puzzle: { en: "Puzzle", ru: "Задача" },
  daily: { en: "Puzzle of the day", ru: "Задача дня" },
  more: { en: "More puzzles", ru: "Другие задачи" },
  new: { en: "New puzzle", ru: "Новая задача" },
  next: { en: "Next puzzle", ru: "Следующая задача" },
  difficulty: { en: "Difficulty", ru: "Сложность" },
  easy: { en: "Easy", ru: "Лёгкая" },
  medium: { en: "Medium", ru: "Средняя" },
  hard: { en: "Hard", ru: "Трудная" },
  depth: { en: "Look at least {n} {n|move|moves} ahead.", ru: "Считайте хотя бы на {n} {n|ход|хода|ходов} вперёд." },
  no_tables: {
    en: "Puzzles come from solved endgames, which this server has not built yet.",
    ru: "Задачи берутся из решённых окончаний, а этот сервер их ещё не построил.",
  },

  white_win: { en: "White to move and win", ru: "Белые начинают и выигрывают" },
  black_win: { en: "Black to move and win", ru: "Чёрные начинают и выигрывают" },
  white_draw: { en: "White to move and save the game", ru: "Белые начинают и спасаются" },
  black_draw: { en: "Black to move and save the game", ru: "Чёрные начинают и спасаются" },
  only_win: { en: "Just one move wins.", ru: "Выигрывает только один ход." },
  only_draw: { en: "Every move but one loses.", ru: "Все ходы, кроме одного, проигрывают." },
  right: { en: "Right!", ru: "Верно!" },
  go_on_win: { en: "Go on, until you close a mill.", ru: "Продолжайте, пока не замкнёте мельницу." },
  go_on_draw: { en: "Again, only one move holds.", ru: "И снова спасает только один ход." },
  wrong: { en: "Not this one", ru: "Не тот ход" },
  now_draw: { en: "Now the game is only a draw.", ru: "Теперь будет лишь ничья." },
  now_loss: { en: "Now the game is lost.", ru: "Теперь партия проиграна." },
  solved: { en: "Solved!", ru: "Решено!" },
  done_win: { en: "The game is won.", ru: "Партия выиграна." },
  done_draw: { en: "The danger has passed.", ru: "Опасность миновала." },
  show_solution: { en: "Show the solution", ru: "Показать решение" },
  solution: { en: "The solution", ru: "Решение" },
});
