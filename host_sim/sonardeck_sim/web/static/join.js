// The host's page of QR codes. A seat's code is covered once it is taken, or a game is on, so that
// the other crew cannot scan it.

import { askConfirmation, confirmClearTable, confirmFreeSeat } from "./confirm.js";
import { byId, fetchJson, formatName, getTeam, postJson, showNotices } from "./dom.js";
import { addPageQuery, msg, msgPlural } from "./i18n.js";
import { getUnreachableReason } from "./link.js";
import { showUsbBoards } from "./usb.js";

const REFRESH_MS = 1000;
const REVEAL_MS = 20_000;

const cards = new Map(); // by seat
history.replaceState(null, "", location.pathname); // The token is in a cookie now.

function addCard(seat) {
  const root = byId("seat-card").content.firstElementChild.cloneNode(true);
  const card = { root, link: "", shownUntil: 0, pages: 0 };
  root.classList.add(getTeam(seat));
  root.dataset.seat = seat;
  root.querySelector("h2").textContent = formatName(seat);
  root.querySelector("img").alt = msg("QR code for {seat}", { seat: formatName(seat) });
  const revealCode = () => (card.shownUntil = Date.now() + REVEAL_MS);
  const actions = {
    show: revealCode,
    renew: () => postJson(`/api/renew/${seat}`).then(revealCode),
    free: async () => (await confirmFreeSeat(seat)) && postJson(`/api/free/${seat}`),
    admit: () => postJson(`/api/asking/${seat}/admit`),
    refuse: () => postJson(`/api/asking/${seat}/refuse`),
  };
  for (const button of root.querySelectorAll("[data-do]")) onClick(button, actions[button.dataset.do]);
  byId("seat-cards").append(root);
  cards.set(seat, card);
  return card;
}

function showCard(seat, { playing, seats, names, phones, away, real, asking, covered }) {
  const card = cards.get(seat) ?? addCard(seat);
  const find = (selector) => card.root.querySelector(selector);
  const [{ link, pages }, stations] = [phones[seat], seats[seat]];
  if (link !== card.link) find("img").src = `/api/code/${seat}?drawn=${Date.now()}`;
  if (pages > card.pages) card.shownUntil = 0;
  find("a").href = `/seat/${seat}${stations.length || pages ? "" : "#join"}`;
  Object.assign(card, { link, pages });

  const hasRequest = asking.includes(seat);
  const isCovered = hasRequest || real.includes(seat) || (covered.includes(seat) && Date.now() > card.shownUntil);
  find("img").hidden = isCovered;
  find(".cover").hidden = !isCovered;
  const absent = real.includes(seat) ? msg("A real console") : stations.length ? msg("Away") : msg("Free");
  const presence = pages > 1 ? msgPlural("Open on {count} screen", "Open on {count} screens", pages) : pages ? msg("Connected") : absent;
  find("b").textContent = names[seat] || presence;
  find("span").textContent = [names[seat] && presence, stations.join(", ")].filter(Boolean).join(" · ");
  find('[data-do="free"]').hidden = !stations.length || (playing && away.includes(seat)) || real.includes(seat);
  find('[data-do="show"]').hidden = real.includes(seat);
  find(".usual").hidden = hasRequest;
  find(".asking").hidden = !hasRequest;
}

function showTable(table) {
  showNotices(table.notices);
  showUsbBoards(table.usb, refresh);
  byId("debrief").hidden = !table.debrief;
  byId("debrief").href = addPageQuery(`/debrief/${encodeURIComponent(table.finished_game)}`);
  byId("wifi-step").hidden = table.watch.startsWith("https:"); // as with --public-url
  byId("steps").hidden = table.playing;
  byId("under-way").hidden = !table.playing;
  byId("clear").hidden = table.real_hub;
  byId("new-crews").hidden = table.real_hub || table.playing || !table.covered.length;
  byId("under-way-title").textContent = table.resuming ? msg("A saved game is waiting.") : msg("A game is under way.");
  for (const seat of Object.keys(table.seats)) showCard(seat, table);
  if (byId("watch-link").href !== table.watch) {
    Object.assign(byId("watch-link"), { href: table.watch, textContent: table.watch });
    byId("watch-code").src = `/api/code/watch?drawn=${Date.now()}`;
  }
}

async function refresh() {
  const table = await fetchJson("/api/phones").catch(() => null);
  byId("lost").textContent = table ? "" : getUnreachableReason();
  if (table) showTable(table);
}

function onClick(button, action) {
  button.addEventListener("click", () => Promise.resolve(action()).finally(refresh));
}

for (const id of ["clear", "new-crews"]) onClick(byId(id), async () => (await confirmClearTable()) && postJson("/api/clear"));
onClick(byId("renew-watch"), () => postJson("/api/renew/watch"));
onClick(byId("renew-all"), async () => {
  const detail = msg("Every phone and screen is shut out until it scans its new code. The game stays as it is.");
  if (await askConfirmation(msg("Renew every code?"), detail, msg("Keep the codes"), msg("Renew them"))) await postJson("/api/renew");
});
refresh();
setInterval(refresh, REFRESH_MS);
