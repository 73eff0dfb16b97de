// The front: a list in full, the search, the latest results and the ladder. And the whole ladder's page.

import { gameLink, href, linkOf, playerLink } from "./addresses.js";
import { html } from "./dom.js";
import { resultItem } from "./game.js";
import { front, item } from "./parts.js";
import { aside, beneath, card, columns, dotted, heading, listChips, moved, table } from "./pieces.js";
import { searchBox } from "./search.js";
import { visit } from "./visits.js";

/** @import { Address } from "./addresses.js" */
/** @import { Line } from "./data" */
/** @import { Page } from "./pieces.js" */

/** A longer list is slow to draw on a phone, so it starts with its top and a button. */
const LONGEST_IN_FULL = 1000;
const TOP_OF_A_LONG_LIST = 100;
const RUNGS_ON_THE_FRONT = 10;

/** @param {number} length */
const firstRows = (length) => (length > LONGEST_IN_FULL ? TOP_OF_A_LONG_LIST : length);

/** @param {number} places */
export function climb(places) {
  const [style, arrow, way] = places > 0 ? ["gain", "▲", "up"] : ["loss", "▼", "down"];
  const size = Math.abs(places);
  return (
    size > 0 && html("span", { class: `climb ${style}`, role: "img", "aria-label": `${way} ${size}` }, arrow, size)
  );
}

/** @param {number} list */
function ratingsCard(list) {
  const { name, lines, since, provisional, rule } = item(front.lists, list);
  /** @type {[string, string?][]} */
  const headers = [
    ["Rank", "rank"],
    ["Player", "name"],
    ["Rating", "figure strong"],
  ];
  if (since) headers.push(["Change", "figure"]);
  headers.push(["Peak", "figure quiet roomy"], ["Games", `figure quiet${since ? " roomy" : ""}`]);
  /** @param {Line} line */
  const cells = ([player, rank, rating, peak, games, change, climbed, margin]) => [
    [rank || "–", climb(climbed)],
    [playerLink(player, list), !rank && beneath("provisional")],
    [rating, beneath(margin)],
    ...(since ? [moved(change)] : []),
    peak,
    games,
  ];
  const options = {
    first: firstRows(lines.length),
    noun: "player",
    isTinted: (/** @type {Line} */ line) => line[1] === 1,
  };
  return card(
    list ? name : "Ratings",
    aside(since && `Movement is since ${since}. `, provisional),
    lines.length ? table(headers, lines, cells, options) : aside("Nobody has a rating yet."),
    aside(rule),
  );
}

/** @param {typeof front.ladder.rungs} rungs */
function ladderTable(rungs) {
  return table(
    [
      ["Place", "rank"],
      ["Player", "name"],
      ["Wins", "figure"],
    ],
    rungs,
    ([player, place, wins]) => [place, playerLink(player), wins],
    { first: firstRows(rungs.length), noun: "player", isTinted: (rung) => rung[1] === 1 },
  );
}

/** @param {Address} address @returns {Page} */
export function frontPage({ list }) {
  const { rungs } = front.ladder;
  const latest = front.latest.map((game) => resultItem(gameLink(game), game.when, game.result));
  const events = front.events.filter((event) => event.isCurrent);
  const rest = html(
    "div",
    {},
    events.map(({ name, link, summary }) =>
      html("p", { class: "notice" }, html("a", { href: href(["event", link]), class: "strong" }, name), ": ", summary),
    ),
    listChips(list, (each) => href([], each)),
    columns(
      [ratingsCard(list)],
      [
        latest.length > 0 &&
          card("Latest results", html("ul", { class: "lines" }, latest), html("a", { href: "#games" }, "All games")),
        rungs.length > 0 &&
          card(
            "Ladder",
            ladderTable(rungs.slice(0, RUNGS_ON_THE_FRONT)),
            html("p", {}, html("a", { href: "#ladder" }, "The whole ladder")),
          ),
      ],
    ),
  );
  const search = searchBox({
    label: "Find a player",
    list,
    to: (player) => href(["player", linkOf(player)], list),
    typed: visit.search,
    onSearch(typed) {
      visit.search = typed;
      rest.hidden = Boolean(typed);
    },
  });
  const { name, summary } = item(front.lists, list);
  return { title: list ? name : "", body: [heading(front.title, dotted(front.label, summary)), search, rest] };
}

/** @returns {Page} */
export function ladderPage() {
  const { rule, rungs } = front.ladder;
  const body = rungs.length ? ladderTable(rungs) : aside("Nobody has won a game yet.");
  return { title: "Ladder", body: [heading("Ladder", rule), html("div", { class: "card narrow" }, body)] };
}
