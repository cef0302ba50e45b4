// Runs runtime/session.py on a timer, between the page and the browser's storage.
//
// From the page: { language } once, then { input }, { isHidden } or { listRecords }.
// To the page: { storageStatus }, { records }, or a report of Session.run. A report's `output`
// is the seat page's message. Its `answered_input_count` is null while a picture is pending.

import { loadInterpreter } from "./interpreter.js";
import { FileStorage } from "./storage.js";

const DATA_DIRECTORY = "/data";

const storage = new FileStorage((storageStatus) => postMessage({ storageStatus }));
let python, session, timer;
let lastRunMs = 0;
let lastStatus = "";
let isHidden = false;
const firmwareLoaded = loadFirmware();

async function loadFirmware() {
  python = await loadInterpreter((await fetch("firmware.bin")).body);
  python.runPython("from runtime.session import Session");
}

// Only a tab that holds the lock gets here, and reads the storage.
async function startSession(language) {
  await Promise.all([firmwareLoaded, storage.load()]);
  python.FS.mkdir(DATA_DIRECTORY);
  for (const [name, { data }] of storage.files) python.FS.writeFile(`${DATA_DIRECTORY}/${name}`, data);
  const [seed] = crypto.getRandomValues(new Uint32Array(1));
  python.runPython(`session = Session(${seed >>> 2}, "${language}")`);
  // Each method is bound once, since every look-up through a proxy allocates in both heaps.
  const { run, save, list_records: listRecords } = python.globals.get("session");
  session = { run, save, listRecords };
  lastRunMs = Math.floor(performance.now());
  runSession();
}

function runSession(input) {
  clearTimeout(timer);
  const nowMs = Math.floor(performance.now());
  const json = session.run(nowMs - lastRunMs, input ? JSON.stringify(input) : "");
  lastRunMs = nowMs;
  const { changed_files: changedNames, delay_ms: delayMs, output, ...status } = JSON.parse(json);
  if (Object.keys(output).length || JSON.stringify(status) !== lastStatus) postMessage({ output, ...status });
  lastStatus = JSON.stringify(status);
  storage.update(changedNames.map((name) => [name, readDataFile(name)]));
  if (!isHidden) timer = setTimeout(runSession, delayMs);
}

function readDataFile(name) {
  const path = `${DATA_DIRECTORY}/${name}`;
  return python.FS.analyzePath(path).exists ? python.FS.readFile(path) : null;
}

// The game's clock stops while the page is hidden.
function setHidden(value) {
  if (isHidden) lastRunMs = Math.floor(performance.now());
  isHidden = value;
  if (isHidden) session.save();
  runSession();
}

async function handleMessage(message) {
  if (message.language) await startSession(message.language);
  if (message.input) runSession(message.input);
  if ("isHidden" in message) setHidden(message.isHidden);
  if (message.listRecords) {
    postMessage({ records: JSON.parse(session.listRecords()).map((name) => ({ name, ...storage.files.get(name) })) });
  }
}

// Messages are handled in order, so those that arrive during start-up wait for it.
let queue = Promise.resolve();
onmessage = ({ data }) => (queue = queue.then(() => handleMessage(data)).catch(reportError));
