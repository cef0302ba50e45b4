// The optional name of a seat's player. A phone saves it, and sends it at any seat.

import { byId, formatName, loadSetting, saveSetting } from "./dom.js";
import { msg } from "./i18n.js";

const STORAGE_KEY = "player name"; // empty for a player who chose to give none
const JOIN_HASH = "#join"; // on the host's links to a vacant seat

export class PlayerName {
  #seat;
  #send;
  #name = "";
  #isGuest = location.search.includes("token"); // The host's browser may have several players.
  #unsentName = null; // entered while the socket was closed

  constructor(seat, send) {
    this.#seat = seat;
    this.#send = send;
    this.show("");
    byId("rename").addEventListener("click", () => this.#ask());
    byId("keep-name").addEventListener("click", () => byId("naming").close());
    byId("naming").addEventListener("close", () => {
      if (this.#isGuest && loadSetting(STORAGE_KEY) === null) saveSetting(STORAGE_KEY, "");
      byId("rename").blur(); // The focus goes back to the button, which would capture Enter and Space.
    });
    byId("naming").addEventListener("submit", () => {
      const name = byId("new-name").value;
      if (this.#isGuest) saveSetting(STORAGE_KEY, name);
      if (send({ do: "name", name }) === false) this.#unsentName = name;
    });
    if (this.#isGuest ? loadSetting(STORAGE_KEY) === null : location.hash === JOIN_HASH) this.#ask();
    if (location.hash) history.replaceState(null, "", location.pathname + location.search);
  }

  // Call whenever the socket opens.
  sendSavedName() {
    this.show("");
    const name = this.#unsentName ?? (this.#isGuest && loadSetting(STORAGE_KEY));
    this.#unsentName = null;
    if (name) this.#send({ do: "name", name });
  }

  show(name) {
    this.#name = name;
    byId("rename").textContent = name || msg("Your name");
    document.title = [name, formatName(this.#seat), "Sonardeck"].filter(Boolean).join(" · ");
  }

  #ask() {
    byId("new-name").value = this.#isGuest ? (loadSetting(STORAGE_KEY) ?? "") : this.#name;
    byId("keep-name").textContent = this.#name ? msg("Cancel") : msg("Skip");
    byId("naming").showModal();
  }
}
