// The front: a list in full, the search, the latest results and the ladder. And the whole ladder's page.

import { gameLink, href, linkOf, playerLink } from "./addresses.js";
import { html } from "./dom.js";
import { resultItem } from "./game.js";
import { front, item } from "./parts.js";
import { aside, beneath, card, columns, dotted, heading, listChips, moved, table } from "./pieces.js";
import { searchBox } from "./search.js";
import { visit } from "./visits.js";

/** @import { Address } from "./addresses.js" */
/** @import { Line, List, Notice } from "./data" */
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

/** @param {string} title @param {Notice[]} notices */
function noticesCard(title, notices) {
  const items = notices.map(([subject, text]) => html("li", {}, html("b", {}, subject), ": ", text));
  return items.length > 0 && card(title, html("ul", { class: "lines" }, items));
}

/** @param {List["ladder"]["rungs"]} rungs @param {number} list */
function ladderTable(rungs, list) {
  return table(
    [
      ["Place", "rank"],
      ["Player", "name"],
      ["Wins", "figure"],
    ],
    rungs,
    ([player, place, wins]) => [place, playerLink(player, list), wins],
    { first: firstRows(rungs.length), noun: "player", isTinted: (rung) => rung[1] === 1 },
  );
}

/** @param {Address} address @returns {Page} */
export function frontPage({ list }) {
  const { name, summary, ladder, corrections, notRated, ...own } = item(front.lists, list);
  const { rungs } = ladder;
  const latest = own.latest.map((game) => resultItem(gameLink(game, list), game.when, game.result));
  const events = front.events.filter((event) => event.isCurrent);
  const rest = html(
    "div",
    {},
    events.map(({ name, link, summary }) =>
      html("p", { class: "notice" }, html("a", { href: href(["event", link]), class: "strong" }, name), ": ", summary),
    ),
    front.editorial && card("From the keeper", html("p", {}, front.editorial)),
    listChips(list, (each) => href([], each)),
    columns(
      [ratingsCard(list)],
      [
        noticesCard("Corrections", corrections),
        noticesCard("Games not rated", notRated),
        latest.length > 0 &&
          card("Latest results", html("ul", { class: "lines" }, latest), html("a", { href: "#games" }, "All games")),
        rungs.length > 0 &&
          card(
            "Ladder",
            ladderTable(rungs.slice(0, RUNGS_ON_THE_FRONT), list),
            html("p", {}, html("a", { href: href(["ladder"], list) }, "The whole ladder")),
          ),
      ],
    ),
    front.contact && aside(front.contact),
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
  return { title: list ? name : "", body: [heading(front.title, dotted(front.label, summary)), search, rest] };
}

/** @param {Address} address @returns {Page} */
export function ladderPage({ list }) {
  const { rule, rungs } = item(front.lists, list).ladder;
  const body = rungs.length ? ladderTable(rungs, list) : aside("Nobody has won a game yet.");
  return {
    title: "Ladder",
    body: [
      heading("Ladder", rule),
      listChips(list, (each) => href(["ladder"], each)),
      html("div", { class: "card narrow" }, body),
    ],
  };
}
