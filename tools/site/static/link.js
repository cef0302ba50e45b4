// Replaces the web table's link.js: the seat page's messages go to a worker in this browser.

import { byId, fetchJson, showNotices } from "./dom.js";
import { language, msg } from "./i18n.js";
import { listenToRecordsButtons, showRecords } from "./records.js";
import { startedWorker, workerFailure } from "./start-worker.js";

const LOCK_NAME = "sonardeck";
const LOCK_NOTICE_DELAY_MS = 1000; // A reloaded page may start before its predecessor has released the lock.
const STORAGE_NOTICES = {
  refused: msg("This browser refuses storage, so nothing is saved."),
  failed: msg("Storage is full or failing, so nothing is saved for now."),
};

const notices = {}; // by cause
let worker = null; // null while another tab has the console

export const getSeat = () => "blue-1";
export const fetchFace = () => fetchJson(new URL("face.json", import.meta.url));

// Returns the send function. Input is dropped until the console has shown its first screen.
export function connect(_path, onMessage, onOpen = () => {}) {
  let isOpen = false;
  let hasRequestedPersistence = false;

  function handleReport({ output, is_game_over: isGameOver, has_crashed: hasCrashed }) {
    if (!isOpen) {
      isOpen = true;
      byId("lost").textContent = "";
      onOpen();
      registerServiceWorker();
    }
    byId("debrief").hidden = !isGameOver;
    if (hasCrashed) setNotice("crash", msg("The console failed, and has restarted."));
    onMessage(output);
  }

  byId("options").prepend(byId("show-records"));
  byId("lost").textContent = msg("Starting…");
  acquireTabLock(() => startSession(handleReport));
  byId("play-here").addEventListener("click", takeOverFromOtherTab);
  byId("other-tab").addEventListener("close", () => worker || byId("other-tab").showModal());
  listenToRecordsButtons(() => worker?.postMessage({ listRecords: true }));
  document.addEventListener("visibilitychange", () => worker?.postMessage({ isHidden: document.hidden }));
  addEventListener("pageshow", (event) => event.persisted && location.reload());

  return (input) => {
    if (!isOpen || "do" in input) return false; // `do` is for a table with other players
    if (!hasRequestedPersistence) navigator.storage?.persist().catch(() => {}); // or the browser may evict the saves
    hasRequestedPersistence = true;
    worker?.postMessage({ input });
  };
}

function setNotice(cause, text) {
  notices[cause] = text;
  showNotices(Object.values(notices).filter(Boolean));
}

function startSession(onReport) {
  worker = startedWorker;
  workerFailure.then(() => (byId("lost").textContent = msg("The console cannot run. Reload the page to try again.")));
  worker.onmessage = ({ data }) => {
    if (data.output) onReport(data);
    else if (data.records) showRecords(data.records);
    else if (data.storageStatus === "conflict") yieldToOtherTab();
    else setNotice("storage", STORAGE_NOTICES[data.storageStatus]);
  };
  worker.postMessage({ language });
  if (document.hidden) worker.postMessage({ isHidden: true });
}

// The lock only tells a second tab to wait. Where the browser has or allows none, as over plain HTTP,
// the newest tab plays, and storage.js stops the older one.
async function acquireTabLock(onAcquired) {
  const timer = setTimeout(yieldToOtherTab, LOCK_NOTICE_DELAY_MS);
  const start = () => {
    clearTimeout(timer);
    onAcquired();
    byId("other-tab").close();
  };
  try {
    await navigator.locks.request(LOCK_NAME, () => {
      start();
      return new Promise((resolve) => addEventListener("pagehide", resolve));
    });
  } catch (error) {
    if (error.name === "AbortError") yieldToOtherTab(); // another tab has stolen the lock
    else start();
  }
}

function yieldToOtherTab() {
  worker?.terminate();
  worker = null;
  byId("lost").textContent = "";
  byId("other-tab").showModal();
}

async function takeOverFromOtherTab() {
  await navigator.locks?.request(LOCK_NAME, { steal: true }, () => {});
  location.reload();
}

// Registering also looks for an update, which the next load uses.
async function registerServiceWorker() {
  const isCached = Boolean(navigator.serviceWorker?.controller);
  try {
    const registration = await navigator.serviceWorker.register("service-worker.js", { updateViaCache: "none" });
    if (isCached) await registration.update();
    await navigator.serviceWorker.ready;
  } catch (error) {
    console.warn("Cannot install or update the service worker:", error);
    if (!isCached) return;
  }
  byId("offline-status").textContent = msg("This console works offline. To install it, use the browser's menu.");
}
