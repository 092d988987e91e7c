// The workshop's phrases, without a browser: each makes a rule that works, and none changes a rule that it only reads.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, readdirSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { BINARY, Server } from "./server.js";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const { buildSync } = createRequire(join(ROOT, "web/"))("esbuild");
const contents = 'export * from "./abilities"; export * from "./phrases";';
const stdin = { contents, resolveDir: join(ROOT, "web/workshop/forms") };
const built = buildSync({ stdin, bundle: true, format: "esm", write: false }).outputFiles[0].text;
const forms = await import(`data:text/javascript,${encodeURIComponent(built)}`);

async function desk(t) {
  const server = await Server.open(t);
  const ask = async (route, body) => {
    const response = await server.post(route, server.key, body);
    assert.ok(response.ok, await response.clone().text());
    return response.json();
  };
  const check = (place, text) =>
    ask("workshop/check", { draft: { place, texts: text ? { "mod.toml": text } : {} }, path: "mod.toml" });
  const begin = async (origin) => {
    const { place } = await ask("desk/import", origin);
    const { text } = (await ask("desk/open", { place })).files[0];
    return { place, text, ...(await check(place)) };
  };
  const edit = (text, changes = []) => ask("workshop/edit", { text, changes });
  return { server, ask, check, begin, edit };
}

for (const ruleset of ["ti4", "ti3"]) {
  test(`every phrase of ${ruleset} makes a rule that raises no warning, is read back, and plays`, async (t) => {
    const { server, check, begin, edit } = await desk(t);
    const { place, text, schema } = await begin({ ruleset, template: "", name: "All" });
    const [usual, general] = [(phrase) => forms.said(schema, phrase), (phrases) => forms.offered(phrases, "")];
    const blank = forms.readAbility(schema, {}, "", "own");
    const at = (phrase, parts) => ({ ...blank, when: usual(phrase), whose: phrase.yours ? "yours" : "", ...parts });
    const effects = [usual(schema.effects[0])];
    const often = schema.moments.find(({ keys }) => keys.on === "after activate");
    const fight = schema.moments.find(({ keys }) => keys.on === "before combat_round");
    const abilities = [
      ...general(schema.moments).map((it) => at(it, { effects, limit: schema.limits[0] })),
      ...general(schema.bonuses).map((it) => at(it)),
      ...general(schema.conditions).map((it) => at(often, { effects, conditions: [usual(it)] })),
      ...general(schema.costs).map((it) => at(often, { effects, costs: [usual(it)], optional: true })),
      ...general(schema.effects).map((it) =>
        at(it.text.includes("combat") ? fight : often, { effects: [usual(it)], limit: schema.limits[2] }),
      ),
    ];
    const changes = abilities.flatMap((ability, n) =>
      Object.entries({ per: "player", ...forms.keysOf(ability, "own") }).map(([key, value]) => ({
        path: ["ability", `a${n}`, key],
        value,
      })),
    );
    const needs = [...new Set(schema.effects.map((it) => it.needs))].join("\n");
    const made = await edit(
      `${text}\n${needs}`,
      changes.filter(({ value }) => value !== null),
    );
    assert.deepEqual((await check(place, made.text)).problems, []);
    abilities.forEach((ability, n) =>
      assert.deepEqual(forms.readAbility(schema, made.values.ability[`a${n}`], "", "own"), ability),
    );
    server.write("all.toml", made.text);
    execFileSync(BINARY, ["sim", "all.toml", "--players", "3", "--games", "4", "--seats", "greedy", "--verify"], {
      cwd: server.folder,
    });
  });
}

test("every starter is sound, and has the words that its phrases give", async (t) => {
  const { ask, begin, edit } = await desk(t);
  for (const { ruleset, templates } of await ask("workshop/starters", {})) {
    for (const { id: template } of templates) {
      const { text, schema, problems } = await begin({ ruleset: ruleset.id, template, name: `"Ünï" \\ ${template}` });
      assert.deepEqual(problems, [], text);
      const { values } = await edit(text);
      for (const kind of schema.kinds.filter(({ id, usual }) => usual && values[id])) {
        for (const table of Object.values(values[kind.id])) {
          for (const [key, words] of forms.tableWords(schema, kind, table, kind.abilities))
            assert.ok(words === "" || words === table[key], `${words}\n${text}`);
        }
      }
    }
  }
});

test("every bundled mod passes through the forms unchanged, byte for byte", async (t) => {
  const { begin, edit } = await desk(t);
  let [files, abilities] = [0, 0];
  for (const ruleset of ["ti4", "ti3"]) {
    const { schema } = await begin({ ruleset, template: "", name: "Forms" });
    const folder = join(ROOT, "mods", ruleset);
    for (const name of readdirSync(folder, { recursive: true }).filter((name) => name.endsWith(".toml"))) {
      const text = readFileSync(join(folder, name), "utf8");
      const { values } = await edit(text);
      // A form that is opened writes nothing. One that is changed and changed back must leave the file as it was.
      const [there, back] = [[], []];
      const walk = (table, path) => {
        if (forms.hasAbility(table) && typeof table.do !== "object" && typeof table.if !== "object") {
          const ability = forms.readAbility(schema, table, path[0], "own");
          const keys = forms.keysOf(ability, "own");
          for (const key of ["if", "do", "pay"])
            assert.equal(keys[key]?.trim() ?? "", String(table[key] ?? "").trim(), `${name}: ${path}`);
          abilities++;
        }
        for (const [key, inner] of Object.entries(table))
          if (inner?.constructor === Object) walk(inner, [...path, key]);
        if (path.length === 2 && text.includes(`[${path.join(".")}]\n`) && there.length < 8) {
          there.push({ path: [...path, "added"], value: "two\nlines" });
          back.push({ path: [...path, "added"], value: null });
        }
      };
      walk(values, []);
      const changed = await edit(text, there);
      assert.equal(changed.text === text, there.length === 0, name);
      assert.equal((await edit(changed.text, back)).text, text, name);
      files++;
    }
  }
  assert.ok(files > 300 && abilities > 500, `${files} files, ${abilities} abilities`);
});

test("a condition that is added to one with `or` holds for both of its sides", () => {
  const phrase = { text: "", rule: "rich(@who@)" };
  const parts = forms.parse({ blanks: {} }, [phrase], "you", " and ", "f(you) or g(you)");
  assert.equal(forms.compose([...parts, { phrase, blanks: {} }], "you", " and "), "(f(you) or g(you)) and rich(you)");
});
