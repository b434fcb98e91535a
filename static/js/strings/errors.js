import { ApiError } from "../api.js";
import { strings } from "../i18n.js";
import { settings } from "../settings.js";

const t = strings({
  offline: { en: "The server cannot be reached. Check your connection.", ru: "Нет связи с сервером. Проверьте подключение." },
  internal: { en: "Something went wrong. Please try again.", ru: "Что-то пошло не так. Попробуйте ещё раз." },
  disk_full: { en: "The server’s disk is full. Nothing is lost: try again later.", ru: "На сервере кончилось место. Ничего не потеряно, повторите позже." },
  busy: { en: "The server is busy. Try again in a moment.", ru: "Сервер занят. Повторите чуть позже." },
  rate_limited: { en: "Too many attempts. Wait a little.", ru: "Слишком много попыток. Немного подождите." },
  not_found: { en: "There is nothing at this address. The link may be mistyped, or it has expired.", ru: "По этому адресу ничего нет. Возможно, ссылка неверна или устарела." },
  invalid_request: { en: "The server could not accept that.", ru: "Сервер не принял запрос." },
  too_large: { en: "That is too large.", ru: "Слишком большой объём данных." },
  unauthorized: { en: "Mill needs cookies to know who you are.", ru: "Чтобы узнавать вас, игре нужны cookie." },
  not_your_game: { en: "You are watching this game.", ru: "В этой партии вы зритель." },
  not_your_turn: { en: "It is not your turn.", ru: "Сейчас не ваш ход." },
  not_allowed: { en: "That is no longer possible.", ru: "Это уже невозможно." },
  stale_ply: { en: "The game has moved on.", ru: "Позиция уже изменилась." },
  game_over: { en: "The game is over.", ru: "Партия окончена." },
  seat_taken: { en: "Someone took the seat first. You can watch.", ru: "Место уже заняли. Партию можно посмотреть." },
  too_many_games: { en: "You have too many open games. Finish or withdraw one.", ru: "Слишком много открытых партий. Завершите или отмените одну." },
  illegal_move: { en: "That is not a legal move.", ru: "Так ходить нельзя." },
  point_taken: { en: "That point is taken.", ru: "Этот пункт занят." },
  not_your_piece: { en: "Choose one of your own pieces.", ru: "Выберите свою фишку." },
  not_adjacent: { en: "A piece slides one step along a line.", ru: "Фишка ходит по линии на соседний пункт." },
  piece_blocked: { en: "That piece has nowhere to go.", ru: "Этой фишке некуда ходить." },
  piece_in_mill: { en: "That piece is safe: it stands in a mill.", ru: "Эту фишку забрать нельзя: она в мельнице." },
  name_taken: { en: "That name is taken.", ru: "Это имя уже занято." },
  wrong_password: { en: "Wrong name or password.", ru: "Неверное имя или пароль." },
  invalid_name: { en: "Choose another name, of 1 to 40 characters.", ru: "Выберите другое имя, от 1 до 40 символов." },
  invalid_password: { en: "A password has 8 to 256 characters.", ru: "В пароле должно быть от 8 до 256 символов." },
  signup_closed: { en: "This server takes no new accounts.", ru: "Регистрация на этом сервере закрыта." },
  account_needed: { en: "You need an account for that.", ru: "Для этого нужен аккаунт." },
  rated_game: { en: "Not while you are playing a rated game.", ru: "Недоступно, пока вы играете партию на рейтинг." },
});

/** Codes for which the server's own words say more than ours. They come in English only. */
const DETAILED = ["invalid_request", "invalid_name", "too_large"];

/**
 * Says what went wrong, in the player's language.
 * @param {unknown} error
 */
export function explain(error) {
  if (!(error instanceof ApiError)) return t(navigator.onLine ? "internal" : "offline");
  const prefersDetail = settings.language === "en" && DETAILED.includes(error.code) && error.message !== error.code;
  return t.has(error.code) && !prefersDetail ? t(error.code) : error.message;
}
