// The picture, with a ring on each card and a row of marks beside each group, and the taps and strokes made on it.

import { all, around, one, setText } from "./dom.js";
import { nameOn, placeOn } from "./photo_cards.js";
import { distance, middleOf, place } from "./photo_placing.js";

/** @typedef {import("./photo_cards.js").PhotoCards} PhotoCards */
/** @typedef {import("./photo_cards.js").Seen} Seen */
/** @typedef {import("./photo_cards.js").Group} Group */
/** @typedef {import("./photo_placing.js").Point} Point */
/** @typedef {{group: Group, seen?: Seen}} Target a card's mark, or else the group as a whole */

/**
 * @typedef {object} Screen
 * @property {(target: Target) => void} tapped
 * @property {(seen: Seen) => void} tappedRing of a card that has been given
 * @property {(point: Point, beside: Seen | undefined) => void} tappedBare where the picture has no mark
 * @property {(name: string) => string} text
 */

const SLIP = 12; // pixels: a finger that moves less has only tapped
const NEAR = 6; // a tap this close to a row is meant for it
const RING = 0.6; // its radius, in heights of an index
const LINE = 2; // pixels: the width of a ring
const TOGETHER = 4; // in heights of an index: a card that is added this close to another joins its group
const SCALES = [1.3, 1, 0.92, 0.8, 0.65, 0.5, 0.3]; // of the marks: the first at which they all fit is used
const FEW = 10; // cards, whose marks can be larger
const FEW_ROWS = 4; // unless they lie apart, when larger marks would hide the picture

/**
 * @param {string} name
 * @param {Record<string, string | number>} attributes
 */
function shape(name, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, String(value));
  return element;
}

export class PhotoStage {
  /**
   * @param {HTMLElement} element
   * @param {Screen} screen
   */
  constructor(element, screen) {
    this.element = element;
    this.screen = screen;
    /** @type {PhotoCards | undefined} */
    this.cards = undefined;
    this.frame = { x: 0, y: 0, width: 1, height: 1 }; // where the picture is
    /** @type {Map<Element, Target>} the marks, rings and lines */
    this.targets = new Map();
    /** @type {{group: Group, box: import("./photo_placing.js").Box}[]} */
    this.rows = [];
    this.watch();
  }

  /** @param {Point} point in fractions of the picture */
  onStage({ x, y }) {
    return { x: this.frame.x + x * this.frame.width, y: this.frame.y + y * this.frame.height };
  }

  /** @param {PhotoCards} cards */
  draw(cards) {
    const { element } = this;
    const room = { width: element.clientWidth, height: element.clientHeight };
    const size = cards.picture ?? { width: 4, height: 3 };
    const scale = Math.min(room.width / size.width, room.height / size.height);
    const [width, height] = [size.width * scale, size.height * scale];
    this.cards = cards;
    this.frame = { x: (room.width - width) / 2, y: (room.height - height) / 2, width, height };
    this.clear();
    if (cards.picture) element.prepend(cards.picture);
    cards.picture?.setAttribute("aria-hidden", "true");

    const shown = cards.shown;
    const groups = cards.groups.filter((group) => group.cards.some((seen) => shown.includes(seen)));
    const rows = groups.map((group) => this.rowOf(group, cards));
    one(".photo-groups", element).append(...rows);
    const points = groups.map((group) => group.cards.map((seen) => this.onStage(seen)));
    // Many rows spread over the margins too, in the same arrangement as their cards.
    const isMany = shown.length > FEW;
    const spread = groups
      .map((group) => middleOf(group.cards))
      .map(({ x, y }) => ({ x: x * room.width, y: y * room.height }));
    const aims = isMany ? spread : points.map(middleOf);
    /** @type {ReturnType<typeof place>} */
    let boxes;
    for (const each of SCALES.slice(isMany || rows.length > FEW_ROWS ? 1 : 0)) {
      element.style.setProperty("--scale", String(each));
      // A row of two lines hides twice as much of the picture, which is worse than marks that are a little smaller.
      if (each >= 1 && rows.some((row) => row.offsetHeight > 1.5 * one("button", row).offsetHeight)) continue;
      const sizes = rows.map((row, at) => ({
        width: row.offsetWidth,
        height: row.offsetHeight,
        cards: points[at],
        aim: aims[at],
      }));
      boxes = place(sizes, room);
      if (boxes) break;
    }
    this.rows = (boxes ?? []).map((box, at) => ({ group: groups[at], box }));
    for (const [at, { group, box }] of this.rows.entries()) {
      rows[at].style.transform = `translate(${box.x}px, ${box.y}px)`;
      const { x, y } = middleOf(points[at]);
      const x2 = Math.min(Math.max(x, box.x + SLIP), box.x + box.width - SLIP);
      this.add(shape("line", { x1: x, y1: y, x2, y2: box.y + box.height / 2 }), { group });
    }
    for (const group of cards.groups) {
      for (const seen of group.cards) {
        const { x, y } = this.onStage(seen);
        this.add(shape("circle", { cx: x, cy: y, r: this.radiusOf(seen), "data-card": seen.card ?? "" }), {
          group,
          seen,
        });
      }
    }
  }

  clear() {
    this.targets.clear();
    for (const old of all("canvas, svg > *, .photo-groups > *", this.element)) old.remove();
  }

  /** @param {Seen} seen */
  radiusOf(seen) {
    return Math.max(4, RING * seen.size * this.frame.width);
  }

  /**
   * @param {Element} drawn
   * @param {Target} target
   */
  add(drawn, target) {
    this.targets.set(one("svg", this.element).appendChild(drawn), target);
  }

  /**
   * @param {Group} group
   * @param {PhotoCards} cards
   */
  rowOf(group, cards) {
    const row = Object.assign(document.createElement("div"), { className: "photo-group" });
    const marks = group.cards.filter((seen) => cards.shown.includes(seen)).map((seen) => ({ group, seen }));
    for (const target of cards.brushes.length ? [{ group }, ...marks] : marks) {
      const button = Object.assign(document.createElement("button"), { type: "button" });
      button.className = "seen" in target ? "key" : "photo-tag";
      if (!("seen" in target)) button.innerHTML = "<b></b><small></small>";
      this.targets.set(row.appendChild(button), target);
    }
    return row;
  }

  /**
   * Makes the marks agree with the pad.
   * @param {Seen | undefined} asked the card that the player is being asked about
   */
  paint(asked) {
    const cards = /** @type {PhotoCards} */ (this.cards);
    for (const [element, { group, seen }] of this.targets) {
      const brush = seen ? cards.brushOf(seen) : cards.brushOfMost(group);
      const look = [brush && `given ${brush.look}`, seen?.doubtful && "doubtful", seen && seen === asked && "asked"];
      const classes = look.filter(Boolean).join(" ");
      if (!(element instanceof HTMLButtonElement)) element.setAttribute("class", classes);
      else if (seen) this.paintCard(element, seen, brush, classes);
      else this.paintTag(element, group, brush, classes);
    }
  }

  /**
   * @param {HTMLButtonElement} mark
   * @param {Seen} seen
   * @param {import("./deck.js").Brush | undefined} brush
   * @param {string} classes
   */
  paintCard(mark, seen, brush, classes) {
    const key = this.cards?.keys.get(seen.card);
    if (mark.value !== (seen.card ?? "") || !mark.innerHTML) mark.innerHTML = key?.innerHTML ?? "<b>?</b>";
    mark.value = seen.card ?? "";
    mark.className = `key ${key?.classList[1] ?? "unknown"} ${classes}`;
    mark.dataset.initial = brush?.initial ?? "";
    mark.toggleAttribute("data-doubtful", seen.doubtful);
    mark.classList.toggle("gone", !key && !seen.doubtful);
    const name = key?.getAttribute("aria-label") ?? this.screen.text("unknown");
    const words = [name, key && seen.doubtful && this.screen.text("doubtful"), brush?.initial && brush.label];
    mark.setAttribute("aria-label", words.filter(Boolean).join(", "));
    if (this.cards?.brushes.length) mark.setAttribute("aria-pressed", String(Boolean(brush)));
  }

  /**
   * @param {HTMLButtonElement} tag
   * @param {Group} group
   * @param {import("./deck.js").Brush | undefined} brush
   * @param {string} classes
   */
  paintTag(tag, group, brush, classes) {
    const cards = /** @type {PhotoCards} */ (this.cards);
    const hasPlaces = cards.brushesFor("").length > 1;
    const names = group.cards.map(({ card }) => cards.keys.get(card)?.getAttribute("aria-label"));
    tag.className = `photo-tag ${classes}`;
    setText(one("b", tag), brush ? (nameOn(brush) ?? brush.initial) || "✓" : "+");
    setText(one("small", tag), hasPlaces && brush ? placeOn(brush) : "");
    const words = [this.screen.text("group"), ...names, brush?.initial && brush.label];
    tag.setAttribute("aria-label", words.filter(Boolean).join(", "));
    tag.setAttribute("aria-pressed", String(Boolean(brush)));
  }

  /**
   * The card nearest to a point, if it is within so many heights of its index.
   * @param {Point} point
   * @param {number} heights
   */
  cardNear(point, heights) {
    const away = (/** @type {Seen} */ seen) => distance({ ...this.onStage(seen), width: 0, height: 0 }, point);
    const near = this.cards?.shown.filter(
      (seen) => away(seen) <= Math.max(SLIP, heights * seen.size * this.frame.width),
    );
    return near?.sort((a, b) => away(a) - away(b))[0];
  }

  /**
   * Stricter than `cardNear`, because a card that was missed in a fan lies just outside its neighbour's ring.
   * @param {Point} point
   * @param {Seen} seen
   */
  isInRing(point, seen) {
    const { x, y } = this.onStage(seen);
    return Math.hypot(point.x - x, point.y - y) <= Math.max(NEAR, this.radiusOf(seen)) + LINE;
  }

  /**
   * The group whose row, or else one of whose rings, is at a point.
   * @param {Point} point
   */
  groupAt(point) {
    const row = this.rows.find(({ box }) => !distance(box, point));
    const seen = this.cardNear(point, RING);
    return row?.group ?? (seen && this.cards?.groupOf(seen));
  }

  /**
   * @param {PointerEvent} event
   * @param {Point} point
   */
  tap(event, point) {
    const mark = this.targets.get(/** @type {Element} */ (around(event, "button")));
    const row = this.rows.find(({ box }) => distance(box, point) <= NEAR);
    const ringed = this.cardNear(point, RING);
    const [x, y] = [(point.x - this.frame.x) / this.frame.width, (point.y - this.frame.y) / this.frame.height];
    if (mark) this.screen.tapped(mark);
    else if (row) this.cards?.giveRest(row.group);
    else if (ringed?.card && this.cards && !this.cards.brushOf(ringed)) this.cards.tapCard(ringed);
    else if (ringed && this.isInRing(point, ringed)) this.screen.tappedRing(ringed);
    else if (x > 0 && x < 1 && y > 0 && y < 1) this.screen.tappedBare({ x, y }, this.cardNear(point, TOGETHER));
  }

  watch() {
    const { element } = this;
    let touchEnded = -Infinity;
    const pointOf = (/** @type {PointerEvent} */ { clientX, clientY }) => {
      const { left, top } = element.getBoundingClientRect();
      return { x: clientX - left, y: clientY - top };
    };

    element.addEventListener("pointerdown", (start) => {
      if (!start.isPrimary || start.button) return;
      const path = [pointOf(start)];
      const trail = one("svg", element).appendChild(shape("polyline", {}));
      const move = (/** @type {PointerEvent} */ now) => {
        const [from, to] = [path[path.length - 1], pointOf(now)];
        const length = Math.hypot(to.x - from.x, to.y - from.y);
        if (now.pointerId !== start.pointerId || length < (path.length > 1 ? 1 : SLIP)) return;
        path.push(to);
        trail.setAttribute("points", path.map(({ x, y }) => `${x},${y}`).join(" "));
        // A quick finger jumps, so the way between is searched too.
        const steps = Math.ceil(length / NEAR);
        const between = Array.from({ length: steps + 1 }, (_, step) =>
          this.groupAt({ x: from.x + ((to.x - from.x) * step) / steps, y: from.y + ((to.y - from.y) * step) / steps }),
        );
        for (const group of new Set(between)) if (group) this.cards?.giveRest(group);
      };
      const end = (/** @type {PointerEvent} */ now) => {
        if (now.pointerId !== start.pointerId) return;
        document.removeEventListener("pointermove", move);
        document.removeEventListener("pointerup", end);
        document.removeEventListener("pointercancel", end);
        trail.remove();
        touchEnded = performance.now();
        if (now.type === "pointerup" && path.length === 1) this.tap(start, path[0]);
      };
      document.addEventListener("pointermove", move);
      document.addEventListener("pointerup", end);
      document.addEventListener("pointercancel", end);
    });

    // As on the deck: otherwise Chrome takes a quick stroke for a fling, and sends a click after a tap.
    for (const type of ["touchmove", "touchend"]) {
      element.addEventListener(type, (event) => event.preventDefault(), { passive: false });
    }

    // A keyboard or a screen reader clicks with no pointer.
    element.addEventListener("click", (event) => {
      const mark = this.targets.get(/** @type {Element} */ (around(event, "button")));
      if (mark && !(event.detail > 0 && performance.now() - touchEnded < 1000)) this.screen.tapped(mark);
    });
  }
}
