// An event: its standings, awards, rounds and boards. And the page of all events.

import { href, NotHere, playerLink } from "./addresses.js";
import { html } from "./dom.js";
import { resultItem } from "./game.js";
import { allEvents, allGames, front, item } from "./parts.js";
import { aside, beneath, card, columns, heading, inFull, table } from "./pieces.js";

/** @import { Address } from "./addresses.js" */
/** @import { EventTable } from "./data" */
/** @import { Page } from "./pieces.js" */

const BOARDS_AT_FIRST = 60;

/** On a phone, the rounds go under each name. @param {EventTable} section @param {string} lead */
function eventTable({ headers, rows }, lead) {
  const isWide = headers.length > 2;
  /** @type {[string, string][]} */
  const figures = headers.map((header, at) => [
    header,
    at === headers.length - 1 ? "figure strong" : `figure${isWide ? " roomy" : ""}`,
  ]);
  const who = rows.some((row) => typeof row[1] === "string") ? "Team" : "Player";
  return table(
    [[lead, lead === "Rank" ? "rank" : "lead"], [who, "name"], ...figures],
    rows,
    ([first, name, its, remark]) => [
      first,
      [
        typeof name === "string" ? html("bdi", {}, name) : playerLink(name),
        isWide && html("small", { class: "cramped" }, its.slice(0, -1).join(" · ")),
        beneath(remark),
      ],
      ...its,
    ],
    { first: 1000, noun: "player", isTinted: (row) => row[4] },
  );
}

/** @param {EventTable} section */
function eventCard(section) {
  return card(
    section.heading,
    aside(section.note),
    eventTable(section, section.heading.startsWith("Awards") ? "Award" : "Rank"),
  );
}

/** @param {Address} address @returns {Promise<Page>} */
export async function eventPage({ path }) {
  const at = front.events.findIndex((event) => event.link === path[0]);
  if (at < 0) throw new NotHere();
  const [events, games] = await Promise.all([allEvents(), allGames()]);
  const [{ name }, { summary, tables, rounds }] = [item(front.events, at), item(events, at)];
  const sections = rounds.map(([round, boards]) => {
    const holder = html("div", { class: "boards" });
    /** @param {EventTable & { game: number }} board */
    const shown = (board) =>
      html(
        "div",
        { class: "card" },
        html("h3", {}, html("a", { href: href(["game", item(games, board.game).link]) }, board.heading)),
        aside(board.note),
        eventTable(board, "Power"),
      );
    const more = inFull(holder, boards, shown, { first: BOARDS_AT_FIRST, noun: "board" });
    return html("section", {}, html("h2", {}, round), holder, more);
  });
  const cards = tables.map(eventCard);
  return { title: name, body: [heading(name, summary), columns(cards.slice(0, 1), cards.slice(1)), sections] };
}

/** @returns {Page} */
export function eventsPage() {
  const events = front.events.map(({ name, link, summary }) =>
    resultItem(html("a", { href: href(["event", link]) }, name), "", summary),
  );
  const body = html(
    "div",
    { class: "card narrow" },
    html("ul", { class: "lines" }, events),
    !events.length && aside("There are none."),
  );
  return { title: "Events", body: [heading("Events"), body] };
}
