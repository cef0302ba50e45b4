// A WebSocket that reconnects automatically. It also shows what every live page has: the connection
// error, the table's notices, and the link to the debrief.
//
// The seat page reaches the server only through this module, which the static site replaces.

import { byId, fetchJson, showNotices } from "./dom.js";
import { addPageQuery, msg } from "./i18n.js";

const CODE_REFUSED = msg("This code no longer works. Ask the host for a new one.");
// The close codes of open_pages.py.
const CLOSE_MESSAGES = {
  4000: msg("This is open in too many places. Reload to use it here."),
  4001: CODE_REFUSED,
  4002: msg("The host has freed this seat. Reload to come back."),
  4003: msg("You have moved to another seat, so you can close this page."),
};
const SERVICE_RESTART = 1012; // the close code of `sonardeck sim --reload`
const RETRY_MS = 1000;
const HEARTBEAT_TIMEOUT_MS = 4000; // The server sends a heartbeat every second.

export const getSeat = () => location.pathname.split("/").at(-1);
export const fetchFace = () => fetchJson("/api/face");

// Returns the likeliest reason why the server is unreachable.
export function getUnreachableReason() {
  const onHost = ["127.0.0.1", "localhost", "[::1]"].includes(location.hostname) && !location.search.includes("token");
  if (onHost) return msg("No table. Is sonardeck sim still running?");
  if (location.protocol === "https:") return msg("Cannot reach the table. Is this device online, and is the table still running?");
  if (!navigator.onLine) return msg("This device is offline. Join the table's Wi-Fi again.");
  return msg("Cannot reach the table. Is this device on its Wi-Fi, and is the table still running?");
}

// Returns the send function. Messages sent while disconnected are dropped, not queued.
// The server sends a new socket the full state, so `onOpen` should clear what the page shows.
export function connect(path, onMessage, onOpen = () => {}) {
  let socket;
  let timer;
  let isClosedPermanently = false;

  function showError(message) {
    byId("lost").textContent = message;
    document.body.classList.toggle("disconnected", message !== "");
  }

  function showDebrief(url) {
    byId("debrief").hidden = !url;
    byId("debrief").href = addPageQuery(url || "/debrief");
  }

  function schedule(delay, action) {
    clearTimeout(timer);
    timer = setTimeout(action, delay);
  }

  function closeSocket() {
    clearTimeout(timer);
    if (!socket) return;
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
  }

  function closePermanently(reason) {
    isClosedPermanently = true;
    closeSocket();
    showError(reason);
  }

  // A socket can fail with no close event, as when the Wi-Fi drops. On a repeat, show the reason.
  function reconnect() {
    showError(byId("lost").textContent || !navigator.onLine ? getUnreachableReason() : msg("Rejoining…"));
    openSocket();
  }

  function openSocket() {
    if (isClosedPermanently) return;
    closeSocket();
    socket = new WebSocket(`${location.origin.replace(/^http/, "ws")}${addPageQuery(path)}`);
    schedule(HEARTBEAT_TIMEOUT_MS, reconnect);
    socket.onopen = () => {
      showError("");
      showDebrief("");
      showNotices([]);
      onOpen();
    };
    socket.onmessage = (event) => {
      schedule(HEARTBEAT_TIMEOUT_MS, reconnect);
      const message = JSON.parse(event.data);
      if ("debrief" in message) showDebrief(message.debrief);
      if ("notices" in message) showNotices(message.notices);
      onMessage(message);
    };
    socket.onclose = async ({ code }) => {
      if (code in CLOSE_MESSAGES) return closePermanently(CLOSE_MESSAGES[code]);
      schedule(code === SERVICE_RESTART ? 0 : RETRY_MS, openSocket);
      if (!byId("lost").textContent) showError(msg("Rejoining…"));
      // Browsers hide the HTTP status of a refused socket, but not that of a fetch.
      const response = await fetch(location.href, { method: "HEAD" }).catch(() => null);
      if (response?.status === 403) closePermanently(CODE_REFUSED);
      else if (!response && socket.readyState !== WebSocket.OPEN) showError(getUnreachableReason());
    };
  }

  // Reconnect on wake without waiting for the timeout: the socket may have failed meanwhile.
  document.addEventListener("visibilitychange", () => document.hidden || openSocket());
  addEventListener("online", openSocket);
  addEventListener("offline", () => location.search.includes("token") && reconnect());
  // A page in the back/forward cache must not count as open.
  addEventListener("pagehide", closeSocket);
  addEventListener("pageshow", (event) => event.persisted && openSocket());
  openSocket();
  return (message) => socket.readyState === WebSocket.OPEN && socket.send(JSON.stringify(message));
}
