// Who held each station in a game: as lines of text, and as a form. A name is only ever set as text.

import { TEAM_TITLES, createButton, createElement, fetchJson } from "./dom.js";
import { msg } from "./i18n.js";

export const STATION_TITLES = { captain: msg("Captain"), mate: msg("First Mate"), engineer: msg("Engineer"), radio: msg("Radio Operator") };
const HELP_TEXTS = { paper: msg("Help: paper"), plot: msg("Help: plot"), guided: msg("Help: guided") };
const STATIONS = Object.keys(STATION_TITLES);

export const postFields = (path, fields) => fetchJson(path, { method: "POST", body: JSON.stringify(fields) });

// <bdi> keeps a right-to-left name from reordering the text around it.
export const createName = (name) => Object.assign(createElement("bdi", "", name), { translate: false });

// `players` has names by position, such as "blue-mate". Returns a line for each team of which anything is known.
export function createCrewLines(players, helpLevels = {}) {
  return Object.entries(TEAM_TITLES).flatMap(([team, title]) => {
    const held = STATIONS.filter((station) => `${team}-${station}` in players);
    const parts = [...Map.groupBy(held, (station) => players[`${team}-${station}`])].map(([name, stations]) => {
      const part = createElement("span");
      part.append(createName(name));
      if (stations.length < STATIONS.length) part.append(" ", createElement("small", "", stations.map((station) => STATION_TITLES[station]).join(", ")));
      return part;
    });
    if (helpLevels[team]) parts.push(createElement("small", "", HELP_TEXTS[helpLevels[team]]));
    const line = createElement("div", "crew");
    line.append(createElement("strong", team, title), ...parts);
    return parts.length ? [line] : [];
  });
}

// Opens a form for a past game's names, and calls `onSaved` with the game as it then is.
export async function editPlayers(game, onSaved) {
  const dialog = createElement("dialog", "lineup");
  const form = createElement("form");
  const knownNames = Object.assign(createElement("datalist"), { id: "known-names" });
  const problem = createElement("p", "warning");
  const answers = createElement("div", "answers");
  const cancel = Object.assign(createButton("", msg("Cancel"), () => dialog.close()), { type: "button" });
  problem.role = "alert";
  dialog.ariaLabel = msg("Who played?");
  answers.append(cancel, createElement("button", "button primary", msg("Save the names")));
  form.append(createElement("h2", "", dialog.ariaLabel), ...Object.keys(TEAM_TITLES).map((team) => createFields(team, game.players)));
  form.append(knownNames, problem, answers);
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const changed = [...form.querySelectorAll("input")].filter((input) => input.value !== input.dataset.initial);
    try {
      onSaved(await postFields(`/api/games/${encodeURIComponent(game.name)}/players`, Object.fromEntries(changed.map((input) => [input.name, input.value]))));
      dialog.close();
    } catch (error) {
      problem.textContent = error.message;
    }
  });
  dialog.addEventListener("close", () => dialog.remove());
  dialog.append(form);
  document.body.append(dialog);
  dialog.showModal();
  const { players } = await fetchJson("/api/standings");
  knownNames.append(...players.map(({ name }) => new Option(name)));
}

function createFields(team, players) {
  const fields = createElement("fieldset", team);
  fields.append(createElement("legend", "", TEAM_TITLES[team]));
  for (const [station, title] of Object.entries(STATION_TITLES)) {
    const name = `${team}-${station}`;
    const input = Object.assign(createElement("input"), { name, value: players[name] ?? "", autocomplete: "off" });
    input.dataset.initial = input.value;
    input.setAttribute("list", "known-names");
    const label = createElement("label", "", title);
    label.append(input);
    fields.append(label);
  }
  return fields;
}
