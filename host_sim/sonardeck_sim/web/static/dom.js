// Small helpers that every page uses.

import { language, msg } from "./i18n.js";

export function createElement(tag, className = "", text = "") {
  const node = document.createElement(tag);
  node.className = className;
  node.textContent = text;
  return node;
}

export function createButton(className, text, onClick) {
  const node = createElement("button", `button ${className}`, text);
  node.addEventListener("click", onClick);
  return node;
}

export function createLink(className, text, href) {
  return Object.assign(createElement("a", className, text), { href });
}

export const byId = (id) => document.getElementById(id);

// A seat is written "blue-1".
export const getTeam = (seat) => seat.split("-")[0];
export const TEAM_TITLES = { blue: msg("Blue"), yellow: msg("Yellow") };
export const formatName = (seat) => seat.replace(/^[a-z]+/, (team) => TEAM_TITLES[team]).replace("-", " ");
export const formatPlayer = (seat, names) => (names[seat] ? `${names[seat]} (${formatName(seat)})` : formatName(seat));

export async function fetchJson(path, options) {
  const response = await fetch(path, { ...options, headers: { "Accept-Language": language } });
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

export const postJson = (path) => fetchJson(path, { method: "POST" });

export function showNotices(notices) {
  const list = byId("notices");
  if (list.textContent !== notices.join("")) list.replaceChildren(...notices.map((text) => createElement("p", "", text)));
}

// A browser may deny access to localStorage. A setting then lasts until its page is closed.
export function loadSetting(name) {
  try {
    return JSON.parse(localStorage.getItem(`sonardeck ${name}`));
  } catch {
    return null;
  }
}

export function saveSetting(name, value) {
  try {
    localStorage.setItem(`sonardeck ${name}`, JSON.stringify(value));
  } catch {
    // See `loadSetting`.
  }
}

// Makes a button a toggle whose state is saved in this browser. Returns a getter for that state.
export function createToggle(id, defaultValue, onChange = () => {}) {
  const name = `${location.pathname.split("/")[1]} ${id}`;
  let isOn = loadSetting(name) ?? defaultValue;
  byId(id).setAttribute("aria-pressed", isOn);
  byId(id).addEventListener("click", () => {
    isOn = !isOn;
    byId(id).setAttribute("aria-pressed", isOn);
    onChange(isOn);
    saveSetting(name, isOn);
  });
  return () => isOn;
}
