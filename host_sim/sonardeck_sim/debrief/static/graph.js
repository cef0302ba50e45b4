// How well each boat was hidden. It is drawn under the slider, and shares its x axis.

const GRAPH_HEIGHT = 104;
const [PLOT_TOP, PLOT_BOTTOM] = [16, 86];
const MARGIN = 9; // half of the slider's thumb
const LABEL_WIDTH = 70;

class Graph {
  #root;
  #moments;
  #width = 0;
  #index = 0;
  #cursor = svg("path", { d: `M0 0V${PLOT_BOTTOM}`, class: "cursor" });

  constructor(root, moments, seek) {
    this.#root = root;
    this.#moments = moments;
    new ResizeObserver(() => this.#draw()).observe(root.parentElement);
    const seekToPointer = (event) => {
      const offset = event.clientX - root.getBoundingClientRect().left - MARGIN;
      if (event.buttons === 1) seek(Math.round((offset / (this.#width - 2 * MARGIN)) * (moments.length - 1)));
    };
    root.addEventListener("pointerdown", seekToPointer);
    root.addEventListener("pointermove", seekToPointer);
  }

  show(index) {
    this.#index = index;
    setTransform(this.#cursor, [this.#getX(index), 0]);
  }

  #getX(index) {
    return MARGIN + ((this.#width - 2 * MARGIN) * index) / Math.max(1, this.#moments.length - 1);
  }

  #draw() {
    this.#width = this.#root.parentElement.clientWidth;
    // The scale is logarithmic: the step from 8 cells to 4 matters as much as that from 200 to 100.
    const y = (cells) => PLOT_BOTTOM - ((PLOT_BOTTOM - PLOT_TOP) * Math.log(Math.max(1, cells))) / Math.log(225);
    const rules = [1, 10, 100].map((cells) => svg("path", { d: `M${MARGIN} ${y(cells)}H${this.#width - MARGIN}`, class: "rule" }));
    const scale = [1, 10, 100].map((cells) => svg("text", { x: this.#width - MARGIN - 4, y: y(cells) - 3, "text-anchor": "end" }, String(cells)));
    const curves = TEAMS.flatMap((team, index) => {
      const heights = this.#moments.map(({ state }) => y(state.suspected[index].length) - index);
      const d = `M${MARGIN} ${heights[0]}${heights.map((height, momentIndex) => `H${this.#getX(momentIndex)}V${height}`).join("")}`;
      return [svg("path", { d: `${d}V${PLOT_BOTTOM}H${MARGIN}Z`, class: `area ${team}` }), svg("path", { d, class: `curve ${team}` })];
    });
    const marks = this.#moments.flatMap(({ highlights = [] }, momentIndex) =>
      highlights.map(({ kind, text }) => svg("circle", { cx: this.#getX(momentIndex), cy: 6, r: 3.5, class: `dot is-${kind}` }, svg("title", {}, text))),
    );
    this.#root.setAttribute("viewBox", `0 0 ${this.#width} ${GRAPH_HEIGHT}`);
    populate(clearChildren(this.#root), {}, [rules, curves, scale, this.#createTimeLabels(), marks, this.#cursor]);
    this.show(this.#index);
  }

  // A label where each minute begins, as far as there is room.
  #createTimeLabels() {
    const labels = [];
    let [minute, nextFreeX] = [0, 0];
    this.#moments.forEach(({ seconds = 0 }, momentIndex) => {
      const x = this.#getX(momentIndex);
      if (Math.floor(seconds / 60) <= minute) return;
      minute = Math.floor(seconds / 60);
      if (x < nextFreeX || x > this.#width - 20) return;
      nextFreeX = x + LABEL_WIDTH;
      labels.push(svg("text", { x, y: GRAPH_HEIGHT - 3, "text-anchor": "middle" }, formatMinutes(60 * minute)));
    });
    return labels;
  }
}
