// The table of each station's response times.

const INSTANT_S = 1; // A task that never took this long is folded away.

const formatSeconds = (seconds) => `${seconds.toLocaleString(document.documentElement.lang, { minimumFractionDigits: 1, useGrouping: false })} s`;

function showResponses(responses) {
  if (!responses.length) {
    byId("about-times").textContent =
      msg("This record has no times for the crews' work, so there are none to show. The hub and the web table write a time before each order, as in @12.5.");
    return;
  }
  const maxMedian = Math.max(0.1, ...responses.flatMap(({ teams }) => teams.map((statistics) => statistics?.median ?? 0)));
  const createCell = (statistics, team) => {
    if (!statistics) return html("td", { class: "aside" }, msg("never"));
    const bar = html("i");
    bar.style.width = `${(100 * statistics.median) / maxMedian}%`;
    const detail = msgPlural("once", "{count} times, slowest {seconds}", statistics.times, { seconds: formatSeconds(statistics.slowest).replace(" ", "\u00a0") });
    return html("td", { class: TEAMS[team] }, html("b", {}, formatSeconds(statistics.median)), " ", html("small", {}, detail), bar);
  };
  const showTable = (id, rows) => {
    if (!rows.length) return;
    byId(id).replaceChildren(
      html("tr", {}, html("td"), NAMES.map((name, team) => html("th", { scope: "col", class: TEAMS[team] }, name))),
      ...rows.map(({ station, task, teams }) =>
        html("tr", {}, html("th", { scope: "row" }, station, " ", html("small", {}, task)), teams.map(createCell)),
      ),
    );
  };
  // A bot takes the same time at every try, and a single try has no spread.
  const isInformative = ({ teams }) => teams.some((statistics) => statistics?.slowest >= INSTANT_S && statistics.slowest > statistics.median);
  const folded = responses.filter((row) => !isInformative(row));
  showTable("responses", responses.filter(isInformative));
  showTable("folded-responses", folded);
  byId("folded").hidden = !folded.length;
  byId("about-times").textContent =
    msg("Each is the median, from when the task fell due, less any wait for the enemy. The Radio Operator's plotting is not in a record, so only securing is timed.");
}
