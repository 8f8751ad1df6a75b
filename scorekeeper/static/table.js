// The table page: the pad follows the scoreboard, and typed points stand in while the server is away.
"use strict";

const pad = document.getElementById("pad");
const typed = document.getElementById("typed");
let known = JSON.parse(document.getElementById("totals").dataset.known);
let target = null; // the deal that is being typed, fixed by the first keystroke

document.addEventListener("htmx:afterRequest", () => {
  const board = JSON.parse(document.getElementById("totals").dataset.known);
  learn(board);
  const behind = Number(Live.field(pad, "_seen").value) < board.version;
  if (behind && !Outbox.items.length) Live.redraw(pad);
});

document.addEventListener("saved", ({ detail }) => detail.known && learn(detail.known));
document.addEventListener("connection", showTyped);
document.addEventListener("outbox", showTyped);

function learn(news) {
  if (news.version <= known.version) return;
  known = news;
  showTyped();
}

function dealTitle(number) {
  return typed.querySelector("h2").dataset.title.replace("0", number);
}

Outbox.describe = ({ deal, number, pairs, label }) => {
  if (!deal) return label;
  const scores = known.seats.map(({ seat, name }) => `${name}\u00a0${figure(pointsIn(pairs, seat))}`);
  const isTyped = pairs.some(([name]) => name.startsWith("points-"));
  return `${dealTitle(number)}: ${isTyped ? scores.join(", ") : label}`;
};

function figure(number) {
  return String(number).replace("-", "−");
}

// A waiting write that closes a deal makes the next one the deal to type. Any other is replaced by what is typed.
function nextDeal() {
  const last = Outbox.items.filter((item) => item.deal).pop();
  if (!last) return { deal: String(known.deal), ahead: 0, number: known.number };
  const step = last.closes ? 1 : 0;
  return { deal: last.deal, ahead: last.ahead + step, number: last.number + step };
}

function pointsIn(pairs, seat) {
  const sent = Object.fromEntries(pairs);
  const text = (sent[`points-${seat}`] ?? "").replace(/\s/g, "").replace(/[−–]/, "-");
  const points = parseInt(text, 10) || 0;
  return sent[`points-${seat}-minus`] ? -Math.abs(points) : points;
}

function showTyped() {
  const [first] = Outbox.items;
  const stuck = Boolean(first?.waited && !first.choice);
  typed.hidden = !target && (known.over || (Page.connected && !stuck));
  pad.hidden = stuck || Boolean(first?.choice);
  if (typed.hidden) return;

  const rows = typed.querySelector(".stack");
  const seats = JSON.stringify(known.seats.map(({ seat, name }) => [seat, name]));
  if (!target && rows.dataset.seats !== seats) {
    rows.dataset.seats = seats;
    rows.replaceChildren(...known.seats.map(typedRow));
  }
  typed.querySelector("h2").textContent = dealTitle((target ?? nextDeal()).number);

  // A write that was saved but never answered is already in the totals.
  const pending = Outbox.items.filter((item) => item.number >= known.number).map((item) => item.pairs);
  for (const { seat, total } of known.seats) {
    const sum = [...pending, Live.pairs(typed)].reduce((sum, pairs) => sum + pointsIn(pairs, seat), total);
    const output = rows.querySelector(`output[data-seat="${seat}"]`);
    if (output) output.value = figure(sum);
  }
}

function typedRow({ seat, name }) {
  const row = typed.querySelector("template").content.firstElementChild.cloneNode(true);
  const [minus, points] = row.querySelectorAll("input");
  const label = row.querySelector("label");
  points.name = `points-${seat}`;
  minus.name = `points-${seat}-minus`;
  points.id = label.htmlFor = `typed-${seat}`;
  label.textContent = name;
  minus.setAttribute("aria-label", minus.getAttribute("aria-label").replace("@", () => name));
  row.querySelector("output").dataset.seat = seat;
  return row;
}

typed.addEventListener("input", () => {
  const begun = Live.pairs(typed).some(([, value]) => value);
  target = begun ? (target ?? { ...nextDeal(), seen: known.version }) : null;
  showTyped();
});

typed.addEventListener("submit", (event) => {
  event.preventDefault();
  const { deal, ahead, number, seen } = target;
  const pairs = overridden(Live.pairs(typed), { _deal: deal, _ahead: ahead, _seen: seen, _drawn: "points" });
  target = null;
  typed.reset();
  Outbox.add(typed, pairs, null, { deal, ahead, number, closes: true, waited: true });
});
