// The page's language. Importing this module translates the page's HTML.

import { createTranslator } from "./translator.js";

const SETTING = "sonardeck language";

const fetchMessages = async (name) => (await fetch(new URL(`messages/${name}.json`, import.meta.url))).json();

function loadChosenLanguage() {
  try {
    return localStorage.getItem(SETTING);
  } catch {
    return null; // The browser denies storage, so the choice is only in the URL.
  }
}

function chooseLanguage(code) {
  const url = new URL(location);
  url.searchParams.delete("language");
  try {
    localStorage.setItem(SETTING, code);
  } catch {
    url.searchParams.set("language", code);
  }
  history.replaceState(null, "", url);
  location.reload();
}

function formatLanguageName(code) {
  const name = new Intl.DisplayNames(code, { type: "language" }).of(code);
  return name[0].toUpperCase() + name.slice(1);
}

const languages = await fetchMessages("languages");
const preferences = [new URLSearchParams(location.search).get("language"), loadChosenLanguage(), ...navigator.languages];

export const language = preferences.map((tag) => tag?.split("-")[0]).find((code) => languages.includes(code)) ?? "en";

const translator = createTranslator(language, language === "en" ? {} : await fetchMessages(language));
export const { msg, msgPlural, msgInContext } = translator;

// Returns `path` with this page's query string, which may hold a token, and its language.
export function addPageQuery(path) {
  const query = new URLSearchParams(location.search);
  query.set("language", language);
  return `${path}?${query}`;
}

translator.translatePage();
const select = document.getElementById("language");
select?.append(...languages.map((code) => Object.assign(new Option(formatLanguageName(code), code, false, code === language), { lang: code })));
select?.addEventListener("change", () => chooseLanguage(select.value));
