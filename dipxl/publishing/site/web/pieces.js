// The components that the pages share.

import { html } from "./dom.js";
import { front } from "./parts.js";
import { visit } from "./visits.js";

/** @import { Child } from "./dom.js" */
/** @typedef {{ title: string, body: (Child | Child[])[] }} Page */

/** @param {number} number @param {string} noun */
export const counted = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

/** @param {(string | undefined)[]} facts */
export const dotted = (...facts) => facts.filter(Boolean).join(" · ");

/** @param {string} title @param {(Child | Child[])[]} under */
export function heading(title, ...under) {
  const said = under.flat().some(Boolean) && html("p", {}, ...under);
  return html("div", { class: "heading" }, html("h1", { tabindex: -1 }, html("bdi", {}, title)), said);
}

/** @param {string} title @param {(Child | Child[])[]} children */
export const card = (title, ...children) => html("section", { class: "card" }, html("h2", {}, title), ...children);

/** @param {(Child | Child[])[]} words */
export const aside = (...words) => words.flat().some(Boolean) && html("p", { class: "quiet small" }, ...words);

/** A line of smaller type under a cell's first. @param {(Child | Child[])[]} words */
export const beneath = (...words) => words.flat().some(Boolean) && html("small", {}, ...words);

/** On a phone they follow one another, with `last` at the end. @param {Child[]} wide @param {Child[]} narrow @param {Child} [last] */
export const columns = (wide, narrow, last) =>
  html("div", { class: "columns" }, html("div", {}, wide), html("div", { class: "side" }, narrow), last);

/** A figure that is green if it starts with a plus, and red with a minus. @param {string} change */
export function moved(change) {
  return html("span", { class: change.startsWith("+") ? "gain" : change.startsWith("−") ? "loss" : "quiet" }, change);
}

/** @param {string} outcome */
export const badge = (outcome) => html("span", { class: `badge ${outcome.toLowerCase()}` }, outcome);

/** @param {string} label @param {Child} figure @param {(Child | Child[])[]} under */
export function tile(label, figure, ...under) {
  return html("div", {}, html("dt", {}, label), html("dd", {}, html("b", {}, figure), beneath(...under)));
}

/** Links that choose among some lists, if there is a choice. @param {number} chosen @param {(list: number) => string} to */
export function listChips(chosen, to, lists = [...front.lists.keys()]) {
  const chips = lists.map((list) =>
    html("a", { class: "button", href: to(list), "aria-current": list === chosen && "true" }, front.lists[list]?.name),
  );
  return chips.length > 1 && html("nav", { class: "chips", "aria-label": "Lists" }, chips);
}

/**
 * Adds the first items to `holder`, and gives a button for the rest if there are any.
 * @template T
 * @param {HTMLElement} holder
 * @param {readonly T[]} items
 * @param {(item: T) => HTMLElement} shown
 * @param {{ first: number, noun: string }} limit
 */
export function inFull(holder, items, shown, { first, noun }) {
  const { opened } = visit;
  const end = opened.has(noun) ? items.length : first;
  for (const each of items.slice(0, end)) holder.append(shown(each));
  if (items.length <= end) return null;
  const button = html("button", { type: "button", class: "more" }, `Show all ${counted(items.length, noun)}`);
  button.addEventListener("click", () => {
    opened.add(noun);
    for (const each of items.slice(end)) holder.append(shown(each));
    holder.children[end]?.querySelector("a")?.focus();
    button.remove();
  });
  return button;
}

/**
 * @template T
 * @param {[header: string, style?: string][]} headers
 * @param {readonly T[]} items
 * @param {(item: T) => (Child | Child[])[]} cells
 * @param {{ first?: number, noun?: string, isTinted?: (item: T) => boolean }} options
 */
export function table(headers, items, cells, { first = Infinity, noun = "", isTinted = () => false } = {}) {
  const body = html("tbody");
  /** @param {T} each */
  const row = (each) =>
    html(
      "tr",
      { class: isTinted(each) && "tinted" },
      cells(each).map((cell, at) => html("td", { class: headers[at]?.[1] }, cell)),
    );
  const more = inFull(body, items, row, { first, noun });
  const head = headers.map(([header, style]) => html("th", { scope: "col", class: style }, header));
  return html("div", {}, html("table", {}, html("thead", {}, html("tr", {}, head)), body), more);
}

/** A button that sends some words on, by the phone's own sharing or else by the clipboard. @param {string} label @param {string} words */
export function forwardButton(label, words) {
  const canShare = "share" in navigator && matchMedia("(pointer: coarse)").matches;
  const verb = canShare ? "Share" : "Copy";
  const button = html("button", { type: "button", class: "forward", "aria-label": `${verb} ${label}` }, verb);
  const said = html("span", { role: "status", class: "quiet small" });
  button.addEventListener("click", async () => {
    const text = location.protocol.startsWith("http") ? `${words}\n${location.href}` : words;
    try {
      await (canShare ? navigator.share({ text }) : navigator.clipboard.writeText(text));
      said.textContent = canShare ? "" : "Copied";
    } catch (why) {
      const isCancelled = why instanceof DOMException && why.name === "AbortError";
      said.textContent = isCancelled ? "" : "Select the words to copy them";
    }
  });
  return html("span", { class: "forwarding" }, said, button);
}
