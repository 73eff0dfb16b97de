// A game: who played what, and each change explained. And the page of all games.

import { asText, gameLink, href, NotHere, nameOf, playerLink, withPlayers } from "./addresses.js";
import { movesOf } from "./careers.js";
import { html } from "./dom.js";
import { allGames, front, historyOf, item, wordsOf } from "./parts.js";
import { aside, badge, beneath, dotted, forwardButton, heading, inFull, listChips, moved } from "./pieces.js";

/** @import { Address } from "./addresses.js" */
/** @import { Move } from "./careers.js" */
/** @import { Game, Seat } from "./data" */
/** @import { Page } from "./pieces.js" */

/** @param {Node} link @param {string} when @param {string} result */
export function resultItem(link, when, result) {
  return html(
    "li",
    { class: "result" },
    link,
    " ",
    html("span", { class: "quiet small" }, when),
    html("p", {}, result),
  );
}

/** @param {Game} game @param {Seat} seat @param {Move | undefined} move @param {string} words @param {number} list */
function seatItem(game, [player, power, outcome, fate, turns], move, words, list) {
  const played = turns.flatMap((each, at) => [at ? ", then " : "Played by ", playerLink(each, list)]);
  const who = `${nameOf(player)}${power && ` (${power})`}`;
  const where = dotted(game.name, game.when, list ? front.lists[list]?.name : "");
  const story =
    move && `${where}\n${who}: ${move.change}, from ${move.before} to ${move.after}. ${asText(words, game)}`;
  return html(
    "li",
    { class: `card seat ${outcome.toLowerCase()}` },
    html(
      "div",
      {},
      html("h2", {}, playerLink(player, list)),
      badge(outcome),
      " ",
      html("span", { class: "quiet" }, dotted(power, fate)),
    ),
    move &&
      html("div", { class: "figure" }, html("b", {}, moved(move.change)), beneath(`${move.before} to ${move.after}`)),
    story &&
      html(
        "p",
        {},
        withPlayers(words, game, (each) => html("bdi", {}, nameOf(each))),
        " ",
        forwardButton(`the words for ${nameOf(player)}`, story),
      ),
    aside(played),
  );
}

/** @param {Address} address @returns {Promise<Page>} */
export async function gamePage({ path, list: asked }) {
  const [games, histories] = await Promise.all([
    allGames(),
    Promise.all(front.lists.map((_, list) => historyOf(list))),
  ]);
  const at = games.findIndex((game) => game.link === path[0]);
  const game = games[at];
  if (!game) throw new NotHere();
  const lists = [...histories.keys()].filter((list) => histories[list]?.games.includes(at));
  const list = lists.includes(asked) ? asked : (lists[0] ?? 0);
  const rated = item(histories, list);
  const words = lists.length ? await wordsOf(list, rated.games.indexOf(at)) : [];
  const seats = game.seats.map((seat, place) =>
    seatItem(game, seat, movesOf(seat[0], games, rated).get(at), words[place] ?? "", list),
  );
  const event = front.events[game.event];
  const facts = dotted(game.when, event ? "" : game.eventName, game.about);
  return {
    title: game.name,
    body: [
      heading(
        game.name,
        event && [html("a", { href: href(["event", event.link]) }, event.name), facts && " · "],
        facts,
      ),
      html(
        "p",
        { class: "notice verdict" },
        withPlayers(game.result, game, (each) => html("bdi", { class: "strong" }, nameOf(each))),
        ".",
      ),
      listChips(list, (each) => href(["game", game.link], each), lists),
      lists.length === 1 && list > 0 && aside(`It counts only for the list ${front.lists[list]?.name}.`),
      html("ul", { class: "seats" }, seats),
      lists.length > 0 && aside(front.lists[list]?.rule),
    ],
  };
}

/** @returns {Promise<Page>} */
export async function gamesPage() {
  const games = [...(await allGames())].reverse();
  const results = html("ul", { class: "lines" });
  const more = inFull(results, games, (game) => resultItem(gameLink(game), game.when, asText(game.result, game)), {
    first: 100,
    noun: "game",
  });
  const body = html("div", { class: "card narrow" }, results, more, !games.length && aside("No game has ended yet."));
  return { title: "Games", body: [heading("Games", "The latest come first."), body] };
}
