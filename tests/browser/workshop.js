// Works the workshop as an author does, under the server or on the static site.

import { visit } from "./browser.js";
import { Server } from "./server.js";
import { serveSite } from "./site.js";

/** Each gives the workshop's first screen, for a new host in a new browser profile. */
export const HOSTS = {
  async server(browser, test, files = {}) {
    const server = await Server.open(test, [], files);
    const page = await visit(browser, test, server.url);
    await page.click('a[href="workshop.html"]');
    return Object.assign(page, { server });
  },
  async site(browser, test) {
    const site = await serveSite();
    test.after(site.close);
    const page = await visit(browser, test, site.url);
    await page.click('a[href="workshop.html"]');
    return page;
  },
};

/** Waits until what is written has been checked and saved. */
export async function settled(page) {
  await page.locator('.shop[aria-busy="false"] > header [role="status"]', { hasText: /^Saved$/ }).waitFor();
}

/** By keyboard, since the page takes two quick clicks in one place for a double click. */
export function press(page, name) {
  const button = page.getByRole("button", { name, exact: typeof name === "string", disabled: false });
  return button.press("Enter");
}

export function openTab(page, name) {
  return page.getByRole("tab", { name, exact: true }).click();
}

export async function make(page, what, name) {
  await press(page, what);
  await page.getByLabel("What is it called?").filter({ visible: true }).fill(name);
  await page.keyboard.press("Enter");
  await page.locator("dialog[open]").waitFor({ state: "detached" });
  await settled(page);
}

/** Picks from the last menu with a label. */
export function pick(scope, menu, label) {
  return scope.getByRole("combobox", { name: menu, exact: true }).last().selectOption({ label });
}

export function textBox(page) {
  return page.getByRole("textbox", { name: "The text of the mod" });
}

/** The work's only file, as Share gives it. */
export async function sharedText(page) {
  await settled(page);
  await openTab(page, "Share");
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, /^Save .*\.toml$/)]);
  const text = Buffer.concat(await (await download.createReadStream()).toArray()).toString();
  await openTab(page, "Card");
  return text;
}

export function dropFile(page, name, contents) {
  return page.setInputFiles('.start [type="file"]', { name, mimeType: "text/plain", buffer: Buffer.from(contents) });
}
