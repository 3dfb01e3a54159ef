// Every page fits a phone and passes an accessibility check, in each theme and language.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, before, test } from "node:test";
import { checkPage, choose, command, DESKTOP, gameOf, Hall, PHONE, settled } from "./harness.js";

/** Each with something that shows once it has loaded. */
const PAGES = {
  "/": ".row",
  "/play/mines": ".chips",
  "/play?for=arena": ".chips",
  "/daily": ".tile",
  "/learn": ".row",
  "/learn/x-wing": ".cell",
  "/practice": ".row",
  "/top": ".card",
  "/player": ".row",
  "/players": ".row",
  "/friends": ".field",
  "/tables": ".card",
  "/tournaments": ".card",
  "/analysis?moves=h8i9": ".lines .row",
  "/settings": ".row",
};

let hall;
before(async () => {
  hall = await Hall.open();
});
after(() => hall.close());

for (const [name, device] of Object.entries({
  "a dark phone in Chinese": { ...PHONE, colorScheme: "dark", locale: "zh-CN" },
  "a light desktop": { ...DESKTOP, colorScheme: "light" },
})) {
  test(name, async () => {
    const page = await hall.visit("/", device);
    const hosts = new Set();
    page.on("request", (request) => hosts.add(new URL(request.url()).host));
    await settled(page);
    for (const line of [
      "play sudoku killer",
      "candidates",
      "play maze fog",
      "practice gomoku",
      "play gomoku renju",
      "8 8",
      "resign",
    ]) {
      await command(page, line);
      if (line.length > 6) await checkPage(page);
    }
    const replay = { [`/replay/${(await gameOf(page)).match}`]: ".stepper" };
    for (const [path, part] of Object.entries({ ...PAGES, ...replay })) {
      assert.equal((await page.goto(path)).status(), 200);
      await page.locator(`main ${part}`).first().waitFor();
      await checkPage(page);
    }
    assert.equal(await page.locator("html").getAttribute("lang"), device.locale ? "zh" : "en");
    assert.deepEqual([...hosts], [hall.address]);
  });
}

test("the language and the theme change at once, and stay", async () => {
  const page = await hall.visit("/settings");
  await settled(page);
  for (const name of ["Dark", "中文"]) await choose(page, name);
  await page.getByRole("heading", { name: "设置" }).waitFor();
  await page.goto("/learn");
  await page.getByText("扫雷").first().waitFor();
  assert.equal(
    await page.evaluate(() => getComputedStyle(document.documentElement).colorScheme),
    "dark",
  );
});

test("a lesson leads to its problem, and a game to its replay and analysis", async () => {
  const page = await hall.visit("/learn");
  await settled(page);
  for (const name of [/^From four to five/, "Try it", "Hint"]) await choose(page, name);
  while (!(await gameOf(page)).panel.over) {
    await choose(page, /^(More|Play it)$/);
    await settled(page);
  }
  await page.getByRole("button", { name: "Next" }).waitFor();

  for (const line of ["play gomoku random", "8 8"]) await command(page, line);
  await page.locator(".side-O.cell").waitFor();
  await command(page, "resign");
  for (const name of ["Replay", "One move on"]) await choose(page, name);
  await page.getByText("Move 1 of 2").waitFor();
  await choose(page, "Analyse");
  await page.locator(".lines .row").first().click();
  await page.waitForURL(/moves=h8\w+&ply=3/);
  await choose(page, "Paste a game");
  await page.getByRole("textbox").fill("(;GM[4]SZ[15];B[hh];W[ii];B[gg];W[jj])");
  await page.keyboard.press("Enter");
  await page.waitForURL(/moves=h8i7g9j6&ply=4/);
});

test("an analysis keeps every stone: set out, far to the right, or of an opening", async () => {
  const page = await hall.visit("/analysis");
  for (const [record, address] of [
    ["(;GM[4]SZ[15]AB[hh][ih]AW[aa])", /moves=h8a15i8&ply=3/],
    ["(;GM[4]SZ[20];B[ta];W[aa])", /width=20&height=20&moves=t20a20&ply=2/],
  ]) {
    await settled(page);
    await choose(page, "Paste a game");
    await page.getByRole("textbox").fill(record);
    await page.keyboard.press("Enter");
    await page.waitForURL(address);
  }
  for (const line of ["play gomoku balanced random first", "resign"]) await command(page, line);
  await choose(page, "Analyse");
  await page.waitForURL(/width=15.*&ply=4/);
});

test("a player reports another, and downloads their own games", async () => {
  const [page, rude] = [await hall.visit("/settings"), hall.ssh("rude")];
  await rude.ask("say boo", /boo/);
  await settled(page);
  for (const line of ["play maze", "resign", "leave"]) await command(page, line);
  await page.goto("/player/rude");
  await choose(page, "Report");
  await page.getByRole("textbox").fill("shouting");
  await page.keyboard.press("Enter");
  await page.getByText("You have reported rude").waitFor();

  await page.goto("/settings");
  await settled(page);
  const saved = page.waitForEvent("download");
  await choose(page, /^Download your data/);
  const lines = readFileSync(await (await saved).path(), "utf8")
    .trim()
    .split("\n")
    .map(JSON.parse);
  assert.deepEqual(
    [lines.length, lines[1].game.result.game, lines[2].end],
    [3, "maze", { games: 1 }],
  );
});
