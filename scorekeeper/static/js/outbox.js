// Every write at a table waits here, in order, until the server has answered it. It keeps its id however
// often it is sent, so it is saved once. A write queued behind another has that one's id in `_after`.

import { one } from "./dom.js";
import { overridden, painted, pause, post } from "./requests.js";
import { isOnlyInMemory, keep, keysFrom, load } from "./store.js";

/**
 * @typedef {object} Write
 * @property {string} id
 * @property {import("./requests.js").Pairs} pairs
 * @property {string} page the address at which it was entered
 * @property {string} path where it goes, from the table's address, so that it survives a replaced link
 * @property {string} label
 * @property {number} since when it was entered, or when the player last answered a question about it
 * @property {number} [entered] when it was first entered, if that differs
 * @property {boolean} [waited] whether sending it has failed
 * @property {number} [status] of the last failure
 * @property {Answer | null} [refused] set while it needs the player
 * @property {boolean} [due] whether to send it again although it was refused
 * @property {string} [undoes] the id of the write that it takes back
 * @property {import("./table_draft.js").Entry} [entry] if it came from the table's pad
 * @property {import("./freezeout_table.js").Effect} [effect] if it came from a table that records no hands
 */

/**
 * @typedef {object} Answer
 * @property {boolean} [saved]
 * @property {string} [pad] the table's pad as it now is
 * @property {string} [go] the address to go to
 * @property {string} [undone]
 * @property {string} [said] what to tell the player, since the page will not show it
 * @property {string} [refusal]
 * @property {string} [choice] the screen that offers the ways on
 * @property {boolean} [conflict]
 * @property {boolean} [asks] the screen is a question, and nothing is wrong
 * @property {boolean} [waits] it may go through later with no change, so other writes may pass it
 * @property {boolean} [mends] its taps can go back on the pad
 */

/**
 * @typedef {object} Listener
 * @property {() => void} [changed]
 * @property {(write: Write, answer: Answer) => void} [saved]
 * @property {(write: Write, basis: Record<string, string>, isReplaced: boolean) => void} [dropped]
 */

const PREFIX = "outbox:";
const BASIS = ["_after", "_seen", "_deal", "_change", "_reached"];
const LONGEST_WAIT = 7 * 24 * 3600 * 1000;

/** The writes for one table. */
export class Outbox {
  /** @param {string} table its public id */
  constructor(table, address = "") {
    this.table = table;
    this.address = address;
    this.sending = false;
    /** @type {Listener[]} */
    this.listeners = [];
  }

  /** @returns {Write[]} */
  get writes() {
    return load(PREFIX + this.table) ?? [];
  }

  set writes(writes) {
    keep(PREFIX + this.table, writes.length ? writes : null);
    this.announce();
  }

  announce() {
    for (const listener of this.listeners) listener.changed?.();
    document.dispatchEvent(new Event("outbox"));
  }

  /** Whether writes wait that the browser would not store. */
  get isAtRisk() {
    return isOnlyInMemory(PREFIX + this.table) && this.writes.length > 0;
  }

  get home() {
    const pages = this.writes.map(({ page }) => page?.match(/^\/t\/[\w-]+\//)?.[0]);
    return this.address || (pages.reverse().find(Boolean) ?? "");
  }

  /** The first write that is not behind another. None passes one that needs the player's choice. */
  get next() {
    const writes = this.writes;
    const isFree = (/** @type {Write} */ write) => !writes.some(({ id }) => id === fieldsOf(write)._after);
    const first = writes.find((write) => (!write.refused?.waits || write.due) && isFree(write));
    return first?.refused && !first.due ? undefined : first;
  }

  /** The refused write to put to the player. */
  get asking() {
    const refused = this.writes.filter((write) => write.refused);
    return refused.find((write) => !write.refused?.waits) ?? refused[0];
  }

  /** Whether a write is on its way, or holds the others up. */
  get isBusy() {
    return Boolean(this.next || (this.asking && !this.asking.refused?.waits));
  }

  /**
   * @param {string} url
   * @param {Pick<Write, "pairs" | "label" | "undoes" | "entry" | "effect">} write
   */
  add(url, write) {
    // crypto.randomUUID needs HTTPS, which a hall does not have.
    const id = [...crypto.getRandomValues(new Uint32Array(4))].map((part) => part.toString(36)).join("-");
    const path = new URL(url).pathname.slice(this.home.length);
    this.writes = [...this.writes, { ...write, id, path, page: location.pathname, since: Date.now() }];
    this.send();
    return id;
  }

  /**
   * Sends a refused write again, changed.
   * @param {Write} write
   * @param {Partial<Write>} changes
   */
  resend(write, changes) {
    this.update(write.id, { ...changes, refused: null, entered: write.entered ?? write.since, since: Date.now() });
    this.send();
  }

  /**
   * @param {string} id
   * @param {Partial<Write>} changes
   */
  update(id, changes) {
    this.writes = this.writes.map((write) => (write.id === id ? { ...write, ...changes } : write));
  }

  /**
   * Removes a write, and its undo. What was queued behind it takes its place, or follows `instead` if another phone's deal has.
   * @param {Write} write
   * @param {Record<string, string> | null} instead
   */
  drop(write, instead = null) {
    const undo = this.writes.find(({ undoes }) => undoes === write.id);
    const last = undo ? { ...undo, entry: undefined } : write; // together they move the pad nowhere
    const sent = fieldsOf(write);
    const isReplaced = Boolean(instead && !undo && write.entry?.deals !== 0);
    const basis = Object.fromEntries(BASIS.map((name) => [name, (isReplaced ? instead : sent)?.[name] ?? ""]));
    if (sent._fresh) basis._fresh = "1";
    for (const listener of this.listeners) listener.dropped?.(last, basis, isReplaced);
    this.writes = this.writes
      .filter(({ id }) => id !== write.id && id !== last.id)
      .map((other) =>
        fieldsOf(other)._after === last.id ? { ...other, pairs: overridden(other.pairs, basis) } : other,
      );
    this.send();
  }

  /**
   * There is nothing to ask about a refused write that the player has taken back.
   * @param {string} id
   */
  dropIfUndone(id) {
    const write = this.writes.find((each) => each.id === id && each.refused);
    if (write && this.writes.some(({ undoes }) => undoes === id)) this.drop(write);
  }

  /** Resends what was refused because the deal before it was unfinished, or the table was locked. */
  tryAgain() {
    if (this.writes.length) this.writes = this.writes.map((write) => ({ ...write, due: write.refused?.waits }));
    this.send();
  }

  async send() {
    if (this.sending) return;
    this.sending = true;
    await painted();
    for (let write = this.next; write; write = this.next) {
      const url = `${this.home}${write.path}`;
      const { status, text } = await post(url, [...write.pairs, ["_write", write.id], ["_waited", age(write)]]);
      const answer = status === 200 || status === 422 ? parsed(text) : null;
      if (answer?.saved) {
        this.saved(write, answer);
      } else if (answer) {
        this.update(write.id, { refused: answer, due: false });
        this.dropIfUndone(write.id);
      } else {
        this.writes = this.writes.map((each) => ({ ...each, waited: true, status }));
        await pause(status ? 3000 : 1000);
      }
    }
    this.sending = false;
  }

  /**
   * @param {Write} write
   * @param {Answer} answer
   */
  saved(write, answer) {
    for (const listener of this.listeners) listener.saved?.(write, answer);
    const left = this.writes.filter(({ id }) => id !== write.id);
    this.writes = left.map((other) => ({ ...other, due: other.refused?.waits }));
    document.dispatchEvent(new Event("refresh"));
  }
}

/** @param {Write} write */
export function fieldsOf(write) {
  return Object.fromEntries(write.pairs);
}

/**
 * A duration, not a time, because the phone's clock need not agree with the server's.
 * @param {Write} write
 */
function age(write) {
  return String(Math.min(Math.max(0, Date.now() - (write.entered ?? write.since)), LONGEST_WAIT));
}

/**
 * @param {string} text
 * @returns {Answer | null}
 */
function parsed(text) {
  try {
    return JSON.parse(text);
  } catch {
    return null; // a router's own page, perhaps
  }
}

const { match = "", home = "" } = one("#outbox").dataset;

/** The outbox of this page's table. On other pages it stays empty. */
export const here = new Outbox(match, home);

export const outboxes = [here];

/** Sends all that waits on the phone, for any table. Other pages may have added to it since this one was last seen. */
function resume() {
  for (const table of keysFrom(PREFIX).map((key) => key.slice(PREFIX.length))) {
    if (!outboxes.some((outbox) => outbox.table === table)) outboxes.push(new Outbox(table));
  }
  for (const outbox of outboxes) {
    outbox.writes = outbox.writes.map((write) => ({ ...write, waited: true }));
    outbox.tryAgain();
  }
}

// Another tab of this browser shares the outbox.
window.addEventListener("storage", ({ key }) => outboxes.find(({ table }) => key === PREFIX + table)?.announce());

// By then the page's own script is listening.
document.addEventListener("DOMContentLoaded", resume);
window.addEventListener("pageshow", ({ persisted }) => persisted && resume());
document.addEventListener("visibilitychange", () => document.hidden || resume());
