// The screen that shows a photo over its pad: whose cards come next, the doubtful cards, and the pad's own preview.

import { all, around, one, setText } from "./dom.js";
import { shield } from "./finger.js";
import { nameOn, ownerOf, placeOn } from "./photo_cards.js";
import { PhotoStage } from "./photo_stage.js";

/** @typedef {import("./photo_cards.js").PhotoCards} PhotoCards */
/** @typedef {import("./photo_cards.js").Seen} Seen */

const CLOSE_UP = 1.5; // the side of a doubtful card's picture, in heights of its index

/**
 * A copy of a key of the pad's deck, which does nothing by itself.
 * @param {HTMLButtonElement} key
 */
function plainCopy({ value, disabled, innerHTML, classList, attributes }) {
  const copy = Object.assign(document.createElement("button"), { type: "button", value, disabled, innerHTML });
  copy.className = `key ${classList[1]}`;
  copy.setAttribute("aria-label", attributes.getNamedItem("aria-label")?.value ?? "");
  return copy;
}

export class PhotoScreen {
  /**
   * @param {HTMLElement} element
   * @param {import("./camera.js").Camera} camera
   * @param {() => void} forget
   */
  constructor(element, camera, forget) {
    this.element = element;
    this.camera = camera;
    /** @type {PhotoCards | undefined} set while the screen is open */
    this.cards = undefined;
    /** @type {Seen | undefined} */
    this.asked = undefined;
    /** @type {Seen | undefined} the card that has just been moved or taken off by itself */
    this.single = undefined;
    /** @type {((card: string) => void) | undefined} what a tap on the whole deck does, while that is shown */
    this.picked = undefined;
    this.stage = new PhotoStage(one(".photo-stage", element), {
      tapped: (target) => this.tapped(target),
      tappedRing: (seen) => this.pick(this.mending(seen)),
      tappedBare: (point, beside) => this.pick((card) => this.cards?.add(point, beside, card)),
      text: (name) => one(`[data-text="${name}"]`, element).textContent ?? "",
    });
    this.observer = new MutationObserver(() => this.paint());

    /** @type {Record<string, (button: HTMLElement) => void>} */
    const acts = {
      retake: () => camera.open(),
      other: () => this.pick(this.mending(this.asked)),
      none: () => this.mending(this.asked)(null),
      place: (button) => this.single && this.cards?.mark(this.placeOf(button), [this.single]),
      misread: () => this.pick(this.mending(this.single)),
      back: () => this.pick(undefined),
      done: (button) => this.leave(button),
      cancel: (button) => {
        this.cards?.cancel();
        this.leave(button);
        forget();
      },
      save: (button) => this.leave(button, this.saveButton),
    };
    element.addEventListener("click", (event) => {
      const [button, key] = [around(event, "[data-do]"), around(event, ".keys .key")];
      if (button) acts[button.dataset.do ?? ""](button);
      if (key) this.answer(key);
      if (around(event, "[name=owner]")) {
        this.singleOut(undefined);
        this.cards?.choose(/** @type {HTMLInputElement} */ (event.target).value);
      }
      this.paint();
    });
    element.addEventListener(
      "keydown",
      ({ key }) => key === "Escape" && (this.picked ? this.pick(undefined) : this.close()),
    );
    window.addEventListener("resize", () => this.redraw());
  }

  /** @param {PhotoCards} cards */
  open(cards) {
    const { element } = this;
    this.cards = cards;
    cards.begin();
    element.hidden = false;
    one(".photo-doubt", element).hidden = !cards.shown.some(({ doubtful }) => doubtful);
    one(".pad-status", element).hidden = !this.status;
    element.classList.toggle("with-verdict", Boolean(this.status?.matches("[data-slot=verdict]")));
    this.drawOwners(cards);
    this.redraw();
    this.cover(true);
    this.observer.observe(cards.pad.form, { subtree: true, childList: true, attributes: true });
    element.focus();
    shield(element);
  }

  close() {
    if (!this.cards) return;
    this.observer.disconnect();
    this.pick(undefined);
    this.cards.showDoubts();
    this.cards = this.asked = this.single = undefined;
    this.stage.clear();
    this.element.hidden = true;
    this.cover(false);
    this.camera.button?.focus({ preventScroll: true });
  }

  /**
   * @param {HTMLElement} tapped a second tap there must not land on the pad
   * @param {HTMLElement} [button] the pad's own, to press
   */
  leave(tapped, button) {
    shield(tapped);
    this.close();
    button?.click();
  }

  /** @param {boolean} isCovered */
  cover(isCovered) {
    for (const part of all("body > :is(header, main, footer)")) part.toggleAttribute("inert", isCovered);
    document.documentElement.classList.toggle("with-photo", isCovered);
  }

  /** What the pad says of its taps. A checker has a verdict instead. */
  get status() {
    const { form } = this.camera.pad;
    return form.querySelector("[data-note]:not([hidden]), .pad-status:not(.noted) > div, [data-slot=verdict]");
  }

  /** The pad's button that ends the deal, if it shows one. */
  get saveButton() {
    return all(".primary[data-closes]:enabled", this.camera.pad.panel).find(({ offsetParent }) => offsetParent);
  }

  /** @param {import("./photo_stage.js").Target} target */
  tapped({ group, seen }) {
    const cards = /** @type {PhotoCards} */ (this.cards);
    const key = cards.keys.get(seen?.card ?? null);
    this.singleOut(seen && !seen.doubtful && cards.brushOf(seen) ? seen : undefined);
    if (!seen) cards.tapGroup(group);
    else if (!key && !seen.doubtful) this.pick((card) => cards.mend(seen, card));
    else if (!key || (seen.doubtful && cards.brushOf(seen))) this.ask(seen);
    else if (cards.brushes.length) cards.tapCard(seen);
    else this.leave(this.element, key);
    this.paint();
  }

  /**
   * What answers the question of which card this is.
   * @param {Seen | undefined} seen
   */
  mending(seen) {
    const { cards } = this;
    return (/** @type {string | null} */ card) => seen && cards?.mend(seen, card);
  }

  /** @param {Seen | undefined} seen offers it the chosen player's places, and to be another card */
  singleOut(seen) {
    this.single = seen;
    const brushes = (seen && this.cards?.brushesFor("")) || [];
    const buttons = (brushes.length > 1 ? brushes : []).map((brush) => {
      const button = Object.assign(document.createElement("button"), { type: "button", className: "button" });
      button.dataset.do = "place";
      return Object.assign(button, { value: brush.field, textContent: placeOn(brush) });
    });
    one(".photo-places", this.element).replaceChildren(...buttons);
  }

  /** @param {HTMLElement} button */
  placeOf(button) {
    return this.cards?.brushes.find(({ field }) => field === button.getAttribute("value"));
  }

  /** @param {HTMLElement} key a choice, or a card of the whole deck */
  answer(key) {
    const [card, { picked }] = [key.getAttribute("value") ?? "", this];
    if (!picked) return this.mending(this.asked)(card);
    shield(key);
    picked(card);
    this.pick(undefined);
    this.redraw();
  }

  /** @param {PhotoScreen["picked"]} picked */
  pick(picked) {
    const [picker, wasPicking] = [one(".photo-picker", this.element), Boolean(this.picked)];
    this.picked = picked;
    picker.hidden = !picked;
    for (const part of all(":scope > :not(.photo-picker)", this.element))
      part.toggleAttribute("inert", Boolean(picked));
    if (wasPicking) this.element.focus();
    if (!picked || !this.cards) return;
    const lines = all(".keys", this.cards.deck).map((line) => {
      const copy = /** @type {HTMLElement} */ (line.cloneNode());
      copy.append(.../** @type {HTMLButtonElement[]} */ (all(".key", line)).map(plainCopy));
      return copy;
    });
    one(".deck", picker).replaceChildren(...lines);
    one(".button", picker).focus();
  }

  /** @param {Seen | undefined} seen */
  ask(seen) {
    const [cards, bar] = [/** @type {PhotoCards} */ (this.cards), one(".photo-doubt", this.element)];
    if (seen === this.asked) return;
    if (bar.contains(document.activeElement)) this.element.focus();
    this.asked = seen;
    const keys = seen?.choices.flatMap((card) => cards.keys.get(card) ?? []) ?? [];
    one(".keys", bar).replaceChildren(...keys.map(plainCopy));
    const { picture } = cards;
    const pen = /** @type {HTMLCanvasElement} */ (one("canvas", bar)).getContext("2d");
    pen?.clearRect(0, 0, pen.canvas.width, pen.canvas.height);
    if (!seen || !picture || !pen) return;
    const scale = pen.canvas.width / (CLOSE_UP * seen.size * picture.width);
    const [width, height, middle] = [picture.width * scale, picture.height * scale, pen.canvas.width / 2];
    pen.drawImage(picture, middle - seen.x * width, middle - seen.y * height, width, height);
  }

  /** @param {PhotoCards} cards */
  drawOwners({ brushes }) {
    const firsts = brushes.filter((brush, at) => brushes.findIndex((each) => ownerOf(each) === ownerOf(brush)) === at);
    const row = one(".brushes", this.element);
    row.hidden = firsts.length < 2;
    row.replaceChildren(
      ...firsts.map((brush) => {
        const label = Object.assign(document.createElement("label"), { className: `brush ${brush.look}` });
        label.innerHTML = '<input type="radio" name="owner"><span><bdi></bdi><small></small></span>';
        const name = nameOn(brush);
        one("input", label).setAttribute("value", brush.field);
        if (!name) one("input", label).setAttribute("aria-label", brush.label);
        setText(one("bdi", label), name ?? brush.initial);
        return label;
      }),
    );
  }

  redraw() {
    if (!this.cards) return;
    this.stage.draw(this.cards);
    this.paint();
  }

  paint() {
    const { cards, element } = this;
    if (!cards) return;
    // The pad has been drawn again without that deck, or has given way to a question or to a refused entry.
    if (cards.deck !== this.camera.deck || !cards.deck.offsetParent || cards.taps !== cards.pad.taps)
      return this.close();

    const doubts = cards.shown.filter(({ doubtful }) => doubtful);
    const given = doubts.find((seen) => cards.brushOfMost(cards.groupOf(seen)));
    this.ask(this.asked?.doubtful ? this.asked : (given ?? doubts[0]));
    one(".photo-doubt", element).classList.toggle("settled", !this.asked);
    if (this.asked && one(".photo-doubt", element).hidden) {
      one(".photo-doubt", element).hidden = false;
      this.stage.draw(cards);
    }
    this.stage.paint(this.asked);

    const { brushes } = cards;
    const isBegun = cards.shown.some((seen) => cards.brushOf(seen));
    const step = brushes.length > 1 ? (isBegun ? "move" : "give") : brushes.length ? "check" : "save";
    const shown = this.paintSingle(cards) ? "single" : step;
    for (const advice of all("[data-for]", element)) advice.hidden = advice.dataset.for !== shown;
    for (const label of all(".brush", element)) {
      /** @type {HTMLInputElement} */
      const input = one("input", label);
      const brush = brushes.find(({ field }) => field === input.value);
      input.checked = Boolean(brush && ownerOf(brush) === cards.owner);
      const figure = brush?.source.closest("div[class*=player-]")?.querySelector("[data-slot]");
      setText(one("small", label), figure?.textContent?.trim() ?? "");
    }
    this.paintPreview(isBegun);
  }

  /**
   * Gives whether there is such a card to show.
   * @param {PhotoCards} cards
   */
  paintSingle(cards) {
    const { single, element } = this;
    const key = cards.keys.get(single?.card ?? null);
    if (!single || !key) return false;
    const face = one(".photo-single .key", element);
    Object.assign(face, { className: `key ${key.classList[1]}`, innerHTML: key.innerHTML });
    face.setAttribute("aria-label", key.getAttribute("aria-label") ?? "");
    for (const button of all("[data-do=place]", element))
      button.setAttribute("aria-pressed", String(button.getAttribute("value") === cards.brushOf(single)?.field));
    return true;
  }

  /** @param {boolean} isBegun until then, the pad's status only says to tap its deck */
  paintPreview(isBegun) {
    const { element, status, saveButton } = this;
    const copy = /** @type {HTMLElement | undefined} */ (isBegun ? status?.cloneNode(true) : undefined);
    for (const button of copy ? all("button", copy) : []) button.remove();
    const [line, html] = [one(".pad-status > div", element), copy?.matches("p") ? copy.outerHTML : copy?.innerHTML];
    if (line.innerHTML !== (html ?? "")) line.innerHTML = html ?? "";
    line.classList.toggle("long", Boolean(status?.matches(".long")));
    element.classList.toggle("late", this.camera.pad.form.matches(".late"));
    one("[data-do=save]", element).hidden = !saveButton;
    setText(one("[data-do=save]", element), saveButton?.textContent ?? "");
    one("[data-do=done]", element).classList.toggle("primary", !saveButton);
  }
}
