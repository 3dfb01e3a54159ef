// Playing to get better: dailies, lessons, practice, ghosts and the computer's levels.
/** @import { Updates } from "../protocol.js" */
/** @import { Row } from "../widgets.js" */
import { aboutBoard, board, emblem } from "../boards/index.js";
import { menu } from "../dialogs.js";
import { Keys } from "../keys.js";
import { store } from "../store.js";
import { h } from "../vendor/preact.js";
import { box, buttons, control, listCard, performKey, remark, sheet } from "../widgets.js";
import { capitalised, catalogue, gameNamed, gameTitle, say } from "../words.js";

/** @param {number} days */
const streak = (days) => (days > 0 ? ` ${say("streak_of", { days })}` : "");

/** @returns {Row[]} */
export function dailyRows() {
  return (store.latest.daily?.puzzles ?? []).map((own) => ({
    name: gameTitle(own.game),
    value: own.standing + streak(own.streak),
    effect: `play ${own.game} daily`,
  }));
}

export function Dailies() {
  const puzzles = store.latest.daily?.puzzles ?? [];
  const tiles = puzzles.map(({ game, standing, streak: days }) =>
    control(
      `play ${game} daily`,
      { class: "tile" },
      emblem(game),
      h("strong", null, gameTitle(game)),
      h("small", null, standing + streak(days)),
    ),
  );
  const isAnyOver = puzzles.some(({ status }) => status && status !== "playing");
  return sheet(
    say("daily_puzzles"),
    say("about_dailies"),
    box("tiles", tiles),
    buttons(isAnyOver && { name: say("share_results"), effect: "share" }),
  );
}

/** @param {Updates["lesson"]} lesson */
function lessonPage(lesson) {
  const begin = {
    name: say("key_try_it"),
    key: "Enter",
    effect: /** @type {const} */ (`learn ${lesson.id} start`),
    isMain: true,
  };
  return box(
    `game of-${lesson.game}`,
    h(
      "header",
      { class: "about" },
      h("h1", null, capitalised(lesson.title)),
      remark(gameTitle(lesson.game)),
    ),
    box("score", h("p", { class: "prose" }, lesson.text)),
    box(
      "stage",
      board(lesson.game, { position: lesson, label: lesson.title, marks: lesson.marks }),
    ),
    box(
      "side",
      h("p", { class: "advice" }, aboutBoard(lesson.game, lesson, lesson.message)),
      buttons(begin, { name: say("lessons"), effect: { to: "/learn" } }),
    ),
    h(Keys, { on: (key) => performKey([begin], key), isLast: true }),
  );
}

/** @param {{ rest: string }} props */
export function Learn({ rest }) {
  if (rest) return store.latest.lesson ? lessonPage(store.latest.lesson) : null;
  /** @type {Map<string, Row[]>} */
  const courses = new Map();
  for (const { id, title, game, course, done } of store.latest.lessons?.lessons ?? []) {
    const heading = say("labelled", { label: gameTitle(game), value: course });
    const row = {
      name: capitalised(title),
      value: done && `✓ ${say("lesson_done")}`,
      effect: { to: `/learn/${id}` },
    };
    courses.set(heading, [...(courses.get(heading) ?? []), row]);
  }
  const cards = [...courses].map(([heading, rows]) => listCard(heading, rows));
  return box("wide", sheet(say("lessons"), say("about_lessons"), box("cards", cards)));
}

export function Practice() {
  const { practice, ladder } = store.latest;
  /** @type {Row[]} */
  const mixed = (practice?.games ?? []).map(({ game, rating, problems }) => ({
    name: gameTitle(game),
    value: problems > 0 ? rating : say("not_played"),
    effect: `practice ${game}`,
  }));
  const themed = catalogue.games
    .filter(({ themes }) => themes.length > 0)
    .map(({ name, title, themes }) => ({
      name: title,
      value: themes.length,
      effect: menu(
        title,
        themes.map(({ id, name: theme }) => ({
          name: theme,
          effect: /** @type {const} */ (`practice ${name} ${id}`),
        })),
      ),
    }));
  /** @type {Row[]} */
  const rungs = (ladder?.games ?? []).map(({ game, beaten, next }) => {
    const level = catalogue.levels.find(({ word }) => word === next) ?? catalogue.levels.at(-1);
    return {
      name: gameTitle(game),
      detail: next ? say("ladder_next", { level: level?.name ?? "" }) : say("ladder_done"),
      value: catalogue.levels.map(({ word }) => (beaten.includes(word) ? "★" : "☆")).join(""),
      effect: gameNamed(game)?.duel
        ? `play ${game} ${level?.word}`
        : `ghost ${game} computer=${level?.word}`,
    };
  });
  /** @type {Row[]} */
  const ghosts = catalogue.games
    .filter(({ duel }) => !duel)
    .map(({ name, title }) => ({
      name: title,
      detail: say("ghost_any_about"),
      effect: `ghost ${name}`,
    }));
  return sheet(
    say("practice"),
    say("about_practice"),
    box(
      "cards",
      listCard(say("heading_at_your_level"), mixed),
      listCard(say("one_theme"), themed),
      listCard(say("beat_the_computer"), rungs),
      listCard(say("race_a_ghost"), ghosts),
    ),
  );
}
