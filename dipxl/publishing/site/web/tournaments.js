// The tournaments on a player's page.

import { href } from "./addresses.js";
import { html } from "./dom.js";
import { beneath, card, table } from "./pieces.js";

/** @import { Dossier } from "./data" */

/** @param {Dossier} dossier */
export function tournamentsCard({ tournaments }) {
  const rows = table(
    [
      ["Tournament", "name"],
      ["Place", "figure"],
    ],
    tournaments,
    ([name, link, when, place]) => [
      [link ? html("a", { href: href(["event", link]) }, name) : html("bdi", {}, name), beneath(when)],
      place,
    ],
    { noun: "tournament" },
  );
  return card("Tournaments", rows);
}
