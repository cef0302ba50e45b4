// The dialog that offers the finished games' records as downloads.

import { byId, createElement, createLink } from "./dom.js";
import { language, msg } from "./i18n.js";

export function listenToRecordsButtons(requestRecords) {
  byId("debrief").href = "#";
  for (const id of ["show-records", "debrief"]) {
    byId(id).addEventListener("click", (event) => {
      event.preventDefault();
      requestRecords();
    });
  }
  // Otherwise the focus returns to the button, which would capture Enter and Space.
  byId("records").addEventListener("close", () => document.querySelector(".keypad").focus({ focusVisible: false, preventScroll: true }));
}

// Each record is { name, data, modifiedAt }.
export function showRecords(records) {
  const list = byId("record-list");
  for (const link of list.querySelectorAll("a")) URL.revokeObjectURL(link.href);
  const dateFormat = new Intl.DateTimeFormat(language, { dateStyle: "medium", timeStyle: "short" });
  const items = records.map(({ name, data, modifiedAt }) => {
    const text = msg("Game {number}, {date}", { number: Number(name.match(/\d+/)), date: dateFormat.format(modifiedAt) });
    const link = createLink("button small", text, URL.createObjectURL(new Blob([data], { type: "application/octet-stream" })));
    link.download = name;
    const item = createElement("li");
    item.append(link);
    return item;
  });
  list.replaceChildren(...items);
  byId("no-records").hidden = records.length > 0;
  byId("records").showModal();
}
