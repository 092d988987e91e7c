// Builds the pages into dist/. With --check it writes nothing, and fails if dist/ is not what it would have written.
// With --site FOLDER --engine FOLDER, which build-site gives, it writes the static site instead.

import { build } from "esbuild";
import { mkdirSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { parseArgs } from "node:util";

const PAGES = { launch: "launch/main", table: "table/main", workshop: "workshop/main" };
const COPIED = ["launch/index.html", "table/play.html", "workshop/workshop.html", "shared/icon.svg"];
/** On the site, no server sends a policy. */
const POLICY = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; img-src 'self' data: blob:; base-uri 'none'";

const options = { check: { type: "boolean" }, site: { type: "string" }, engine: { type: "string" } };
const { check, site, engine } = parseArgs({ options }).values;
const root = import.meta.dirname;
const folder = site ?? join(root, "dist");
const scripts = { ...PAGES, ...(site ? { worker: "site/worker" } : { cards: "cards/main" }) };

const { outputFiles, metafile } = await build({
  absWorkingDir: root,
  entryPoints: Object.entries(scripts).map(([out, source]) => ({ in: `./${source}`, out })),
  outdir: folder,
  bundle: true,
  minify: true,
  format: "esm",
  target: ["es2022", "chrome111", "firefox115", "safari16.4"],
  banner: { js: "// Generated from web/ by `npm run build`. It holds libraries, whose licences are in licences.txt." },
  ...(site && { conditions: ["site"], alias: { "engine-wasm": resolve(engine, "engine.js") } }),
  metafile: true,
  write: false,
});

function licences() {
  const folders = Object.keys(metafile.inputs).flatMap(
    (path) => /^node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? [],
  );
  const licence = (folder) => {
    const name = readdirSync(join(root, folder)).find((name) => /^licen[cs]e/i.test(name));
    return `${folder.replace("node_modules/", "")}\n\n${readFileSync(join(root, folder, name), "utf8").trim()}\n`;
  };
  return [...new Set(folders)].sort().map(licence).join("\n\n");
}

function copied(path) {
  const text = readFileSync(join(root, path), "utf8");
  return site ? text.replace("<title>", `<meta http-equiv="Content-Security-Policy" content="${POLICY}" />$&`) : text;
}

const files = new Map([
  ...outputFiles.map((file) => [basename(file.path), Buffer.from(file.contents)]),
  ...COPIED.map((path) => [basename(path), Buffer.from(copied(path))]),
  ["licences.txt", Buffer.from(licences())],
]);
if (site) files.set("engine.bin", readFileSync(join(engine, "engine.bin")));

mkdirSync(folder, { recursive: true });
const present = readdirSync(folder);
const isFresh = (name) => present.includes(name) && files.get(name)?.equals(readFileSync(join(folder, name)));
// A site's folder may hold its owner's files too.
const stale = [...new Set([...files.keys(), ...(site ? [] : present)])].filter((name) => !isFresh(name));

if (!check) {
  for (const name of stale) {
    if (files.has(name)) writeFileSync(join(folder, name), files.get(name));
    else rmSync(join(folder, name), { recursive: true });
  }
} else if (stale.length > 0) {
  console.error(`web/dist is out of date (${stale.join(", ")}). Run \`npm run build\` in web/, and commit the result.`);
  process.exit(1);
}
