// The table's pad. A save goes to the outbox and the pad goes on at once, with any delay or no connection at all.

import { choiceShown, offerChoices, showChoice } from "./choice.js";
import { all, around, one, parse, setText } from "./dom.js";
import { isShown } from "./fields.js";
import { DOUBLE_TAP, idleFor, lifted, shield } from "./finger.js";
import { results } from "./keypad.js";
import { fieldsOf, here } from "./outbox.js";
import { Pad, valuesIn } from "./pad.js";
import { showNote } from "./previews.js";
import { keep, load } from "./store.js";
import { basisIn, basisPairs, newDeal, obstacle, savedWith } from "./table_draft.js";
import { tell } from "./toast.js";
import { figure, provisional, titleOf } from "./waiting.js";

/** @typedef {import("./outbox.js").Write} Write */
/** @typedef {import("./table_draft.js").Ahead} Ahead */
/** @typedef {import("./table_draft.js").Entry} Entry */
/** @typedef {{taps: import("./pad.js").Taps, ahead: Ahead | null}} Draft */

const AT_REST = 3000; // untouched for this long, the pad may give way to a question
const DRAFT_KEY = `draft:${here.table}`;

/** @type {HTMLFormElement} */
const form = one("#pad");
let latest = form.innerHTML; // the newest pad that the server has sent
let drawn = latest;
let stored = "null"; // the draft as this tab last kept it, in JSON
let fetched = basisIn(form).change;
/** @type {Ahead | null} */
let ahead = null;
/** @type {{id: string, next: Draft} | null} a refused write that is back on the pad, and the draft to go on with */
let mending = null;
/** @type {ReturnType<typeof obstacle>} */
let heldBack = "";
let askTimer = 0;
let hadResult = Boolean(one(".result"));

const pad = new Pad(form, {
  basis: () => (here.isBusy && !mending ? null : basisPairs(pad, ahead)),
  // The next moves depend on the last, so they must come from the server.
  isDead: (control) => Boolean(ahead && control.closest('[data-depth="moves"]') && !control.closest("[data-queues]")),
  changed: showState,
  pressed(button) {
    shield(button, button.name === "_undo" ? 2 * DOUBLE_TAP : DOUBLE_TAP);
    if (button.name.startsWith("_")) takeBack(button);
    else enter(button);
    pad.show();
  },
});

/** @returns {Entry} */
function entryHere() {
  const { number, title, players, begun } = { ...basisIn(form), ...ahead };
  const totals = provisional(here.writes) ?? players;
  return { number, title, begun, players: totals, deals: 0, points: {}, taps: pad.taps, saved: pad.saved };
}

/** @param {Ahead | null} place */
function moveTo(place) {
  ahead = place;
  pad.saved = place?.saved ?? valuesIn(form, "saved");
}

/** @param {HTMLButtonElement} button */
function enter(button) {
  const closes = "closes" in button.dataset;
  const { players } = basisIn(form);
  const typed = results(pad.panel, pad);
  const isInUse = (/** @type {string} */ name) =>
    typeof typed.get(name) === "number" && isShown(one(`[name="${name}"]`, pad.panel));
  const isTyped = players.every(({ seat }) => isInUse(`points-${seat}`));
  const points = players.map((player) => ({ ...player, points: typed.get(`points-${player.seat}`) ?? 0 }));
  const entry = {
    ...entryHere(),
    deals: Number(closes),
    points: isTyped ? Object.fromEntries(points.map((each) => [each.person, each.points])) : null,
  };
  const figures = players.flatMap(({ name, seat }) => {
    const field = `${isTyped ? "points" : "stack"}-${seat}`;
    return isInUse(field) ? `${name}\u00a0${figure(Number(typed.get(field)))}` : [];
  });
  const label =
    figures.join(", ") ||
    (button.getAttribute("aria-label") ?? one('[name="_depth"]:checked + span', form)?.textContent ?? "");
  const pairs = [...basisPairs(pad, ahead), ...pad.pairs(button)];
  if (pad.previews.wanted || ahead) pairs.push(["_unchecked", "1"]);

  const mended = here.writes.find(({ id }) => id === mending?.id);
  if (mended) {
    stopMending();
    return here.resend(mended, { pairs, label, entry: { ...entry, players: mended.entry?.players ?? players } });
  }
  const saved = savedWith(pad, button);
  const basis = { _after: here.add(form.action, { pairs, label, entry }) };
  pad.clear(closes ? undefined : button);
  moveTo(closes ? newDeal(pad, basis, entry.number + 1) : { basis, number: entry.number, saved, begun: true });
}

/**
 * An undo, a redo, a misdeal, or a deal that all pass.
 * @param {HTMLButtonElement} button
 */
function takeBack(button) {
  const last = button.value === "last" ? here.writes.pop() : undefined;
  const taken = last?.entry ?? JSON.parse(button.dataset.takesBack ?? "{}");
  const lost = Object.entries(taken.points ?? {}).map(([person, won]) => [person, -Number(won)]);
  const points = taken.unknown || taken.points === null ? null : Object.fromEntries(lost);
  const entry = { ...entryHere(), title: "", deals: -(taken.deals ?? 0), points };
  const pairs = basisPairs(pad, ahead);
  const label = button.textContent?.replace(/\s+/g, " ").trim() ?? "";
  const _after = here.add(form.action, {
    pairs: [...pairs, [button.name, button.value]],
    label,
    entry,
    undoes: last?.id,
  });
  if (["_misdeal", "_pass"].includes(button.name)) pad.clear();
  const saved = { ...valuesIn(form, "blank"), ...taken.saved };
  moveTo({ basis: { _after }, number: entry.number + entry.deals, saved, begun: Boolean(taken.begun) });
  if (last) here.dropIfUndone(last.id);
}

/**
 * Puts a refused write's taps back on the pad. It keeps its place if anything has been entered since.
 * @param {Write} write
 */
function mend(write) {
  if (!write.entry?.title) return here.drop(write);
  const { number, saved, begun, taps } = write.entry;
  const isLast = here.writes.pop()?.id === write.id && !pad.entered.length;
  const basis = Object.entries(fieldsOf(write)).filter(([name]) =>
    /^_(after|seen|deal|change|reached|shown|fresh)$/.test(name),
  );
  mending = isLast ? null : { id: write.id, next: { taps: pad.taps, ahead } };
  pad.taps = taps;
  moveTo({ basis: Object.fromEntries(basis), number, saved, begun });
  showChoice(undefined);
  if (isLast) here.drop(write);
  pad.show();
}

function stopMending() {
  const { next } = /** @type {NonNullable<typeof mending>} */ (mending);
  mending = null;
  pad.taps = next.taps;
  moveTo(next.ahead);
}

/** Takes the server's newest pad, unless writes are still on their way or the player's taps would not fit it. */
async function catchUp() {
  await lifted();
  heldBack = "";
  if (!here.isBusy && !mending && (ahead || latest !== drawn)) {
    const [was, now] = [basisIn(form), basisIn(parse(latest))];
    const isBegun = pad.entered.length > 0 || Boolean(ahead?.skips);
    heldBack = isBegun ? obstacle(pad, ahead, latest) : "";
    if (!heldBack) {
      if (!isBegun && !ahead && was.deal !== now.deal) pad.clear();
      // A phone that nobody is using switches to the depth that the others are using.
      if (!isBegun && !ahead && was.depth !== now.depth) pad.taps.depth = "";
      draw(latest);
      moveTo(null);
    }
  }
  pad.show();
}

/** A result comes in at the top, and a page that was scrolled at all would otherwise keep it out of sight. */
function showResult() {
  const hasResult = Boolean(one(".result"));
  if (hasResult && !hadResult) window.scrollTo(0, 0);
  hadResult = hasResult;
}

/** @param {string} html */
function draw(html) {
  drawn = html;
  pad.draw(html);
  one("#pad-menu")?.replaceChildren(parse(one("[data-menu]", form).innerHTML));
}

/** Puts a refused write to the player, but not in place of a pad that they are using. */
function ask(now = false) {
  const write = mending ? undefined : here.asking;
  clearTimeout(askTimer);
  if (!write || write.id === choiceShown()?.id) return showChoice(write);
  const isFree = !pad.entered.length && (Date.now() - write.since < DOUBLE_TAP || idleFor() > AT_REST);
  if (!now && !isFree) {
    askTimer = window.setTimeout(ask, 250);
    return showChoice(undefined);
  }
  if (write.refused?.mends && write.entry && here.writes.length === 1 && !pad.entered.length) {
    tell(write.refused.refusal ?? "");
    return mend(write);
  }
  showChoice(write);
  if (!now && Date.now() - write.since >= DOUBLE_TAP) shield(one("#choice"));
  showState();
}

function showState() {
  const { writes, asking } = here;
  const isCutOff = document.documentElement.dataset.connection === "off" || pad.previews.hasFailed || here.next?.waited;
  const notes = {
    asking: asking && !mending && asking.id !== choiceShown()?.id,
    [heldBack]: heldBack === "moved" || heldBack === "reseated",
    unchecked: isCutOff,
    sending: here.next,
  };
  const entry = entryHere();
  showNote(form, Object.keys(notes).find((name) => notes[name]) ?? "");
  for (const title of all("[data-title]:not(.pad-basis)", form)) setText(title, titleOf(entry));
  const maySkip = isCutOff && entry.begun && !mending && !pad.entered.length;
  for (const skip of all('[data-act="skip"]', form)) skip.hidden = !maySkip;
  for (const misdeal of all('[name="_misdeal"]')) misdeal.hidden = Boolean(mending || (ahead && !ahead.begun));
  form.classList.toggle("ahead", Boolean(ahead));
  for (const control of all('[data-depth="moves"] :is(button, input)', form)) {
    if (pad.isDead(control)) control.setAttribute("aria-disabled", "true");
    else control.removeAttribute("aria-disabled");
  }
  form.toggleAttribute("data-sending", here.isBusy && !asking);
  showUndo(writes[writes.length - 1]);
  keepDraft();
}

function draftHere() {
  return ahead || pad.entered.length ? { taps: pad.taps, ahead, mending } : null;
}

/** Keeps the taps with the pad that they were made on. A tab that lies idle leaves another tab's draft alone. */
function keepDraft() {
  const draft = draftHere();
  const json = JSON.stringify(draft);
  if (json !== stored) keep(DRAFT_KEY, draft && { ...draft, html: drawn });
  stored = json;
}

/**
 * While the pad is ahead, the server's Undo and Redo are out of date. Undo then takes back the last waiting entry.
 * @param {Write | undefined} last
 */
function showUndo(last) {
  const [undo, redo] = /** @type {HTMLButtonElement[]} */ (all("#undo button", form));
  if (!undo || !ahead) return;
  const entry = last?.entry?.title && !mending && last.id === ahead.basis._after ? last.entry : null;
  Object.assign(undo, { type: "submit", name: "_undo", value: "last", disabled: !entry });
  undo.removeAttribute("data-confirm");
  undo.removeAttribute("aria-describedby");
  one(":scope > span", undo).textContent = entry ? (entry.deals ? titleOf(entry) : (last?.label ?? "")) : "";
  redo.disabled = true;
  pad.outdate(one(".pad-head", form));
}

/** @type {Record<string, () => void>} */
const ACTS = {
  ask: () => ask(true),
  moves: () => pad.choose("moves"),
  skip() {
    pad.clear();
    moveTo({ ...newDeal(pad, ahead?.basis ?? {}, entryHere().number + 1), skips: true });
  },
  clear() {
    if (mending) return stopMending();
    pad.clear();
    if (ahead && !here.isBusy) moveTo({ ...ahead, skips: false });
  },
};

document.addEventListener("click", (event) => {
  const act = around(event, "[data-act]")?.dataset.act;
  if (!act) return;
  ACTS[act]();
  ask();
  catchUp();
});

document.addEventListener("htmx:afterRequest", ({ detail }) => {
  showResult();
  const [, html] = detail.xhr.responseText.split("<!--pad-->");
  if (!html) return;
  const { change } = basisIn(parse(html));
  // A write's answer can be newer than this. Only a restore or a new match takes a scoreboard backwards.
  if (change >= basisIn(parse(latest)).change || change < fetched) latest = html;
  fetched = change;
  here.tryAgain();
  catchUp();
});

document.addEventListener("connection", showState);

here.listeners.push({
  changed() {
    if (mending && !here.writes.some(({ id }) => id === mending?.id)) stopMending();
    ask();
    catchUp();
  },
  saved(_write, { pad: html, undone }) {
    if (html && basisIn(parse(html)).change >= basisIn(parse(latest)).change) latest = html;
    if (undone) tell(undone, true);
  },
  dropped(write, basis, isReplaced) {
    // The deals behind it move up, unless its deal is still there.
    const deals = isReplaced || write.entry?.begun ? 0 : (write.entry?.deals ?? 0);
    const writes = here.writes;
    const behind = writes.slice(writes.findIndex(({ id }) => id === write.id) + 1);
    for (const [at, { id, entry }] of behind.entries()) {
      const players = at || isReplaced ? entry?.players : (write.entry?.players ?? entry?.players);
      if (entry) here.update(id, { entry: { ...entry, number: entry.number - deals, players: players ?? [] } });
    }
    if (ahead?.basis._after === write.id) {
      const skips = Boolean(write.entry?.begun && write.entry.deals > 0 && !isReplaced && pad.entered.length);
      const saved = write.entry?.deals === 0 ? write.entry.saved : ahead.saved;
      moveTo({ ...ahead, basis: { ...ahead.basis, ...basis }, number: ahead.number - deals, saved, skips });
    } else if (ahead && behind.length) {
      ahead.number -= deals;
    }
  },
});

offerChoices({ mend });

const kept = load(DRAFT_KEY);
draw(kept?.html ?? latest);
if (kept?.html) {
  pad.taps = kept.taps;
  mending = kept.mending;
  moveTo(kept.ahead);
  stored = JSON.stringify(draftHere());
}
pad.show();
catchUp();
