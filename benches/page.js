// The page's first load, and the time to draw a click on an expert minefield.
//
// GRIDHALL_PROGRAM=target/release/gridhall node benches/page.js
import { cell, command, DESKTOP, gameOf, Hall, PHONE, settled } from "../tests/browser/harness.js";

const CLICKS = 200;

/** Runs in the page. It times each state from its arrival to the end of the next frame's paint. */
function timeStates() {
  window.times = [];
  const Plain = WebSocket;
  window.WebSocket = class extends Plain {
    constructor(url) {
      super(url);
      this.addEventListener("message", ({ data }) => {
        if (!data.startsWith('{"type":"state"')) return;
        const came = performance.now();
        requestAnimationFrame(() => {
          const { port1, port2 } = new MessageChannel();
          port1.onmessage = () => window.times.push(performance.now() - came);
          port2.postMessage(null);
        });
      });
    }
  };
}

async function firstLoad(hall) {
  const page = await hall.visit("/");
  await settled(page);
  const sizes = await page.evaluate(() =>
    performance.getEntries().flatMap((entry) => entry.transferSize ?? []),
  );
  const kib = sizes.reduce((sum, size) => sum + size) / 1024;
  console.log(`first load: ${kib.toFixed(1)} KiB in ${sizes.length} responses`);
}

/** The baseline is tic-tac-toe's nine cells, which shows what waiting for a frame takes. */
async function clicks(hall, device, words) {
  const page = await hall.visit("/", device, (own) => own.addInitScript(timeStates));
  const times = [];
  for (let seed = 0; times.length < CLICKS; seed++) {
    await settled(page);
    await command(page, `play ${words} seed=${seed}`);
    await settled(page);
    const { board } = await gameOf(page);
    await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => setTimeout(done))));
    await page.evaluate("window.times = []");
    await page.hit(cell(page, 1 + (seed % board.length), 1 + ((7 * seed) % board[0].length)));
    times.push(await (await page.waitForFunction("window.times[0]")).jsonValue());
    await command(page, `abandon ${(await gameOf(page)).match}`);
  }
  times.sort((one, other) => one - other);
  return [0.5, 0.99].map((share) => times[Math.floor((times.length - 1) * share)]);
}

const hall = await Hall.open();
try {
  await firstLoad(hall);
  for (const [name, device] of Object.entries({ desktop: DESKTOP, phone: PHONE })) {
    const [baseline] = await clicks(hall, device, "tictactoe random");
    const [median, p99] = await clicks(hall, device, "mines expert classic");
    const ratio = (median / baseline).toFixed(1);
    console.log(
      `${name}: median ${median.toFixed(1)} ms, p99 ${p99.toFixed(1)} ms, ${ratio}x tic-tac-toe's ${baseline.toFixed(1)} ms`,
    );
  }
} finally {
  await hall.close();
}
