// A report's values as text, in order, and searched.
import type { ShownColumn, ShownTable } from "../generated";

export type Value = ShownTable["rows"][number][number];

const MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split(" ");
const collator = new Intl.Collator(undefined, { numeric: true, sensitivity: "base" });

export const isFigure = ({ kind }: ShownColumn) => kind === "number" || kind === "change" || kind === "mixed";

/** As its cell in the workbook shows it. */
export function shown(value: Value | undefined, { kind, decimals }: ShownColumn): string {
  if (value === null || value === undefined) return "";
  if (typeof value !== "number") {
    const day = kind === "date" && /^(\d{4})-(\d\d)-(\d\d)/.exec(String(value));
    return day ? `${Number(day[3])} ${MONTHS[Number(day[2]) - 1]} ${day[1]}` : String(value);
  }
  if (kind !== "number" && kind !== "change") return String(Number(value.toPrecision(10)));
  const digits = Math.abs(value).toFixed(decimals);
  if (!Number(digits)) return digits;
  return `${value < 0 ? "-" : kind === "change" ? "+" : ""}${digits}`;
}

/** Lower case, without accents. */
export const folded = (text: string) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

/** Each row as text to search in. */
export function searchable({ rows, columns }: ShownTable): string[] {
  return rows.map((row) => folded(columns.map((column, at) => shown(row[at], column)).join("\n")));
}

export interface Sort {
  column: number;
  isDescending: boolean;
}

/** The rows' numbers, in order. Blanks come last either way, and equals keep their order. */
export function sorted(rows: Value[][], sort?: Sort): number[] {
  const numbers = rows.map((_, at) => at);
  if (!sort) return numbers;
  const values = rows.map((row) => row[sort.column] ?? "");
  // Only the distinct values are compared, since collating is slow and most come up many times.
  const distinct = [...new Set(values)].filter((value) => value !== "");
  distinct.sort((one, other) =>
    typeof one === "number" && typeof other === "number" ? one - other : collator.compare(String(one), String(other)),
  );
  if (sort.isDescending) distinct.reverse();
  const places = new Map(distinct.map((value, place) => [value, place]));
  const keys = values.map((value) => places.get(value) ?? distinct.length);
  return numbers.sort((one, other) => (keys[one] ?? 0) - (keys[other] ?? 0));
}
