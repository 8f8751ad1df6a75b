// Every write at a table waits here, in order, until the server has answered it. It keeps its id
// however often it is sent, so it counts once.
"use strict";

const Outbox = {
  box: document.getElementById("outbox"),
  sending: false,

  get items() {
    return Shelf.get(`outbox:${this.box.dataset.match}`) ?? [];
  },

  set items(items) {
    Shelf.set(`outbox:${this.box.dataset.match}`, items.length ? items : null);
    this.show();
  },

  update(id, changes) {
    this.items = this.items.map((item) => (item.id === id ? { ...item, ...changes } : item));
  },

  drop(id) {
    this.items = this.items.filter((item) => item.id !== id);
  },

  add(form, pairs, submitter, more = {}) {
    // crypto.randomUUID needs HTTPS, which a hall does not have.
    const id = [...crypto.getRandomValues(new Uint32Array(4))].map((part) => part.toString(36)).join("-");
    const entering = form.id === "pad" && !submitter?.name.startsWith("_");
    const sent = Object.fromEntries(pairs);
    const item = {
      id,
      pairs,
      form: form.id,
      page: location.pathname,
      // From the table's address, so that it can still be sent if the link is replaced.
      path: form.dataset.write.slice(this.box.dataset.home.length),
      label: submitter?.getAttribute("aria-label") ?? submitter?.textContent.trim() ?? "",
      since: Date.now(),
      ...(entering && {
        deal: sent._deal,
        ahead: 0,
        number: Number(sent._number),
        closes: sent._drawn === "points" || Boolean(form.querySelector("[data-closes]")),
      }),
      ...more,
    };
    Page.tell("");
    this.items = [...this.items, item];
    setTimeout(() => this.show(), SLOW);
    this.send();
  },

  async send() {
    if (this.sending) return;
    this.sending = true;
    for (let item; (item = this.items[0]) && !item.choice; ) {
      const url = this.box.dataset.home + item.path;
      const { status, text } = await Page.post(url, [...item.pairs, ["_write", item.id]]);
      const answer = status === 200 || status === 422 ? parsed(text) : null;
      if (answer?.saved) await this.saved(item, answer);
      else if (answer) this.refused(item, answer);
      else if (status === 400) this.refused(item, { refusal: this.box.dataset.badRequest });
      else {
        this.items = this.items.map((each) => ({ ...each, waited: true, status }));
        await pause(status ? 3000 : 1000);
      }
    }
    this.sending = false;
  },

  async saved(item, answer) {
    const form = this.formOf(item);
    if (form) Live.untouch(form);
    else if (item.form === "pad") Shelf.set(`taps:${this.box.dataset.match}`, null);
    const leaving = answer.go && form;
    if (leaving) form.classList.add("frozen");
    // The second half of a double tap must not land on the next screen's button.
    const settled = pause(DOUBLE_TAP - (Date.now() - item.since));
    if (form && !leaving) {
      Live.redraw(form, Live.pairs(form));
      // The next player's cards start from the top. Moves stay put, with the deck under the finger.
      if (Live.field(form, "_drawn")?.value === "cards" && form.getBoundingClientRect().top < 90) form.scrollIntoView();
      form.classList.add("settling");
      settled.then(() => form.classList.remove("settling"));
    }
    document.dispatchEvent(new CustomEvent("saved", { detail: answer }));
    // Later deals were counted on from this one, which may have landed elsewhere than it expected.
    const follows = (later) => item.deal && later.deal === item.deal && later.ahead >= item.ahead;
    const moved = (later) => {
      const [deal, ahead] = [String(answer.deal), later.ahead - item.ahead];
      return { ...later, deal, ahead, pairs: overridden(later.pairs, { _deal: deal, _ahead: ahead }) };
    };
    this.items = this.items.filter(({ id }) => id !== item.id).map((later) => (follows(later) ? moved(later) : later));
    if (leaving) location.assign(answer.go);
    else Page.refresh();
  },

  refused(item, answer) {
    const typed = Object.fromEntries(item.pairs)._drawn === "points";
    const form = this.formOf(item);
    // A refusal that comes at once finds the player at the pad, with their taps still on it.
    if (answer.choice && (item.waited || item.form === "typed" || !form || (typed && answer.conflict))) {
      return this.update(item.id, { choice: answer.choice });
    }
    this.drop(item.id);
    Page.tell(answer.refusal);
    if (form) Live.redraw(form);
    Page.refresh();
  },

  formOf: (item) => (item.page === location.pathname ? document.querySelector(`#${item.form}[data-live]`) : null),

  show() {
    const items = this.items;
    const first = items[0];
    document.querySelectorAll("form[data-live][data-write]").forEach((form) => form.classList.toggle("busy", !!first));

    const choice = document.getElementById("choice");
    const asking = first?.choice ? first.id + first.since : "";
    if (choice.dataset.asking !== asking) {
      choice.dataset.asking = asking;
      choice.innerHTML = first?.choice ?? "";
      choice.hidden = !asking;
      if (asking) choice.scrollIntoView({ block: "start" });
    }

    const waiting = items.filter((item) => !item.choice && (item.waited || Date.now() - item.since >= SLOW));
    this.box.hidden = !waiting.length;
    this.box.dataset.status = first?.status ?? "";
    const list = this.box.querySelector("ul");
    const listed = waiting.map((item) => item.id).join();
    if (list.dataset.listed !== listed) {
      list.dataset.listed = listed;
      list.replaceChildren(...waiting.map((item) => this.line(item)));
    }
    document.dispatchEvent(new Event("outbox"));
  },

  describe: (item) => item.label,

  line(item) {
    const line = this.box.querySelector("template").content.firstElementChild.cloneNode(true);
    line.querySelector("span").textContent = this.describe(item);
    line.querySelector("button").addEventListener("click", () => confirm(this.box.dataset.sure) && this.drop(item.id));
    return line;
  },
};

const SLOW = 1500;
const DOUBLE_TAP = 300;

function parsed(text) {
  try {
    return JSON.parse(text);
  } catch {
    return null; // a router's own page, perhaps
  }
}

function overridden(pairs, fields) {
  return [...pairs.filter(([name]) => !(name in fields)), ...Object.entries(fields)];
}

// Each button of a choice holds, as a query string, what to change before the write is sent again.
document.getElementById("choice").addEventListener("submit", (event) => {
  event.preventDefault();
  const item = Outbox.items[0];
  const form = Outbox.formOf(item);
  if (event.submitter.name === "drop") {
    Outbox.drop(item.id);
    if (form) {
      Live.untouch(form);
      Live.redraw(form);
    }
  } else {
    const retyped = Live.pairs(event.target);
    const kept = item.pairs.filter(([name]) => !retyped.length || name.startsWith("_"));
    const changes = Object.fromEntries(new URLSearchParams(event.submitter.value));
    const pairs = overridden([...kept, ...retyped], changes);
    Outbox.update(item.id, { pairs, choice: null, waited: true, since: Date.now() });
  }
  Outbox.send();
});

// Another tab of this browser shares the outbox.
window.addEventListener("storage", () => Outbox.show());

document.addEventListener("DOMContentLoaded", () => {
  Outbox.items = Outbox.items.map((item) => ({ ...item, waited: true }));
  Outbox.send();
});
