// Addresses, such as #player/ann-able?list=gunboat, and links to them.

import { html } from "./dom.js";
import { front, item, otherLinks } from "./parts.js";

/** @import { Child } from "./dom.js" */
/** @import { Game } from "./data" */
/** @typedef {{ page: string, path: string[], list: number, rival: string }} Address */

/** Thrown for an address that this issue has no page for. */
export class NotHere extends Error {}

/** @returns {Address} */
export function currentAddress() {
  const [where = "", query] = location.hash.slice(1).split("?");
  const [page = "", ...path] = where.split("/").map(decodeURIComponent);
  const asked = new URLSearchParams(query);
  const list = front.lists.findIndex((each) => each.link === asked.get("list"));
  return { page, path, list: Math.max(list, 0), rival: asked.get("with") ?? "" };
}

/** @param {string[]} path @param {number} list @param {number} rival */
export function href(path, list = 0, rival = -1) {
  const query = new URLSearchParams();
  if (list) query.set("list", item(front.lists, list).link);
  if (rival >= 0) query.set("with", linkOf(rival));
  return `#${path.map(encodeURIComponent).join("/")}${String(query) && `?${query}`}`;
}

/** CRC-32, as index.py gives it. @param {string} link */
export function fingerprint(link) {
  let sum = -1;
  for (const byte of new TextEncoder().encode(link)) {
    sum ^= byte;
    for (let bit = 0; bit < 8; bit++) sum = (sum >>> 1) ^ (sum & 1 ? 0xedb88320 : 0);
  }
  return (~sum >>> 0).toString(16);
}

/** The player who has this link, or had it in an earlier issue. */
export async function playerAt(link = "") {
  const found = front.links.indexOf(link);
  const player = found >= 0 ? found : (await otherLinks())[fingerprint(link)];
  if (player === undefined) throw new NotHere();
  return player;
}

/** @param {number} player */
export const nameOf = (player) => front.names[player] ?? "Unknown";
/** @param {number} player */
export const linkOf = (player) => item(front.links, player);

/** @param {number} player */
export function playerLink(player, list = 0) {
  if (player < 0) return html("span", {}, nameOf(player));
  return html("a", { href: href(["player", linkOf(player)], list), class: "who" }, html("bdi", {}, nameOf(player)));
}

/** @param {{ link: string, name: string }} game */
export function gameLink(game, list = 0) {
  return html("a", { href: href(["game", game.link], list) }, html("bdi", {}, game.name));
}

/**
 * Python's words about a game, with each seat's mark replaced by its player.
 * @template {Child} T
 * @param {string} words
 * @param {Game} game
 * @param {(player: number) => T} shown
 */
export function withPlayers(words, game, shown) {
  return words.split(/([\ue000-\ue021])/).map((piece, at) => {
    const seat = at % 2 ? game.seats[piece.charCodeAt(0) - 0xe000] : undefined;
    return seat ? shown(seat[0]) : piece;
  });
}

/** @param {string} words @param {Game} game */
export const asText = (words, game) => withPlayers(words, game, nameOf).join("");
