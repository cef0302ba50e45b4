// The home page's list of past games, each with its debrief.

import { byId, createButton, createElement, createLink, fetchJson } from "./dom.js";
import { addPageQuery, msg } from "./i18n.js";
import { createCrewLines, editPlayers } from "./lineups.js";

let oldestShown = "";

export async function showPastGames() {
  byId("games").replaceChildren(...(await fetchRows("/api/games")));
  byId("past").hidden = !byId("games").children.length;
}

async function fetchRows(path) {
  const { games, more } = await fetchJson(path);
  oldestShown = games.at(-1)?.name;
  byId("older").hidden = !more;
  return games.map(makeRow);
}

function makeRow(game) {
  const { name, title, verdict, winner, setup, error } = game;
  const row = createElement("li");
  row.append(createElement("time", "", title));
  if (error) {
    row.append(createElement("span", "warning", error));
    return row;
  }
  const url = `/debrief/${encodeURIComponent(name)}`;
  const save = createLink("button small", msg("Save"), addPageQuery(url));
  save.download = `sonardeck-${name}.html`;
  row.append(createElement("b", winner, verdict), createElement("span", "", setup));
  row.append(createLink("button small", msg("Debrief"), addPageQuery(url)), save);
  row.append(createButton("small", msg("Names"), () => editPlayers(game, (edited) => row.replaceWith(makeRow(edited)))));
  if (game.practice) row.querySelector("span").append(createElement("em", "", msg("Practice")));
  row.append(...createCrewLines(game.players, game.help));
  return row;
}

byId("older").addEventListener("click", async () => {
  byId("games").append(...(await fetchRows(`/api/games?${new URLSearchParams({ before: oldestShown })}`)));
});
