// Speaks the announcements with the browser's own speech.
//
// It never falls behind play. It speaks faster while the queue is not empty, drops stale items,
// and is interrupted by a Stop!. Only voices on this device are used, so nothing leaves the network.

import { byId, createToggle } from "./dom.js";
import { language, msg } from "./i18n.js";

const STALE_MS = 2500;
const SPEECH_TIMEOUT_MS = 6000; // Some browsers never fire the end event.
const [NORMAL_RATE, FAST_RATE] = [1.15, 1.6];
const USUAL_REGION = new RegExp(`^..[-_](GB|US|${language.toUpperCase()})`);

export class Voice {
  #isOn;
  #queue = [];
  #speaking = null;
  #timer;

  // The button with this id turns it on and off. It is disabled while no voice is installed.
  constructor(buttonId, defaultValue) {
    // Some phones let a page speak only if it first does so at a touch.
    const onToggle = (isOn) => this.announce(isOn ? [{ kind: "stop", speech: msg("Voice on") }] : []);
    this.#isOn = createToggle(buttonId, defaultValue, onToggle);
    disableWithoutVoice(buttonId);
  }

  get available() {
    return this.#isOn() && Boolean(findInstalledVoice());
  }

  announce(announcements) {
    if (!this.available) return this.#cancelSpeech();
    const receivedAt = performance.now();
    for (const { kind, speech } of announcements.filter((item) => item.speech)) {
      if (kind === "stop") this.#cancelSpeech();
      this.#queue.push({ speech, receivedAt });
    }
    if (!this.#speaking) this.#speakNext();
  }

  #cancelSpeech() {
    clearTimeout(this.#timer);
    this.#queue = [];
    if (!this.#speaking) return;
    this.#speaking = null;
    speechSynthesis.cancel();
  }

  #speakNext() {
    clearTimeout(this.#timer);
    // The newest item is never stale, so the verdict is spoken however long the last blast took.
    const staleBefore = Math.min(performance.now() - STALE_MS, this.#queue.at(-1)?.receivedAt ?? 0);
    this.#queue = this.#queue.filter(({ receivedAt }) => receivedAt >= staleBefore);
    const next = this.#queue.shift();
    this.#speaking = null;
    if (!next) return;
    const utterance = createUtterance(next.speech, this.#queue.length ? FAST_RATE : NORMAL_RATE);
    utterance.onend = utterance.onerror = () => this.#speaking === utterance && this.#speakNext();
    this.#speaking = utterance;
    this.#timer = setTimeout(() => {
      this.#speaking = null;
      speechSynthesis.cancel();
      this.#speakNext();
    }, SPEECH_TIMEOUT_MS);
    speechSynthesis.speak(utterance);
  }
}

export function createUtterance(text, rate) {
  const voice = findInstalledVoice();
  return Object.assign(new SpeechSynthesisUtterance(text), { voice, lang: voice?.lang ?? language, rate });
}

export function disableWithoutVoice(buttonId) {
  const updateButton = () => {
    byId(buttonId).disabled = !findInstalledVoice();
    // Translators: name your own language in place of English.
    byId(buttonId).title = findInstalledVoice() ? "" : msg("This device has no English voice installed");
  };
  window.speechSynthesis?.addEventListener("voiceschanged", updateButton);
  updateButton();
}

export function findInstalledVoice() {
  const voices = (window.speechSynthesis?.getVoices() ?? []).filter((voice) => voice.localService && voice.lang.startsWith(language));
  return voices.find((voice) => voice.default) ?? voices.find((voice) => USUAL_REGION.test(voice.lang)) ?? voices[0];
}
