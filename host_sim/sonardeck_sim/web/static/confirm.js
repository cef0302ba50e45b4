// Confirmation dialogs for irreversible actions.

import { createButton, createElement, fetchJson, formatPlayer } from "./dom.js";
import { msg } from "./i18n.js";

// Resolves to whether the user agreed. The cancel button has the focus, and Escape cancels.
export function askConfirmation(question, detail, cancelLabel, confirmLabel) {
  const dialog = createElement("dialog");
  const answers = createElement("div", "answers");
  answers.append(
    createButton("primary", cancelLabel, () => dialog.close()),
    createButton("danger", confirmLabel, () => dialog.close("yes")),
  );
  dialog.append(createElement("h2", "", question), createElement("p", "", detail), answers);
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) =>
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue === "yes");
    }),
  );
}

// A shortcut that starts a game clears the whole table. Resolves to whether to go ahead.
export async function confirmClearTable() {
  const { playing, seats, pages, names } = await fetchJson("/api/summary");
  if (playing) {
    const detail = msg("This ends it for both crews, and it cannot be resumed. Its record is kept.");
    return askConfirmation(msg("A game is under way"), detail, msg("Keep the game"), msg("End the game"));
  }
  const inUse = Object.keys(seats).filter((seat) => pages[seat] > 0 || names[seat]).map((seat) => formatPlayer(seat, names));
  if (!inUse.length) return true;
  const detail = msg("Everyone leaves their crew, and these seats are in use: {seats}.", { seats: inUse.join(", ") });
  return askConfirmation(msg("The table is in use"), detail, msg("Leave it"), msg("Clear the table"));
}

export async function confirmFreeSeat(seat) {
  const { names } = await fetchJson("/api/summary");
  const detail = msg("Its page is closed, and a crewmate or a bot gets its stations.");
  return askConfirmation(msg("Free the seat of {player}?", { player: formatPlayer(seat, names) }), detail, msg("Leave it"), msg("Free the seat"));
}
