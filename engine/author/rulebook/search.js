// Hides the rules that lack a word of the search, and the chapters that are left empty.

const search = /** @type {HTMLInputElement} */ (document.getElementById("search"));
const found = /** @type {HTMLOutputElement} */ (document.getElementById("found"));

/**
 * @param {string | null | undefined} text
 * @returns {string} In small letters, and without apostrophes, which people type in several ways.
 */
function plain(text) {
  return (text ?? "").toLowerCase().replace(/['’]/g, "");
}

/**
 * @param {Element} rule
 * @returns {string} Its words, without those of neighbouring cells and paragraphs running together.
 */
function wordsOf(rule) {
  return plain(Array.from(rule.childNodes, (part) => part.textContent).join(" "));
}

search.addEventListener("input", () => {
  const words = plain(search.value).split(/\s+/).filter(Boolean);
  let total = 0;
  for (const section of document.querySelectorAll("section")) {
    const title = plain(section.querySelector("h2")?.textContent);
    let shown = 0;
    for (const rule of section.querySelectorAll(".rule")) {
      const heading = plain(rule.closest("article")?.querySelector("h3")?.textContent);
      const text = `${title} ${heading} ${wordsOf(rule)}`;
      const fits = words.every((word) => text.includes(word));
      rule.toggleAttribute("hidden", !fits);
      if (fits) shown += 1;
    }
    section.hidden = shown === 0;
    document.querySelector(`nav a[href="#${section.id}"]`)?.toggleAttribute("hidden", shown === 0);
    total += shown;
  }
  found.value = words.length > 0 ? `${total} found` : "";
  const titles = Array.from(document.querySelectorAll(".rule:not([hidden]) > :is(h3, th)"));
  titles.find((title) => plain(title.firstChild?.textContent).trim() === words.join(" "))?.scrollIntoView({ block: "center" });
});
