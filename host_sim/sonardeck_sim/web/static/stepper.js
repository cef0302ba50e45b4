// The bar of /table that steps through a record, and plays on from any of its positions.
// The URL's fragment holds the record and the position, so a debrief can link to one.

import { confirmClearTable } from "./confirm.js";
import { byId, fetchJson, postJson } from "./dom.js";
import { msg } from "./i18n.js";

const STEP_KEYS = { ArrowLeft: -1, ArrowRight: 1, PageUp: -10, PageDown: 10, Home: -Infinity, End: Infinity };

export class Stepper {
  #send;
  #onRecordChange;
  #record = ""; // empty while the page shows the live table
  #index = 0; // the requested number of orders
  #count = 0;
  #isWaiting = false; // for the server's answer, so that a dragged slider sends no backlog

  constructor(send, onRecordChange) {
    this.#send = send;
    this.#onRecordChange = onRecordChange;
    this.#readFragment();
    addEventListener("hashchange", () => location.reload());
    byId("record").addEventListener("change", (event) => {
      this.#open(event.target.value);
      event.target.blur();
    });
    byId("step-slider").addEventListener("input", (event) => this.#seek(Number(event.target.value)));
    byId("step-back").addEventListener("click", () => this.#seek(this.#index - 1));
    byId("step-on").addEventListener("click", () => this.#seek(this.#index + 1));
    byId("play-from").addEventListener("click", () => byId("people").showModal());
    byId("people").addEventListener("close", () => byId("people").returnValue === "play" && this.#playFromHere());
    addEventListener("keydown", (event) => this.#handleKey(event), { capture: true });
  }

  // Call when the socket opens, and when a game has ended.
  async listRecords() {
    const records = await fetchJson("/api/records");
    if (this.#record && !records.some(({ name }) => name === this.#record)) records.unshift({ name: this.#record, title: this.#record });
    const options = records.map(({ name, title }) => new Option(title, name));
    byId("record").replaceChildren(new Option(msg("The live table"), ""), ...options);
    byId("record").value = this.#record;
  }

  handleOpen() {
    this.#isWaiting = false;
    if (this.#record) this.#request();
    this.listRecords();
  }

  show({ record, index, count, line, order, error }) {
    this.#isWaiting = false;
    byId("step-error").textContent = error ?? "";
    if (error) return this.#open("");
    if (record !== this.#record) return this.#request();
    this.#count = byId("step-slider").max = count;
    byId("step-position").textContent = index
      ? msg("Order {index} of {count}, line {line}: {order}", { index, count, line, order })
      : msg("Before the first order");
    if (Math.min(this.#index, count) !== index) return this.#request();
    this.#index = byId("step-slider").value = index;
    history.replaceState(null, "", `#${new URLSearchParams({ record, orders: index })}`);
  }

  #readFragment() {
    const fragment = new URLSearchParams(location.hash.slice(1));
    this.#record = fragment.get("record") ?? "";
    this.#index = Math.max(0, Number.parseInt(fragment.get("orders")) || 0);
    this.#showMode();
    if (this.#record && fragment.has("play")) byId("people").showModal();
  }

  #open(record) {
    [this.#record, this.#index] = [record, 0];
    byId("record").value = record;
    this.#onRecordChange();
    this.#showMode();
    if (record) return this.#request();
    this.#isWaiting = false;
    history.replaceState(null, "", location.pathname + location.search);
    this.#send({ do: "live" });
  }

  #showMode() {
    document.body.classList.toggle("stepping", this.#record !== "");
  }

  #seek(index) {
    this.#index = Math.max(0, Math.min(index, this.#count));
    this.#request();
  }

  #request() {
    if (this.#isWaiting || !this.#record) return;
    this.#isWaiting = true;
    this.#send({ do: "step", record: this.#record, index: this.#index });
  }

  #handleKey(event) {
    if (!this.#record || document.querySelector("dialog[open]") || event.altKey || event.ctrlKey || event.metaKey) return;
    event.stopPropagation(); // The consoles of a record take no keys.
    if (!(event.key in STEP_KEYS) || event.target.matches("select")) return;
    event.preventDefault();
    this.#seek(this.#index + STEP_KEYS[event.key]);
  }

  async #playFromHere() {
    byId("people").returnValue = "";
    const people = [...byId("people").querySelectorAll("input:checked")].map(({ value }) => value).join(",") || "none";
    const query = new URLSearchParams({ record: this.#record, orders: this.#index, people });
    if (!(await confirmClearTable())) return;
    try {
      const { page } = await postJson(`/api/play-from?${query}`);
      if (page === location.pathname) this.#open("");
      else location.assign(page);
    } catch (error) {
      byId("step-error").textContent = error.message;
    }
  }
}
