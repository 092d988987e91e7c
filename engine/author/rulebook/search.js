// Hides the rules that lack a word of the search, and the chapters that are left empty.

const search = /** @type {HTMLInputElement} */ (document.getElementById("search"));
const found = /** @type {HTMLOutputElement} */ (document.getElementById("found"));

/**
 * @param {Element} rule
 * @returns {string} Its words, without those of neighbouring cells and paragraphs running together.
 */
function wordsOf(rule) {
  return Array.from(rule.childNodes, (part) => part.textContent)
    .join(" ")
    .toLowerCase();
}

search.addEventListener("input", () => {
  const words = search.value.toLowerCase().split(/\s+/).filter(Boolean);
  let total = 0;
  for (const section of document.querySelectorAll("section")) {
    const title = section.querySelector("h2")?.textContent?.toLowerCase() ?? "";
    let shown = 0;
    for (const rule of section.querySelectorAll(".rule")) {
      const heading = rule.closest("article")?.querySelector("h3")?.textContent?.toLowerCase() ?? "";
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
});
