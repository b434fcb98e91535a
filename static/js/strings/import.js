import { strings } from "../i18n.js";
import { settings } from "../settings.js";

/** @import { ApiError } from "../api.js" */
/** @import { Notice } from "../study/types.js" */

/** The import of records. */
export const t = strings({
  title: { en: "Import games", ru: "Импорт партий" },
  paste: { en: "Paste a record", ru: "Вставьте запись партии" },
  import: { en: "Import", ru: "Импортировать" },
  choose_file: { en: "Choose a file", ru: "Выбрать файл" },
  formats: {
    en: "PGN, a plain list of moves, or a record from Sanmill or PlayOK. Imported games stay out of your records.",
    ru: "PGN, простой список ходов или запись из Sanmill и PlayOK. Импортированные партии не входят в статистику.",
  },
  pasted: { en: "Pasted text", ru: "Вставленный текст" },
  reading: { en: "Reading…", ru: "Чтение…" },
  imported: { en: "{n} {n|game|games} imported.", ru: "{n|Импортирована|Импортированы|Импортировано} {n} {n|партия|партии|партий}." },
  game: { en: "game {n}", ru: "партия {n}" },
  move: { en: "move {n}", ru: "ход {n}" },
  line: { en: "line {n}", ru: "строка {n}" },
  refused: { en: "Nothing was imported", ru: "Ничего не импортировано" },
});

/**
 * The server's notices and faults in Russian. In English its own words are shown, which name the particulars.
 * @type {Record<string, string | undefined>}
 */
const RUSSIAN = {
  cut_at_draw: "Запись продолжается после ничьей по правилу 50 ходов. Партия импортирована до этого места.",
  board_guessed: "Доска не указана, а ходы подходят к нескольким. Другую доску можно задать тегом Variant.",
  custom_rules: "Партия сыграна по особым правилам, но все её ходы возможны и здесь.",
  result_differs: "По здешним правилам партия кончается иначе, чем сказано в записи.",
  ply_count_differs: "Число ходов не совпадает с тегом PlyCount: возможно, запись неполная.",
  variations_as_comments: "Варианты сохранены как комментарии; воспроизводится только главная линия.",
  starts_after_capture: "Начальная позиция ждала взятия; партия начинается после него.",

  too_large: "превышен предел на размер файла, число партий, ходов, тегов или вложенных вариантов",
  not_text: "это не текстовый файл",
  no_game: "в тексте нет партии",
  unclosed: "у скобки нет пары",
  not_a_move: "это не ход; пишите d2, d2-d3 или d2xa1, а замечания — в {скобках}",
  not_a_point: "на доске нет такого пункта",
  wrong_number: "неверный номер хода: перед ним ход пропущен или записан дважды",
  bad_tag: "тег записан с ошибкой или противоречит записи",
  bad_position: "позиция в теге FEN отсутствует или невозможна",
  unsupported_variant: "этот вариант игры не поддерживается",
  game_over: "партия уже окончена",
  wrong_phase: "фишки ставят, пока они есть в руке, и только потом передвигают",
  not_your_piece: "на этом пункте нет фишки того, чей ход",
  piece_blocked: "этой фишке некуда ходить",
  point_taken: "пункт занят",
  not_adjacent: "фишка ходит только на соседний пункт",
  must_take: "ход замыкает мельницу, но взятие не указано",
  no_mill: "ход не замыкает мельницу, забирать фишку нельзя",
  not_enemy: "на этом пункте нет фишки соперника",
  piece_in_mill: "эту фишку забрать нельзя: она в мельнице",
};

/**
 * @param {string} code
 * @param {string} english
 */
function translated(code, english) {
  return (settings.language === "ru" && RUSSIAN[code]) || english;
}

/** @param {Notice} notice */
export function noticeText({ code, detail }) {
  return translated(code, `${detail[0].toUpperCase()}${detail.slice(1)}.`);
}

/** @param {ApiError} error one whose problem has a `record` */
export function refusalText({ problem }) {
  const record = /** @type {{fault: string, game: number, move: number, line: number, text: string, cause: string}} */ (problem.record);
  const place = /** @type {const} */ (["game", "move", "line"]).filter((part) => record[part] > 0).map((part) => t(part, { n: record[part] }));
  if (record.text) place.push(settings.language === "ru" ? `«${record.text}»` : `“${record.text}”`);
  return `${t("refused")}${place.length > 0 ? ` (${place.join(", ")})` : ""}: ${translated(record.fault, record.cause)}.`;
}
