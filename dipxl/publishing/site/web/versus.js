// Head to head. Pairs are too many to be stored, so this page alone counts: the results of the games that two share.

import { gameLink, href, linkOf, nameOf, playerAt, playerLink } from "./addresses.js";
import { graphOf, lineOf, outingsOf } from "./careers.js";
import { html } from "./dom.js";
import { front, item } from "./parts.js";
import { aside, badge, beneath, card, counted, heading, listChips, moved, table, tile } from "./pieces.js";
import { unplaced } from "./player.js";
import { searchBox } from "./search.js";

/** @import { Address } from "./addresses.js" */
/** @import { Outing } from "./careers.js" */
/** @import { Page } from "./pieces.js" */

const VERSUS = "Head to head";

/** @param {Outing} outing */
const seatOf = (outing) => item(outing.game.seats, outing.seat);

/** @param {Outing[][]} meetings @param {number[]} pair */
function meetingTiles(meetings, pair) {
  const losses = meetings.map((both) => both.map((outing) => seatOf(outing)[2] === "Lost").join());
  /** @param {boolean[]} lost */
  const times = (...lost) => losses.filter((each) => each === lost.join()).length;
  const [one, other] = pair.map(nameOf);
  return html(
    "dl",
    { class: "tiles" },
    tile(`${one} ahead`, times(false, true)),
    tile(`${other} ahead`, times(true, false)),
    tile("Drew together", times(false, false)),
    tile("Both lost", times(true, true)),
  );
}

/** @param {Outing[][]} meetings @param {number[]} pair @param {number} list */
function meetingsCard(meetings, pair, list) {
  const headers = ["Game", ...pair.map(nameOf)].map((header) => /** @type {[string, string]} */ ([header, "third"]));
  const rows = table(headers, meetings, (both) => [
    [gameLink(item(both, 0).game, list), beneath(item(both, 0).game.when)],
    ...both.map((outing) => [
      badge(seatOf(outing)[2]),
      " ",
      outing.move && moved(outing.move.change),
      beneath(seatOf(outing)[1]),
    ]),
  ]);
  return card("Games together", rows, aside("A player is ahead when he wins or draws, and the other loses."));
}

/** @param {number[]} pair @param {number} list */
function standingCard(pair, list) {
  const rows = table(
    [
      ["Player", "name"],
      ["Place", "figure"],
      ["Rating", "figure"],
      ["Peak", "figure"],
    ],
    pair,
    (player) => {
      const line = lineOf(player, list);
      return [
        playerLink(player, list),
        line ? line[1] || unplaced(line, list) : "–",
        line?.[2] ?? "–",
        line?.[3] ?? "–",
      ];
    },
  );
  return card("Today", rows);
}

/** @param {Address} address @returns {Promise<Page>} */
export async function versusPage({ path, list }) {
  const pair = [...new Set(await Promise.all(path.filter(Boolean).slice(0, 2).map(playerAt)))];
  const [one, other] = pair;
  const label =
    one === undefined
      ? "The first player"
      : `${nameOf(one)} against ${pair[1] === undefined ? "whom" : "someone else"}?`;
  const chosen = pair.slice(0, 1).map(linkOf);
  const search = searchBox({
    label,
    list,
    except: one,
    to: (player) => href(["versus", ...chosen, linkOf(player)], list),
  });
  if (one === undefined || other === undefined) {
    return {
      title: VERSUS,
      body: [heading(VERSUS, "Choose any two players, to see how they have fared when they met."), search],
    };
  }
  const [his, theirs] = await Promise.all([outingsOf(one, list), outingsOf(other, list)]);
  const byGame = new Map(theirs.map((outing) => [outing.game, outing]));
  const meetings = his.reverse().flatMap((outing) => {
    const met = byGame.get(outing.game);
    return met?.isHis && outing.isHis && outing.game.counts ? [[outing, met]] : [];
  });
  const title = `${nameOf(one)} and ${nameOf(other)}`;
  const where = front.lists.length > 1 ? ", over all the lists" : "";
  const said = meetings.length
    ? `they have met in ${counted(meetings.length, "rated game")}${where}`
    : "they have never met in a rated game";
  const lists = [...front.lists.keys()].filter((each) => each === list || pair.some((player) => lineOf(player, each)));
  return {
    title,
    body: [
      heading(title, `${VERSUS}: ${said}.`),
      meetings.length > 0 && meetingTiles(meetings, pair),
      listChips(list, (each) => href(["versus", ...pair.map(linkOf)], each), lists),
      html(
        "div",
        { class: "pair" },
        html("div", {}, standingCard(pair, list), card("Rating history", await graphOf(pair, list))),
        meetings.length > 0 && meetingsCard(meetings, pair, list),
      ),
      search,
    ],
  };
}
