// A certificate, which prints on one page.

import { href, linkOf, NotHere, nameOf, playerAt } from "./addresses.js";
import { html, svg } from "./dom.js";
import { dossierOf, front } from "./parts.js";

/** @import { Address } from "./addresses.js" */
/** @import { Page } from "./pieces.js" */

/** The path of a star about the origin. @param {number} points @param {number} outer @param {number} inner */
function star(points, outer, inner) {
  const corners = Array.from({ length: points * 2 }, (_, at) => {
    const [angle, reach] = [(at * Math.PI) / points, at % 2 ? inner : outer];
    return `${reach * Math.sin(angle)} ${-reach * Math.cos(angle)}`;
  });
  return `M${corners.join("L")}Z`;
}

/** Its star has a point for each power. */
function seal() {
  return svg(
    "svg",
    { class: "seal", viewBox: "-50 -50 100 124", "aria-hidden": "true" },
    svg("path", { class: "navy", d: "M-24 20-36 66l15-6 10 12L0 30l11 42 10-12 15 6-12-46Z" }),
    svg("path", { class: "gilt", d: star(28, 48, 43) }),
    svg("circle", { r: 35 }),
    svg("path", { class: "navy", d: star(7, 27, 13) }),
  );
}

/** Long names take smaller type, until the words leave the sheet the shape of a page. @param {HTMLElement} sheet */
function fitToAPage(sheet) {
  for (let size = 3.2; size > 1 && sheet.offsetHeight > 1.31 * sheet.offsetWidth; size -= 0.2) {
    sheet.style.fontSize = `${size}cqw`;
  }
}

/** @param {Address} address @returns {Promise<Page>} */
export async function certificatePage({ path }) {
  const player = await playerAt(path[0]);
  const found = (await dossierOf(player)).certificates.find(([link]) => link === path[1]);
  if (!found) throw new NotHere();
  const [, name, deed, honour, detail] = found;
  const button = html("button", { type: "button", class: "primary" }, "Print");
  button.addEventListener("click", () => print());
  const sheet = html(
    "article",
    { class: "certificate" },
    html("p", { class: "issuer" }, front.title),
    html("h1", { tabindex: -1 }, "Certificate"),
    html("p", {}, "This is to certify that"),
    html("p", { class: "holder" }, html("bdi", {}, nameOf(player))),
    html("p", {}, deed),
    html("p", { class: "title" }, honour),
    html("p", { class: "detail" }, detail),
    seal(),
    html("div", { class: "signing" }, html("span", {}, "Date"), html("span", {}, "Keeper of the list")),
  );
  requestAnimationFrame(() => fitToAPage(sheet));
  const back = html("a", { class: "button", href: href(["player", linkOf(player)]) }, `Back to ${nameOf(player)}`);
  return {
    title: `${nameOf(player)}: ${name}`,
    body: [html("div", { class: "actions centred" }, button, back), html("div", { class: "sheet" }, sheet)],
  };
}
