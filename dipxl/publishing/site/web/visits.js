// What the reader did on each page of the browser's history, so that Back finds it as he left it.

/** @typedef {{ scroll: number, search: string, opened: Set<string> }} Visit */

/** @type {Map<number, Visit>} */
const visits = new Map();
/** @type {Visit} */
export let visit = { scroll: 0, search: "", opened: new Set() };

/** Call this when the address has changed. With `isSamePage`, a new visit starts as the last one stood. */
export function startVisit(isSamePage = false) {
  visit.scroll = scrollY;
  if (typeof history.state !== "number") history.replaceState(Math.random(), "");
  const fresh = isSamePage ? { ...visit } : { scroll: 0, search: "", opened: new Set() };
  visit = visits.get(history.state) ?? fresh;
  visits.set(history.state, visit);
}
