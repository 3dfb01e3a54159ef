// Each game is played to its end, with the controls that its device has.
import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";
import {
  cell,
  checkPage,
  choose,
  command,
  DESKTOP,
  gameOf,
  Hall,
  PHONE,
  settled,
} from "./harness.js";

let hall;
before(async () => {
  hall = await Hall.open();
});
after(() => hall.close());

/** Starts a game from the lobby, by its tile and its options. */
async function begin(device, title, ...options) {
  const page = await hall.visit("/", device);
  await settled(page);
  await choose(page, new RegExp(`^${title}.+\\w$(?<!yet)`));
  for (const option of [...options, "Start"]) await choose(page, option);
  await page.locator(".stage .surface").waitFor();
  return page;
}

/** The server's hint, as its words. The player then has to make that move by hand. */
async function hinted(page) {
  await settled(page);
  const updates = await page.evaluate(async () => {
    const from = (name) => import(new URL(name, document.querySelector("script").src).href);
    const [{ store }, { ask }] = await Promise.all([from("store.js"), from("socket.js")]);
    store.latest.hint = undefined;
    await ask("hint");
    while (!store.latest.hint) await ask("");
    return store.latest.hint;
  });
  return updates.move.split(" ");
}

async function isOver(page) {
  await settled(page);
  return (await gameOf(page)).panel.over;
}

async function middleOf(locator) {
  await locator.scrollIntoViewIfNeeded();
  const { x, y, width, height } = await locator.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

/** Fingers go down at the first of `steps`, and move through the rest. */
async function touch(page, steps, whileDown = () => {}) {
  const session = await page.context().newCDPSession(page);
  for (const [index, touchPoints] of steps.entries()) {
    await session.send("Input.dispatchTouchEvent", {
      type: index ? "touchMove" : "touchStart",
      touchPoints,
    });
  }
  await whileDown();
  await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await session.detach();
}

for (const [name, device] of Object.entries({ phone: PHONE, desktop: DESKTOP })) {
  describe(`on a ${name}`, () => {
    for (const title of ["Tic-tac-toe", "Gomoku"]) {
      test(title, async () => {
        const page = await begin(device, title, "Random");
        const confirms = device.hasTouch && title === "Gomoku";
        while (!(await gameOf(page)).panel.over) {
          assert.match(await page.title(), /^● Your move/);
          const [[row, column], { seq }] = [await hinted(page), await gameOf(page)];
          await page.hit(cell(page, row, column));
          if (confirms) {
            await settled(page);
            assert.equal((await gameOf(page)).seq, seq);
            await choose(page, "Place");
          }
          await cell(page, row, column).and(page.locator(".side-X")).waitFor();
          await page.locator(".own-turn, .verdict.won, .verdict.draw").waitFor();
        }
        assert.notEqual((await gameOf(page)).status, "lost");
        await checkPage(page);
      });
    }

    test("Minesweeper", async () => {
      const page = await begin(device, "Minesweeper");
      const place = (await gameOf(page)).board.join("").indexOf("#");
      const hidden = cell(page, Math.floor(place / 9) + 1, (place % 9) + 1);
      for (const label of [/^flag/, /^hidden/]) {
        const changed = () => hidden.and(page.getByRole("gridcell", { name: label })).waitFor();
        if (device.hasTouch) await touch(page, [[await middleOf(hidden)]], changed);
        else await hidden.click({ button: "right" }).then(changed);
      }
      await settled(page);
      assert.equal((await gameOf(page)).actions, 2);
      while (!(await isOver(page))) {
        const move = await hinted(page);
        const target = cell(page, ...move.slice(-2));
        if (move[0] === "flag") await command(page, move.join(" "));
        else await page.hit(target);
      }
      assert.equal((await gameOf(page)).status, "won");
      await checkPage(page);
    });

    test("Sudoku", async () => {
      const page = await begin(device, "Sudoku", "4x4");
      while (!(await isOver(page))) {
        const [row, column, digit] = await hinted(page);
        await page.hit(cell(page, row, column));
        await (device.hasTouch
          ? choose(page, new RegExp(`^${digit}`))
          : page.keyboard.press(digit));
      }
      assert.equal((await gameOf(page)).status, "won");
      await checkPage(page);
    });

    test("Maze", async () => {
      const page = await begin(device, "Maze");
      while (!(await isOver(page))) {
        const way = (await hinted(page)).at(-1)[0];
        const [across, down] = { w: [0, -40], a: [-40, 0], s: [0, 40], d: [40, 0] }[way];
        const from = await middleOf(page.locator(".stage .surface"));
        if (device.hasTouch)
          await touch(page, [[from], [{ x: from.x + across, y: from.y + down }]]);
        else await page.keyboard.press(`Shift+${way.toUpperCase()}`);
      }
      assert.equal((await gameOf(page)).status, "won");
      await checkPage(page);
    });
  });
}

test("both buttons chord, and the terminal's keys work", async () => {
  const page = await hall.visit("/");
  await settled(page);
  await command(page, "play mines *..../...../.*.../...../....* start=1,5");
  await settled(page);
  const row = async (number) => {
    await settled(page);
    return (await gameOf(page)).board[number - 1];
  };
  assert.equal(await row(1), "#1000");
  await cell(page, 1, 1).click({ button: "right" });
  const { x, y } = await middleOf(cell(page, 1, 2));
  await page.mouse.move(x, y);
  for (const button of ["right", "left"]) await page.mouse.down({ button });
  for (const button of ["left", "right"]) await page.mouse.up({ button });
  assert.deepEqual([await row(1), await row(2)], ["F1000", "22100"]);
  for (const key of ["j", "ArrowDown", "f"]) await page.keyboard.press(key);
  assert.equal(await row(3), "#F100");
  await page.keyboard.press("u");
  assert.deepEqual([await row(3), (await gameOf(page)).actions], ["##100", 4]);
  await page.keyboard.press("p");
  await page.locator(".label").first().waitFor();
  await page.keyboard.press("i");
  await page.getByRole("button", { name: "More" }).waitFor();
});

test("an expert board pans and zooms on a phone, and neither opens a cell", async () => {
  const page = await hall.visit("/", PHONE);
  await settled(page);
  await command(page, "play mines expert");
  const view = page.locator(".stage .viewport");
  const measure = () => view.evaluate((own) => ({ left: own.scrollLeft, width: own.scrollWidth }));
  const [{ x, y }, first] = [await middleOf(view), await measure()];
  const along = (distances) => distances.map((distance) => [{ x: x + distance, y }]);
  await touch(page, along(first.left > 0 ? [0, 20, 60, 100] : [0, -20, -60, -100]));
  assert.notEqual((await measure()).left, first.left);
  await touch(
    page,
    [120, 90, 60, 30].map((apart) => [
      { x: x - apart, y, id: 0 },
      { x: x + apart, y, id: 1 },
    ]),
  );
  assert.ok((await measure()).width < first.width / 2);
  await checkPage(page);
  assert.equal((await gameOf(page)).actions, 0);
});

test("sudoku's marks, and a solver's search", async () => {
  const page = await hall.visit("/");
  await settled(page);
  await command(page, "play sudoku killer seed=1");
  await settled(page);
  for (const key of ["p", "Shift+ArrowRight", "4", "7", "b", "2", "Escape", "z", "5"])
    await page.keyboard.press(key);
  await settled(page);
  const { notes, colours, board } = await gameOf(page);
  assert.deepEqual([notes[0], colours, board[0]], ["1 1 47", ["1 1 2", "1 2 2"], ".5......."]);
  for (const name of ["Menu", /^Watch a solver/, /^Logic/]) await choose(page, name);
  await page.locator(".advice").waitFor();
  await choose(page, "To the game");
  await page.locator(".pad").waitFor();
});
