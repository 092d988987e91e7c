// Builds the pages into dist/. With --check it writes nothing, and fails if dist/ is not what it would have written.

import { build } from "esbuild";
import { mkdirSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";

const PAGES = { launch: "launch/main", table: "table/main" };
const COPIED = ["launch/index.html", "table/play.html", "shared/icon.svg"];

const root = import.meta.dirname;
const dist = join(root, "dist");
const { outputFiles } = await build({
  absWorkingDir: root,
  entryPoints: Object.entries(PAGES).map(([out, source]) => ({ in: `./${source}`, out })),
  outdir: dist,
  bundle: true,
  minify: true,
  format: "esm",
  target: ["es2022", "chrome111", "firefox115", "safari16.4"],
  banner: { js: "// Generated from web/ by `npm run build`. Holds Preact (MIT licence, see preact-licence.txt)." },
  write: false,
});
const files = new Map([
  ...outputFiles.map((file) => [basename(file.path), Buffer.from(file.contents)]),
  ...COPIED.map((path) => [basename(path), readFileSync(join(root, path))]),
  ["preact-licence.txt", readFileSync(join(root, "node_modules/preact/LICENSE"))],
]);

mkdirSync(dist, { recursive: true });
const present = readdirSync(dist);
const isFresh = (name) => present.includes(name) && files.get(name)?.equals(readFileSync(join(dist, name)));
const stale = [...new Set([...files.keys(), ...present])].filter((name) => !isFresh(name));

if (!process.argv.includes("--check")) {
  for (const name of stale) {
    if (files.has(name)) writeFileSync(join(dist, name), files.get(name));
    else rmSync(join(dist, name), { recursive: true });
  }
} else if (stale.length > 0) {
  console.error(`web/dist is out of date (${stale.join(", ")}). Run \`npm run build\` in web/, and commit the result.`);
  process.exit(1);
}
