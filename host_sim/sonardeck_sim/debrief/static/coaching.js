// Each crew's advice. Its links are the addresses of the positions that it speaks of.

class Coaching {
  #items;

  // `getAddress` and `formatLabel` take a moment's index.
  constructor(root, adviceList, getAddress, formatLabel) {
    this.#items = adviceList.map((advice) => {
      const createLink = (index, ...children) => html("a", { href: getAddress(index) }, ...children);
      const element = html(
        "li",
        {},
        html("h4", {}, createLink(advice.moment, html("time", {}, formatLabel(advice.moment)), " ", advice.title)),
        html("p", {}, advice.finding, " ", advice.neededMoment === null ? [] : createLink(advice.neededMoment, msg("Show that moment"))),
        html("p", { class: "suggestion" }, advice.suggestion),
      );
      return { advice, element };
    });
    const crews = TEAMS.map((name, team) => {
      const elements = this.#items.filter(({ advice }) => advice.team === team).map(({ element }) => element);
      const body = elements.length ? html("ol", {}, elements) : html("p", { class: "aside" }, msg("The coach has no notes for this crew."));
      return html("div", { class: name }, html("h3", {}, NAMES[team]), body);
    });
    root.replaceChildren(...crews);
  }

  // Returns what the chart and the boats' cards should mark at the moment `index`.
  show(index) {
    const current = this.#items.filter(({ advice }) => [advice.moment, advice.neededMoment].includes(index));
    for (const item of this.#items) item.element.classList.toggle("present", current.includes(item));
    const notes = current.map(({ advice }) => {
      const text = advice.moment === index ? advice.suggestion : msg("This is where the system was needed.");
      return html("p", { class: `suggestion ${TEAMS[advice.team]}` }, html("b", {}, NAMES[advice.team]), " ", text);
    });
    byId("advice").replaceChildren(...notes);
    return current.map(({ advice: { team, shadedTeam, moment, better, enabled } }) => ({ team, shadedTeam, ...(moment === index ? better : enabled) }));
  }
}
