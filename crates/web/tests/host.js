// What the tests and the measurements run against: a plain static host, and the binary.

import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { join } from "node:path";
import sirv from "sirv";
import { CRATE, ROOT } from "../build/paths.js";

export const BINARY = process.env.YOMISUJI ?? join(ROOT, "target/release/yomisuji");
/** 120 moves of the engine's own play, at two skill levels. */
export const LONG_GAME = join(CRATE, "tests/game.kif");

export const LAUNCH = {
  executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
  args: ["--disable-gpu", "--disable-quic"],
};

/** Serves a folder on 127.0.0.1 under a path of its own, with no compression, and counts the bytes that it sends.
 * @param {string} folder */
export async function serve(folder) {
  const files = sirv(folder, { etag: true });
  const server = createServer((request, response) => {
    request.url = request.url?.startsWith("/shogi/") ? request.url.slice("/shogi".length) : "/outside";
    files(request, response);
  });
  /** @type {import("node:net").Socket[]} */
  const sockets = [];
  server.on("connection", (socket) => sockets.push(socket));
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  return {
    url: `http://127.0.0.1:${port}/shogi/`,
    sent: () => sockets.reduce((sum, socket) => sum + socket.bytesWritten, 0),
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}
