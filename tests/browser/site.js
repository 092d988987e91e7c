// Serves the static site as a plain web server would, from a sub-folder, knowing nothing of its files.

import assert from "node:assert/strict";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

export const SITE = resolve(process.env.HOUSERULE_SITE ?? fileURLToPath(new URL("../../target/site", import.meta.url)));
const FOLDER = "/some/folder/";
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

/** Gives the address of the site's folder, and what closes it. */
export async function serveSite() {
  assert.ok(existsSync(join(SITE, "engine.bin")), "these tests need the site: run `web/build-site target/site`");
  const server = createServer((request, response) => {
    const name = new URL(request.url, "http://127.0.0.1").pathname.replace(FOLDER, "") || "index.html";
    if (name.includes("/") || !existsSync(join(SITE, name))) return response.writeHead(404).end();
    response.setHeader("Content-Type", TYPES[extname(name)] ?? "application/octet-stream");
    response.end(readFileSync(join(SITE, name)));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${server.address().port}${FOLDER}`,
    close: () => server.close().closeAllConnections(),
  };
}
