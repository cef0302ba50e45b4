// The host's list of the boards on USB, with the buttons that pick a console's team.

import { byId, createButton, createElement, formatName, postJson } from "./dom.js";
import { msg } from "./i18n.js";

let shownJson = "";

// `ports` is null unless the table was started with --usb.
export function showUsbBoards(ports, refresh) {
  byId("usb").hidden = !ports;
  if (!ports || JSON.stringify(ports) === shownJson) return;
  shownJson = JSON.stringify(ports);
  const placeholder = createElement("li", "", msg("Plug a console or a hub into this computer, and it will appear here."));
  byId("usb-boards").replaceChildren(...(ports.length ? ports.map((port) => createRow(port, refresh)) : [placeholder]));
}

function createRow(port, refresh) {
  const item = createElement("li");
  const label = createElement("span", "", `${port.text} `);
  label.append(createElement("em", "", port.warning));
  item.append(createElement("code", "", port.port), label);
  for (const team of port.console ? ["blue", "yellow"] : []) {
    const teamButton = createButton(`small ${team}`, formatName(team), () => postJson(`/api/usb/${port.console}/${team}`).finally(refresh));
    teamButton.setAttribute("aria-pressed", team === port.team);
    item.append(teamButton);
  }
  return item;
}
