// The rows of a list, as the console describes them. A tap on one is sent by its id.

import { byId, createElement } from "./dom.js";

const OLED_LINES = 8;

export class Rows {
  #send;
  #screen = null;

  constructor(oleds, send) {
    this.#send = send;
    for (const oled of oleds) {
      oled.addEventListener("click", ({ offsetY }) => {
        const line = Math.floor((OLED_LINES * offsetY) / oled.clientHeight);
        this.#sendTap(this.#screen?.rows.find((row) => row.line === line));
      });
    }
  }

  // The buttons are reused, so that an update does not cancel a tap or move the scroll position.
  show(screen) {
    const list = byId("rows");
    const rows = screen?.rows ?? [];
    const previousRow = this.#screen?.rows.find((row) => row.is_selected);
    this.#screen = screen;
    document.body.classList.toggle("has-rows", rows.length > 0);
    while (list.childElementCount > rows.length) list.lastElementChild.remove();
    rows.forEach((row, index) => {
      const button = list.children[index] ?? list.appendChild(this.#createButton(index));
      button.dataset.row = row.id;
      button.classList.toggle("fixed", row.is_fixed);
      button.setAttribute("aria-current", row.is_selected);
      button.firstElementChild.textContent = row.label;
      button.lastElementChild.textContent = row.value;
      if (row.is_selected && row.id !== previousRow?.id) button.scrollIntoView({ block: "nearest" });
    });
  }

  #createButton(index) {
    const button = createElement("button", "row");
    button.tabIndex = -1; // The arrow keys select a row, and Enter is OK.
    button.append(createElement("span"), createElement("b"));
    button.addEventListener("click", () => {
      button.blur();
      this.#sendTap(this.#screen.rows[index]);
    });
    return button;
  }

  #sendTap(row) {
    if (row) this.#send({ screen: this.#screen.id, row: row.id });
  }
}
