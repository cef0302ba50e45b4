// What each key's cap says. A key's id, which the server is sent, is its English legend.

import { msg, msgInContext } from "./i18n.js";

export const KEY_NAMES = {
  N: msgInContext("compass", "N"), E: msgInContext("compass", "E"), S: msgInContext("compass", "S"), W: msgInContext("compass", "W"),
  MINE: msg("MINE"), TORPEDO: msg("TORPEDO"), DRONE: msg("DRONE"), SONAR: msg("SONAR"), SILENCE: msg("SILENCE"), SCENARIO: msg("SCENARIO"),
  OK: msg("OK"), BACK: msg("BACK"), SURFACE: msg("SURFACE"), STATION: msg("STATION"), MENU: msg("MENU"), STOP: msg("STOP"),
};
