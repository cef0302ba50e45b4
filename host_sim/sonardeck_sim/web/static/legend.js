// Lists the meanings of the visible lights, as the console's current page declares them.

import { REDUCED_MOTION } from "./displays.js";
import { byId, createElement } from "./dom.js";
import { msg } from "./i18n.js";

export function showLegend(lights) {
  const nodes = [];
  let area = null;
  for (const light of lights) {
    if (light.area !== area) {
      area = light.area;
      if (area) nodes.push(createElement("h3", "", area));
      nodes.push(createElement("ul"));
    }
    nodes.at(-1).append(makeEntry(light));
  }
  byId("lights").replaceChildren(...nodes);
}

function makeEntry({ colours, blinks, look, meaning }) {
  const samples = createElement("span", blinks ? "samples blinking" : "samples");
  samples.setAttribute("role", "img");
  samples.title = look;
  for (const colour of colours) samples.appendChild(createElement("i")).style.color = colour;
  const entry = createElement("li");
  entry.append(samples, createElement("span", "", blinks ? formatBlinkingMeaning(meaning) : meaning));
  return entry;
}

function formatBlinkingMeaning(meaning) {
  return REDUCED_MOTION.matches ? msg("{meaning} (small dot)", { meaning }) : msg("{meaning} (blinks)", { meaning });
}

// A phone has no room for the legend, so there a button lays it over the keys.
export function listenToLegendButton() {
  const setExpanded = (isExpanded) => {
    byId("show-legend").setAttribute("aria-expanded", isExpanded);
    byId("show-legend").textContent = isExpanded ? msg("Close") : msg("Legend");
    byId("legend").classList.toggle("open", isExpanded);
  };
  byId("show-legend").addEventListener("click", () => setExpanded(!byId("legend").classList.contains("open")));
  byId("legend").addEventListener("click", () => setExpanded(false));
}
