// Turns the projector's pages. The arrow keys turn them by hand, and the space bar holds one.
// A [data-by-hand] page is skipped unless someone turns to it.

import { all, around, one } from "./dom.js";

const SECONDS = 8;
/** @type {Record<string, number | undefined>} */
const KEYS = { ArrowLeft: -1, PageUp: -1, ArrowRight: 1, PageDown: 1 };

let page = 0;
let isHeld = false;
let opening = ""; // the first page's heading
let timer = 0;

function show() {
  const slides = all(".slide");
  // Go back to the first page when the heading changes, as for a new round's seats.
  const heading = one("h2", slides[0]).textContent ?? "";
  page = heading === opening ? (page + slides.length) % slides.length : 0;
  opening = heading;
  for (const slide of slides) slide.hidden = slide !== slides[page];
  for (const name of all(".name", slides[page])) fit(name);
  for (const box of all("[data-fit]", slides[page])) fill(box);
}

/**
 * Shrinks a box's text until it all shows: on one line, or on several if its `data-fit` is "lines".
 * The styles multiply its size by `--fit`.
 * @param {HTMLElement} box
 */
function fill(box) {
  for (let percent = 100; percent >= 30; percent -= 2) {
    box.style.setProperty("--fit", String(percent / 100));
    const isTooHigh = box.dataset.fit === "lines" && box.scrollHeight > box.clientHeight + 1;
    if (box.scrollWidth <= box.clientWidth && !isTooHigh) break;
  }
}

/**
 * Shrinks a long name, and then wraps it, so that it is never cut off.
 * @param {HTMLElement} name
 */
function fit(name) {
  const box = /** @type {HTMLElement} */ (name.parentElement);
  for (let percent = 100; percent >= 50; percent -= 5) {
    name.style.fontSize = `${percent}%`;
    if (name.scrollHeight <= box.clientHeight) break;
  }
}

/** @param {number} pages */
function turn(pages) {
  page += pages;
  show();
  clearTimeout(timer);
  timer = window.setTimeout(() => turn(isHeld ? 0 : pagesToNext()), SECONDS * 1000);
}

function pagesToNext() {
  const next = all(".slide").findIndex((slide, at) => at > page && !("byHand" in slide.dataset));
  return Math.max(next, 0) - page;
}

function hold() {
  isHeld = !isHeld;
  one("[data-hold]").setAttribute("aria-pressed", String(isHeld));
}

document.addEventListener("htmx:afterRequest", ({ detail }) => detail.xhr.status === 200 && show());
document.addEventListener("new-level", () => turn(-page));
window.addEventListener("resize", show);
document.addEventListener("load", show, true); // a stylesheet that came with an update

document.addEventListener("click", (event) => {
  const arrow = around(event, "[data-turn]");
  if (arrow) turn(Number(arrow.dataset.turn));
  if (around(event, "[data-hold]")) hold();
  if (!around(event, "[data-full-screen]")) return;
  if (document.fullscreenElement) document.exitFullscreen();
  else document.documentElement.requestFullscreen();
});

document.addEventListener("keydown", (event) => {
  const pages = KEYS[event.key];
  if (pages) turn(pages);
  if (event.key === " " && !around(event, "button")) hold();
});

turn(0);
