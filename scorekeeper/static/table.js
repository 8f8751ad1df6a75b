// The table page: the pad follows the scoreboard, and typed points stand in while the server is away.
"use strict";

const pad = document.getElementById("pad");
const typed = document.getElementById("typed");
const TYPED_KEY = `typed:${Outbox.box.dataset.match}`;
let known = JSON.parse(document.getElementById("totals").dataset.known);
let polled = known.version;
// The deal that is being typed and its players, fixed by the first keystroke.
let target = Shelf.get(TYPED_KEY);

document.addEventListener("htmx:afterRequest", ({ detail }) => {
  const board = JSON.parse(document.getElementById("totals").dataset.known);
  // Only restoring a backup takes a scoreboard backwards.
  if (board.version < polled) {
    known = board;
    Live.redraw(pad);
  }
  polled = board.version;
  learn(board);
  const behind = Number(Live.field(pad, "_seen").value) < board.version;
  if (!behind || Outbox.items.length) return;
  const [, untouched] = detail.xhr.responseText.split("<!--pad-->");
  if (untouched && isIdle()) Live.draw(pad, untouched);
  else Live.redraw(pad);
});

function isIdle() {
  const { running, pressed } = Live.state(pad);
  const { _touched, _stored, _drawn = _stored } = Object.fromEntries(Live.pairs(pad));
  return !running && !pressed && !_touched && _drawn === _stored;
}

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

function figure(number) {
  return String(number).replace("-", "−");
}

// The pad names seats, and the typed form players.
function pointsIn(pairs, { seat, player }) {
  const sent = Object.fromEntries(pairs);
  const field = `player-${player}` in sent ? `player-${player}` : `points-${seat}`;
  const points = parseInt((sent[field] ?? "").replace(/[\s,]/g, "").replace(/[−–]/, "-"), 10) || 0;
  return sent[`${field}-minus`] ? -Math.abs(points) : points;
}

function hasPoints(pairs) {
  return pairs.some(([name]) => /^(points|player)-/.test(name));
}

Outbox.describe = ({ deal, number, pairs, label }) => {
  if (!deal) return label;
  const scores = known.seats.map((seat) => `${seat.name}\u00a0${figure(pointsIn(pairs, seat))}`);
  return `${dealTitle(number)}: ${hasPoints(pairs) ? scores.join(", ") : label}`;
};

// After a waiting write that closes a deal comes the next. Cards that leave it open would be replaced.
function nextDeal() {
  const last = Outbox.items.filter((item) => item.deal).pop();
  const { deal, ahead, number } = last ?? { deal: String(known.deal), ahead: 0, number: known.number };
  const step = last?.closes ? 1 : 0;
  const replaces = last ? !last.closes : known.begun;
  return { deal, ahead: ahead + step, number: number + step, replaces, seen: known.version, seats: known.seats };
}

function aimAt(deal) {
  target = deal;
  Shelf.set(TYPED_KEY, target && { ...target, pairs: Live.pairs(typed) });
  showTyped();
}

function showTyped() {
  const [first] = Outbox.items;
  const stuck = Boolean(first?.waited && !first.choice);
  typed.hidden = !target && (known.over || (Page.connected && !stuck));
  pad.hidden = stuck || Boolean(first?.choice);
  if (typed.hidden) return;

  const { number, replaces, seats, pairs } = target ?? nextDeal();
  const rows = typed.querySelector("#typed-rows");
  const players = JSON.stringify(seats.map(({ player, name }) => [player, name]));
  if (rows.dataset.players !== players) {
    rows.dataset.players = players;
    rows.replaceChildren(...seats.map((seat) => typedRow(seat, Object.fromEntries(pairs ?? []))));
  }
  typed.querySelector("h2").textContent = dealTitle(number);
  typed.querySelector("#typed-over").hidden = !replaces;

  // A write that was saved but never answered is already in the totals.
  const pending = Outbox.items.filter((item) => item.number >= known.number && hasPoints(item.pairs));
  const deals = [...pending.map((item) => item.pairs), Live.pairs(typed)];
  for (const seat of known.seats) {
    const sum = deals.reduce((sum, each) => sum + pointsIn(each, seat), seat.total);
    const output = rows.querySelector(`output[data-player="${seat.player}"]`);
    if (output) output.value = figure(sum);
  }
  showUncounted(number, pending);
}

// Only the server can score cards, so a deal that waits with its cards is missing from the provisional totals.
function showUncounted(current, counted) {
  const earlier = Array.from({ length: current - known.number }, (_, ahead) => known.number + ahead);
  const missing = earlier.filter((number) => !counted.some((item) => item.number === number));
  const note = typed.querySelector("#typed-uncounted");
  note.hidden = !missing.length;
  note.querySelector("b").textContent = missing.map(dealTitle).join(", ");
}

function typedRow({ player, name }, kept) {
  const row = typed.querySelector("template").content.firstElementChild.cloneNode(true);
  const [minus, points] = row.querySelectorAll("input");
  const label = row.querySelector("label");
  points.name = `player-${player}`;
  points.value = kept[points.name] ?? "";
  points.id = label.htmlFor = `typed-${player}`;
  label.textContent = name;
  minus.name = `player-${player}-minus`;
  minus.checked = minus.name in kept;
  minus.setAttribute("aria-label", minus.getAttribute("aria-label").replace("@", () => name));
  row.querySelector("output").dataset.player = player;
  return row;
}

typed.addEventListener("input", () => {
  const begun = target?.chosen || Live.pairs(typed).some(([, value]) => value);
  aimAt(begun ? (target ?? nextDeal()) : null);
});

typed.querySelector("#typed-over button").addEventListener("click", () => {
  const deal = target ?? nextDeal();
  aimAt({ ...deal, ahead: deal.ahead + 1, number: deal.number + 1, replaces: false, chosen: true });
});

typed.addEventListener("submit", (event) => {
  event.preventDefault();
  const { deal, ahead, number, seen } = target;
  const pairs = overridden(Live.pairs(typed), { _deal: deal, _ahead: ahead, _seen: seen, _drawn: "points" });
  typed.reset();
  Outbox.add(typed, pairs, null, { deal, ahead, number, closes: true, waited: true });
  aimAt(null);
});
