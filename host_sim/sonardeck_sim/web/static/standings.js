// The host's page of ratings, of crews for the next game, and of merged names.

import { TEAM_TITLES, byId, createButton, createElement, fetchJson, loadSetting, saveSetting, showNotices } from "./dom.js";
import { msg, msgPlural } from "./i18n.js";
import { STATION_TITLES, createCrewLines, createName, postFields } from "./lineups.js";

const OMISSION_TEXTS = {
  unnamed: (count) => msgPlural("{count} game has no names.", "{count} games have no names.", count),
  practice: (count) => msgPlural("{count} game was practice.", "{count} games were practice.", count),
  unfinished: (count) => msgPlural("{count} game is unfinished.", "{count} games are unfinished.", count),
  unreadable: (count) => msgPlural("{count} record cannot be read.", "{count} records cannot be read.", count),
};

const present = new Set(loadSetting("present") ?? []);
let standings = { players: [], merges: [] };
let shownStation = ""; // empty for the overall ratings
let gamesAhead = 0;

async function reportErrors(action) {
  try {
    await action();
    showNotices([]);
  } catch (error) {
    showNotices([error.message]);
  }
}

const listPeople = () => standings.players.filter(({ bot }) => !bot).map(({ name }) => name);

function showStandings(latest) {
  standings = latest;
  const omissions = Object.entries(standings.left_out).map(([reason, count]) => OMISSION_TEXTS[reason](count));
  byId("totals").textContent = [msgPlural("{count} game counts.", "{count} games count.", standings.game_count), ...omissions].join(" ");
  for (const [spelling, name] of standings.merges) if (present.delete(spelling)) present.add(name);
  showTable();
  showPeople();
  showMerges();
}

function showTable() {
  for (const button of byId("views").children) button.ariaPressed = button.value === shownStation;
  const scores = standings.players
    .filter(({ stations }) => !shownStation || stations[shownStation])
    .map((player) => ({ ...player, ...player.stations[shownStation] }))
    .sort((first, second) => second.rating - first.rating);
  let rank = 0;
  const rows = scores.map(({ name, bot, rating, deviation, games, wins }) => {
    const row = createElement("tr", bot ? "bot" : "");
    const nameCell = Object.assign(createElement("th"), { scope: "row" });
    const ratingCell = createElement("td", "", rating);
    nameCell.append(createName(name));
    ratingCell.append(createElement("small", "", bot ? "" : `±${deviation}`));
    row.append(createElement("td", "", bot ? "" : ++rank), nameCell, ratingCell, createElement("td", "", games), createElement("td", "", wins));
    return row;
  });
  byId("rows").replaceChildren(...rows);
  byId("table").hidden = !rows.length;
}

function showPeople() {
  const names = [...new Set([...listPeople(), ...present])].sort((first, second) => first.localeCompare(second));
  const labels = names.map((name) => {
    const box = Object.assign(createElement("input"), { type: "checkbox", checked: present.has(name) });
    box.addEventListener("change", () => setPresent(name, box.checked));
    const label = createElement("label");
    label.append(box, createName(name));
    return label;
  });
  byId("people").replaceChildren(...labels);
  clearSuggestion();
}

function setPresent(name, isPresent) {
  present[isPresent ? "add" : "delete"](name);
  saveSetting("present", [...present]);
  clearSuggestion();
}

function clearSuggestion() {
  byId("suggestion").replaceChildren();
  byId("rotate").hidden = true;
  byId("suggest").disabled = present.size < 2;
}

async function showSuggestion(count) {
  const plan = await postFields("/api/standings/crews", { names: [...present], games_ahead: count });
  const players = Object.keys(TEAM_TITLES).flatMap((team) => Object.entries(plan[team]).map(([station, name]) => [`${team}-${station}`, name]));
  const lines = createCrewLines(Object.fromEntries(players));
  if (plan.sitting_out.length) {
    lines.push(createElement("div", "crew"));
    lines.at(-1).append(createElement("b", "", msg("Sitting out")), ...plan.sitting_out.map(createName));
  }
  const summary = msg("Game {number}: Blue's chance is about {percent}%.", { number: count + 1, percent: Math.round(100 * plan.blue_chance) });
  byId("suggestion").replaceChildren(...lines, createElement("p", "", summary));
  byId("rotate").hidden = false;
  gamesAhead = count;
}

function showMerges() {
  const people = listPeople();
  byId("merging").hidden = people.length < 2 && !standings.merges.length;
  for (const select of byId("merge").querySelectorAll("select")) {
    select.replaceChildren(new Option(), ...people.map((name) => new Option(name, name)));
    select.required = true;
  }
  const rows = standings.merges.map(([spelling, name]) => {
    const row = createElement("li");
    const unmerge = () => reportErrors(async () => showStandings(await postFields("/api/standings/unmerge", { spelling })));
    row.append(createName(spelling), "→", createName(name), createButton("small", msg("Undo"), unmerge));
    return row;
  });
  byId("merges").replaceChildren(...rows);
}

for (const [station, title] of Object.entries({ "": msg("Overall"), ...STATION_TITLES })) {
  const button = createButton("small", title, () => {
    shownStation = station;
    showTable();
  });
  byId("views").append(Object.assign(button, { value: station }));
}
byId("suggest").addEventListener("click", () => reportErrors(() => showSuggestion(0)));
byId("rotate").addEventListener("click", () => reportErrors(() => showSuggestion(gamesAhead + 1)));
byId("add-person").addEventListener("submit", (event) => {
  event.preventDefault();
  const name = new FormData(event.target).get("name").trim();
  if (name) setPresent(name, true);
  event.target.reset();
  showPeople();
});
byId("merge").addEventListener("submit", (event) => {
  event.preventDefault();
  reportErrors(async () => showStandings(await postFields("/api/standings/merge", Object.fromEntries(new FormData(event.target)))));
});
await reportErrors(async () => showStandings(await fetchJson("/api/standings")));
