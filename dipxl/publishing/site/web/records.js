// A list's records, and its leaders over time.

import { gameLink, href, nameOf, playerLink } from "./addresses.js";
import { chartOf } from "./chart.js";
import { html } from "./dom.js";
import { allGames, allRecords, historyOf, item } from "./parts.js";
import { aside, beneath, card, dotted, heading, listChips, table } from "./pieces.js";

/** @import { Address } from "./addresses.js" */
/** @import { Series } from "./chart.js" */
/** @import { Feat, Game, History, Records } from "./data" */
/** @import { Page } from "./pieces.js" */

/** Those who led longest get a colour each. The rest share the hue after these, which is grey. */
const HUES = 6;

/** A line for each spell at the top. @param {Records} records @param {History} rated @param {Game[]} games @param {number} list */
function leadersChart({ leaders, longest }, rated, games, list) {
  const coloured = longest.slice(0, HUES).map((feat) => feat[1]);
  /** @param {number} step @param {string} rating */
  function pointAt(step, rating) {
    const game = item(games, item(rated.games, step));
    return {
      time: item(rated.times, step),
      rating: Number(rating),
      when: rated.isDated ? game.when : game.name,
      label: "",
    };
  }
  /** @type {Series[]} */
  const series = [];
  leaders.forEach(([step, player, rating], at) => {
    const game = item(games, item(rated.games, step));
    const label = dotted(`${nameOf(player)} leads with ${rating}`, game.name, game.when);
    if (leaders[at - 1]?.[1] !== player)
      series.push({ hue: coloured.includes(player) ? coloured.indexOf(player) : HUES, points: [] });
    const until = leaders[at + 1]?.[0] ?? rated.games.length - 1;
    series
      .at(-1)
      ?.points.push({ ...pointAt(step, rating), label, href: href(["game", game.link], list) }, pointAt(until, rating));
  });
  /** @type {[number, Node | string][]} */
  const keys = coloured.map((player, hue) => [hue, playerLink(player, list)]);
  if (series.some((each) => each.hue === HUES)) keys.push([HUES, "Others"]);
  return chartOf(
    { label: "The leader's rating over time. Use the arrow keys.", series, isDated: rated.isDated, isStepped: true },
    keys,
  );
}

/** @param {Address} address @returns {Promise<Page>} */
export async function recordsPage({ list }) {
  const [all, rated, games] = await Promise.all([allRecords(), historyOf(list), allGames()]);
  const records = item(all, list);
  /** @param {string} title @param {string} header @param {Feat[]} feats @param {string} said */
  function featsCard(title, header, feats, said) {
    const rows = table(
      [
        ["Place", "rank"],
        ["Player", "name"],
        [header, "figure strong"],
      ],
      feats,
      ([place, player, figure, remark, at]) => {
        const game = games[at];
        return [
          place,
          [
            playerLink(player, list),
            beneath(remark),
            game && beneath(gameLink(game, list), game.when && ` · ${game.when}`),
          ],
          figure,
        ];
      },
      { isTinted: (feat) => feat[0] === 1 },
    );
    return card(title, aside(said), feats.length ? rows : aside("None yet."));
  }
  return {
    title: "Records",
    body: [
      heading("Records", "For all time, so with those who no longer play."),
      listChips(list, (each) => href(["records"], each)),
      records.leaders.length > 0 && card("Leaders over time", leadersChart(records, rated, games, list)),
      html(
        "div",
        { class: "boards" },
        featsCard("Highest peaks", "Peak", records.peaks, "With the game that brought each."),
        featsCard("Longest at the top", "Led for", records.longest, "All of a player's spells together."),
        featsCard("Biggest upsets", "Gap", records.upsets, "Wins from furthest below the opponents."),
      ),
    ],
  };
}
