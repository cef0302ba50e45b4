// Plays a console's tones through WebAudio, keeping their rhythm despite the network's jitter.

const GAINS = [0, 0.01, 0.02, 0.04, 0.08, 0.16]; // by the console's volume setting, and last for Stop!
const DEFAULT_VOLUME = 3;
const STOP_VOLUME = 5;
const LEAD_S = 0.04;
const MAX_DRIFT_S = 0.25;
const MAX_TONE_S = 1; // in case the silence after a tone never arrives
const MAX_BACKLOG_S = 1;
const SUSPEND_DELAY_MS = 10_000; // after the last tone or key. Running audio takes processor time even when silent

export class Buzzer {
  #audio;
  #oscillator;
  #gain;
  #offset = -Infinity; // from the table's clock to the audio clock
  #busyUntil = 0; // when the last tune ends
  #isOn;
  #suspendTimer;
  #isSuspendedForIdling = false;

  constructor(isOn) {
    this.#isOn = isOn;
    // Browsers allow sound only after a key or a click.
    for (const gesture of ["keydown", "pointerup"]) addEventListener(gesture, () => this.#resumeAudio());
  }

  // Each tone is the table's time in milliseconds, its hertz and its volume.
  play(tones) {
    if (!this.#prepareAudio()) return;
    const now = this.#audio.currentTime;
    for (const [ms, hertz, volume] of tones) {
      const lead = this.#offset + ms / 1000 - now;
      if (lead < 0 || lead > MAX_DRIFT_S) this.#offset = now + LEAD_S - ms / 1000;
      this.#scheduleTone(this.#offset + ms / 1000, hertz, volume);
    }
  }

  // A tune is alternating hertz and milliseconds. A tune that would start late is dropped.
  playTune(tune, isStop) {
    if (!this.#prepareAudio() || !tune.length) return;
    const now = this.#audio.currentTime;
    if (!isStop && this.#busyUntil > now + MAX_BACKLOG_S) return;
    let time = isStop ? now : Math.max(now, this.#busyUntil);
    this.#oscillator.frequency.cancelScheduledValues(time);
    for (let index = 0; index < tune.length; index += 2) {
      this.#scheduleTone(time, tune[index], isStop ? STOP_VOLUME : DEFAULT_VOLUME);
      time += tune[index + 1] / 1000;
    }
    this.#scheduleTone(time, 0);
    this.#busyUntil = time + LEAD_S;
  }

  #scheduleTone(time, hertz, volume = DEFAULT_VOLUME) {
    const gain = this.#gain.gain;
    gain.cancelScheduledValues(time);
    gain.setTargetAtTime(hertz && this.#isOn() ? GAINS[volume] : 0, time, 0.002);
    gain.setTargetAtTime(0, time + MAX_TONE_S, 0.002);
    if (hertz) this.#oscillator.frequency.setValueAtTime(hertz, time);
  }

  // Returns whether a tone may be scheduled. Audio that the browser has blocked would play it late.
  #prepareAudio() {
    if (this.#audio?.state !== "running" && !this.#isSuspendedForIdling) return false;
    this.#resumeAudio();
    return true;
  }

  #resumeAudio() {
    if (!this.#audio) {
      // In any other session type, an iPhone's silent switch mutes Web Audio.
      if (navigator.audioSession) navigator.audioSession.type = "playback";
      this.#audio = new AudioContext();
      this.#oscillator = new OscillatorNode(this.#audio, { type: "square" });
      this.#gain = new GainNode(this.#audio, { gain: 0 });
      this.#oscillator.connect(this.#gain).connect(this.#audio.destination);
      this.#oscillator.start();
    }
    this.#audio.resume().then(() => (this.#isSuspendedForIdling = false));
    clearTimeout(this.#suspendTimer);
    this.#suspendTimer = setTimeout(() => {
      this.#isSuspendedForIdling = this.#audio.state === "running";
      this.#audio.suspend();
    }, SUSPEND_DELAY_MS);
  }
}
