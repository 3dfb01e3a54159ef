// Invitations, the browser's own buttons, links that drop, and what players type.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { cell, checkPage, choose, command, gameOf, Hall, PHONE, settled } from "./harness.js";

let hall;
before(async () => {
  hall = await Hall.open();
});
after(() => hall.close());

const sees = (page, text) => page.getByText(text).first().waitFor();
const flags = async (page) => (await gameOf(page)).board.join("").split("F").length - 1;

test("a phone plays ssh by a link, through a reload, a restart and a crash", async () => {
  let ann = hall.ssh("ann");
  const [, code] = await ann.ask("invite tictactoe second", / join ([\w-]+)/);
  const page = await hall.visit(`/join/${code}`, PHONE);
  await sees(page, "ann invites you to tic-tac-toe");
  await checkPage(page);
  await choose(page, "Join");
  const move = async (row, column) => {
    await page.locator(".own-turn").waitFor();
    await cell(page, row, column).tap();
  };
  await move(1, 1);
  await ann.next(/Your move/);
  ann.send("2 1");
  await page.reload();
  await cell(page, 2, 1).and(page.locator(".side-O")).waitFor();
  assert.match(await page.title(), /^● Your move/);

  for (const [signal, column, reply] of [
    ["SIGTERM", 2, "2 2"],
    ["SIGKILL", 3],
  ]) {
    await page.locator(".own-turn").waitFor();
    await hall.stop(signal);
    await sees(page, "Reconnecting");
    await move(1, column);
    await hall.start();
    await cell(page, 1, column).and(page.locator(".side-X")).waitFor();
    ann = hall.ssh("ann");
    if (reply) await ann.ask(reply, /Last move 2 2/);
  }
  await sees(page, "You win");
  assert.deepEqual((await gameOf(page)).board, ["XXX", "OO.", "..."]);
  await ann.ask("history", /lost/);
});

test("a browser's invitation lets ssh in, and a third watches", async () => {
  const page = await hall.visit("/");
  await settled(page);
  for (const name of ["Invite a friend", "Gomoku", "Invite"]) await choose(page, name);
  const link = await page.locator("dialog code").first().textContent();
  await checkPage(page);
  const bo = hall.ssh("bo");
  await bo.ask(`join ${link.split("/").at(-1)}`, /Gomoku/);
  await page.waitForURL(/\/game\//);
  const watcher = await hall.visit("/watch/bo", PHONE);
  await watcher.waitForURL(page.url());
  await sees(page, "1 watching");
  const first = page.url();
  bo.send("abort");
  await sees(watcher, /aborted/i);
  bo.send("rematch");
  await choose(page, "Accept");
  await page.waitForURL((url) => url.href !== first);
  await watcher.waitForURL(page.url());
});

test("a move is made once, whether it or its answer is lost", async () => {
  let loses = "";
  const page = await hall.visit("/", undefined, (own) =>
    own.routeWebSocket(/\/ws/, (socket) => {
      const server = socket.connectToServer();
      const cut = () => {
        loses = "";
        socket.close({ code: 4000 });
      };
      socket.onMessage((line) =>
        loses === "move" && line.includes("once") ? cut() : server.send(line),
      );
      server.onMessage((line) =>
        loses === "answer" && line.includes('"state"') ? cut() : socket.send(line),
      );
    }),
  );
  await settled(page);
  await command(page, "play mines classic");
  for (const [index, lost] of ["move", "answer"].entries()) {
    await settled(page);
    loses = lost;
    for (const column of [1, 2, 3]) await cell(page, index + 1, column).click({ button: "right" });
    await cell(page, index + 1, 3)
      .and(page.locator(".flag:not(.pending)"))
      .waitFor();
    await settled(page);
    assert.deepEqual(
      [loses, await flags(page), (await gameOf(page)).actions],
      ["", 3 * index + 3, 3 * index + 3],
    );
  }
});

test("what happens during a drop is not lost: a move in a game that is left, and a game that begins", async () => {
  let isDown = false;
  let link;
  const page = await hall.visit("/", undefined, (own) =>
    own.routeWebSocket(/\/ws/, (socket) => {
      link = socket;
      return isDown ? socket.close({ code: 4000 }) : socket.connectToServer();
    }),
  );
  await settled(page);
  const [{ code }] = await command(page, "invite tictactoe");
  await command(page, "play mines classic");
  await page.waitForURL(/\/game\//);
  const game = page.url();
  const drop = async (meanwhile) => {
    await settled(page);
    isDown = true;
    await link.close({ code: 4000 });
    await sees(page, "Reconnecting");
    await meanwhile();
    isDown = false;
    await settled(page);
  };
  await drop(async () => {
    await cell(page, 1, 1).click({ button: "right" });
    await choose(page, "gridhall");
  });
  await page.goto(game);
  await cell(page, 1, 1).and(page.locator(".flag")).waitFor();

  await drop(() => hall.ssh("eve").ask(`join ${code}`, /Tic-tac-toe/));
  await choose(page, "To the game");
  await page.getByRole("heading", { name: "Tic-tac-toe" }).waitFor();
});

test("neither an address nor a namesake changes what a page asks for", async () => {
  const page = await hall.visit("/learn/x-wing%01start");
  await settled(page);
  assert.deepEqual((await command(page, "games"))[0].games, []);
  await assert.rejects(command(page, `say ${"x".repeat(100_000)}`), /bytes/);
  const [{ match }] = await command(page, "play maze");
  await hall.ssh("flo").ask(`name ${match}`, new RegExp(match));
  await page.reload();
  await page.getByRole("application").waitFor();
});

test("a refused move does not hold up or repeat those behind it", async () => {
  const page = await hall.visit("/");
  await settled(page);
  await command(page, "play mines classic");
  await settled(page);
  await page.evaluate(async () => {
    const { play } = await import(new URL("moves.js", document.querySelector("script").src).href);
    for (const move of ["flag 1 1", "flag 99 1", "flag 1 2", "flag 99 2", "flag 1 3"])
      play({ move });
  });
  await cell(page, 1, 3).and(page.locator(".flag")).waitFor();
  await settled(page);
  assert.deepEqual([await flags(page), (await gameOf(page)).actions], [3, 3]);
});

test("back, forward and reload keep to their pages, and begin no game", async () => {
  const page = await hall.visit("/");
  await settled(page);
  await page.keyboard.press("4");
  await choose(page, "Start");
  await page.waitForURL(/\/game\//);
  const [game, name] = [page.url(), await page.locator(".me").textContent()];
  await page.keyboard.press("5");
  await page.goBack();
  await page.getByRole("button", { name: "Start" }).waitFor();
  await page.goBack();
  await sees(page, "YOUR GAMES");
  await page.goForward();
  await page.goForward();
  await page.locator(".pad").waitFor();
  await page.reload();
  await page.locator(".pad").waitFor();
  await settled(page);
  const [{ games }] = await command(page, "games");
  assert.deepEqual(
    [page.url(), await page.locator(".me").textContent(), games.length],
    [game, name, 1],
  );
});

test("markup stays text, as a name, as talk and as a title", async () => {
  const markup = "<img src=x onerror=alert(1)><b>bold</b>{$name}";
  const page = await hall.visit("/settings");
  await settled(page);
  await choose(page, /^Name/);
  await page.getByRole("textbox").fill(markup);
  await page.keyboard.press("Enter");
  await page
    .getByRole("alert")
    .getByText(/letters/)
    .waitFor();
  await page.goto("/");
  await settled(page);
  const cy = hall.ssh("cy");
  await cy.ask(`say ${markup}`, /onerror/);
  await page.getByRole("log").getByText(markup, { exact: true }).waitFor();
  await page.getByRole("textbox").fill(markup);
  await page.keyboard.press("Enter");
  await cy.next(/^<\w+> <img/);
  cy.send(`tell ${await page.locator(".me").textContent()} ${markup}`);
  await page.locator(".toast").getByText(markup).waitFor();
  assert.equal(await page.locator("img, .log b b").count(), 0);
  const [, id] = await cy.ask(
    'tournament new arena maze 3+0 name="</title><i>x</i>"',
    /\(([\w-]{11})\)/,
  );
  await page.goto(`/tournament/${id}`);
  await page.getByRole("heading", { name: "</title><i>x</i>" }).waitFor();
  await page.goto(`/watch/${encodeURIComponent(markup)}`);
  await sees(page, "This cannot be shown");
  assert.equal(await page.locator("img, i").count(), 0);
});

test("a code joins a browser to an ssh account, which can then send it away", async () => {
  const di = hall.ssh("di");
  const [, code] = await di.ask("link", /(\w{4}(?:-\w{4}){3})/);
  const page = await hall.visit("/settings", PHONE);
  await settled(page);
  await choose(page, /^Enter a code/);
  await page.getByRole("textbox").fill(code);
  await page.keyboard.press("Enter");
  await sees(page, "now signs in as di");
  await sees(page, "SHA256:");
  const [, number] = await di.ask("keys", /(\d) +browser:/);
  di.send(`unlink ${number}`);
  await page.getByRole("button", { name: "Connect again" }).waitFor();
});

test("a spectator sees each racer's board with its regions", async () => {
  const [gil, hal] = [hall.ssh("gil"), hall.ssh("hal")];
  await hal.ask("name", /hal/);
  await gil.ask("challenge hal sudoku x", /challenged/);
  await hal.ask("accept", /Cells left/);
  const page = await hall.visit("/watch/gil", PHONE);
  assert.equal(await page.locator(".gallery .diagonals:not([d=''])").count(), 2);
  await checkPage(page);
});

test("a table's and a tournament's games open by themselves", async () => {
  const [host, guest] = [await hall.visit("/tables"), await hall.visit("/", PHONE)];
  await settled(host);
  for (const name of ["Open a private table", "Invite friends"]) await choose(host, name);
  await guest.goto(await host.locator("dialog code").first().textContent());
  await settled(guest);
  await choose(guest, "Join");
  await guest.waitForURL(/\/table$/);
  await checkPage(guest);
  for (const name of ["close", "Choose a game", "Minesweeper", "Together", "Start"])
    await choose(host, name);
  await guest.locator(".stage .cell").first().waitFor();
  await command(guest, "point 1 1");
  await cell(host, 1, 1).and(host.locator(".tone-frontier")).waitFor();
  await checkPage(host);
  for (const line of ["table stop", "table leave"]) await command(host, line);

  await host.goto("/tournaments");
  await settled(host);
  for (const name of ["New league", "Create", "Take part"]) await choose(host, name);
  await guest.goto(host.url());
  await settled(guest);
  await choose(guest, "Take part");
  await checkPage(guest);
  await choose(host, "Start now");
  await Promise.all([host, guest].map((page) => page.waitForURL(/\/game\//)));
});
