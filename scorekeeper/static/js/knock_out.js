// Asks who is out, who started with more, and who took the chips. It works on a copy of the page's questions and
// names, so that news from the server cannot move a name under the finger.

import { all, around, one } from "./dom.js";
import { shield } from "./finger.js";
import { pairsOf } from "./requests.js";

/**
 * @typedef {object} Told
 * @property {string} address where a knock-out is sent
 * @property {import("./requests.js").Pairs} pairs
 * @property {string} label
 * @property {HTMLButtonElement[]} losers their names' buttons
 * @property {boolean} rebuys the loser plays on, with a rebuy
 */

const main = one("main");

/**
 * @param {string} first whose name was tapped, if anyone's
 * @param {(told: Told) => void} done
 */
export function askWhoIsOut(first, done) {
  const form = /** @type {HTMLFormElement} */ (one("#questions").cloneNode(true));
  const names = all("#who-is-out button:enabled:not([hidden])").map(
    (name) => /** @type {HTMLButtonElement} */ (name.cloneNode(true)),
  );
  for (const name of names) name.removeAttribute("id");
  const losers = names.filter(({ value }) => value === first);
  /** @type {HTMLButtonElement[]} those of them who started with more, the largest stack first */
  const ahead = [];
  let step = losers.length ? "winner" : "out";

  function label() {
    const sentence = (losers.length > 1 ? form.dataset.many : form.dataset.one) ?? "";
    return losers.length ? sentence.replace("…", () => losers.map((name) => name.textContent).join(", ")) : "";
  }

  function show() {
    const hasChoice = step === "winner" && names.length - losers.length > 1;
    const offered = {
      level: step === "more",
      nobody: hasChoice,
      rebuy: step === "winner" && losers.length === 1 && losers[0].dataset.rebuy,
      also: hasChoice,
    };
    for (const [name, isOffered] of Object.entries(offered)) one(`[name=${name}]`, form).hidden = !isOffered;
    for (const heading of all("[data-step]", form)) heading.hidden = heading.dataset.step !== step;
    for (const name of names) {
      name.disabled = step === "more" ? !losers.includes(name) || ahead.includes(name) : losers.includes(name);
      name.classList.toggle("primary", step === "winner" && !name.disabled);
    }
    one("[data-losers]", form).textContent = label();
    one("[tabindex]", form).focus({ preventScroll: true });
  }

  function close() {
    form.remove();
    main.classList.remove("asking");
  }

  /** @param {string} winner 0 if nobody knows, and nothing for a rebuy */
  function finish(winner) {
    const pairs = pairsOf(form);
    for (const { value } of losers) pairs.push(["out", value]);
    for (const { value } of ahead) pairs.push(["more", value]);
    pairs.push(["winner", winner]);
    close();
    done({ address: form.action, pairs, label: label(), losers, rebuys: !winner });
  }

  /** @param {HTMLButtonElement} button */
  function pressed(button) {
    if (button.name === "cancel") return close();
    if (button.name === "rebuy") return finish("");
    if (button.name === "nobody") return finish("0");
    if (button.name === "also") {
      ahead.length = 0;
      step = "out";
    } else if (button.name === "level") {
      step = "winner";
    } else if (step === "winner") {
      return finish(button.value);
    } else {
      (step === "out" ? losers : ahead).push(button);
      step = losers.length - ahead.length > 1 ? "more" : "winner";
    }
    show();
  }

  form.addEventListener("click", (event) => {
    /** @type {HTMLButtonElement | null} */
    const button = around(event, "button");
    if (!button) return;
    shield(button);
    pressed(button);
  });
  Object.assign(form, { id: "asking", hidden: false });
  one("[data-names]", form).append(...names);
  one("#screen").after(form);
  main.classList.add("asking");
  window.scrollTo(0, 0);
  show();
}
