import { strings } from "../i18n.js";

/** Inviting, joining and the lobby. */
export const t = strings({
  clock_explained: { en: "Minutes each, plus seconds for every move.", ru: "Минуты каждому плюс секунды за ход." },
  take_turns: { en: "Lay the screen between you and take turns.", ru: "Положите экран между собой и ходите по очереди." },
  get_link: { en: "INVITE", ru: "ПРИГЛАСИТЬ" },

  invite: { en: "Invite a friend", ru: "Пригласите друга" },
  send_link: { en: "The first to accept this link plays you.", ru: "С вами сыграет тот, кто первым примет приглашение." },
  link: { en: "Link to the game", ru: "Ссылка на партию" },
  share: { en: "Share", ru: "Поделиться" },
  share_text: { en: "Play Mill with me!", ru: "Сыграем в мельницу?" },
  qr: { en: "QR code of the link", ru: "QR-код ссылки" },
  only_this_device: {
    en: "This link works on this computer only. To invite another device, open Mill at the server’s network address.",
    ru: "Эта ссылка работает только на этом компьютере. Чтобы пригласить другое устройство, откройте игру по сетевому адресу сервера.",
  },
  waiting_for_friend: { en: "Waiting for your friend…", ru: "Ждём друга…" },
  withdraw: { en: "Withdraw the invitation", ru: "Отозвать приглашение" },
  withdrawn_title: { en: "No game here", ru: "Партии не будет" },
  withdrawn: { en: "This invitation was withdrawn, or has expired.", ru: "Приглашение отозвано или устарело." },

  invited: { en: "You are invited", ru: "Вас приглашают" },
  invites_you: { en: "has a seat for you.", ru: "ждёт вас за доской." },
  join: { en: "TAKE THE SEAT", ru: "ПРИНЯТЬ ВЫЗОВ" },
  rated_needs_account: { en: "This game is rated, so you need an account.", ru: "Это партия на рейтинг, для неё нужен аккаунт." },

  pair: { en: "FIND A GAME", ru: "НАЙТИ ИГРУ" },
  open_games: { en: "Waiting to play", ru: "Ждут соперника" },
  lobby_empty: { en: "Nobody is waiting right now.", ru: "Сейчас никто не ждёт игры." },
  sit: { en: "Join", ru: "Сыграть" },
  watch: { en: "Watch a game", ru: "Смотреть партию" },
  searching: { en: "Finding an opponent", ru: "Ищем соперника" },
  nobody_yet: { en: "Nobody else is here yet.", ru: "Пока здесь никого нет." },
  keep_open: {
    en: "Keep this page open: a sound will tell you when someone comes.",
    ru: "Не закрывайте страницу: когда соперник найдётся, прозвучит сигнал.",
  },
  stop_searching: { en: "Stop looking", ru: "Отменить поиск" },
});
