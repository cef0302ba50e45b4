// page.py joins this directory's scripts into one module, this one first. It declares `msg` before them.

const TEAMS = ["blue", "yellow"];
const NAMES = [msg("Blue"), msg("Yellow")];
const COLUMNS = "ABCDEFGHIJKLMNO";

const byId = (id) => document.getElementById(id);
const formatCell = (cell) => COLUMNS[cell % 16] + ((cell >> 4) + 1);
const formatMinutes = (seconds) => `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;

// A string among the children becomes text, never markup.
function populate(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  for (const child of children.flat()) node.append(child);
  return node;
}

const html = (tag, attributes = {}, ...children) => populate(document.createElement(tag), attributes, children);
const svg = (tag, attributes = {}, ...children) =>
  populate(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
