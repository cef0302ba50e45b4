// The chart, as it stood at any one moment.

const TEAM_OFFSETS = [-1.1, 1.1]; // by team, so that routes through the same cells both show

function getCentre(cell, team) {
  const shift = TEAM_OFFSETS[team] ?? 0;
  return [10 * (cell % 16) + 5 + shift, 10 * (cell >> 4) + 5 + shift];
}

function setTransform(node, [x, y], degrees = 0) {
  node.setAttribute("transform", `translate(${x} ${y}) rotate(${degrees})`);
  return node;
}

class Chart {
  #timeline;
  #lowerLayer = svg("g");
  #upperLayer = svg("g");

  constructor(root, timeline) {
    this.#timeline = timeline;
    const side = 10 * timeline.size;
    const buildGridPath = (spacing) =>
      Array.from({ length: side / spacing + 1 }, (_, index) => `M${index * spacing} 0V${side}M0 ${index * spacing}H${side}`).join("");
    const letters = [...COLUMNS.slice(0, timeline.size)].flatMap((letter, index) => [
      svg("text", { x: 10 * index + 5, y: -4.2, class: "letter" }, letter),
      svg("text", { x: -5, y: 10 * index + 5, class: "letter" }, String(index + 1)),
    ]);
    const sectors = timeline.sectors.map((name, sector) => {
      const { x, y } = this.#getSectorBounds(sector);
      return svg("text", { x: x + 25, y: y + 25, class: "sector" }, name);
    });
    root.setAttribute("viewBox", `-10 -8 ${side + 11} ${side + 9}`);
    root.replaceChildren(
      svg("rect", { width: side, height: side, class: "sea" }),
      ...sectors,
      this.#lowerLayer,
      svg("path", { d: buildGridPath(10), class: "grid" }),
      svg("path", { d: buildGridPath(50), class: "grid walls" }),
      ...letters,
      ...timeline.islands.map((cell) => setTransform(createShape("island"), getCentre(cell), 90 * ((cell * 7 + (cell >> 4)) % 4))),
      svg("g", {}, timeline.fixtures.map(drawThing)),
      this.#upperLayer,
    );
  }

  // `shadeByTeam` says, by team, whether to shade the cells where its boat seemed to be.
  // Each of `suggestions` may have a `target` cell, or the `offset` of a course from its team's boat.
  show(index, shadeByTeam, suggestions = []) {
    const { state, reached = [], searched = [], team: acting } = this.#timeline.moments[index];
    const tracks = this.#timeline.tracks.map((track) => track.filter((point) => point.moment <= index));
    const shading = state.suspected.flatMap((cells, team) =>
      shadeByTeam[team] ? cells.map((cell) => setTransform(createShape("suspected", team), getCentre(cell))) : [],
    );
    const past = this.#timeline.moments.slice(0, index + 1).flatMap((moment) => moment.blasts ?? []);
    populate(clearChildren(this.#lowerLayer), {}, [shading, this.#drawSearched(searched, acting)]);
    populate(clearChildren(this.#upperLayer), {}, [
      reached.map((cell) => setTransform(createShape("blast"), getCentre(cell))),
      tracks.flatMap((track, team) => drawRoute(track, team)),
      past.map(drawBlast),
      state.things.map(drawThing),
      tracks.flatMap((track, team) => drawBoat(track, team, state.surfaced[team])),
      suggestions.flatMap((suggestion) => drawSuggestion(suggestion, tracks[suggestion.team].at(-1).cell)),
    ]);
  }

  // Only what was announced, with no boats: for a game that is still being played.
  showAnnounced({ blasts, things, reached = [], searched = [], team }) {
    populate(clearChildren(this.#lowerLayer), {}, [this.#drawSearched(searched, team)]);
    const area = reached.map((cell) => setTransform(createShape("blast"), getCentre(cell)));
    populate(clearChildren(this.#upperLayer), {}, [area, things.map(drawThing), blasts.map(drawBlast)]);
  }

  #drawSearched(sectors, team) {
    return sectors.map((sector) => svg("rect", { ...this.#getSectorBounds(sector), class: `searched ${TEAMS[team]}` }));
  }

  #getSectorBounds(sector) {
    const columnCount = this.#timeline.size / 5;
    return { x: 50 * (sector % columnCount), y: 50 * Math.floor(sector / columnCount), width: 50, height: 50 };
  }
}

function clearChildren(group) {
  group.replaceChildren();
  return group;
}

const drawThing = ({ kind, name, cell, team }) => setTransform(createShape(kind, team, `${name}, ${formatCell(cell)}`), getCentre(cell));
const drawBlast = ({ cell, team, hit }) => setTransform(createShape(hit ? "hit" : "miss", team, formatCell(cell)), getCentre(cell));
const isMove = ({ how }) => ["move", "silence", "leap"].includes(how);

// The track since the last route reset is bright, and the rest is faint.
function drawRoute(track, team) {
  const resetIndex = track.findLastIndex((point) => !isMove(point));
  const strokes = new Map();
  const marks = [];
  track.forEach((point, index) => {
    const centre = getCentre(point.cell, team);
    if (!isMove(point)) marks.push(setTransform(createShape(point.how, team), centre));
    if (index === 0) return;
    const kind = { move: "route", silence: "route silence" }[point.how] ?? "route leap";
    const style = `${kind} ${TEAMS[team]} ${index < resetIndex || !isMove(point) ? "old" : ""}`;
    strokes.set(style, `${strokes.get(style) ?? ""}M${getCentre(track[index - 1].cell, team)}L${centre}`);
  });
  return [...[...strokes].map(([style, d]) => svg("path", { d, class: style })), ...marks];
}

function drawSuggestion({ team, target, offset }, boatCell) {
  if (target !== undefined) return [setTransform(createShape("suggested"), getCentre(target))];
  if (offset === undefined) return [];
  const end = getCentre(boatCell + offset, team);
  return [svg("path", { d: `M${getCentre(boatCell, team)}L${end}`, class: "suggested course" }), setTransform(createShape("suggested"), end)];
}

function drawBoat(track, team, surfaced) {
  if (!track.length) return [];
  const { cell } = track.at(-1);
  const last = track.findLastIndex(isMove);
  const step = last > 0 ? track[last].cell - track[last - 1].cell : 0;
  const boat = createShape("boat", team, `${NAMES[team]}, ${formatCell(cell)}`);
  boat.classList.toggle("surfaced", surfaced);
  return [setTransform(boat, getCentre(cell, team), { 1: 90, 16: 180, [-1]: 270 }[step] ?? 0)];
}
