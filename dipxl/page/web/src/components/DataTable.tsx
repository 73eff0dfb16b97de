// A report as a table that sorts and searches. Of a long one, only the rows in sight are drawn.

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { ShownColumn, ShownTable } from "../generated";
import { folded, isFigure, type Sort, searchable, shown, sorted, type Value } from "./cells";
import { Dialog } from "./Dialog";
import { useRowKeys } from "./rowKeys";

/** In pixels, as in look.css. */
const ROW_HEIGHT = 36;
const MOST_DRAWN_WHOLE = 100;
const SPARE_ROWS = 8;
/** Browsers draw nothing much taller, so past this the scroll bar moves faster than the rows. */
const TALLEST = 8_000_000;

/** The rows to draw, and the blank height above and below them. */
function inSight(count: number, scrolled: number) {
  const drawn = Math.min(count, Math.ceil(innerHeight / ROW_HEIGHT) + 2 * SPARE_ROWS);
  const blank = Math.min((count - drawn) * ROW_HEIGHT, TALLEST);
  const share = blank ? Math.min(1, Math.max(0, scrolled - SPARE_ROWS * ROW_HEIGHT) / blank) : 0;
  const first = Math.round(share * (count - drawn));
  const above = blank < TALLEST ? first * ROW_HEIGHT : share * blank;
  return { first, last: first + drawn, above, below: blank - above };
}

function Cell({ value, column }: { value?: Value; column: ShownColumn }) {
  const text = shown(value, column);
  const sign = column.kind !== "change" ? "" : text.startsWith("+") ? "gain" : text.startsWith("-") ? "loss" : "";
  return <td class={`${isFigure(column) ? "figure" : column.kind} ${sign}`}>{text}</td>;
}

function Gap({ height, span }: { height: number; span: number }) {
  if (!height) return null;
  return (
    <tbody aria-hidden="true">
      <tr>
        <td class="gap" colSpan={span} style={{ height: `${height}px` }} />
      </tr>
    </tbody>
  );
}

/** One row, read downward, for a table that is wider than the screen. */
function WholeRow({
  row,
  columns,
  label,
  close,
}: {
  row: Value[];
  columns: ShownColumn[];
  label: string;
  close(): void;
}) {
  return (
    <Dialog title={label} onClose={close}>
      <dl class="record">
        {columns.map((column, at) => (
          <div key={at}>
            <dt>{column.header}</dt>
            <dd>{shown(row[at], column)}</dd>
          </div>
        ))}
      </dl>
      <button type="button" onClick={close}>
        Close
      </button>
    </Dialog>
  );
}

interface Props {
  table: ShownTable;
  label: string;
  /** By default a table can be searched only if it is too long to take in. */
  canSearch?: boolean;
  /** Opens the row that has this place in `table`. The first cell of each row is then a button. */
  open?(row: number): void;
  /** Buttons that go beside the search. */
  children?: ComponentChildren;
}

export function DataTable({ table, label, canSearch = table.rows.length > 30, open, children }: Props) {
  const [sort, setSort] = useState<Sort>();
  const [query, setQuery] = useState("");
  const [scrolled, setScrolled] = useState(0);
  const [chosen, setChosen] = useState<Value[]>();
  const scroller = useRef<HTMLElement>(null);
  const { columns, rows } = table;

  const words = canSearch ? folded(query).split(/\s+/).filter(Boolean) : [];
  const texts = useMemo(() => (words.length ? searchable(table) : undefined), [table, words.length > 0]);
  const order = useMemo(() => sorted(rows, sort), [rows, sort]);
  const found = useMemo(
    () => (texts ? order.filter((at) => words.every((word) => texts[at]?.includes(word))) : order),
    [order, texts, query],
  );
  useLayoutEffect(() => {
    scroller.current?.scrollTo({ top: 0 });
    setScrolled(0);
  }, [sort, query]);

  const keys = useRowKeys(scroller, found.length, ROW_HEIGHT, setScrolled);

  function choose(number: number, line: HTMLElement, isByButton: boolean) {
    const box = scroller.current;
    if (!isByButton && getSelection()?.toString()) return;
    line.querySelector("button")?.focus({ preventScroll: true });
    if (open) open(number);
    else if (box && box.scrollWidth > box.clientWidth) setChosen(rows[number]);
  }

  function leaveSearch(event: KeyboardEvent) {
    if (!open || (event.key !== "ArrowDown" && event.key !== "Enter")) return;
    event.preventDefault();
    keys.goTo(0);
  }

  const isLong = rows.length > MOST_DRAWN_WHOLE;
  const whole = { first: 0, last: found.length, above: 0, below: 0 };
  const { first, last, above, below } = isLong ? inSight(found.length, scrolled) : whole;
  const tabStop =
    keys.current >= first && keys.current < last ? keys.current : Math.min(first && first + SPARE_ROWS, last - 1);
  const total = `${rows.length.toLocaleString("en")} ${rows.length === 1 ? "row" : "rows"}`;

  return (
    <div class="data">
      {canSearch && (
        <div class="table-tools">
          <input
            type="search"
            aria-label={`Search ${label}`}
            placeholder="Search"
            value={query}
            onInput={(event) => setQuery(event.currentTarget.value)}
            onKeyDown={leaveSearch}
          />
          <span class="quiet" aria-live="polite">
            {texts ? `${found.length.toLocaleString("en")} of ${total}` : total}
          </span>
          {children}
        </div>
      )}
      <section
        ref={scroller}
        class="scroller"
        aria-label={`${label} table`}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
        tabIndex={0}
        onScroll={isLong ? (event) => setScrolled(event.currentTarget.scrollTop) : undefined}
      >
        <table class={isLong ? "long" : ""} aria-label={label} aria-rowcount={found.length + 1}>
          <thead>
            <tr aria-rowindex={1}>
              {columns.map((column, at) => {
                const mine = sort?.column === at ? sort : undefined;
                return (
                  <th
                    key={at}
                    scope="col"
                    class={isFigure(column) ? "figure" : ""}
                    style={isLong ? { "--width": `${column.width}ch` } : undefined}
                    aria-sort={mine && (mine.isDescending ? "descending" : "ascending")}
                  >
                    <button
                      type="button"
                      onClick={() =>
                        setSort(mine?.isDescending ? undefined : { column: at, isDescending: Boolean(mine) })
                      }
                    >
                      {column.header}
                    </button>
                  </th>
                );
              })}
            </tr>
          </thead>
          <Gap height={above} span={columns.length} />
          <tbody>
            {found.slice(first, last).map((number, at) => (
              <tr
                key={number}
                class={number < table.highlight ? "tinted" : ""}
                aria-rowindex={first + at + 2}
                onClick={(event) => choose(number, event.currentTarget, event.target instanceof HTMLButtonElement)}
              >
                {columns.map((column, place) =>
                  open && !place ? (
                    <td key={place} class="name">
                      <button
                        type="button"
                        data-place={first + at}
                        tabIndex={first + at === tabStop ? 0 : -1}
                        onKeyDown={(event) => keys.onKey(event, first + at)}
                      >
                        {shown(rows[number]?.[0], column) || "No name"}
                      </button>
                    </td>
                  ) : (
                    <Cell key={place} value={rows[number]?.[place]} column={column} />
                  ),
                )}
              </tr>
            ))}
          </tbody>
          <Gap height={below} span={columns.length} />
        </table>
        {!found.length && <p class="empty">{rows.length ? "No row matches." : "Nothing here yet."}</p>}
      </section>
      {chosen && <WholeRow row={chosen} columns={columns} label={label} close={() => setChosen(undefined)} />}
    </div>
  );
}
