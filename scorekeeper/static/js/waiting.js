// The box, on every page, that lists the writes that wait on this phone, for any table.

import { one } from "./dom.js";
import { here, outboxes } from "./outbox.js";

/** @typedef {import("./outbox.js").Write} Write */

const SLOW = 2500; // a write that is answered sooner is never listed

const box = one("#outbox");
let listed = "";
let timer = 0;

/** @param {number} number */
export function figure(number) {
  return String(number).replace("-", "−");
}

/** @param {Write} write */
function describe({ entry, label }) {
  return entry?.title ? `${titleOf(entry)}${box.dataset.colon} ${label}` : label || (box.dataset.unnamed ?? "");
}

/** @param {{title: string, number: number}} entry */
export function titleOf({ title, number }) {
  return title.replace("0", String(number));
}

/**
 * Each player's total if these writes are saved. Only the server can score cards, so those are left out.
 * @param {Write[]} writes
 */
export function provisional(writes) {
  const entries = writes.flatMap(({ entry }) => entry ?? []);
  return entries[0]?.players.map((player) => ({
    ...player,
    total: entries.reduce((total, { points }) => total + (points?.[player.person] ?? 0), player.total),
  }));
}

function show() {
  const lines = outboxes.flatMap((outbox) =>
    outbox.writes
      .filter((write) => (write.refused ? outbox !== here : write.waited || Date.now() - write.since >= SLOW))
      .map((write) => ({ outbox, write })),
  );
  clearTimeout(timer);
  if (here.writes.length) timer = window.setTimeout(show, SLOW);
  const appears = box.hidden && lines.length > 0;
  box.hidden = !lines.length;
  box.dataset.status = here.isAtRisk ? "unstored" : String(lines[0]?.write.status ?? "");
  showTotals();
  const listing = JSON.stringify(lines.map(({ write }) => [write.id, describe(write), Boolean(write.refused)]));
  if (listing !== listed) one("ul", box).replaceChildren(...lines.map(({ outbox, write }) => line(outbox, write)));
  listed = listing;
  if (appears && one("#task")) window.scrollTo(0, 0); // it says why the form has gone grey
}

function showTotals() {
  const entries = here.writes.flatMap(({ entry }) => entry ?? []);
  const totals = entries.some(({ deals, points }) => deals && points) ? (provisional(here.writes) ?? []) : [];
  const uncounted = totals.length ? here.writes.filter(({ entry }) => !entry?.points) : [];
  const texts = {
    totals: totals.map(({ name, total }) => `${name}\u00a0${figure(total)}`),
    uncounted: uncounted.map(({ entry, label }) => (entry?.title ? titleOf(entry) : label)),
  };
  for (const [kind, parts] of Object.entries(texts)) {
    const paragraph = one(`[data-${kind}]`, box);
    const text = [...new Set(parts)].join(", ");
    paragraph.hidden = !text;
    if (one("b", paragraph).textContent !== text) one("b", paragraph).textContent = text;
  }
}

/**
 * @param {import("./outbox.js").Outbox} outbox
 * @param {Write} write
 */
function line(outbox, write) {
  const row = document.importNode(/** @type {HTMLTemplateElement} */ (one("template", box)).content, true);
  const link = /** @type {HTMLAnchorElement} */ (one("a", row));
  one("span", row).textContent = describe(write);
  link.href = outbox.home;
  link.hidden = outbox === here;
  if (write.refused) link.textContent = link.dataset.asks ?? "";
  one("button", row).addEventListener("click", () => {
    const now = outbox.writes.find(({ id }) => id === write.id);
    if (now && confirm(box.dataset.sure)) outbox.drop(now);
  });
  return row;
}

document.addEventListener("outbox", show);

// A small page that has just been saved leaves by itself.
window.addEventListener("beforeunload", (event) => {
  if (!here.isAtRisk || one("#task.frozen")) return;
  event.preventDefault();
  event.returnValue = "1"; // for Chrome before 119
});
