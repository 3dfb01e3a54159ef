// A real server, real browsers and a real ssh client, all on loopback.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

const inRepository = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
const PROGRAM = resolve(process.env.GRIDHALL_PROGRAM ?? inRepository("target/debug/gridhall"));
const AXE = readFileSync(inRepository("node_modules/axe-core/axe.min.js"), "utf8");
const TIMEOUT = 30_000;

export const PHONE = { viewport: { width: 360, height: 640 }, isMobile: true, hasTouch: true };
export const DESKTOP = { viewport: { width: 1280, height: 800 } };

/** Reads a program's output a line at a time. */
function linesOf(stream) {
  const lines = createInterface({ input: stream })[Symbol.asyncIterator]();
  return async (pattern) => {
    for (let line = await lines.next(); !line.done; line = await lines.next()) {
      const found = line.value.match(pattern);
      if (found) return found;
    }
    throw new Error(`it ended without ${pattern}`);
  };
}

export class Hall {
  folder = mkdtempSync(join(tmpdir(), "gridhall-"));
  children = [];
  /** What any page has thrown, or has been refused by its content security policy. */
  faults = [];

  static async open(variables = {}) {
    const hall = Object.assign(new Hall(), { variables });
    const executablePath =
      process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"]).toString().trim();
    const args = ["--disable-gpu", "--disable-quic", "--disable-background-networking"];
    [hall.browser] = await Promise.all([chromium.launch({ executablePath, args }), hall.start()]);
    return hall;
  }

  spawn(program, args, options = {}) {
    const child = spawn(program, args, {
      cwd: this.folder,
      stdio: ["pipe", "pipe", "ignore"],
      ...options,
    });
    this.children.push(child);
    return child;
  }

  /** A second start takes the HTTP port of the first. */
  async start() {
    const args = [
      "serve",
      "--ssh",
      "127.0.0.1:0",
      "--tcp",
      "off",
      "--http",
      this.address ?? "127.0.0.1:0",
    ];
    this.server = this.spawn(PROGRAM, args, { env: { ...process.env, ...this.variables } });
    const next = linesOf(this.server.stdout);
    [, this.sshPort] = await next(/^ssh listening on .*:(\d+)/);
    [, this.address] = await next(/^http listening on (.*)/);
    this.url = `http://${this.address}`;
  }

  async stop(signal) {
    this.server.kill(signal);
    await once(this.server, "exit");
  }

  async close() {
    await this.browser.close();
    for (const child of this.children) child.kill("SIGKILL");
    rmSync(this.folder, { recursive: true, force: true, maxRetries: 5 });
    assert.deepEqual(this.faults, []);
  }

  /** A browser with no cookie yet, at this path. */
  async visit(path, device = DESKTOP, prepare = () => {}) {
    const context = await this.browser.newContext({
      locale: "en-GB",
      baseURL: this.url,
      ...device,
    });
    context.setDefaultTimeout(TIMEOUT);
    const page = await context.newPage();
    page.on("pageerror", (error) => this.faults.push(error.stack));
    page.on(
      "console",
      (line) => /Content Security|Trusted/.test(line.text()) && this.faults.push(line.text()),
    );
    page.hit = (locator) => (device.hasTouch ? locator.tap() : locator.click());
    await prepare(page);
    await page.goto(path);
    await page.locator("main h1").waitFor({ state: "attached" });
    return page;
  }

  /** OpenSSH in line mode, with a key of this name's own. */
  ssh(name) {
    execFileSync("sh", ["-c", `test -f ${name} || ssh-keygen -q -t ed25519 -N '' -f ${name}`], {
      cwd: this.folder,
    });
    const options = [
      "StrictHostKeyChecking=no",
      "UserKnownHostsFile=/dev/null",
      "IdentitiesOnly=yes",
    ];
    const args = ["-T", "-F", "/dev/null", "-i", name, "-p", this.sshPort, `${name}@127.0.0.1`];
    const child = this.spawn("ssh", [...options.flatMap((option) => ["-o", option]), ...args]);
    const next = linesOf(child.stdout);
    const send = (line) => child.stdin.write(`${line}\n`);
    return { send, next, ask: (line, pattern) => send(line) && next(pattern) };
  }
}

export const cell = (page, row, column) => page.locator(`.stage [data-cell="${row} ${column}"]`);

/** Taps or clicks the button, link or choice that has this name. */
export function choose(page, name) {
  const [button, link, radio] = ["button", "link", "radio"].map((role) =>
    page.getByRole(role, { name, exact: typeof name === "string" }),
  );
  return page.hit(button.or(link).or(radio).last());
}

/** The page's own record of the open match. */
export function gameOf(page) {
  return page.evaluate(async () => {
    const main = document.querySelector("script").src;
    return (await import(new URL("store.js", main).href)).store.game;
  });
}

/** Sends a line command on the page's socket, and returns its updates. */
export function command(page, line) {
  return page.evaluate(async (line) => {
    const main = document.querySelector("script").src;
    const { ask } = await import(new URL("socket.js", main).href);
    const { refusal, isLost, updates } = await ask(line);
    if (refusal || isLost) throw new Error(`${line}: ${refusal?.message ?? "lost"}`);
    return updates;
  }, line);
}

/** Waits until the link is open and all that was sent has been answered. */
export async function settled(page) {
  await page.locator(".banner.link").waitFor({ state: "detached" });
  await command(page, "");
}

/** Nothing scrolls sideways, no message lacks an argument, and axe finds nothing serious. */
export async function checkPage(page) {
  await settled(page);
  const [overflow, text] = await page.evaluate(() => [
    document.documentElement.scrollWidth - document.documentElement.clientWidth,
    document.getElementById("page").textContent,
  ]);
  await page.evaluate(AXE);
  const { violations } = await page.evaluate("axe.run({ resultTypes: ['violations'] })");
  const serious = violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`);
  const unfilled = text.match(/\{\$\w+\}|undefined|NaN|\b[a-z]+_[a-z_]+\b/g) ?? [];
  assert.deepEqual(
    { overflow, serious, unfilled },
    { overflow: 0, serious: [], unfilled: [] },
    page.url(),
  );
}
