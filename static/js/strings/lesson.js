import { strings } from "../i18n.js";

/** The first game. Each exercise has a name, a task and a closing word. */
export const t = strings({
  steps: { en: "Steps of the lesson", ru: "Шаги урока" },
  next: { en: "Next", ru: "Дальше" },
  show_me: { en: "Show me", ru: "Покажите" },
  goal: { en: "The point is {to}.", ru: "Нужный пункт — {to}." },
  well_done: { en: "Well done!", ru: "Отлично!" },
  not_quite: { en: "Not quite", ru: "Не совсем" },
  other_move: { en: "That move is allowed, but there is a better one.", ru: "Так ходить можно, но есть ход лучше." },
  you_won: { en: "You won!", ru: "Вы победили!" },
  play: { en: "Play a real game", ru: "Сыграть партию" },

  place: { en: "Place", ru: "Расстановка" },
  place_task: { en: "You have nine pieces in hand. Tap any point to place one.", ru: "У вас в руке девять фишек. Нажмите на любой пункт, чтобы поставить одну." },
  place_done: { en: "The sides take turns until all pieces are placed.", ru: "Игроки ставят фишки по очереди, пока те не кончатся." },

  mill: { en: "Mill", ru: "Мельница" },
  mill_task: { en: "Three of your pieces on one line make a mill. Complete the top line.", ru: "Три ваши фишки на одной линии — это мельница. Достройте верхнюю линию." },
  take: { en: "A mill! Take a piece", ru: "Мельница! Заберите фишку" },
  take_task: { en: "Tap a piece with a red ring. Pieces in a mill are safe while there are others.", ru: "Нажмите на фишку в красном кольце. Из мельницы брать нельзя, пока есть другие." },
  mill_done: { en: "Every mill takes one piece, and it never comes back.", ru: "Каждая мельница забирает одну фишку, и та уже не вернётся." },

  block: { en: "Block", ru: "Защита" },
  block_task: { en: "Black has two on one line. Take the third point before Black does.", ru: "У чёрных две фишки на одной линии. Займите третий пункт раньше них." },
  block_done: { en: "Look out for two in a row before every move.", ru: "Перед каждым ходом проверяйте, нет ли у соперника двух фишек в ряд." },

  move: { en: "Move", ru: "Ходы" },
  move_task: {
    en: "With all pieces placed, they slide one step along a line. Tap a piece, then its target, to make a mill.",
    ru: "Когда все фишки поставлены, они ходят по линии на соседний пункт. Замкните мельницу: выберите фишку, затем пункт.",
  },
  move_done: { en: "You may open a mill and close it again, to take another piece.", ru: "Мельницу можно открыть и замкнуть снова, чтобы забрать ещё фишку." },

  fly: { en: "Fly", ru: "Полёт" },
  fly_task: { en: "With only three pieces left, you may fly to any empty point. Fly into a mill.", ru: "Оставшись с тремя фишками, можно летать на любой свободный пункт. Замкните так мельницу." },
  fly_done: { en: "A side loses with two pieces left, or when it cannot move. That is the whole game.", ru: "Проигрывает тот, у кого остались две фишки или нет хода. Вот и все правила." },
});
