// What is drawn on a cell, which is 10 across with its middle at 0 0. The style gives the colours.

const buildDiscPath = (r) => `M${-r} 0a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;
const buildSpikedPath = (r) => `${buildDiscPath(r)}M0 ${-1.6 * r}V${1.6 * r}M${-1.6 * r} 0H${1.6 * r}M${-1.1 * r} ${-1.1 * r}L${1.1 * r} ${1.1 * r}M${-1.1 * r} ${1.1 * r}L${1.1 * r} ${-1.1 * r}`;

function buildStarPath(outer, inner) {
  const corners = Array.from({ length: 16 }, (_, index) => {
    const [r, angle] = [index % 2 ? inner : outer, (index * Math.PI) / 8];
    return `${(r * Math.sin(angle)).toFixed(2)} ${(r * Math.cos(angle)).toFixed(2)}`;
  });
  return `M${corners.join("L")}Z`;
}

const CELL = "M-5-5h10v10h-10z";
const ISLAND =
  "M-4.2-1.6Q-4.4-4.2-1.6-4.2Q0-3.6 1.8-4.3Q4.4-4.2 4.1-1.2Q4.7 1 4 2.6Q3.2 4.6 0.6 4.1Q-1.6 4.6-3.2 3.8Q-4.8 2.4-4 0.4Z";
const FLASK = "M-1.2-3H1.2M-0.8-3V-0.8L-2.6 2.6H2.6L0.8-0.8V-3";

const SHAPES = {
  island: ISLAND,
  boat: "M-1.8-3.6A1.8 1.8 0 0 1 1.8-3.6V1.6L0.7 4.2H2V5.4H-2V4.2H-0.7L-1.8 1.6ZM0-2.4V-0.2M-0.8-1.6H0.8",
  start: buildDiscPath(2),
  surface: `${buildDiscPath(3.2)}M-1.8 0.3Q-0.9-1.1 0 0T1.8-0.3`,
  restart: "M0-2.2L2.2 0L0 2.2L-2.2 0Z",
  mine: buildSpikedPath(1.5),
  hit: buildStarPath(4.4, 2.1),
  miss: "M-1.9-1.9L1.9 1.9M-1.9 1.9L1.9-1.9",
  blast: CELL,
  suspected: CELL,
  suggested: `${buildDiscPath(4)}M0-5.5V-2.5M0 5.5V2.5M-5.5 0H-2.5M5.5 0H2.5`,
  route: "M-5 0H5",
  silence: "M-5 0H5",
  hole: buildDiscPath(3.9),
  archer: buildSpikedPath(2.1),

  // Operation Dragon.
  "base-1": "M-1.8 2V-2L0 0.6L1.8-2V2",
  "base-2": "M1.4-2H-1.4V2H1.4M-1.4 0H1",
  "base-3": "M-1.4 2V-2H0.4A1.1 1.1 0 0 1 0.4 0.2H-1.4M0.2 0.2L1.5 2",
  helicopter: `${buildDiscPath(1.3)}M-3-3.4L3 2.6M-3 2.6L3-3.4M0 1.3V4.2M-1 4.2H1`,
  cruiser: "M-4.2 0.4H4.4L3 2.6H-3.4ZM-2 0.4V-1.2H1.6V0.4M-0.4-1.2V-3",
  site: FLASK,
  lab: FLASK,
  ruin: FLASK,
  zone: CELL,
  "zone-red": CELL,
  "zone-green": CELL,
  "zone-yellow": CELL,
  whirlpool: "M0 0a0.7 0.7 0 0 1 1.4 0a1.6 1.6 0 0 1-3.2 0a2.5 2.5 0 0 1 5 0a3.5 3.5 0 0 1-7 0a4.2 4.2 0 0 1 4.2-4.2",
  access: `${buildDiscPath(3.6)}${buildDiscPath(1.4)}M0-5V-3.6M0 5V3.6M-5 0H-3.6M5 0H3.6`,
  risen: ISLAND,
  port: "M0-2.8V2.8M-1.3-1.4H1.3M-2.5 0.8Q-2 2.8 0 2.8T2.5 0.8",
  field: "M1-4L-2.4 0.6H-0.2L-1 4L2.4-0.8H0.2Z",
  "current-n": "M-2.6 1.4L0-1.4L2.6 1.4",
  "current-e": "M-1.4-2.6L1.4 0L-1.4 2.6",
  "current-s": "M-2.6-1.4L0 1.4L2.6-1.4",
  "current-w": "M1.4-2.6L-1.4 0L1.4 2.6",
  kaos: `${buildDiscPath(1.6)}M0-4.4V4.4M-4.4 0H4.4`,
};

function createShape(kind, team, name = "") {
  const path = svg("path", { d: SHAPES[kind] ?? buildDiscPath(2.6), class: `${kind in SHAPES ? kind : "other"} ${TEAMS[team] ?? ""}` });
  if (name) path.append(svg("title", {}, name));
  return path;
}
