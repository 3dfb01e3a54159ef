// The manual's recipe for nginx, as it stands there but for the ports and the files.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { request } from "node:https";
import { connect, createServer } from "node:net";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { choose, DESKTOP, Hall, settled } from "./harness.js";

let hall;
let port;

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

before(async () => {
  port = await freePort();
  hall = await Hall.open({
    GRIDHALL_PUBLIC_URL: `https://127.0.0.1:${port}`,
    GRIDHALL_HTTP_PROXIES: "127.0.0.1",
    GRIDHALL_LIMITS_EXEMPT: "127.0.0.1",
    GRIDHALL_LIMITS_CONNECTIONS_PER_ADDRESS: "1",
  });
  const certificate =
    "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=x -keyout privkey.pem -out fullchain.pem";
  execFileSync("openssl", certificate.split(" "), { cwd: hall.folder, stdio: "ignore" });
  const recipe = readFileSync(new URL("../../docs/https.md", import.meta.url), "utf8")
    .match(/```nginx\n(.*?)```/s)[1]
    .replace("listen 443", `listen 127.0.0.1:${port}`)
    .replace("127.0.0.1:8080", hall.address)
    .replaceAll("/etc/letsencrypt/live/games.example.org", hall.folder);
  const folders = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map(
    (name) => `${name}_temp_path ${name};`,
  );
  const config = `daemon off; master_process off; pid pid; events {} http { access_log off; ${folders.join("")} ${recipe} }`;
  writeFileSync(join(hall.folder, "nginx.conf"), config);
  const nginx = hall.spawn("nginx", ["-p", hall.folder, "-c", "nginx.conf", "-e", "stderr"], {
    stdio: "inherit",
  });
  for (let isUp = false; !isUp; ) {
    assert.equal(nginx.exitCode, null);
    const probe = connect(port, "127.0.0.1");
    isUp = await once(probe, "connect").then(
      () => Boolean(probe.destroy()),
      () => false,
    );
  }
});
after(() => hall.close());

/** Opens a WebSocket from an address of loopback, and returns it with the server's first words. */
async function socketFrom(localAddress, headers = {}) {
  const upgrade = {
    Connection: "Upgrade",
    Upgrade: "websocket",
    "Sec-WebSocket-Version": 13,
    "Sec-WebSocket-Key": btoa("0123456789abcdef"),
  };
  const options = { host: "127.0.0.1", port, path: "/ws", localAddress, rejectUnauthorized: false };
  const [, socket, head] = await once(
    request({ ...options, headers: { ...upgrade, ...headers } }).end(),
    "upgrade",
  );
  after(() => socket.destroy());
  return String(head.length > 0 ? head : (await once(socket, "data"))[0]);
}

test("a browser plays through TLS, with a secure cookie", async () => {
  const page = await hall.visit("/play/maze", {
    ...DESKTOP,
    baseURL: `https://127.0.0.1:${port}`,
    ignoreHTTPSErrors: true,
  });
  await settled(page);
  await choose(page, "Start");
  await page.locator(".walker").last().waitFor();
  await page.waitForURL(/\/game\//);
  const [{ secure, httpOnly, sameSite }] = await page.context().cookies();
  assert.deepEqual([secure, httpOnly, sameSite], [true, true, "Lax"]);
});

test("each address has its own limit, whatever it claims to be", async () => {
  assert.match(await socketFrom("127.0.0.2"), /"hello"/);
  assert.match(await socketFrom("127.0.0.3"), /"hello"/);
  assert.match(
    await socketFrom("127.0.0.2", { "X-Forwarded-For": "192.0.2.1" }),
    /too_many_connections/,
  );
});
