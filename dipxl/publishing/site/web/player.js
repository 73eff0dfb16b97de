// A player's page.

import { gameLink, href, linkOf, nameOf, playerAt, playerLink } from "./addresses.js";
import { graphOf, lineOf, outingsOf } from "./careers.js";
import { html } from "./dom.js";
import { climb } from "./front.js";
import { allGames, dossierOf, front, item } from "./parts.js";
import {
  aside,
  badge,
  beneath,
  card,
  columns,
  counted,
  dotted,
  heading,
  listChips,
  moved,
  table,
  tile,
} from "./pieces.js";
import { searchBox } from "./search.js";
import { tournamentsCard } from "./tournaments.js";

/** @import { Address } from "./addresses.js" */
/** @import { Outing } from "./careers.js" */
/** @import { Dossier, Game, Line } from "./data" */
/** @import { Page } from "./pieces.js" */

/** What stands for the place of a player who has none. @param {Line} line @param {number} list */
export const unplaced = (line, list) => (item(front.lists, list).hidden.includes(line) ? "inactive" : "provisional");

/** @param {Line} line @param {number} list */
function playerTiles(line, list) {
  const [player, rank, rating, peak, games, change, climbed, margin] = line;
  const { ranked, since, ladder } = item(front.lists, list);
  const rung = list ? undefined : ladder.rungs.find((each) => each[0] === player);
  return html(
    "dl",
    { class: "tiles" },
    tile("Rating", rating, margin && `${margin} `, change && [moved(change), ` since ${since}`]),
    tile("Place", rank || "–", rank ? [`of ${ranked.toLocaleString("en")} `, climb(climbed)] : unplaced(line, list)),
    tile("Peak", peak),
    rung ? tile("Ladder", rung[1], `of ${ladder.rungs.length.toLocaleString("en")}`) : tile("Games", games),
  );
}

/** @param {number} player @param {number} list */
function correctedNotice(player, list) {
  const { corrected, since } = item(front.lists, list);
  const said = corrected[player];
  return said && html("p", { class: "notice" }, `Since ${since}: ${said.join("; ")}.`);
}

/** @param {number} player @param {number[]} lists */
function placesCard(player, lists) {
  const places = table(
    [
      ["List", "name"],
      ["Place", "figure"],
      ["Rating", "figure"],
      ["Peak", "figure"],
    ],
    lists,
    (list) => {
      const line = /** @type {Line} */ (lineOf(player, list));
      return [
        html("a", { href: href([], list) }, front.lists[list]?.name),
        line[1] || unplaced(line, list),
        line[2],
        line[3],
      ];
    },
  );
  return card("On each list", places);
}

/** @param {Outing[]} outings @param {number} list */
function outingsCard(outings, list) {
  const rows = table(
    [["Game", "name"], ["Result"], ["Change", "figure"], ["Rating", "figure"]],
    [...outings].reverse(),
    ({ game, seat, isHis, move }) => {
      const [, power, outcome] = item(game.seats, seat);
      return [
        [gameLink(game, list), beneath(dotted(power, game.when))],
        isHis ? badge(outcome) : html("span", { class: "quiet small" }, "Played part"),
        moved(move?.change ?? "–"),
        move?.after,
      ];
    },
  );
  return card(
    "Games",
    rows,
    outings.some((each) => !each.move) && aside("A game with a dash did not count for this rating."),
  );
}

/** @param {Dossier} dossier */
function powersCard({ powers }) {
  const rows = table(
    [
      ["Power", "name"],
      ["Games", "figure"],
      ["Won", "figure"],
      ["Drew", "figure"],
      ["Lost", "figure"],
    ],
    powers,
    (row) => row,
    { isTinted: (row) => row[0] === "All" },
  );
  return card("Record by power", rows, front.lists.length > 1 && aside("From the games of all the lists."));
}

/** @param {Dossier} dossier @param {Game[]} games */
function tourCard({ tour }, games) {
  const stops = tour.map(([power, win]) =>
    html(
      "li",
      { class: win !== null && "won" },
      html("b", {}, power),
      beneath(win === null ? "no win yet" : gameLink(item(games, win))),
    ),
  );
  const won = tour.filter(([, win]) => win !== null).length;
  return card(
    "Victory tour",
    aside(`Has won with ${won} of the ${tour.length} powers.`),
    html("ul", { class: "tour" }, stops),
  );
}

/** @param {number} player @param {Dossier} dossier @param {number} list */
function metCard(player, { met }, list) {
  const rows = table(
    [
      ["Player", "name"],
      ["Games", "figure"],
      ["Record", "figure"],
    ],
    met,
    ([other, games]) => [
      playerLink(other, list),
      games,
      html(
        "a",
        {
          href: href(["versus", linkOf(player), linkOf(other)], list),
          "aria-label": `Head to head with ${nameOf(other)}`,
        },
        "Head to head",
      ),
    ],
  );
  const label = "Head to head with anyone";
  const search = searchBox({
    label,
    list,
    except: player,
    to: (other) => href(["versus", linkOf(player), linkOf(other)], list),
  });
  return card("Met most often", rows, search);
}

/** @param {number} player @param {Dossier} dossier */
function certificatesCard(player, { certificates }) {
  const links = certificates.map(([link, name]) =>
    html("a", { class: "button honour", href: href(["certificate", linkOf(player), link]) }, name),
  );
  return card("Certificates", html("div", { class: "actions" }, links));
}

/** @param {number} player @param {number} rival @param {number} list */
async function graphCard(player, rival, list) {
  const path = ["player", linkOf(player)];
  const graph = await graphOf(rival < 0 ? [player] : [player, rival], list);
  const actions =
    rival >= 0 &&
    html(
      "div",
      { class: "actions" },
      html("a", { class: "button", href: href(["versus", linkOf(player), linkOf(rival)], list) }, "Head to head"),
      html("a", { class: "button", href: href(path, list) }, "Stop comparing"),
    );
  const search = searchBox({
    label: "Compare with another player",
    list,
    except: player,
    to: (other) => href(path, list, other),
  });
  return card("Rating history", graph, actions, search);
}

/** @param {Address} address @returns {Promise<Page>} */
export async function playerPage(address) {
  const player = await playerAt(address.path[0]);
  const rival = address.rival ? await playerAt(address.rival).catch(() => -1) : -1;
  const lists = [...front.lists.keys()].filter((list) => lineOf(player, list));
  const list = lists.includes(address.list) ? address.list : (lists[0] ?? 0);
  const [dossier, outings, games] = await Promise.all([dossierOf(player), outingsOf(player, list), allGames()]);
  const [line, hasRecord] = [lineOf(player, list), dossier.powers.length > 0];
  return {
    title: nameOf(player),
    body: [
      heading(
        nameOf(player),
        line ? `${counted(line[4], "rated game")}. ` : "Has no rating yet.",
        list > 0 && lists.length === 1 && `On the list ${front.lists[list]?.name}.`,
      ),
      listChips(list, (each) => href(["player", linkOf(player)], each, rival), lists),
      line && playerTiles(line, list),
      correctedNotice(player, list),
      columns(
        [line && (await graphCard(player, rival, list))],
        [
          lists.length > 1 && placesCard(player, lists),
          dossier.certificates.length > 0 && certificatesCard(player, dossier),
          dossier.tournaments.length > 0 && tournamentsCard(dossier),
          hasRecord && powersCard(dossier),
          hasRecord && tourCard(dossier, games),
          hasRecord && metCard(player, dossier, list),
        ],
        outings.length > 0 && outingsCard(outings, list),
      ),
    ],
  };
}
