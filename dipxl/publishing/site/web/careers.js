// A player's games, picked out of all the games and a list's history, and his graph.

import { href, nameOf, playerLink } from "./addresses.js";
import { chartOf } from "./chart.js";
import { allGames, front, historyOf, item } from "./parts.js";
import { aside, dotted } from "./pieces.js";

/** @import { Game, History, Line } from "./data" */
/** @import { Point } from "./chart.js" */
/** @typedef {{ time: number, before: string, change: string, after: string }} Move */
/** With `isHis` false he played at the seat, but another is rated for it. */
/** @typedef {{ game: Game, seat: number, isHis: boolean, move?: Move }} Outing */

/** @param {number} player @param {number} list @returns {Line | undefined} */
export function lineOf(player, list) {
  const { lines, hidden } = item(front.lists, list);
  return lines.find((line) => line[0] === player) ?? hidden.find((line) => line[0] === player);
}

/** What each game did to his rating, by the game's number. @param {number} player @param {Game[]} games @param {History} rated */
export function movesOf(player, games, rated) {
  /** @type {Map<number, Move>} */
  const moves = new Map();
  let before = rated.openings[player] ?? rated.entry;
  rated.games.forEach((game, step) => {
    const seat = item(games, game).seats.findIndex((each) => each[0] === player);
    if (seat < 0) return;
    const [change, after] = [item(item(rated.changes, step), seat), item(item(rated.after, step), seat)];
    moves.set(game, { time: item(rated.times, step), before, change, after });
    before = after;
  });
  return moves;
}

/** Every game that he sat in, oldest first. @param {number} player @param {number} list @returns {Promise<Outing[]>} */
export async function outingsOf(player, list) {
  const [games, rated] = await Promise.all([allGames(), historyOf(list)]);
  const moves = movesOf(player, games, rated);
  return games.flatMap((game, at) => {
    const his = game.seats.findIndex((seat) => seat[0] === player);
    const seat = his >= 0 ? his : game.seats.findIndex((each) => each[4].includes(player));
    return seat < 0 ? [] : [{ game, seat, isHis: his >= 0, move: moves.get(at) }];
  });
}

/** @param {number[]} players One or two. @param {number} list */
export async function graphOf(players, list) {
  const [games, rated] = await Promise.all([allGames(), historyOf(list)]);
  const careers = players.map((player) => [...movesOf(player, games, rated)]);
  const times = careers.flat().map(([, move]) => move.time);
  if (!times.length) return aside("No game on this list yet.");
  const lead = (Math.max(...times) - Math.min(...times)) / Math.min(times.length, 30) || 1e-6;
  const series = careers.map((moves, hue) => {
    const whose = players.length > 1 ? nameOf(item(players, hue)) : "";
    /** @type {Point[]} */
    const points = moves.map(([at, { time, change, after }]) => {
      const game = item(games, at);
      const label = dotted(whose, game.name, game.when, `${change} to ${after}`);
      const when = rated.isDated ? game.when : game.name;
      return { time, rating: Number(after), label, when, href: href(["game", game.link], list) };
    });
    const [first] = points;
    const rating = Number(moves[0]?.[1].before);
    if (first) points.unshift({ time: first.time - lead, rating, label: "", when: "Start" });
    return { hue, points };
  });
  const label = `The rating of ${players.map(nameOf).join(" and ")} after each game. Use the arrow keys.`;
  return chartOf(
    { label, series: series.reverse(), isDated: rated.isDated },
    players.length > 1 ? players.map((player, hue) => [hue, playerLink(player, list)]) : [],
  );
}
