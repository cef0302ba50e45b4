// The home page: links back to a game, the shortcuts that start one, and the seats.

import { confirmClearTable, confirmFreeSeat } from "./confirm.js";
import {
  byId,
  createButton,
  createElement,
  createLink,
  fetchJson,
  formatName,
  formatPlayer,
  getTeam,
  loadSetting,
  postJson,
  saveSetting,
  showNotices,
} from "./dom.js";
import { msg } from "./i18n.js";
import { getUnreachableReason } from "./link.js";
import { showPastGames } from "./past-games.js";
import { showUsbBoards } from "./usb.js";

const REFRESH_MS = 2000;

let shownJson = "";
let errors = []; // from the last shortcut

async function refresh() {
  const summary = await fetchJson("/api/summary").catch(() => null);
  showNotices(summary ? [...summary.notices, ...errors] : [getUnreachableReason()]);
  if (!summary || JSON.stringify(summary) === shownJson) return;
  shownJson = JSON.stringify(summary);
  byId("join").hidden = !summary.lan;
  byId("lan-hint").hidden = summary.lan;
  if (!byId("missions").children.length) {
    byId("missions").append(...Object.entries(summary.missions).map(([name, title]) => new Option(title, name)));
  }
  if (summary.bot) {
    byId("bots-legend").textContent = msg("Your crewmates' level, and your bot's pace");
    byId("play-now").textContent = msg("Play now against {bot}", { bot: summary.bot });
  }
  showResumeLinks(summary);
  showSeats(summary);
  showUsbBoards(summary.usb, refresh);
  showPastGames();
}

function showResumeLinks({ playing, resuming, seats, names, real, lan }) {
  byId("under-way").hidden = !playing;
  byId("under-way-title").textContent = resuming ? msg("A saved game is waiting") : msg("A game is under way");
  const occupied = Object.keys(seats).filter((seat) => seats[seat].length && !real.includes(seat));
  const links = occupied.map((seat) => {
    const link = createLink("button primary", msg("Go back to {player}", { player: formatPlayer(seat, names) }), `/seat/${seat}`);
    link.addEventListener("click", (event) => {
      event.preventDefault();
      openSeat(`/api/return/${seat}`);
    });
    return link;
  });
  // With phones the seats are other people's, and the host would see their secrets.
  if (lan) links.splice(0, links.length, createLink("button primary", msg("Go back to the codes"), "/join"));
  if (!links.length) links.push(createLink("button primary", msg("Go back to the table"), "/table"));
  byId("ways-back").replaceChildren(...links);
}

function showSeats({ seats, names, pages, away, real }) {
  byId("seats").replaceChildren(
    ...Object.entries(seats).map(([seat, stations]) => {
      const seatLink = createLink(`button ${getTeam(seat)}`, formatName(seat), `/seat/${seat}${stations.length || pages[seat] ? "" : "#join"}`);
      const isAway = away.includes(seat);
      if (names[seat]) seatLink.append(createElement("small", "player", names[seat]));
      if (real.includes(seat)) seatLink.append(createElement("small", "player", msg("real console")));
      const unmanned = real.includes(seat) ? "" : pages[seat] ? msg("open") : msg("free");
      seatLink.append(createElement("small", "", isAway ? msg("away") : stations.join(", ") || unmanned));
      const item = createElement("div");
      item.append(seatLink);
      if (stations.length && !real.includes(seat)) item.append(createButton("tiny", msg("Free the seat"), () => freeSeat(seat)));
      return item;
    }),
  );
}

async function freeSeat(seat) {
  if (await confirmFreeSeat(seat)) await postJson(`/api/free/${seat}`).finally(refresh);
}

// `path` prepares a seat, and names it.
async function openSeat(path, confirm = () => true) {
  errors = [];
  try {
    if (await confirm()) location.href = `/seat/${(await postJson(path)).seat}`;
  } catch (error) {
    if (!(error instanceof TypeError)) errors = [error.message]; // A TypeError means no response.
    await refresh();
    scrollTo(0, 0);
  }
}

byId("play").addEventListener("submit", (event) => {
  event.preventDefault();
  const choices = Object.fromEntries(new FormData(event.target));
  saveSetting("play now", choices);
  openSeat(`/api/play?${new URLSearchParams({ ...choices, side: "ask" })}`, confirmClearTable);
});
// A first game is in turns, as the page has it. Later ones begin from the last choices.
for (const name of ["stations", "pace", "bots"]) byId("play").elements[name].value = loadSetting("play now")?.[name];
byId("training").addEventListener("click", () => openSeat("/api/training"));
byId("radio-aid").addEventListener("click", () => openSeat("/api/radio-aid"));
byId("uboat").addEventListener("click", () => openSeat("/api/uboat"));

// The page is inert until its listeners exist and its sections are in place, or a click would be lost.
refresh().finally(() => (document.querySelector("main").inert = false));
addEventListener("pageshow", (event) => event.persisted && refresh());
setInterval(() => document.hidden || refresh(), REFRESH_MS);
