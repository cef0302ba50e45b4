// One seat's page: its console, and the messages that overlay it.

import { Buzzer } from "./buzzer.js";
import { Console } from "./console.js";
import { byId, createButton, createElement, createToggle, formatName, getTeam } from "./dom.js";
import { msg } from "./i18n.js";
import { listenToKeyboard } from "./keyboard.js";
import { listenToLegendButton, showLegend } from "./legend.js";
import { connect, fetchFace, getSeat } from "./link.js";
import { Narrator } from "./narrator.js";
import { PlayerName } from "./player-name.js";
import { Rows } from "./rows.js";
import { showScreenText } from "./screen-text.js";
import { keepScreenAwake } from "./stay-awake.js";
import { Voice } from "./voice.js";

const seat = getSeat();
document.body.classList.add(getTeam(seat));
if (location.search.includes("token")) {
  for (const link of document.querySelectorAll('a[href="/"]')) link.removeAttribute("href"); // A guest has only a seat.
  byId("name").removeAttribute("title");
}
byId("name").textContent = formatName(seat);

let status = {};
const buzzer = new Buzzer(createToggle("sound", true));
const voice = new Voice("voice", false);
const seatConsole = new Console(await fetchFace(), byId("close-up"), sendKey);
const narrator = new Narrator((request) => send(request));
const playerName = new PlayerName(seat, (input) => send(input));
const rows = new Rows([byId("close-up"), seatConsole.root.querySelector(".oled")], sendKey);
const send = connect(`/ws/seat/${seat}`, onMessage, onOpen);
byId("console").append(seatConsole.root);
showPixelView(createToggle("pixel-view", false, showPixelView)());
focusKeypad();
listenToKeyboard(() => seatConsole);
listenToLegendButton();
keepScreenAwake();
// The browser's Back button must not bring back a picture of the chart.
addEventListener("pagehide", clearConsole);

function sendKey(input) {
  narrator.interrupt();
  send(input);
}

// The pixel view is faithful to a real console: the OLED's pixels, and the chart at its true size.
function showPixelView(isOn) {
  document.body.classList.toggle("pixel-view", isOn);
  seatConsole.root.querySelector(".oled").ariaHidden = !isOn;
  seatConsole.setZoomEnabled(!isOn);
}

// A screen reader passes letters and arrows to the page only while an application has the focus.
function focusKeypad() {
  const keypad = seatConsole.root.querySelector(".keypad");
  Object.assign(keypad, { role: "application", ariaLabel: msg("Console keys"), tabIndex: 0 });
  keypad.setAttribute("aria-describedby", "key-help");
  const focus = () => keypad.focus({ focusVisible: false, preventScroll: true });
  byId("naming").addEventListener("close", focus);
  focus();
}

function onOpen() {
  showStatus({});
  playerName.sendSavedName();
}

function clearConsole() {
  seatConsole.clear();
  rows.show(null);
  showScreenText(null);
  narrator.clear();
  showLegend([]);
}

function onMessage(message) {
  seatConsole.show(message);
  if ("screen" in message) {
    rows.show(message.screen);
    showScreenText(message.screen);
    narrator.announceDroppedKey(Boolean(message.screen?.has_dropped_key));
  }
  if (message.narration) narrator.announce(message.narration);
  if (message.legend) showLegend(message.legend);
  if ("name" in message) playerName.show(message.name);
  if (message.tones) buzzer.play(message.tones);
  if (message.announced && !narrator.isSpeechOn) voice.announce(message.announced);
  if (["held_back", "dark", "to_admit"].some((name) => name in message)) showStatus({ ...status, ...message });
}

function showStatus(latest) {
  if (status.held_back && latest.held_back === "") playerName.sendSavedName();
  status = latest;
  const { held_back: blockReason, dark, to_admit: [requestedSeat] = [] } = status;
  if (blockReason) clearConsole();
  if (blockReason === "asking") {
    showMessage(msg("Asking… This team's Captain, or the host, can let you in."));
  } else if (blockReason) {
    const text = msg("This device is with the other crew in this game. Go back to your own seat, or ask to change sides.");
    showMessage(text, createButton("", msg("Ask to join this crew"), () => send({ do: "ask" })));
  } else if (dark) {
    showMessage(dark);
  } else if (requestedSeat) {
    showMessage(
      msg("A player from the other crew asks to join at {seat}, and will see our secrets.", { seat: formatName(requestedSeat) }),
      createButton("primary", msg("Refuse"), () => send({ do: "refuse", seat: requestedSeat })),
      createButton("", msg("Admit"), () => send({ do: "admit", seat: requestedSeat })),
    );
  } else {
    byId("message").replaceChildren();
  }
}

function showMessage(text, ...buttons) {
  byId("message").replaceChildren(createElement("p", "", text), ...buttons);
}
