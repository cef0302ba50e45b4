// All eight consoles with their secrets, the log of orders, fault injection, and records to step through.

import { Buzzer } from "./buzzer.js";
import { confirmClearTable } from "./confirm.js";
import { Console } from "./console.js";
import { byId, createElement, createToggle, fetchJson, formatName, getTeam } from "./dom.js";
import { msg } from "./i18n.js";
import { listenToKeyboard } from "./keyboard.js";
import { connect } from "./link.js";
import { Stepper } from "./stepper.js";

const MAX_LOG_ENTRIES = 500;

const [face, summary] = await Promise.all([fetchJson("/api/face"), fetchJson("/api/summary")]);
const cards = new Map(Object.keys(summary.seats).map((seat) => [seat, addSeatCard(seat)]));
const buzzer = new Buzzer(createToggle("sound", true));
const send = connect("/ws/table", onMessage, () => {
  byId("log").replaceChildren();
  stepper.handleOpen();
});
const stepper = new Stepper(send, () => byId("log").replaceChildren());
let selectedSeat = null; // the seat that has the keyboard and the speaker
listenToKeyboard(() => {
  byId("choose-hint").classList.toggle("wanted", !selectedSeat);
  return cards.get(selectedSeat)?.seatConsole;
});

for (const button of document.querySelectorAll(".bar [data-do]")) {
  button.addEventListener("click", async () => {
    if (button.dataset.do !== "bots" || (await confirmClearTable())) send({ do: button.dataset.do });
  });
}

function addSeatCard(seat) {
  const root = byId("place").content.firstElementChild.cloneNode(true);
  const seatConsole = new Console(face, root.querySelector(".oled"), (press) => send({ seat, ...press }));
  root.classList.add(getTeam(seat));
  root.dataset.seat = seat;
  root.querySelector(".holder").append(seatConsole.root);
  Object.assign(root.querySelector(".seat-name"), { textContent: formatName(seat), href: `/seat/${seat}` });
  root.addEventListener("pointerdown", () => selectSeat(seat));
  for (const button of root.querySelectorAll("[data-do]")) {
    button.addEventListener("click", () => send({ seat, do: button.dataset.do }));
  }
  byId("crews").append(root);
  return { root, seatConsole };
}

function selectSeat(seat) {
  selectedSeat = seat;
  byId("choose-hint").classList.remove("wanted");
  for (const [otherSeat, { root }] of cards) root.classList.toggle("chosen", otherSeat === seat);
}

function onMessage({ consoles = {}, log = [], mishaps: faults, step, debrief }) {
  for (const [seat, output] of Object.entries(consoles)) {
    cards.get(seat).seatConsole.show(output);
    if (output.tones && seat === (selectedSeat ?? "blue-1")) buzzer.play(output.tones);
  }
  if (step?.index === 0) byId("log").replaceChildren();
  if (log.length) showOrders(log);
  if (step) stepper.show(step);
  if (debrief) stepper.listRecords();
  if (faults) showFaults(faults);
}

function showOrders(entries) {
  const list = byId("log");
  const isAtBottom = list.scrollHeight - list.scrollTop - list.clientHeight < 40;
  for (const { first, seconds, team, order, outcome } of entries) {
    if (first) list.replaceChildren();
    const time = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
    const item = createElement("li", team);
    item.append(createElement("time", "", time), createElement("b", "", team), createElement("span", "", order));
    item.append(...outcome.map((sentence) => createElement("em", "", sentence)));
    list.append(item);
  }
  while (list.childElementCount > MAX_LOG_ENTRIES) list.firstElementChild.remove();
  if (isAtBottom) list.scrollTop = list.scrollHeight;
}

function showFaults({ power, unplugged, away, noisy }) {
  byId("power").textContent = power ? msg("Cut the power") : msg("Restore the power");
  for (const [seat, { root }] of cards) {
    const cable = root.querySelector('[data-do="cable"]');
    cable.textContent = away.includes(seat) ? msg("Away: plug in") : unplugged.includes(seat) ? msg("Plug in") : msg("Pull cable");
    cable.setAttribute("aria-pressed", unplugged.includes(seat));
    root.querySelector('[data-do="noise"]').setAttribute("aria-pressed", noisy.includes(seat));
  }
}
