// The parts of the site's data. Each is unpacked when it is first asked for.

/** @import { Dossier, EventPage, Front, Game, History, Phrases, Records } from "./data" */

/** @type {Map<string, Promise<unknown>>} */
const unpacked = new Map();

/** @param {string} name @returns {Promise<unknown>} */
async function unpack(name) {
  const holder = /** @type {HTMLScriptElement} */ (document.getElementById(`part-${name}`));
  if (holder.type === "application/json") return JSON.parse(holder.text);
  const letters = atob(holder.text);
  const bytes = new Uint8Array(letters.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = letters.charCodeAt(at);
  const stream = /** @type {ReadableStream} */ (new Response(bytes).body);
  return new Response(stream.pipeThrough(new DecompressionStream("deflate"))).json();
}

/** @template T @param {string} name @returns {Promise<T>} */
function part(name) {
  if (!unpacked.has(name)) unpacked.set(name, unpack(name));
  return /** @type {Promise<T>} */ (unpacked.get(name));
}

/** An item that the data is known to have. @template T @param {readonly T[]} items @param {number} at */
export function item(items, at) {
  return /** @type {T} */ (items[at]);
}

/** @type {Front} */
export const front = await part("front");

/** @template T @param {string} name @param {number} at @returns {Promise<T>} */
async function itemOfParts(name, at) {
  /** @type {T[]} */
  const items = await part(`${name}-${Math.floor(at / front.partSize)}`);
  return item(items, at % front.partSize);
}

/** @returns {Promise<Game[]>} */
export const allGames = () => part("games");
/** @returns {Promise<EventPage[]>} */
export const allEvents = () => part("events");
/** @returns {Promise<Records[]>} */
export const allRecords = () => part("records");
/** @returns {Promise<Record<string, number>>} */
export const otherLinks = () => part("other-links");
/** @param {number} list @returns {Promise<History>} */
export const historyOf = (list) => part(`history-${list}`);
/** @param {number} player @returns {Promise<Dossier>} */
export const dossierOf = (player) => itemOfParts("players", player);

/** Each seat's change in words: its phrase, with its figures put back. @param {number} list @param {number} step */
export async function wordsOf(list, step) {
  /** @type {[Phrases, string[]]} */
  const [{ phrases, used }, figures] = await Promise.all([
    part(`phrases-${list}`),
    itemOfParts(`figures-${list}`, step),
  ]);
  return item(used, step).map((phrase, seat) => {
    const its = item(figures, seat).split(" ");
    return item(phrases, phrase)
      .map((piece, at) => piece + (its[at] ?? ""))
      .join("");
  });
}
