// A box that finds players by any part of their names, without their accents.

import { fingerprint, nameOf } from "./addresses.js";
import { html, refill } from "./dom.js";
import { front, item, otherLinks } from "./parts.js";
import { counted } from "./pieces.js";

/** Letters that Unicode does not take apart. @type {Record<string, string>} */
const PLAIN_LETTERS = { ø: "o", ł: "l", đ: "d", ð: "d", æ: "ae", œ: "oe", ı: "i", ß: "ss", þ: "th", ς: "σ" };
const MOST_FOUND = 50;

/** @param {string} text */
function folded(text) {
  const bare = text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[\p{M}'’.-]/gu, "");
  return bare.replace(/[^ -~]/g, (letter) => PLAIN_LETTERS[letter] ?? letter);
}

/** @type {string[] | undefined} */
let foldedNames;

/** Whose each earlier link is. The site holds only their checksums, so an old name must be typed whole. */
const earlierLinks = await otherLinks();

/** The player who once had this name, if any did. @param {string} typed */
function formerlyCalled(typed) {
  const words = typed
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .split(/[^\p{L}\p{N}]+/u);
  return earlierLinks[fingerprint(words.filter(Boolean).map(folded).join("-"))];
}

/** Those on the list come first, from the top down. @param {string} typed @param {number} list */
function playersLike(typed, list) {
  foldedNames ??= front.names.map(folded);
  const names = foldedNames;
  const whole = folded(typed).trim();
  const words = whole.split(/[\s,]+/);
  const everyone = new Set([...item(front.lists, list).lines.map((line) => line[0]), ...names.keys()]);
  const renamed = formerlyCalled(typed);
  const found = [...everyone].filter(
    (player) => player === renamed || words.every((word) => names[player]?.includes(word)),
  );
  return found.sort((one, other) => Number(names[other] === whole) - Number(names[one] === whole));
}

/**
 * @param {object} options
 * @param {string} options.label
 * @param {number} options.list The list whose ratings are shown.
 * @param {(player: number) => string} options.to Where choosing a player leads.
 * @param {number} [options.except]
 * @param {string} [options.typed]
 * @param {(typed: string) => void} [options.onSearch]
 */
export function searchBox({ label, list, to, except, typed = "", onSearch }) {
  const box = html("input", { type: "search", placeholder: "Any part of a name", autocomplete: "off", value: typed });
  const said = html("p", { role: "status", class: "quiet small" });
  const found = html("ul", { class: "found" });
  const lines = new Map(item(front.lists, list).lines.map((line) => [line[0], line]));

  /** @param {number} player */
  function choice(player) {
    const line = lines.get(player);
    const figures = line && html("span", { class: "quiet" }, line[1] > 0 && `No. ${line[1]} · `, line[2]);
    return html("li", {}, html("a", { href: to(player) }, html("bdi", {}, nameOf(player)), " ", figures));
  }

  function search() {
    const text = box.value.trim();
    const players = text ? playersLike(text, list).filter((player) => player !== except) : [];
    refill(found, players.slice(0, MOST_FOUND).map(choice));
    const more = players.length > MOST_FOUND ? `. These are the first ${MOST_FOUND}: type more of the name` : "";
    said.textContent =
      text && (players.length ? `${counted(players.length, "player")} found${more}.` : "Nobody has such a name.");
    onSearch?.(text);
  }

  box.addEventListener("input", search);
  box.addEventListener("keydown", (event) => {
    if (event.key === "Enter") found.querySelector("a")?.click();
  });
  search();
  return html("div", { class: "search" }, html("label", { class: "field" }, html("span", {}, label), box), said, found);
}
