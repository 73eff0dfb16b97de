// A chart of ratings over time. Its points are links: the nearest to a finger is taken, and the arrow keys walk them.

import { html, refill, svg } from "./dom.js";
import { item } from "./parts.js";

/** @typedef {{ time: number, rating: number, label: string, when: string, href?: string }} Point */
/** `hue` is a colour's number in site.css. @typedef {{ hue: number, points: Point[] }} Series */
/** @typedef {{ label: string, series: Series[], isDated: boolean, isStepped?: boolean }} Chart */

const PLOT = { height: 250, left: 44, right: 12, top: 12, bottom: 26 };

/** About `most` round figures from `low` to `high`. @param {number} low @param {number} high @param {number} most */
function roundFigures(low, high, most) {
  const rough = Math.max((high - low) / most, 1);
  const size = 10 ** Math.floor(Math.log10(rough));
  const step = size * ([1, 2, 5].find((each) => each * size >= rough) ?? 10);
  const first = Math.ceil(low / step);
  return Array.from({ length: Math.floor(high / step) - first + 1 }, (_, at) => (first + at) * step);
}

/** @param {number[]} figures @returns {[number, number]} */
const extent = (figures) => [figures.reduce((a, b) => Math.min(a, b)), figures.reduce((a, b) => Math.max(a, b))];

/** The scales and the grid. @param {Point[]} points @param {number} width @param {boolean} isDated */
function axes(points, width, isDated) {
  const [start, end] = extent(points.map((point) => point.time));
  const [least, most] = extent(points.map((point) => point.rating));
  const room = Math.max((most - least) * 0.08, 2);
  const [low, high] = [least - room, most + room];
  const [right, floor] = [width - PLOT.right, PLOT.height - PLOT.bottom];
  /** @param {number} time */
  const x = (time) => PLOT.left + 6 + ((time - start) / (end - start || 1)) * (right - PLOT.left - 6);
  /** @param {number} rating */
  const y = (rating) => floor - ((rating - low) / (high - low)) * (floor - PLOT.top);
  const grid = roundFigures(low, high, 6).flatMap((rating) => [
    svg("path", { d: `M${PLOT.left} ${y(rating)}H${right}` }),
    svg("text", { x: PLOT.left - 6, y: y(rating) + 4, "text-anchor": "end" }, rating),
  ]);
  const years = isDated ? roundFigures(start, end, width / 70) : [];
  const under = PLOT.height - 6;
  if (years.length > 1) {
    for (const year of years) {
      grid.push(svg("path", { d: `M${x(year)} ${PLOT.top}V${floor}` }));
      grid.push(svg("text", { x: Math.min(x(year), width - 18), y: under, "text-anchor": "middle" }, year));
    }
  } else {
    /** @param {number} time */
    const when = (time) => points.find((point) => point.time === time)?.when.slice(0, 20);
    grid.push(svg("text", { x: PLOT.left, y: under }, when(start)));
    if (when(end) !== when(start)) grid.push(svg("text", { x: right, y: under, "text-anchor": "end" }, when(end)));
  }
  return { x, y, grid: svg("g", { class: "grid", "aria-hidden": "true" }, grid) };
}

/** @param {SVGSVGElement} picture @param {{ link: SVGAElement, x: number, y: number, label: string }[]} dots @param {HTMLElement} readout */
function makeWalkable(picture, dots, readout) {
  let current = dots.length - 1;
  /** @param {number} at */
  function choose(at) {
    dots[current]?.link.setAttribute("tabindex", "-1");
    current = at;
    dots[at]?.link.setAttribute("tabindex", "0");
    readout.textContent = dots[at]?.label ?? "";
  }
  /** @param {MouseEvent} event */
  function chooseNearest(event) {
    const { left, top } = picture.getBoundingClientRect();
    const gaps = dots.map((dot) => Math.hypot(left + dot.x - event.clientX, top + dot.y - event.clientY));
    choose(gaps.indexOf(extent(gaps)[0]));
  }
  picture.addEventListener("pointermove", chooseNearest);
  picture.addEventListener("click", (event) => {
    if (event.target instanceof Element && event.target.closest("a")) return;
    chooseNearest(event);
    location.hash = item(dots, current).link.href.baseVal;
  });
  picture.addEventListener("keydown", (event) => {
    const next = { ArrowLeft: current - 1, ArrowRight: current + 1, Home: 0, End: dots.length - 1 }[event.key];
    if (next === undefined || !dots[next] || event.altKey || event.metaKey) return;
    event.preventDefault();
    choose(next);
    dots[next].link.focus();
  });
  choose(current);
}

/** @param {Chart} chart @param {number} width @param {HTMLElement} readout */
function drawn({ label, series, isDated, isStepped }, width, readout) {
  const points = series.flatMap((each) => each.points);
  const { x, y, grid } = axes(points, width, isDated);
  const picture = svg("svg", { width, height: PLOT.height, role: "group", "aria-label": label }, grid);
  const dots = [];
  for (const { hue, points: its } of series) {
    const way = its.map(
      ({ time, rating }, at) =>
        `${!at ? "M" : isStepped ? "H" : "L"}${x(time)}${at && isStepped ? "V" : " "}${y(rating)}`,
    );
    const group = svg("g", { class: `series hue-${hue}` }, svg("path", { d: way.join("") }));
    for (const point of its.filter((each) => each.href)) {
      const [cx, cy] = [x(point.time), y(point.rating)];
      const dot = svg("circle", { cx, cy, r: points.length * 5 > width ? 2.5 : 4 });
      const link = group.appendChild(svg("a", { href: point.href, tabindex: -1, "aria-label": point.label }, dot));
      dots.push({ link, x: cx, y: cy, label: point.label });
    }
    picture.append(group);
  }
  if (dots.length) makeWalkable(picture, dots, readout);
  return picture;
}

/** It is drawn to the width that it is given. @param {Chart} chart @param {[hue: number, name: Node | string][]} keys */
export function chartOf(chart, keys = []) {
  const [frame, readout] = [html("div", { class: "plot" }), html("p", { class: "readout small" })];
  let drawnAt = 0;
  new ResizeObserver(() => {
    if (!frame.clientWidth || frame.clientWidth === drawnAt) return;
    drawnAt = frame.clientWidth;
    refill(frame, drawn(chart, drawnAt, readout));
  }).observe(frame);
  const legend = keys.map(([hue, name]) => html("li", { class: `hue-${hue}` }, name));
  return html("div", { class: "chart" }, legend.length > 0 && html("ul", { class: "legend" }, legend), frame, readout);
}
