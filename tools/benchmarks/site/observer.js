// Runs before the site's own scripts. It records the worker's reports, and times each input.

window.observed = { screen: null, deaf: false, inputCount: 0, answeredCount: 0, latenciesMs: [], firstScreenMs: null };

// Resolves once `predicate` is true, and rejects after `timeoutMs`.
window.waitUntil = async (predicate, timeoutMs = 30_000) => {
  const deadline = performance.now() + timeoutMs;
  while (!(await predicate())) {
    if (performance.now() > deadline) throw new Error(`timeout on ${predicate}: ${JSON.stringify(observed.screen)}`);
    await new Promise((resolve) => setTimeout(resolve, 20));
  }
};

window.Worker = class extends Worker {
  #inputTimesMs = [];

  constructor(...parameters) {
    super(...parameters);
    this.addEventListener("message", ({ data }) => data.output && this.#observeReport(data));
  }

  postMessage(message) {
    if (message.input) this.#inputTimesMs[observed.inputCount++] = window.event?.timeStamp ?? performance.now();
    super.postMessage(message);
  }

  #observeReport({ output, answered_input_count: answeredCount }) {
    const afterPaint = (action) => requestAnimationFrame(() => scheduler.postTask(action));
    if ("screen" in output) observed.screen = output.screen;
    if ("deaf" in output) observed.deaf = output.deaf;
    if (output.oled) afterPaint(() => (observed.firstScreenMs ??= performance.now()));
    while (observed.answeredCount < answeredCount) {
      const inputMs = this.#inputTimesMs[observed.answeredCount++];
      if (output.oled || output.leds) afterPaint(() => observed.latenciesMs.push(performance.now() - inputMs));
    }
  }
};
