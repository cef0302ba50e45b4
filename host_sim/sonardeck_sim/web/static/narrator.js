// Gives the seat's narration to a screen reader, or speaks it, and requests readouts.
// virtual/narration.py composes the text.

import { byId, createElement, createToggle } from "./dom.js";
import { msg } from "./i18n.js";
import { isConsoleKey } from "./keyboard.js";
import { createUtterance, disableWithoutVoice, findInstalledVoice } from "./voice.js";

const MAX_LOG_ENTRIES = 30;
const SPEECH_RATE = 1.25;
const TIMEOUT_MS_PER_CHARACTER = 150; // Some browsers never fire the end event.
const MIN_TIMEOUT_MS = 3000;
const REVIEW_STEPS = { ArrowUp: "north", ArrowRight: "east", ArrowDown: "south", ArrowLeft: "west" };

export class Narrator {
  #send;
  #isReadingAloud;
  #queue = []; // Its first item is being spoken.
  #utterance = null;
  #timer;
  #hadDroppedKey = false;

  constructor(send) {
    this.#send = send;
    this.#isReadingAloud = createToggle("read-aloud", false, (isOn) => {
      this.#dropSpeech(() => true);
      if (!isOn) return;
      this.announce([{ kind: "news", text: msg("Reading aloud.") }]); // Some phones let a page speak only at a touch.
      send({ read: "screen" });
    });
    disableWithoutVoice("read-aloud");
    for (const button of document.querySelectorAll("[data-read]")) {
      button.addEventListener("click", () => this.#requestReadout(button.dataset.read));
    }
    addEventListener("keydown", (event) => this.#handleKey(event));
  }

  get isSpeechOn() {
    return this.#isReadingAloud() && Boolean(findInstalledVoice());
  }

  // The log is silent while the voice speaks, or a screen reader would say everything again.
  announce(utterances) {
    const log = byId("narration");
    log.ariaLive = this.isSpeechOn ? "off" : "polite";
    log.append(...utterances.map(({ text }) => createElement("p", "", text)));
    while (log.childElementCount > MAX_LOG_ENTRIES) log.firstElementChild.remove();
    if (!this.isSpeechOn) return;
    this.#queue.push(...utterances);
    if (!this.#utterance) this.#speakFirst();
  }

  announceDroppedKey(hasDroppedKey) {
    if (hasDroppedKey && !this.#hadDroppedKey) this.announce([{ kind: "screen", text: msg("Key ignored") }]);
    this.#hadDroppedKey = hasDroppedKey;
  }

  // Call at each input. It cuts speech short, but keeps the news, which is not repeated.
  interrupt() {
    this.#dropSpeech(({ kind }) => kind !== "news");
  }

  clear() {
    byId("narration").replaceChildren();
    this.#dropSpeech(() => true);
  }

  // Digits are matched by `code`, since a French keyboard needs Shift for them.
  #handleKey(event) {
    if (!isConsoleKey(event)) return;
    const digit = event.code.match(/^(?:Digit|Numpad)(\d)$/)?.[1];
    const button = digit && !(event.key in REVIEW_STEPS) && document.querySelector(`#reading [aria-keyshortcuts="${digit}"]`);
    const step = event.shiftKey && REVIEW_STEPS[event.key];
    if (!button && !step) return;
    event.preventDefault();
    if (event.repeat) return;
    if (step) this.#requestReadout(step);
    else button.click();
  }

  #requestReadout(request) {
    this.interrupt();
    this.#send({ read: request });
  }

  #dropSpeech(shouldDrop) {
    const [current] = this.#queue;
    this.#queue = this.#queue.filter((item) => !shouldDrop(item));
    if (current === this.#queue[0]) return;
    this.#utterance = null;
    speechSynthesis.cancel();
    this.#speakFirst();
  }

  #speakFirst() {
    clearTimeout(this.#timer);
    this.#utterance = null;
    if (!this.#queue.length) return;
    const [{ text }] = this.#queue;
    const utterance = createUtterance(formatSpeech(text), SPEECH_RATE);
    const speakNext = () => {
      if (this.#utterance !== utterance) return;
      this.#queue.shift();
      this.#speakFirst();
    };
    this.#utterance = Object.assign(utterance, { onend: speakNext, onerror: speakNext });
    this.#timer = setTimeout(speakNext, MIN_TIMEOUT_MS + TIMEOUT_MS_PER_CHARACTER * text.length);
    speechSynthesis.speak(utterance);
  }
}

// A voice spells out a word in capitals, and reads "A5" as "a five". Runs of compass letters stay spelled.
function formatSpeech(text) {
  return text.replace(/\p{Lu}{3,}/gu, (word) => (/^[NESWO]+$/.test(word) ? [...word].join(" ") : word.toLowerCase())).replace(/\b([A-O])(\d)/g, "$1-$2");
}
