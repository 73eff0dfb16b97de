// Shows the page that the address names, now and whenever it changes.

import { currentAddress, NotHere } from "./addresses.js";
import { certificatePage } from "./certificate.js";
import { html, refill } from "./dom.js";
import { eventPage, eventsPage } from "./event.js";
import { frontPage, ladderPage } from "./front.js";
import { gamePage, gamesPage } from "./game.js";
import { front } from "./parts.js";
import { heading } from "./pieces.js";
import { playerPage } from "./player.js";
import { recordsPage } from "./records.js";
import { versusPage } from "./versus.js";
import { startVisit, visit } from "./visits.js";

/** @import { Address } from "./addresses.js" */
/** @import { Page } from "./pieces.js" */

/** @type {Map<string, (address: Address) => Page | Promise<Page>>} */
const PAGES = new Map(
  Object.entries({
    "": frontPage,
    player: playerPage,
    versus: versusPage,
    games: gamesPage,
    game: gamePage,
    ladder: ladderPage,
    events: eventsPage,
    event: eventPage,
    records: recordsPage,
    certificate: certificatePage,
  }),
);
const TABS = {
  "": "Ratings",
  games: "Games",
  ladder: "Ladder",
  events: "Events",
  records: "Records",
  versus: "Head to head",
};

const main = /** @type {HTMLElement} */ (document.querySelector("main"));
const tabs = /** @type {HTMLElement} */ (document.querySelector(".masthead nav"));

/** @returns {Promise<Page>} */
async function currentPage() {
  try {
    const address = currentAddress();
    const page = PAGES.get(address.page);
    if (!page) throw new NotHere();
    return await page(address);
  } catch (why) {
    if (!(why instanceof NotHere || why instanceof URIError)) throw why;
    const said = "This issue has no such page. A name may have changed, or the link may be from a later issue.";
    return {
      title: "Not found",
      body: [heading("Not found", said), html("a", { class: "button", href: "#" }, "Find a player")],
    };
  }
}

/** The address without its choice of list or rival. @param {string} url */
const placeOf = (url) => new URL(url).hash.slice(1).split("?")[0] ?? "";

/** @param {HashChangeEvent} [change] */
async function show(change) {
  const [url, place] = [location.href, placeOf(location.href)];
  const isSamePage = Boolean(change && placeOf(change.oldURL) === place);
  startVisit(isSamePage);
  main.setAttribute("aria-busy", "true");
  const { title, body } = await currentPage();
  if (url !== location.href) return;
  document.title = title ? `${title} · ${front.title}` : front.title;
  const shown = Object.entries(TABS).filter(([page]) => page !== "events" || front.events.length);
  refill(
    tabs,
    shown.map(([page, name]) =>
      html("a", { href: `#${page}`, "aria-current": page === place.split("/")[0] && "page" }, name),
    ),
  );
  refill(main, ...body);
  if (change) {
    const chip = isSamePage ? main.querySelector(".chips [aria-current]") : null;
    (chip instanceof HTMLElement ? chip : main.querySelector("h1"))?.focus({ preventScroll: true });
  }
  scrollTo(0, visit.scroll);
  main.setAttribute("aria-busy", "false");
}

/** A tab leads to its page afresh, even from that page. @param {MouseEvent} click */
function restart({ target }) {
  if (!(target instanceof HTMLAnchorElement) || target.href !== location.href) return;
  visit.search = "";
  scrollTo(0, 0);
  show();
}

tabs.addEventListener("click", restart);
history.scrollRestoration = "manual";
addEventListener("hashchange", show);
await show();
