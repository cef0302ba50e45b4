// Binds the slider to the views that it controls.

const UNTIMED_S = 3; // between two moments, if the record has no times
const MAX_WAIT_S = 10;
const HIGHLIGHT_HOLD_MS = 900; // on a key moment
const ADDRESS_DELAY_MS = 300; // Browsers limit the rate of history.replaceState.

const timeline = JSON.parse(byId("data").textContent);
const { moments } = timeline;
const lastIndex = moments.length - 1;
const slider = byId("slider");
let playTimer = null;
let addressTimer = null;

// Each moment arrives with only what changed in it.
moments.reduce((previous, moment) => {
  if (moment.state.suspected) moment.state.suspected = moment.state.suspected.map(parseCells);
  return (moment.state = { ...previous, ...moment.state });
}, {});

function parseCells(hex) {
  return [...BigInt(`0x${hex}`).toString(2)].reverse().flatMap((bit, cell) => (bit === "1" ? [cell] : []));
}

const formatTime = (index) => (moments[index].seconds === undefined ? "" : formatMinutes(moments[index].seconds));
const formatLabel = (index) => formatTime(index) || String(index);
const getIndex = () => Number(slider.value);
// An address names an order of the record, so it stays valid if the moments are grouped otherwise.
const getAddress = (index) => `#order-${moments[index].number}`;

function parseAddress(hash) {
  const match = /^#order-(\d+)$/.exec(hash);
  return match ? moments.findLastIndex(({ number }) => number <= Number(match[1])) : null;
}

// The query is dropped because it may hold a seat's token. The server has put that in a cookie.
function showAddress(index) {
  const url = Object.assign(new URL(location.href), { search: "", hash: getAddress(index) });
  byId("address").href = url;
  const { record } = byId("play-from").dataset;
  byId("play-from").hidden = !record || location.protocol === "file:";
  byId("play-from").href = `/table#${new URLSearchParams({ record, orders: moments[index].orderCount })}&play`;
  byId("copied").hidden = true;
  clearTimeout(addressTimer);
  addressTimer = setTimeout(() => history.replaceState(null, "", url), ADDRESS_DELAY_MS);
}

function showHeading() {
  document.title = `${timeline.title} · ${msg("Sonardeck debrief")}`;
  byId("verdict").textContent = timeline.verdict;
  byId("verdict").className = TEAMS[timeline.winner] ?? "";
  byId("facts").textContent = [timeline.title, ...timeline.facts, formatTime(lastIndex)].filter(Boolean).join(" · ");
  byId("save").hidden = location.protocol === "file:";
  byId("save").download = `sonardeck-${timeline.title.replace(/\W+/g, "-")}.html`;
  populate(clearChildren(byId("notes")), {}, timeline.notes.map((note) => html("p", {}, note)));
}

function showLegend() {
  const entries = new Map([
    [msg("start"), ["start", 0]],
    [msg("route"), ["route", 0]],
    [msg("silence"), ["silence", 0]],
    [msg("surfaced here"), ["surface", 0]],
    [msg("blast that hurt"), ["hit", 0]],
    [msg("blast that missed"), ["miss", 0]],
    [msg("could be here"), ["suspected", 0]],
    [msg("route restarted"), ["restart", 0]],
    [msg("the coach's choice"), ["suggested"]],
  ]);
  const usedKinds = new Set(["route", "suspected", ...timeline.tracks.flat().map(({ how }) => how)]);
  for (const { hit } of moments.flatMap(({ blasts = [] }) => blasts)) usedKinds.add(hit ? "hit" : "miss");
  if (timeline.advice.length) usedKinds.add("suggested");
  for (const [name, [kind]] of entries) if (!usedKinds.has(kind)) entries.delete(name);
  for (const things of new Set([timeline.fixtures, ...moments.map(({ state }) => state.things)])) {
    for (const { kind, name, team } of things) if (!entries.has(name)) entries.set(name, [kind, team]);
  }
  const items = [...entries].map(([name, look]) => html("li", {}, svg("svg", { viewBox: "-5 -5 10 10" }, createShape(...look)), name));
  byId("legend").replaceChildren(...items);
}

function makeHighlights() {
  return moments.flatMap(({ highlights = [] }, index) =>
    highlights.map(({ kind, text }) => {
      const button = html("button", { class: `is-${kind}` }, html("time", {}, formatLabel(index)), html("span", {}, text));
      button.addEventListener("click", () => seek(index));
      return { index, item: html("li", {}, button) };
    }),
  );
}

function showMoment() {
  const index = getIndex();
  const { team, order = "", says = [], comment = "" } = moments[index];
  const suggestions = coaching.show(index);
  const isShaded = (card, cardTeam) => card.checkbox.checked || suggestions.some(({ shadedTeam }) => shadedTeam === cardTeam);
  chart.show(index, boats.map(isShaded), suggestions);
  graph.show(index);
  boats.forEach((card, cardTeam) => card.show(index, suggestions.find((suggestion) => suggestion.team === cardTeam)));
  showAddress(index);
  byId("now").className = `card ${TEAMS[team] ?? ""}`;
  byId("order").textContent = order;
  byId("says").textContent = says.join(" · ");
  byId("comment").textContent = comment;
  byId("clock").replaceChildren(html("b", {}, formatTime(index)), " ", html("span", {}, msg("{number} of {total}", { number: index, total: lastIndex })));
  slider.setAttribute("aria-valuetext", `${formatTime(index) || index}: ${says.join(". ") || order}`);

  for (const entry of highlights) entry.item.className = entry.index > index ? "ahead" : entry.index === index ? "present" : "";
  const latest = highlights.findLast((entry) => entry.index <= index)?.item;
  const list = byId("highlights");
  const top = latest?.offsetTop ?? 0;
  if (top < list.scrollTop) list.scrollTop = top;
  else list.scrollTop = Math.max(list.scrollTop, top + (latest?.offsetHeight ?? 0) - list.clientHeight);
}

function seek(index) {
  pause();
  slider.value = index;
  showMoment();
}

function pause() {
  clearTimeout(playTimer);
  playTimer = null;
  byId("play").textContent = msg("Play");
}

function togglePlayback() {
  if (playTimer) return pause();
  if (getIndex() === lastIndex) seek(0);
  byId("play").textContent = msg("Pause");
  scheduleNextMoment();
}

function scheduleNextMoment() {
  const index = getIndex();
  if (index === lastIndex) return pause();
  const gap = moments[index + 1].seconds - moments[index].seconds;
  const wait = (1000 * (gap >= 0 ? Math.min(gap, MAX_WAIT_S) : UNTIMED_S)) / byId("speed").value;
  playTimer = setTimeout(() => {
    slider.value = index + 1;
    showMoment();
    scheduleNextMoment();
  }, Math.max(wait, moments[index].highlights ? HIGHLIGHT_HOLD_MS : 0));
}

const KEYS = {
  " ": togglePlayback,
  ArrowLeft: () => seek(getIndex() - 1),
  ArrowRight: () => seek(getIndex() + 1),
  PageUp: () => seek(highlights.findLast((entry) => entry.index < getIndex())?.index ?? 0),
  PageDown: () => seek(highlights.find((entry) => entry.index > getIndex())?.index ?? lastIndex),
  Home: () => seek(0),
  End: () => seek(lastIndex),
};

const chart = new Chart(byId("chart"), timeline);
const graph = new Graph(byId("graph"), moments, seek);
const boats = TEAMS.map((_, team) => new BoatCard(timeline, team));
const coaching = new Coaching(byId("crews"), timeline.advice, getAddress, formatLabel);
const highlights = makeHighlights();
byId("boats").replaceChildren(...boats.map((card) => card.element));
populate(clearChildren(byId("highlights")), {}, highlights.map(({ item }) => item));
showHeading();
showLegend();
showResponses(timeline.responses);
slider.max = lastIndex;
seek(parseAddress(location.hash) ?? lastIndex);
if (location.hash === "#autoplay") togglePlayback(); // as the shared screen asks

addEventListener("hashchange", () => seek(parseAddress(location.hash) ?? getIndex()));
byId("crews").addEventListener("click", (event) => {
  const link = event.target.closest("a") ?? event.target.closest("li")?.querySelector("a");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  seek(parseAddress(link.hash));
  (document.querySelector(".systems .suggested")?.closest(".card") ?? byId("chart")).scrollIntoView({ block: "nearest" });
});
byId("address").addEventListener("click", async (event) => {
  if (!navigator.clipboard) return; // Plain HTTP has none. The address bar shows the same link.
  event.preventDefault();
  await navigator.clipboard.writeText(byId("address").href);
  byId("copied").hidden = false;
});
for (const card of boats) card.checkbox.addEventListener("change", showMoment);
slider.addEventListener("input", () => seek(getIndex()));
byId("play").addEventListener("click", togglePlayback);
byId("back").addEventListener("click", KEYS.ArrowLeft);
byId("on").addEventListener("click", KEYS.ArrowRight);
addEventListener("keydown", (event) => {
  const isHandledByControl = event.target.matches(event.key === " " ? "button, select, summary, [type=checkbox]" : "select");
  if (!KEYS[event.key] || isHandledByControl || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  KEYS[event.key]();
});
// Blur a clicked control, or it would capture Space.
addEventListener("click", (event) => event.detail > 0 && event.target.closest("button, [type=checkbox]")?.blur());
