// Formats messages with one language's translations. The debrief embeds this file, so it imports nothing.

const CONTEXT_SEPARATOR = "\x04";
const PLURAL_TABLE_ID = "\0"; // see sonardeck/i18n/catalogue.py
const TRANSLATED_ATTRIBUTES = ["title", "aria-label", "label", "placeholder", "alt"];
const PLACEHOLDER = /\{(\w+)\}/g;

// `translations` has the plural forms of each message id. A missing message is shown in English.
export function createTranslator(language, translations) {
  const forms = new Map(Object.entries(translations));
  const fill = (template, values) => template.replace(PLACEHOLDER, (placeholder, name) => values[name] ?? placeholder);
  const translate = (id) => forms.get(id)?.[0] ?? id;

  function translatePlural(singular, plural, count) {
    const formIndex = forms.get(PLURAL_TABLE_ID)?.[0][Math.min(count, 100 + (count % 100))];
    return forms.get(plural)?.[formIndex] ?? (count === 1 ? singular : plural);
  }

  // A sentence is a run of text nodes and of <code> or <kbd> elements, which are its placeholders.
  function translateSentence(nodes) {
    const elements = nodes.filter((node) => node instanceof Element);
    const source = nodes.map((node) => (node instanceof Element ? `{code${elements.indexOf(node) + 1}}` : node.data)).join("");
    const translation = forms.get(source.trim().replace(/\s+/g, " "))?.[0];
    if (!translation) return;
    const parts = source.replace(/\S(.*\S)?/s, () => translation).split(/\{code(\d)\}/);
    const anchor = new Text();
    nodes[0].before(anchor);
    for (const node of nodes) node.remove();
    anchor.replaceWith(...parts.map((part, index) => (index % 2 ? elements[part - 1] : part)));
  }

  // tools/html_messages.py extracts the same texts.
  function translateElement(element) {
    if (element.matches("script, style, [translate=no]")) return;
    for (const name of TRANSLATED_ATTRIBUTES.filter((name) => element.hasAttribute(name))) {
      element.setAttribute(name, translate(element.getAttribute(name)));
    }
    const sentences = [[]];
    for (const node of (element instanceof HTMLTemplateElement ? element.content : element).childNodes) {
      if (node instanceof Text || node.matches?.("code, kbd")) {
        sentences.at(-1).push(node);
      } else if (node instanceof Element) {
        translateElement(node);
        sentences.push([]);
      }
    }
    sentences.forEach(translateSentence);
  }

  return {
    msg: (id, values = {}) => fill(translate(id), values),
    msgPlural: (singular, plural, count, values = {}) => fill(translatePlural(singular, plural, count), { count, ...values }),
    msgInContext: (context, id) => forms.get(context + CONTEXT_SEPARATOR + id)?.[0] ?? id,
    translatePage() {
      document.documentElement.lang = language;
      if (forms.size) translateElement(document.documentElement);
    },
  };
}
