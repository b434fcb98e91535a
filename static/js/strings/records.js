import { strings } from "../i18n.js";

/** Records, lists of games and ratings. */
export const t = strings({
  wins: { en: "Wins", ru: "Победы" },
  losses: { en: "Losses", ru: "Поражения" },
  draws: { en: "Draws", ru: "Ничьи" },
  win_percent: { en: "Win rate", ru: "Процент побед" },
  streak: { en: "Streak", ru: "Серия" },
  best_streak: { en: "Best streak", ru: "Лучшая серия" },
  against_computer: { en: "Against the computer", ru: "Против компьютера" },
  against_people: { en: "Against people", ru: "Против людей" },
  grid_explained: {
    en: "Win rate, then wins, losses and draws. Choose a cell to see its streaks.",
    ru: "Процент побед, затем победы, поражения и ничьи. Нажмите на ячейку, чтобы увидеть серии.",
  },
  no_people_yet: { en: "No games against people yet.", ru: "Партий с людьми пока нет." },

  unfinished: { en: "Unfinished", ru: "Незаконченные" },
  none_unfinished: { en: "No game is waiting for you.", ru: "Незаконченных партий нет." },
  invitations: { en: "Invitations", ru: "Приглашения" },
  finished: { en: "Finished", ru: "Сыгранные" },
  more: { en: "Show more", ru: "Показать ещё" },
  download_pgn: { en: "Download all as PGN", ru: "Скачать все в PGN" },

  games: { en: "{n} {n|game|games}", ru: "{n} {n|партия|партии|партий}" },
  no_leaders: { en: "Nobody has a rating on this board yet.", ru: "На этой доске пока ни у кого нет рейтинга." },
  ratings_explained: {
    en: "Ratings come from rated games between accounts. A question mark means too few games to be sure.",
    ru: "Рейтинг считается по рейтинговым партиям между аккаунтами. Знак вопроса значит, что партий пока мало.",
  },
  provisional: { en: "Provisional rating", ru: "Предварительный рейтинг" },
  member_since: { en: "Playing since {date}", ru: "Играет с {date}" },
  graph: { en: "Rating graph, from {first} to {last}", ru: "График рейтинга: от {first} до {last}" },
});
