import { strings } from "../i18n.js";

export const t = strings({
  rules: { en: "The rules", ru: "Правила" },
  aim: {
    en: "Line up three of your pieces to make a mill, and take one of your opponent’s. Leave them two pieces, or no move, and you win.",
    ru: "Выстройте три свои фишки в ряд — это мельница — и заберите фишку соперника. Оставьте ему две фишки или лишите ходов, и вы победили.",
  },
  placing_title: { en: "Placing.", ru: "Расстановка." },
  placing: {
    en: "White begins. While you have pieces in hand, each turn puts one on any empty point.",
    ru: "Начинают белые. Пока в руке есть фишки, за ход вы ставите одну на любой свободный пункт.",
  },
  mills_title: { en: "Mills.", ru: "Мельницы." },
  mills: {
    en: "A turn that completes three on a line takes one enemy piece, even if it completes two lines. A piece in a mill is safe, unless all of them are. You may open a mill and close it again.",
    ru: "Собрав три фишки на одной линии, вы забираете одну фишку соперника, даже если замкнули две линии сразу. Фишку из мельницы можно забрать, только если других нет. Мельницу можно открыть и замкнуть снова.",
  },
  moving_title: { en: "Moving.", ru: "Движение." },
  moving: {
    en: "Once both hands are empty, a turn slides one piece along a line to the next point, if that is empty.",
    ru: "Когда все фишки выставлены, за ход одна фишка сдвигается по линии на соседний свободный пункт.",
  },
  flying_title: { en: "Flying.", ru: "Полёт." },
  flying: {
    en: "On the 9 and 12 boards, a side with three pieces and an empty hand may move to any empty point.",
    ru: "На досках для 9 и 12 фишек сторона, у которой осталось три фишки и пуста рука, ходит на любой свободный пункт.",
  },
  winning_title: { en: "Winning.", ru: "Победа." },
  winning: {
    en: "A side loses when it has fewer than three pieces, or no legal move.",
    ru: "Проигрывает тот, у кого осталось меньше трёх фишек или нет ни одного хода.",
  },
  drawing_title: { en: "Draws.", ru: "Ничья." },
  drawing: {
    en: "The game is drawn after 50 moves without a mill, counting both sides and not the placing, or when all 24 points are full. Repetition ends nothing.",
    ru: "Ничья наступает после 50 ходов без мельницы (считаются ходы обеих сторон после расстановки) или когда заняты все 24 пункта. Повторение позиции партию не заканчивает.",
  },
  try_lesson: { en: "Try it in two minutes", ru: "Попробовать за две минуты" },

  boards: { en: "Three boards", ru: "Три доски" },
  board_6: { en: "Short games, with no flying.", ru: "Короткие партии, без полёта." },
  board_9: { en: "The classic game.", ru: "Классическая игра." },
  board_12: { en: "The diagonals make mills too.", ru: "Диагонали — тоже мельницы." },

  strategy: { en: "Strategy", ru: "Стратегия" },
  crossings_title: { en: "Crossings before mills", ru: "Перекрёстки важнее" },
  crossings: {
    en: "Chasing an early mill scatters your pieces and leaves them stuck. A crossing, with four ways out, is worth more.",
    ru: "Погоня за ранней мельницей разбрасывает фишки, и они застревают. Перекрёсток с четырьмя выходами стоит дороже.",
  },
  mobility_title: { en: "Keep your pieces mobile", ru: "Сохраняйте подвижность" },
  mobility: {
    en: "A piece that cannot move does nothing, and a side that cannot move loses. Leave yourself room, and take your opponent’s.",
    ru: "Запертая фишка бесполезна, а запертая сторона проигрывает. Оставляйте место себе и тесните соперника.",
  },
  blocking_title: { en: "Block two in a row", ru: "Закрывайте две в ряд" },
  blocking: {
    en: "Before every move, look for two enemy pieces on a line whose third point is empty. Get there first.",
    ru: "Перед каждым ходом ищите две фишки соперника на линии со свободным третьим пунктом. Займите его первым.",
  },
  running_title: { en: "Build a running mill", ru: "Стройте двойную мельницу" },
  running: {
    en: "When the step that opens one mill closes another, a single piece going to and fro takes on every turn.",
    ru: "Если шаг из одной мельницы замыкает другую, одна фишка ходит туда и обратно и забирает каждым ходом.",
  },
  taking_title: { en: "Take the piece that matters", ru: "Забирайте нужную фишку" },
  taking: {
    en: "Choose the one that is about to close a mill, or the one that stands in the way of yours.",
    ru: "Выбирайте ту, что вот-вот замкнёт мельницу, или ту, что мешает вашей.",
  },
  fliers_title: { en: "Beware of a side that flies", ru: "Берегитесь полёта" },
  fliers: {
    en: "Three pieces can block or close a mill anywhere. Prepare two threats before you take the fourth.",
    ru: "Три фишки могут закрыть вашу мельницу или замкнуть свою где угодно. Прежде чем забрать четвёртую, подготовьте две угрозы.",
  },

  controls: { en: "Controls", ru: "Управление" },
  pointer: {
    en: "Tap a point, or drag a piece. Green dots show where the chosen piece can go, and red rings what you can take. An orange spot marks the last move, and a cross the last capture.",
    ru: "Нажимайте на пункты или перетаскивайте фишки. Зелёные точки показывают, куда можно пойти, красные кольца — что можно забрать. Оранжевая метка отмечает последний ход, крестик — последнюю снятую фишку.",
  },
  keyboard: {
    en: "By keyboard, Tab to the board. Choose a point with the arrow keys or by typing its name, such as d2, and press Enter or Space.",
    ru: "С клавиатуры перейдите на доску клавишей Tab. Выберите пункт стрелками или наберите его имя, например d2, и нажмите Enter или пробел.",
  },
});
