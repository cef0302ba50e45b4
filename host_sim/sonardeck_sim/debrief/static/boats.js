// Each boat's card: its hull, how well it is hidden, its gauges and its Engineer's sheet.

class BoatCard {
  element = byId("boat").content.firstElementChild.cloneNode(true);
  checkbox = this.element.querySelector("input");
  #timeline;
  #team;

  constructor(timeline, team) {
    this.#timeline = timeline;
    this.#team = team;
    const counts = timeline.moments.slice(1).map(({ state }) => state.suspected[team].length).sort((first, second) => first - second);
    this.element.classList.add(TEAMS[team]);
    this.#find(".name").textContent = NAMES[team];
    if (counts.length) this.#find(".aside").textContent = msg("usually {median}, at worst {least}", { median: counts[counts.length >> 1], least: counts[0] });
  }

  // `suggestion` may name a gauge's `system` or a `symbol` to mark.
  show(index, suggestion = {}) {
    const [team, { hull, moments, tracks, outfits }] = [this.#team, this.#timeline];
    const { damage, surfaced, suspected, [TEAMS[team]]: boat } = moments[index].state;
    const latestPoint = tracks[team].findLast((point) => point.moment <= index);
    const remaining = hull - damage[team];
    this.#find(".hull").setAttribute("aria-label", msg("hull {remaining} of {total}", { remaining, total: hull }));
    this.#find(".hull").replaceChildren(...createBoxes(hull, remaining));
    this.#find(".where").textContent = latestPoint ? describePosition(formatCell(latestPoint.cell), remaining <= 0, surfaced[team]) : msg("not yet started");
    this.#find(".cells").textContent = msgPlural("could be in {count} cell", "could be in {count} cells", suspected[team].length);
    this.#find(".gauges").replaceChildren(...outfits[team].gauges.map((gauge) => createGauge(gauge, boat, suggestion)));
    this.#find(".sheet").replaceChildren(...outfits[team].panels.map((panel) => createPanel(panel, boat, suggestion)));
    const crossed = outfits[team].panels.flatMap(({ symbols }) => symbols).filter(({ index: symbol }) => hasBit(boat.crossed, symbol));
    const names = crossed.map(({ name }) => name).join(", ");
    this.#find(".sheet").setAttribute("aria-label", names ? msg("Engineer's sheet, crossed: {symbols}", { symbols: names }) : msg("Engineer's sheet, nothing crossed"));
  }

  #find(selector) {
    return this.element.querySelector(selector);
  }
}

const hasBit = (bits, index) => Boolean((bits >> index) & 1);
const createBoxes = (count, filledCount) => Array.from({ length: count }, (_, box) => html("i", { class: box < filledCount ? "" : "empty" }));

function describePosition(cell, isSunk, isSurfaced) {
  if (isSunk) return msg("sunk at {cell}", { cell });
  return isSurfaced ? msg("surfaced at {cell}", { cell }) : msg("dived at {cell}", { cell });
}

function createGauge({ system, name, boxes }, { banks, broken }, suggestion) {
  const isBroken = hasBit(broken, system);
  const values = { system: name, level: banks[0][system], total: boxes };
  const label = isBroken ? msg("{system}: {level} of {total}, broken", values) : msg("{system}: {level} of {total}", values);
  const gauge = html("div", { role: "img", "aria-label": label, title: label, class: `is-${["red", "green", "yellow"][system >> 1]}` });
  gauge.classList.toggle("broken", isBroken);
  gauge.classList.toggle("suggested", suggestion.system === system);
  return populate(gauge, {}, [html("span", {}, name), html("div", {}, banks.map((bank) => html("div", { class: "boxes" }, createBoxes(boxes, bank[system]))))]);
}

function createPanel({ name, symbols }, { crossed }, suggestion) {
  const items = symbols.map(({ index, name: symbolName, kind, circuit }) => {
    const symbol = html("i", { class: `is-${kind} circuit-${circuit ?? "none"}`, title: symbolName }, symbolName.slice(1));
    symbol.classList.toggle("crossed", hasBit(crossed, index));
    symbol.classList.toggle("suggested", suggestion.symbol === index);
    return symbol;
  });
  return html("div", {}, html("b", {}, name), items);
}
