// A freezeout's desk. Its [data-in-place] forms are saved without leaving the page,
// and its [data-ticks] forms keep their ticks when the page is updated.
//
//   data-when="ID"      on a control that is shown only while that box is ticked
//   class="picked"      set here on a form that has a tick, and on the row that holds it
//   data-tick-all       on a button that ticks every box of its form

import { all, around, one, onPress } from "./dom.js";
import { shield } from "./finger.js";
import { pairsOf, post } from "./requests.js";
import { tell } from "./toast.js";

const FORM = "form[data-ticks]";

/** @type {Set<string>} the ids of the boxes that are ticked */
const ticked = new Set();

/**
 * @param {ParentNode} root
 * @returns {HTMLInputElement[]}
 */
function boxesIn(root) {
  return all(`${FORM} [type=checkbox]`, root);
}

function show() {
  const boxes = boxesIn(document);
  for (const id of ticked) if (!boxes.some((box) => box.id === id)) ticked.delete(id);
  for (const box of boxes) box.checked = ticked.has(box.id);
  for (const part of all(`${FORM}, ${FORM} li`)) part.classList.toggle("picked", Boolean(one(":checked", part)));
  for (const control of all("[data-when]")) control.hidden = !ticked.has(control.dataset.when ?? "");
}

/**
 * @param {HTMLInputElement[]} boxes
 * @param {boolean} isTicked
 */
function tick(boxes, isTicked) {
  for (const { id } of boxes) isTicked ? ticked.add(id) : ticked.delete(id);
  show();
}

/**
 * @param {HTMLButtonElement} button
 * @param {HTMLFormElement} form
 */
async function save(button, form) {
  if (form.classList.contains("busy")) return;
  shield(button); // the second half of a double click must not land on whatever comes next
  const pairs = [...pairsOf(form), ["_in_place", "1"], [button.name, button.value]];
  form.classList.add("busy");
  const address = button.getAttribute("formaction") ?? form.action;
  const { status, text } = await post(address, /** @type {import("./requests.js").Pairs} */ (pairs));
  form.classList.remove("busy");
  if (status === 204) tick(boxesIn(form), false);
  else tell(status === 422 ? text : (one("[data-unanswered]").dataset.unanswered ?? ""));
  document.dispatchEvent(new Event("refresh"));
}

onPress((form) => "inPlace" in form.dataset, save);

document.addEventListener("change", (event) => {
  /** @type {HTMLInputElement | null} */
  const box = around(event, `${FORM} [type=checkbox]`);
  if (box) tick([box], box.checked);
});

document.addEventListener("click", (event) => {
  /** @type {HTMLButtonElement | null} */
  const button = around(event, `${FORM} :is([data-tick-all], [type=reset])`);
  if (button?.form) tick(boxesIn(button.form), button.type !== "reset");
});

document.addEventListener("htmx:afterRequest", show);

// Whatever was ticked before this script came.
tick(
  boxesIn(document).filter((box) => box.checked),
  true,
);
