// Finding a name in a list, ticking a whole list, and opening a row.

import { all, around, one } from "./dom.js";

/** @type {Record<string, string | undefined>} */
const PLAIN_LETTERS = { ł: "l", œ: "oe", æ: "ae", ø: "o", ß: "ss", đ: "d", ı: "i" };

/**
 * Leaves out accents, spaces and punctuation, which every keyboard types in its own way.
 * @param {string} text
 */
function folded(text) {
  const letters = text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[\p{M}\p{P}\p{Lm}\p{Sk}\s]/gu, "");
  return letters.replace(/./g, (letter) => PLAIN_LETTERS[letter] ?? letter);
}

function findNames() {
  /** @type {HTMLInputElement | null} */
  const finder = document.querySelector("#finder");
  if (!finder) return;
  const words = finder.value.split(/\s+/).map(folded);
  const rows = all("[data-name]");
  for (const row of rows) row.hidden = !words.every((word) => folded(row.dataset.name ?? "").includes(word));
  one("#nobody").hidden = !rows.length || rows.some((row) => !row.hidden);
}

document.addEventListener("input", (event) => around(event, "#finder") && findNames());
document.addEventListener("htmx:afterRequest", ({ detail }) => detail.xhr.status === 200 && findNames());

document.addEventListener("change", (event) => {
  if (!around(event, "#last-time")) return;
  /** @type {HTMLInputElement[]} */
  const [every, ...ticks] = all("#last-time input");
  if (event.target === every) for (const tick of ticks) tick.checked = every.checked;
  else every.checked = ticks.every((tick) => tick.checked);
});

document.addEventListener("click", (event) => {
  if (!around(event, "a")) around(event, "tr[data-name]")?.querySelector("a")?.click();
});

document.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && around(event, "#finder")) event.preventDefault();
});
