// One console, drawn from the face's real dimensions. It has no game logic.

import { decodeBase64, decodeSteadyFrame, FULL_CHART, paintLeds, paintOled, REDUCED_MOTION } from "./displays.js";
import { createElement } from "./dom.js";
import { msg } from "./i18n.js";
import { KEY_NAMES } from "./key-names.js";
import { SHORTCUTS } from "./keyboard.js";

const COLUMNS = "ABCDEFGHIJKLMNO";
const DIRECTIONS = ["N", "E", "S", "W"];
const LEDS = 16; // across the panel, and down it
const SECTOR = 5; // LEDs
const BEZEL = 1.2; // LEDs
const BADGE_SIZE = 0.7; // LEDs across a sector's number
const REPEAT_DELAY_MS = 350;
const REPEAT_INTERVAL_MS = 110;
const MIN_REPEAT_MS = 50; // some keyboards repeat so fast that they would exceed the server's rate limit
const EXPLAIN_DELAY_MS = 500;

export class Console {
  #keys = new Map();
  #timers = new Map(); // by legend, for held keys with a pending action
  #leds;
  #sectors;
  #letters;
  #chartSize = FULL_CHART;
  #isZoomEnabled = false;
  #oled;
  #buzzer;
  #closeUp;
  #send;
  #repeatedAt = 0;
  #shown = {};
  #paintedLeds = null;
  #pendingOutput = null;

  // `send` gets each key press and each tap on the panel. `closeUp` is a second, larger canvas for the OLED.
  constructor(face, closeUp, send) {
    this.#closeUp = closeUp;
    this.#send = send;
    this.root = createElement("div", "console");
    this.root.style.setProperty("--width", face.width);
    this.root.style.setProperty("--height", face.height);

    // The chart and the keypad are each one block, which a phone lays out in its own way.
    const faceArea = { x: 0, y: 0, width: face.width, height: face.height };
    const plate = createElement("div", "face");
    this.#oled = setBounds(createElement("canvas", "oled"), face.oled, faceArea);
    this.#oled.setAttribute("role", "img");
    this.#buzzer = setBounds(createElement("div", "buzzer"), face.buzzer, faceArea);
    plate.append(this.#makeChart(face.panel, faceArea), this.#oled, this.#buzzer, this.#makeKeypad(face, faceArea));
    this.root.append(plate);

    new ResizeObserver(() => this.show(this.#shown)).observe(this.#leds);
    REDUCED_MOTION.addEventListener("change", () => this.show(this.#shown));
    addEventListener("blur", () => face.legends.forEach((legend) => this.release(legend, false)));
  }

  // Only the newest output is painted, so a slow machine drops frames and never falls behind.
  show(output) {
    if (!this.#pendingOutput) requestAnimationFrame(() => this.#paint());
    this.#pendingOutput = { ...this.#pendingOutput, ...output };
    Object.assign(this.#shown, output);
  }

  // While it is enabled, a small chart fills the panel.
  setZoomEnabled(isEnabled) {
    this.#isZoomEnabled = isEnabled;
    this.show(this.#shown);
  }

  clear() {
    this.#shown = {};
    this.#paintedLeds = null;
    this.#pendingOutput &&= {};
    for (const canvas of [this.#leds, this.#oled, this.#closeUp]) canvas.width = canvas.width; // clears it
    this.#oled.removeAttribute("aria-label");
    this.#showSectors([]);
  }

  // As on a board, MENU waits to see whether it is held.
  press(legend) {
    this.release(legend, false);
    this.#keys.get(legend).classList.add("down");
    if (legend === "MENU") this.#schedule(legend, EXPLAIN_DELAY_MS, () => this.explain());
    else this.#send({ key: legend });
  }

  repeat(legend) {
    if (!DIRECTIONS.includes(legend) || performance.now() - this.#repeatedAt < MIN_REPEAT_MS) return;
    this.#repeatedAt = performance.now();
    this.#send({ key: legend, repeat: true });
  }

  release(legend, isIntentional = true) {
    this.#keys.get(legend).classList.remove("down");
    clearTimeout(this.#timers.get(legend));
    if (this.#timers.delete(legend) && legend === "MENU" && isIntentional) this.#send({ key: legend });
  }

  explain() {
    this.#send({ key: "MENU", repeat: true });
  }

  #schedule(legend, delay, action) {
    const timer = setTimeout(() => {
      this.#timers.delete(legend);
      action();
    }, delay);
    this.#timers.set(legend, timer);
  }

  #paint() {
    const { leds, phases, sectors, oled, text, tones, deaf } = this.#pendingOutput;
    this.#pendingOutput = null;
    const previousSize = this.#chartSize;
    this.#chartSize = (this.#isZoomEnabled && this.#shown.phases?.chart_size) || FULL_CHART;
    if (this.#chartSize !== previousSize) this.#showLetters();
    if (sectors || this.#chartSize !== previousSize) this.#showSectors(this.#shown.sectors ?? []);
    const isSteady = REDUCED_MOTION.matches && this.#shown.phases;
    if (this.#shown.leds && (phases !== undefined || (leds && !isSteady))) {
      const frame = isSteady ? decodeSteadyFrame(this.#shown.phases) : { rgb: decodeBase64(this.#shown.leds) };
      frame.chartSize = this.#chartSize;
      paintLeds(this.#leds, frame, this.#paintedLeds);
      this.#paintedLeds = frame;
    }
    if (oled) {
      for (const canvas of [this.#oled, this.#closeUp]) paintOled(canvas, decodeBase64(oled));
      this.#oled.setAttribute("aria-label", text.join("\n"));
    }
    if (deaf !== undefined) this.root.classList.toggle("deaf", deaf);
    if (tones) this.#buzzer.classList.toggle("sounding", tones.at(-1)[1] > 0);
  }

  // The names come in reading order. There are none while the panel shows no chart.
  #showSectors(names) {
    const zoom = FULL_CHART / this.#chartSize;
    const columnCount = Math.sqrt(names.length);
    const panel = { x: 0, y: 0, width: LEDS, height: LEDS };
    const labels = names.map((name, index) => {
      // It lies where the sector's first four cells meet, and so hides none of them.
      const [x, y] = [index % columnCount, Math.floor(index / columnCount)].map((position) => (SECTOR * position + 1) * zoom - BADGE_SIZE / 2);
      return setBounds(createElement("span", "sector", name), { x, y, width: BADGE_SIZE, height: BADGE_SIZE }, panel);
    });
    this.#sectors.replaceChildren(...labels);
  }

  #showLetters() {
    const zoom = FULL_CHART / this.#chartSize;
    const panel = { x: 0, y: 0, width: LEDS, height: LEDS };
    const labels = [...COLUMNS.slice(0, this.#chartSize)].flatMap((letter, index) => [
      setBounds(createElement("span", "letter", letter), { x: index * zoom, y: -BEZEL, width: zoom, height: 1 }, panel),
      setBounds(createElement("span", "letter", index + 1), { x: -BEZEL, y: index * zoom, width: 1, height: zoom }, panel),
    ]);
    this.#letters.replaceChildren(...labels);
  }

  #sendTouch({ offsetX, offsetY }) {
    const toPitches = (offset, length) => Math.max(0, Math.min(LEDS - 0.5, (LEDS * offset) / length));
    const position = [toPitches(offsetX, this.#leds.clientWidth), toPitches(offsetY, this.#leds.clientHeight)];
    const zoom = Math.max(...position) < FULL_CHART ? FULL_CHART / this.#chartSize : 1;
    const [column, row] = position.map((pitches) => Math.floor(pitches / zoom));
    this.#send({ touch: LEDS * row + column });
  }

  #makeChart(panel, faceArea) {
    const pitch = panel.width / LEDS;
    const size = { width: pitch, height: pitch };
    const bezel = BEZEL * pitch;
    const area = getBoundingBox([panel, { x: panel.x - bezel, y: panel.y - bezel, ...size }]);
    const chart = createBlock("chart", area, faceArea);
    this.#leds = setBounds(createElement("canvas", "leds"), panel, area);
    this.#leds.addEventListener("click", (event) => this.#sendTouch(event));
    this.#sectors = setBounds(createElement("div", "sectors"), panel, area);
    this.#letters = setBounds(createElement("div", "letters"), panel, area);
    chart.append(this.#letters, this.#leds, this.#sectors);
    chart.ariaHidden = true; // The readouts describe it.
    this.#showLetters();
    return chart;
  }

  #makeKeypad({ keys, legends }, faceArea) {
    const area = getBoundingBox(keys);
    const keypad = createBlock("keypad", area, faceArea);
    keypad.append(...legends.map((legend, code) => setBounds(this.#makeKey(legend), keys[code], area)));
    keypad.addEventListener("contextmenu", (event) => event.preventDefault()); // a long touch
    return keypad;
  }

  #makeKey(legend) {
    const key = createElement("button", "key", KEY_NAMES[legend]);
    if (legend === "MENU") key.append(createElement("small", "", msg("hold: help")));
    const [shortcutName, shortcut = shortcutName] = SHORTCUTS[legend];
    Object.assign(key.dataset, { key: legend, shortcut: shortcutName });
    key.ariaKeyShortcuts = shortcut;
    key.style.setProperty("--key", legend);
    key.tabIndex = -1; // every key has a shortcut, and Enter and Space are two of them
    this.#keys.set(legend, key);

    const repeat = () => {
      this.repeat(legend);
      this.#schedule(legend, REPEAT_INTERVAL_MS, repeat);
    };
    key.addEventListener("pointerdown", (event) => {
      if (event.button !== 0) return;
      event.preventDefault();
      this.press(legend);
      if (DIRECTIONS.includes(legend)) this.#schedule(legend, REPEAT_DELAY_MS, repeat);
    });
    for (const eventType of ["pointerup", "pointerleave", "pointercancel"]) {
      key.addEventListener(eventType, () => this.release(legend, eventType === "pointerup"));
    }
    key.addEventListener("click", (event) => {
      if (event.detail === 0 && !event.pointerType) this.#send({ key: legend }); // a screen reader
    });
    return key;
  }
}

// Positions `node`, in percentages of the enclosing `area`.
function setBounds(node, { x, y, width, height }, area) {
  const fractions = {
    x: (x - area.x) / area.width,
    y: (y - area.y) / area.height,
    w: width / area.width,
    h: height / area.height,
  };
  for (const [name, fraction] of Object.entries(fractions)) node.style.setProperty(`--${name}`, `${100 * fraction}%`);
  node.classList.add("part");
  return node;
}

function createBlock(name, area, faceArea) {
  const node = setBounds(createElement("div", `block ${name}`), area, faceArea);
  node.style.setProperty("--width", area.width);
  return node;
}

function getBoundingBox(rectangles) {
  const x = Math.min(...rectangles.map((box) => box.x));
  const y = Math.min(...rectangles.map((box) => box.y));
  const width = Math.max(...rectangles.map((box) => box.x + box.width)) - x;
  const height = Math.max(...rectangles.map((box) => box.y + box.height)) - y;
  return { x, y, width, height };
}
