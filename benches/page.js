// The page's first load, and the time to draw a click on an expert minefield.
//
// GRIDHALL_PROGRAM=target/release/gridhall node benches/page.js
import { cell, command, DESKTOP, gameOf, Hall, PHONE, settled } from "../tests/browser/harness.js";

const CLICKS = 100;

/**
 * Runs in the page. From a state's arrival to the end of the next frame's paint, it reports the
 * main thread's work, and the whole time, which includes the wait for that frame.
 */
function timeStates() {
  let [began, work] = [0, 0];
  const onFrame = (came) => {
    const [{ port1, port2 }, frameBegan] = [new MessageChannel(), performance.now()];
    port1.onmessage = () =>
      window.onDrawn?.({
        work: work + performance.now() - frameBegan,
        whole: performance.now() - came,
      });
    port2.postMessage(null);
  };
  window.WebSocket = class extends WebSocket {
    constructor(url) {
      super(url);
      this.addEventListener("message", ({ data }) => {
        const came = performance.now();
        began = came;
        if (!data.startsWith('{"type":"state"')) return;
        work = 0;
        requestAnimationFrame(() => onFrame(came));
      });
      // This one comes after the page's own listener, and after the drawing that it asks for.
      setTimeout(() =>
        this.addEventListener("message", () => {
          work += performance.now() - began;
        }),
      );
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

async function clicks(hall, device, words) {
  const page = await hall.visit("/", device, (own) => own.addInitScript(timeStates));
  const times = [];
  for (let seed = 0; times.length < CLICKS; seed++) {
    await settled(page);
    await command(page, `play ${words} seed=${seed}`);
    await settled(page);
    const { board } = await gameOf(page);
    await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => setTimeout(done))));
    await page.evaluate(() => {
      window.drawn = new Promise((resolve) => {
        window.onDrawn = resolve;
      });
    });
    await page.hit(cell(page, 1 + (seed % board.length), 1 + ((7 * seed) % board[0].length)));
    times.push(await page.evaluate(() => window.drawn));
    await command(page, `abandon ${(await gameOf(page)).match}`);
  }
  const figures = (part) => {
    const sorted = times.map((time) => time[part]).sort((one, other) => one - other);
    return [0.5, 0.99].map((share) => sorted[Math.floor((sorted.length - 1) * share)]);
  };
  return { work: figures("work"), whole: figures("whole") };
}

const hall = await Hall.open();
try {
  await firstLoad(hall);
  for (const [name, device] of Object.entries({ desktop: DESKTOP, phone: PHONE })) {
    const baseline = await clicks(hall, device, "tictactoe random");
    for (const [part, [median, p99]] of Object.entries(
      await clicks(hall, device, "mines expert classic"),
    )) {
      const ratio = (median / baseline[part][0]).toFixed(1);
      console.log(
        `${name}, ${part}: median ${median.toFixed(1)} ms, p99 ${p99.toFixed(1)} ms, ${ratio}x tic-tac-toe`,
      );
    }
  }
} finally {
  await hall.close();
}
