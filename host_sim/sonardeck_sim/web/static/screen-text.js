// The console's screen as live text, which scales with the browser's font size. rows.js shows a list's rows.

import { byId, createElement } from "./dom.js";
import { msg } from "./i18n.js";

const GAUGE = /([■□]+)/;

export function showScreenText(screen) {
  if (!screen) return byId("screen").replaceChildren();
  const title = createLine("h2", "", screen.title);
  const heading = createElement("div", screen.has_dropped_key ? "screen-title dropped-key" : "screen-title");
  heading.append(...(screen.title ? [title] : []), createLine("span", "", screen.has_dropped_key ? msg("Key ignored") : screen.badge));
  const news = createElement("div", "screen-news");
  news.append(...screen.news.map(createNewsLine));
  byId("screen").replaceChildren(
    heading,
    screen.error ? createLine("p", "alert", screen.error) : news,
    ...screen.rows.filter((row) => row.is_selected).map(createSelectedRow),
    createItems("screen-body", screen.body),
    createLine("p", "", screen.note),
    createItems("screen-prompt", screen.prompt),
  );
}

function createNewsLine({ sentences, age }) {
  const line = createLine("p", "", `${sentences.join(" · ")} `);
  line.append(createElement("small", "", age));
  return line;
}

function createSelectedRow({ label, value }) {
  return createLine("p", "", value ? `${label}: ${value}` : label);
}

function createItems(className, items) {
  const group = createElement("div", className);
  for (const item of items) {
    const line = group.appendChild(createLine("p", item.is_alert ? "alert" : item.keys.length ? "offer" : "", item.text));
    line.classList.toggle("paired", item.is_paired);
  }
  return group;
}

function createLine(tag, className, text) {
  const line = createElement(tag, className);
  line.append(...text.split(GAUGE).map((part, index) => (index % 2 ? createGauge(part) : part)).filter(Boolean));
  return line;
}

function createGauge(boxes) {
  const gauge = createElement("span", "", boxes);
  gauge.role = "img";
  gauge.ariaLabel = msg("{number} of {total}", { number: boxes.replaceAll("□", "").length, total: boxes.length });
  return gauge;
}
