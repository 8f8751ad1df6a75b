// The page of a table that records no hands. Every press goes to the outbox, and the page shows it at once, with any
// delay or no connection at all.
//
//   data-leaves="ID …", data-returns="ID …"    on a button: the players who then leave the table, or come back
//   data-undo="URL", data-rebuy="URL"          what may follow it
//   data-left                                  on the name of someone who has just left

import { offerChoices, showChoice } from "./choice.js";
import { all, around, one, onPress, setText } from "./dom.js";
import { shield } from "./finger.js";
import { askWhoIsOut } from "./knock_out.js";
import { fieldsOf, here } from "./outbox.js";
import { overridden, pairsOf } from "./requests.js";
import { tell } from "./toast.js";

/** @typedef {import("./outbox.js").Write} Write */

/**
 * What a write will do to the page.
 * @typedef {object} Effect
 * @property {string[]} [leaves]
 * @property {string[]} [returns]
 * @property {string} [answers] the id of the notice that it answers
 * @property {string} [undo]
 * @property {string} [rebuy]
 */

const screen = one("#screen");

/** @type {Write[]} those that are saved, but that the page may not show yet */
let saved = [];

/** The writes that the page has to show by itself, in order. */
function ahead() {
  return [...saved, ...here.writes].filter(({ effect }) => effect);
}

/**
 * @param {string} address
 * @param {Pick<Write, "pairs" | "label" | "effect" | "undoes">} write
 */
function enter(address, write) {
  const pairs = overridden(write.pairs, { _label: write.label, _after: ahead().pop()?.id ?? "" });
  here.add(new URL(address, location.href).href, { ...write, pairs });
}

/** @param {string[]} players */
function namesOf(players) {
  return players.map((player) => one(`#who-is-out [value="${player}"]`)?.textContent ?? "").join(", ");
}

/**
 * Such as "Rebuy: Ann".
 * @param {Element} button
 * @param {string[]} players
 */
function labelOf(button, players) {
  return [button.textContent?.trim(), namesOf(players)].filter(Boolean).join(": ");
}

/** @param {import("./knock_out.js").Told} told */
function knockOut({ address, pairs, label, losers, rebuys }) {
  const leaves = losers.map(({ value }) => value);
  const { undo, rebuy } = losers[0].dataset;
  if (rebuys && rebuy) enter(rebuy, { pairs, label: labelOf(one("#just-entered [name=rebuy]"), leaves), effect: {} });
  else enter(address, { pairs, label, effect: { leaves, undo, rebuy: losers.length === 1 ? rebuy : undefined } });
}

/**
 * A rebuy for someone whose knock-out is still on its way, or the undo of such a write.
 * @param {HTMLButtonElement} button
 */
function followUp(button) {
  const last = ahead().pop();
  const address = button.name === "undo" ? last?.effect?.undo : last?.effect?.rebuy;
  if (!last || !address) return;
  const returns = last.effect?.leaves ?? [];
  const undoes = button.name === "undo" ? last.id : undefined;
  const pairs = /** @type {Write["pairs"]} */ ([["_seen", fieldsOf(last)._seen]]);
  enter(address, { pairs, label: labelOf(button, returns), effect: { returns }, undoes });
}

function show() {
  const writes = ahead();
  const last = writes[writes.length - 1];
  for (const name of /** @type {HTMLButtonElement[]} */ (all("#who-is-out button, #big-blind button"))) {
    const concerns = (/** @type {Write} */ { effect }) =>
      effect?.leaves?.includes(name.value) || effect?.returns?.includes(name.value);
    const latest = writes.filter(concerns).pop()?.effect;
    name.disabled = Boolean(latest?.leaves);
    name.hidden = "left" in name.dataset && !latest?.returns;
  }
  const standing = writes.filter(({ id }) => !writes.some(({ undoes }) => undoes === id));
  for (const notice of all(".notice[id]", screen)) {
    notice.hidden = standing.some(({ effect }) => effect?.answers === notice.id);
  }
  for (const line of all(".latest", screen)) line.hidden = (line.id === "just-entered") !== Boolean(last);
  setText(one("#just-entered span"), last?.label ?? "");
  one("#just-entered [name=rebuy]").hidden = !last?.effect?.rebuy;
  one("#just-entered [name=undo]").hidden = !last?.effect?.undo;
  showChoice(here.asking);
}

screen.addEventListener("click", (event) => {
  /** @type {HTMLButtonElement | null} */
  const button = around(event, "button[type=button]");
  if (!button?.closest("#just-entered, #who-is-out, #tools")) return;
  shield(button);
  if (button.closest("#just-entered")) followUp(button);
  else askWhoIsOut(button.value, knockOut);
});

onPress(
  (form) => screen.contains(form),
  (button, form) => {
    const [leaves, returns] = [button.dataset.leaves, button.dataset.returns].map((ids) => ids?.trim().split(" "));
    const effect = { leaves, returns, answers: form.closest(".notice")?.id, undo: button.dataset.undo };
    const label = button.dataset.label ?? labelOf(button, returns ?? []);
    shield(button);
    enter(form.action, { pairs: [...pairsOf(form), [button.name, button.value]], label, effect });
  },
);

offerChoices({ mend: (write) => here.drop(write) });

here.listeners.push({
  changed: show,
  saved(write, { said }) {
    saved.push(write);
    if (said) tell(said, true);
  },
});

// A fetch that began after a write was saved has brought it.
document.addEventListener("htmx:beforeSend", ({ detail: { xhr } }) => {
  const brought = [...saved];
  xhr.addEventListener("load", () => {
    if (xhr.status < 300) saved = saved.filter((write) => !brought.includes(write));
    show();
  });
});
