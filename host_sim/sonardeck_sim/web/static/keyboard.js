import { msg } from "./i18n.js";
import { KEY_NAMES } from "./key-names.js";

const HEADINGS = ["N", "E", "S", "W"];
const COMPASS_LETTERS = HEADINGS.map((heading) => KEY_NAMES[heading]);
const SONAR_LETTER = COMPASS_LETTERS.includes("O") ? "R" : "O";

const LEGENDS = {
  arrowup: "N", arrowright: "E", arrowdown: "S", arrowleft: "W",
  n: "N", e: "E", s: "S", w: "W",
  enter: "OK", backspace: "BACK", escape: "BACK", " ": "STOP",
  m: "MINE", t: "TORPEDO", d: "DRONE", [SONAR_LETTER.toLowerCase()]: "SONAR", q: "SILENCE", x: "SCENARIO",
  u: "SURFACE", c: "STATION", p: "MENU",
  ...Object.fromEntries(HEADINGS.map((heading) => [KEY_NAMES[heading].toLowerCase(), heading])),
};

const EXPLAIN_KEYS = ["?", "F1"];

// By legend: the name to show on the key, and the value of its aria-keyshortcuts.
export const SHORTCUTS = {
  N: ["↑", "ArrowUp"], E: ["→", "ArrowRight"], S: ["↓", "ArrowDown"], W: ["←", "ArrowLeft"],
  OK: [msg("Enter"), "Enter"], BACK: [msg("Esc"), "Escape"], STOP: [msg("Space"), "Space"],
  MINE: ["M"], TORPEDO: ["T"], DRONE: ["D"], SONAR: [SONAR_LETTER], SILENCE: ["Q"], SCENARIO: ["X"],
  SURFACE: ["U"], STATION: ["C"], MENU: ["P"],
};

// Returns false for a key press that belongs to the browser, a dialog or a form control.
export function isConsoleKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || event.target.matches("select")) return false;
  return !document.querySelector(event.key === "Escape" ? "dialog[open], :popover-open" : "dialog[open]");
}

// `getTarget` returns the console with the keyboard focus, if any.
export function listenToKeyboard(getTarget) {
  const held = new Map(); // a key is released on the console that it was pressed on
  addEventListener("keydown", (event) => {
    const legend = LEGENDS[event.key.toLowerCase()];
    const explains = EXPLAIN_KEYS.includes(event.key);
    const exploresChart = event.shiftKey && event.key.startsWith("Arrow"); // See narrator.js.
    if (!(legend || explains) || exploresChart || !isConsoleKey(event)) return;
    const activates = ["OK", "STOP"].includes(legend) && event.target.matches("a, .button");
    if (activates) return; // The page handles the key.
    event.preventDefault();
    if (!getTarget()) return;
    if (event.repeat) return getTarget().repeat(legend);
    if (explains) return getTarget().explain();
    held.set(event.code, [getTarget(), legend]);
    getTarget().press(legend);
  });
  addEventListener("keyup", (event) => {
    const [pressedOn, legend] = held.get(event.code) ?? [];
    held.delete(event.code);
    pressedOn?.release(legend);
  });
  // Blur a clicked button, or it would capture Enter and Space.
  addEventListener("click", (event) => event.detail > 0 && event.target.closest(".button")?.blur());
}
