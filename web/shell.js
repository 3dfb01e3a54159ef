// What stands around every page: the way to the others, and news.
/** @import { Offer } from "./protocol.js" */
/** @import { Absent, Action } from "./widgets.js" */
import { Dialog, invitation, menu } from "./dialogs.js";
import { profilePath } from "./history.js";
import { Keys } from "./keys.js";
import { here } from "./routes.js";
import { connect, offerCode } from "./socket.js";
import { change, store } from "./store.js";
import { h } from "./vendor/preact.js";
import { box, buttons, classes, control, field, performKey, present, sheet } from "./widgets.js";
import { capitalised, say } from "./words.js";

function header() {
  const places = [
    { name: say("daily_puzzles"), effect: { to: "/daily" } },
    { name: say("lessons"), effect: { to: "/learn" } },
    { name: say("practice"), effect: { to: "/practice" } },
    { name: say("tables"), effect: { to: store.table ? "/table" : "/tables" } },
    { name: say("tournaments"), effect: { to: "/tournaments" } },
    { name: say("leaderboards"), effect: { to: "/top" } },
    { name: say("friends"), effect: { to: "/friends" } },
    { name: say("analysis"), effect: { to: "/analysis" } },
    { name: say("settings"), effect: { to: "/settings" } },
  ];
  const link = (/** @type {(typeof places)[number]} */ { name, effect }) =>
    control(effect, { "aria-current": effect.to === `/${page}` ? "page" : undefined }, name);
  const { name: page, route, rest } = here();
  const isAtBoard = route?.showsMatch || page === "analysis" || (page === "learn" && rest !== "");
  const name = store.session?.name;
  return h(
    "header",
    { class: classes("top", isAtBoard && "at-board", store.unread > 0 && "has-mail") },
    control({ to: "/" }, { class: "brand" }, "gridhall"),
    h("nav", null, places.map(link)),
    store.unread > 0 &&
      control({ to: "/friends" }, { class: "badge" }, say("unread", { n: store.unread })),
    name && control({ to: profilePath(name) }, { class: "me" }, name),
    control(menu(say("menu"), places), { class: "burger", "aria-label": say("menu") }, "☰"),
  );
}

/**
 * @param {Offer & { type: "challenge" | "waiting" }} offer
 * @returns {(Action | Absent)[]}
 */
function offerActions({ type, from, code, can_start, meanwhile }) {
  if (type === "challenge") {
    return [
      { name: say("key_accept"), effect: `accept ${from}`, key: "y", isMain: true },
      { name: say("key_decline"), effect: `decline ${from}`, key: "n" },
    ];
  }
  return [
    can_start && { name: say("key_start"), effect: "start", isMain: true },
    code && { name: say("key_invite"), effect: invitation(code) },
    meanwhile && !store.game && { name: say("play_meanwhile"), effect: meanwhile },
    { name: say("key_cancel"), effect: "cancel" },
  ];
}

function news() {
  const { link, session, alarm, announcement, awaited } = store;
  // A slow game's offer waits for days.
  const offers = [...store.offers.values()].filter((offer) => !offer.days || here().name === "");
  const dismiss = { name: say("key_close"), effect: () => change({ announcement: undefined }) };
  return h(
    "aside",
    { class: "news", "aria-live": "polite" },
    link === "connecting" &&
      box(
        classes("banner link", !session && "first"),
        session ? say("reconnecting") : say("connecting"),
      ),
    alarm && box("banner alarm", alarm),
    awaited &&
      box(
        "banner",
        h("p", null, say("game_awaits", { title: awaited.panel.title })),
        buttons({
          name: say("key_to_the_game"),
          effect: { to: `/game/${awaited.match}` },
          isMain: true,
        }),
      ),
    announcement && box("banner", h("p", null, announcement), buttons(dismiss)),
    offers.map((offer) =>
      box("banner", h("p", null, offer.message), buttons(...offerActions(offer))),
    ),
    h(Keys, { on: (key) => performKey(offers.flatMap(offerActions), key), isLast: true }),
  );
}

function content() {
  const [{ route, rest }, { link, problem = "" }] = [here(), store];
  const home = buttons({ name: say("key_lobby"), effect: { to: "/" }, isMain: true });
  if (link === "private")
    return sheet(
      say("enter_a_code"),
      problem,
      field(say("enter_a_code"), say("key_send"), offerCode),
    );
  if (link === "ended") {
    return sheet(
      say("disconnected"),
      problem,
      buttons({ name: say("connect_again"), effect: connect, isMain: true }),
    );
  }
  if (!route) return sheet(say("page_not_found"), "", home);
  if (problem) return sheet(say("cannot_show"), problem, home);
  return store.session && h(route.page, { rest, key: location.pathname });
}

export function Shell() {
  const { toast, dialog } = store;
  return [
    header(),
    news(),
    h("main", null, content()),
    h(Dialog, null),
    h(
      "div",
      { class: "toasts", role: "status" },
      toast && !dialog && h("p", { class: classes("toast", toast.isError && "error") }, toast.text),
    ),
  ];
}

export function showTitle() {
  const { game, offers } = store;
  const isOwnTurn =
    game?.panel.players[game.seat ?? -1]?.to_move && game.panel.can.includes("move");
  const isChallenged =
    Boolean(store.awaited) || [...offers.values()].some((offer) => offer.type === "challenge");
  const call = isOwnTurn ? capitalised(say("listed_your_move")) : isChallenged && say("challenge");
  const heading = document.querySelector("h1")?.textContent;
  const title = present([call && `● ${call}`, heading !== "gridhall" && heading, "gridhall"]).join(
    " · ",
  );
  if (store.session && document.title !== title) document.title = title;
}
