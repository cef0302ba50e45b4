// The shared screen: what both crews have heard, and at the end the debrief.

import { Buzzer } from "./buzzer.js";
import { Chart } from "./debrief-chart.js";
import { byId, createElement, createToggle, formatName } from "./dom.js";
import { addPageQuery, msg } from "./i18n.js";
import { connect } from "./link.js";
import { keepScreenAwake } from "./stay-awake.js";
import { Voice } from "./voice.js";

const TEAMS = ["blue", "yellow"];
const STATE_TEXTS = { away: msg("away"), ready: msg("ready") };
const MAX_LISTED = 12;
const LOW_CLOCK_SECONDS = 10;
const HIGHLIGHT_COUNT = 3; // announcements
const UNLISTED_KINDS = ["turn", "resume", "stop"]; // The headline and the big STOP show these.
const VERDICT_SHOWN_MS = 6000; // before the debrief takes the screen

const buzzer = new Buzzer(createToggle("sound", true));
const voice = new Voice("voice", true);
let chart = null;
let position = null;
let blasts = [];
let recent = []; // announcements, of which the last that names cells or sectors is shown on the chart
let debriefUrl = "";
let isOver = false; // The consoles show a result.
let debriefTimer;

if (location.search.includes("token")) document.querySelector(".brand").removeAttribute("href");
for (const gesture of ["pointerup", "keydown"]) addEventListener(gesture, () => (byId("unmute").hidden = true));
keepScreenAwake();
connect("/ws/watch", onMessage, () => onMessage({ chart: null, earlier: [], position: null, blasts: [], players: [], debrief: "", is_over: false }));

function onMessage(message) {
  if ("chart" in message) {
    chart = message.chart && new Chart(byId("chart"), message.chart);
    recent = [];
    byId("announcements").replaceChildren();
    listAnnouncements(message.earlier);
  }
  if ("headline" in message) byId("headline").textContent = message.headline;
  if ("players" in message) showPlayers(message.players);
  if ("position" in message) position = message.position;
  if ("clocks" in message) showClocks(message.clocks);
  if ("blasts" in message) blasts = message.blasts;
  debriefUrl = message.debrief ?? debriefUrl;
  isOver = message.is_over ?? isOver;
  if ("debrief" in message || "is_over" in message) showDebrief(isOver && debriefUrl);
  if (message.announced) {
    listAnnouncements(message.announced);
    voice.announce(message.announced);
    for (const { kind, tune } of message.announced) buzzer.playTune(tune, kind === "stop");
  }
  if (Object.keys(message).length) draw();
}

function showClocks([turnSeconds, gameSeconds]) {
  for (const [id, seconds] of [["turn-clock", turnSeconds], ["game-clock", gameSeconds]]) {
    byId(id).hidden = seconds === null;
    byId(id).classList.toggle("low", seconds <= LOW_CLOCK_SECONDS);
    byId(id).querySelector("b").textContent = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  }
}

function showPlayers(players) {
  byId("crews").hidden = !players.length;
  for (const team of TEAMS) {
    const rows = players.filter((item) => item.team === team).map(({ name, stations, state }) => {
      const row = createElement("li");
      row.append(createElement("b", "", name), createElement("span", state, STATE_TEXTS[state] ?? ""), createElement("small", "", stations.join(", ")));
      return row;
    });
    document.querySelector(`#crews .${team} ul`).replaceChildren(...rows);
  }
}

function listAnnouncements(announcements) {
  const items = byId("announcements");
  for (const item of announcements.filter(({ kind }) => !UNLISTED_KINDS.includes(kind))) {
    items.prepend(createElement("li", item.kind === "over" ? "both" : item.team, item.text));
    recent = [...recent, item].slice(-HIGHLIGHT_COUNT);
  }
  while (items.childElementCount > MAX_LISTED) items.lastElementChild.remove();
}

function draw() {
  byId("game").classList.toggle("waiting", !(chart && position));
  byId("stop").hidden = !position?.stop;
  if (!(chart && position)) return;
  const { reached, searched, team } = recent.findLast((item) => item.reached.length || item.searched.length) ?? {};
  chart.showAnnounced({ blasts, things: position.things, reached, searched, team: TEAMS.indexOf(team) });
  TEAMS.forEach(drawBoat);
  byId("stop").className = position.stop;
  if (position.stop) byId("stop").firstElementChild.textContent = msg("called by {team}", { team: formatName(position.stop) });
}

function drawBoat(team, index) {
  const card = byId("boats").children[index];
  const remaining = Math.max(0, position.hull - position.damage[index]);
  const hull = card.querySelector(".hull");
  hull.setAttribute("aria-label", msg("hull {remaining} of {total}", { remaining, total: position.hull }));
  hull.replaceChildren(...Array.from({ length: position.hull }, (_, box) => createElement("i", box < remaining ? "" : "lost")));
  card.querySelector("p").textContent = !remaining ? msg("Sunk") : position.surfaced[index] ? msg("Surfaced") : msg("Dived");
  card.classList.toggle("to-play", position.to_play === team);
}

// Nobody may be near a television to click, so the debrief opens automatically, and closes with the result screen.
function showDebrief(url) {
  clearTimeout(debriefTimer);
  byId("replay").replaceChildren();
  byId("replay").hidden = true;
  byId("game").hidden = false;
  if (!url) return;
  debriefTimer = setTimeout(() => {
    const frame = Object.assign(createElement("iframe"), { title: msg("Debrief"), src: `${addPageQuery(url)}#autoplay` });
    byId("replay").replaceChildren(frame);
    byId("replay").hidden = false;
    byId("game").hidden = true;
  }, VERDICT_SHOWN_MS);
}
