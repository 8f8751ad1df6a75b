// The deck: a tap marks a card, and a stroke along a suit or a rank marks a line of them.
//
//   <div class="deck" data-field="NAME">   its cards go to that field
//   <div class="deck" data-brush="NAME">   they go to the field that the radio buttons NAME have chosen. Such a button
//                                          may have data-look (classes for its cards), data-initial and data-limit.
//                                          A full brush hands over to the next, unless that has data-optional
//   <button class="key" data-copies="2">   the pack has that many. Each tap adds one, and after the last they come off
//   <div data-tray>                        just before such a deck, lists the brush's cards. A tap takes one off

import { all, around, one } from "./dom.js";
import { isShown, timesIn, withOneLess } from "./fields.js";

/** @typedef {import("./fields.js").Values} Values */
/** @typedef {{field: string, look: string, initial: string, limit: number, label: string, shown: boolean, optional: boolean, source: HTMLElement}} Brush */

const MARKED = ".deck[data-field], .deck[data-brush]";
const STROKE = 0.6; // of a card's size: a finger that moves less has only slipped

const loupe = Object.assign(document.createElement("div"), { className: "loupe" });
loupe.setAttribute("aria-hidden", "true");
document.body.append(loupe);

/**
 * @param {HTMLElement} deck
 * @returns {Brush[]}
 */
export function brushesOf(deck) {
  const { field, brush } = deck.dataset;
  /** @type {HTMLInputElement[]} */
  const buttons = all(`input[name="${brush}"]`, deck.closest(".controls") ?? deck);
  return (field ? [deck] : buttons).map((source) => ({
    field: field ?? source.getAttribute("value") ?? "",
    look: source.dataset.look ?? "",
    initial: source.dataset.initial ?? "",
    limit: Number(source.dataset.limit ?? Infinity),
    label: source.getAttribute("aria-label") ?? source.closest("label")?.textContent?.trim() ?? "",
    shown: isShown(source),
    optional: "optional" in source.dataset,
    source,
  }));
}

/**
 * @param {HTMLElement} deck
 * @param {Pick<Values, "get">} values
 */
export function brushInUse(deck, values) {
  const brushes = brushesOf(deck).filter(({ shown }) => shown);
  return brushes.find(({ field }) => field === values.get(deck.dataset.brush ?? "")[0]) ?? brushes[0];
}

/** @param {HTMLElement} deck whether a card can be marked several times, and for several brushes */
export function hasCopies(deck) {
  return deck.querySelector("[data-copies]") !== null;
}

/**
 * One more of each card that has a copy left. If none has, they all come off.
 * @param {HTMLElement} deck
 * @param {string[]} had
 * @param {string[]} cards
 */
function withCopies(deck, had, cards) {
  const more = cards.filter((card) => timesIn(had, card) < Number(one(`[value="${card}"]`, deck).dataset.copies));
  return more.length ? [...had, ...more] : had.filter((card) => !cards.includes(card));
}

/**
 * What marking these cards changes. If the brush has them all already, it takes them off.
 * @param {HTMLElement} deck
 * @param {Values} values
 * @param {string[]} cards
 * @returns {import("./fields.js").Fields}
 */
export function marking(deck, values, cards) {
  const brush = brushInUse(deck, values);
  if (!brush) return {};
  const had = values.get(brush.field);
  if (hasCopies(deck)) return { [brush.field]: withCopies(deck, had, cards) };
  const without = (/** @type {string} */ field) => values.get(field).filter((card) => !cards.includes(card));
  if (cards.every((card) => had.includes(card))) return { [brush.field]: without(brush.field) };
  const brushes = brushesOf(deck);
  const changes = Object.fromEntries(brushes.map(({ field }) => [field, without(field)]));
  changes[brush.field] = brush.limit === 1 ? cards.slice(-1) : [...without(brush.field), ...cards];
  if (deck.dataset.brush) {
    // A brush that has just been filled hands over to the next that has room.
    const isFull = had.length < brush.limit && changes[brush.field].length >= brush.limit;
    const next = brushes.find(
      ({ field, limit, shown, optional }) => isFull && shown && !optional && changes[field].length < limit,
    );
    changes[deck.dataset.brush] = [(next ?? brush).field];
  }
  return changes;
}

/**
 * @param {HTMLElement} panel
 * @param {Pick<Values, "get">} values
 */
export function paintDecks(panel, values) {
  // Tab stops once at a deck, and the arrow keys go from card to card.
  for (const deck of all(".deck:not([data-ready])", panel)) {
    deck.toggleAttribute("data-ready", true);
    for (const key of all(".key:enabled", deck).slice(1)) key.tabIndex = -1;
  }
  for (const deck of all(MARKED, panel).filter(isShown)) {
    const inUse = brushInUse(deck, values);
    // Several players may have the same card, so a deck with copies shows one player's at a time.
    const isAlone = hasCopies(deck);
    const brushes = brushesOf(deck).filter(({ field, shown }) => shown && (!isAlone || field === inUse?.field));
    for (const key of /** @type {HTMLButtonElement[]} */ (all(".key", deck))) {
      const marks = brushes.filter(({ field }) => values.get(field).includes(key.value));
      const times = marks.length && timesIn(values.get(marks[0].field), key.value);
      const look = `key ${key.classList[1]} ${marks[0]?.look ?? ""} ${marks.length > 1 ? "twice" : ""}`;
      const state = `${look} ${marks[0]?.field} ${times}`;
      if (key.dataset.state === state) continue;
      key.dataset.state = state;
      key.className = look;
      key.dataset.initial = times > 1 ? `×${times}` : (marks[0]?.initial ?? "");
      key.title = times > 1 ? key.dataset.initial : (marks[0]?.label ?? "");
      key.setAttribute("aria-pressed", String(marks.length > 0));
    }
    // A hidden brush cannot stay chosen.
    for (const button of /** @type {HTMLInputElement[]} */ (
      deck.dataset.brush && inUse ? all(`[name="${deck.dataset.brush}"]`, panel) : []
    )) {
      button.checked = button.value === inUse.field && isShown(button);
    }
    paintTray(deck, inUse, inUse ? values.get(inUse.field) : []);
  }
}

/**
 * @param {HTMLElement} deck
 * @param {Brush | undefined} brush
 * @param {string[]} cards
 */
function paintTray(deck, brush, cards) {
  const tray = /** @type {HTMLElement | null} */ (deck.previousElementSibling);
  const state = `${brush?.field} ${cards}`;
  if (!tray?.matches("[data-tray]") || tray.dataset.state === state) return;
  Object.assign(tray.dataset, { state, field: brush?.field ?? "" });
  tray.className = `tray ${brush?.look ?? ""}`;
  const keys = cards.flatMap((card) => deck.querySelector(`[value="${card}"]`) ?? []);
  tray.replaceChildren(
    ...keys.map((key) => {
      const card = Object.assign(document.createElement("button"), { type: "button", innerHTML: key.innerHTML });
      Object.assign(card, { value: key.getAttribute("value"), className: `card ${key.classList[1]}` });
      card.setAttribute("aria-label", `${tray.dataset.tray} ${key.getAttribute("aria-label")}`);
      return card;
    }),
  );
}

/**
 * @param {HTMLElement} deck
 * @returns {HTMLButtonElement[][]}
 */
function gridOf(deck) {
  return all(".keys", deck).map((line) => all(".key", line));
}

/**
 * @param {HTMLButtonElement[][]} grid
 * @param {HTMLButtonElement} key
 */
function placeOf(grid, key) {
  const row = grid.findIndex((line) => line.includes(key));
  return { row, column: grid[row].indexOf(key) };
}

/**
 * The cards from `first` to the finger, in a straight line along whichever way it has gone furthest.
 * @param {HTMLButtonElement[][]} grid
 * @param {HTMLButtonElement} first
 * @param {PointerEvent} start
 * @param {PointerEvent} now
 */
function lineOf(grid, first, start, now) {
  const box = first.getBoundingClientRect();
  const across = Math.abs(now.clientX - start.clientX);
  const down = Math.abs(now.clientY - start.clientY);
  const isAcross = across / box.width >= down / box.height;
  if (isAcross ? across < STROKE * box.width : down < STROKE * box.height) return [first];
  const { row, column } = placeOf(grid, first);
  const line = isAcross
    ? grid[row]
    : grid.flatMap((keys) => (keys.length > 1 && grid[row].length > 1 && keys[column]) || []);
  if (!line.length) return [first];
  const hasReached = (/** @type {HTMLElement} */ key) => {
    const { left, top } = key.getBoundingClientRect();
    return isAcross ? now.clientX >= left : now.clientY >= top;
  };
  const [from, to] = [line.indexOf(first), Math.max(0, line.filter(hasReached).length - 1)];
  const keys = from <= to ? line.slice(from, to + 1) : line.slice(to, from + 1).reverse();
  return keys.filter((key) => !key.disabled);
}

/**
 * Shows the cards enlarged above the finger, which hides them: the one under it, or both ends of a stroke.
 * @param {HTMLButtonElement[]} keys
 */
function magnify(keys) {
  loupe.classList.toggle("shown", keys.length > 0);
  if (!keys.length) return;
  const last = keys[keys.length - 1];
  const { left, top, width } = last.getBoundingClientRect();
  const isBackwards = last.compareDocumentPosition(keys[0]) & Node.DOCUMENT_POSITION_FOLLOWING;
  const faces = [...new Set(isBackwards ? [last, keys[0]] : [keys[0], last])].map((key) => {
    const face = Object.assign(document.createElement("span"), { className: key.classList[1] });
    face.append(...key.cloneNode(true).childNodes);
    return face;
  });
  const middle = Math.min(Math.max(left + width / 2, 30 * faces.length), innerWidth - 30 * faces.length);
  loupe.style.transform = `translate(${middle}px, ${top}px)`;
  loupe.replaceChildren(...faces);
}

/**
 * @param {HTMLElement} form
 * @param {Values & {isDead: (element: Element) => boolean}} pad
 */
export function watchDecks(form, pad) {
  let strokeEnded = -Infinity;

  form.addEventListener("pointerdown", (start) => {
    /** @type {HTMLButtonElement | null} */
    const first = around(start, ".deck .key");
    if (!first || first.disabled || !start.isPrimary || start.button || pad.isDead(first)) return;
    const deck = /** @type {HTMLElement} */ (first.closest(".deck"));
    const [grid, marks] = [gridOf(deck), deck.matches(MARKED)];
    const panel = /** @type {HTMLElement} */ (deck.closest(".controls"));
    /** @type {HTMLButtonElement[]} */
    let keys = [];
    const changes = () =>
      marking(
        deck,
        pad,
        keys.map((key) => key.value),
      );

    const move = (/** @type {PointerEvent} */ now) => {
      const line = marks ? lineOf(grid, first, start, now) : [first];
      const isSame = line.length === keys.length && line.every((key, at) => key === keys[at]);
      if (isSame || now.pointerId !== start.pointerId) return;
      keys = line;
      if (start.pointerType !== "mouse") magnify(keys);
      if (!marks) return;
      const { [deck.dataset.brush ?? ""]: _handOver, ...shown } = changes();
      paintDecks(panel, { get: (name) => shown[name] ?? pad.get(name) });
    };
    const end = (/** @type {PointerEvent} */ now) => {
      if (now.pointerId !== start.pointerId) return;
      if (now.type === "pointerup") move(now);
      document.removeEventListener("pointermove", move);
      document.removeEventListener("pointerup", end);
      document.removeEventListener("pointercancel", end);
      magnify([]);
      strokeEnded = performance.now();
      if (marks) pad.set(now.type === "pointerup" ? changes() : {});
    };
    document.addEventListener("pointermove", move);
    document.addEventListener("pointerup", end);
    document.addEventListener("pointercancel", end);
    move(start);
  });

  // Otherwise Chrome takes a quick stroke for a fling and the next tap for stopping it, and sends a needless click.
  for (const type of ["touchmove", "touchend"]) {
    form.addEventListener(type, (event) => around(event, MARKED) && event.preventDefault(), { passive: false });
  }

  // A keyboard or a screen reader clicks with no pointer.
  form.addEventListener("click", (event) => {
    /** @type {HTMLButtonElement | null} */
    const key = around(event, ".key");
    const deck = /** @type {HTMLElement | null | undefined} */ (key?.closest(MARKED));
    const endsStroke = event.detail > 0 && performance.now() - strokeEnded < 1000;
    if (key && deck && !endsStroke && !pad.isDead(key)) pad.set(marking(deck, pad, [key.value]));
  });

  form.addEventListener("click", (event) => {
    /** @type {HTMLButtonElement | null} */
    const card = around(event, "[data-tray] > button");
    const field = card?.parentElement?.dataset.field;
    if (card && field && !pad.isDead(card)) pad.set({ [field]: withOneLess(pad.get(field), card.value) });
  });

  form.addEventListener("focusin", (event) => {
    const key = around(event, ".deck .key");
    for (const each of key ? all(".key", key.closest(".deck") ?? key) : []) each.tabIndex = each === key ? 0 : -1;
  });

  form.addEventListener("keydown", (event) => {
    /** @type {HTMLButtonElement | null} */
    const key = around(event, ".deck .key");
    const step = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] }[event.key];
    if (!key || !step) return;
    event.preventDefault();
    const grid = gridOf(/** @type {HTMLElement} */ (key.closest(".deck")));
    let { row, column } = placeOf(grid, key);
    do [row, column] = [row + step[0], column + step[1]];
    while (grid[row]?.[column]?.disabled);
    grid[row]?.[column]?.focus();
  });
}
