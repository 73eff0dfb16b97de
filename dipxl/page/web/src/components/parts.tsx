// Small pieces that most screens use.
import type { ComponentChildren } from "preact";
import { useId, useMemo } from "preact/hooks";
import { useAnswer } from "../jobs";

export function Heading({ title, children }: { title: string; children?: ComponentChildren }) {
  return (
    <div class="heading">
      <h1>{title}</h1>
      <p>{children}</p>
    </div>
  );
}

interface CardProps {
  title: string;
  children: ComponentChildren;
  /** True while what it shows is being worked out again. */
  isStale?: boolean;
}

export function Card({ title, children, isStale }: CardProps) {
  const id = useId();
  return (
    <section class="card" aria-labelledby={id} aria-busy={isStale}>
      <h2 id={id}>{title}</h2>
      {children}
    </section>
  );
}

interface FieldProps {
  label: string;
  value: string;
  set(value: string): void;
  placeholder?: string;
  list?: string;
}

export function Field({ label, value, set, ...rest }: FieldProps) {
  return (
    <label class="field">
      <span>{label}</span>
      <input
        type="text"
        autocomplete="off"
        value={value}
        onInput={(event) => set(event.currentTarget.value)}
        {...rest}
      />
    </label>
  );
}

interface ChoiceProps {
  label: string;
  value: string | number;
  set(value: string): void;
  children: ComponentChildren;
}

export function Choice({ label, value, set, children }: ChoiceProps) {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <select id={id} value={value} onChange={(event) => set(event.currentTarget.value)}>
        {children}
      </select>
    </div>
  );
}

const MOST_LINES = 200;

export function Lines({ lines }: { lines: string[] }) {
  return (
    <ul class="lines">
      {lines.slice(0, MOST_LINES).map((line, at) => (
        <li key={at}>{line}</li>
      ))}
      {lines.length > MOST_LINES && <li>And {(lines.length - MOST_LINES).toLocaleString("en")} more.</li>}
    </ul>
  );
}

/** Completes players' names in every input that has `list="names"`. */
export function Names() {
  const { value } = useAnswer("people.names", {});
  return useMemo(
    () => (
      <datalist id="names">
        {value?.map((name) => (
          <option key={name} value={name} />
        ))}
      </datalist>
    ),
    [value],
  );
}

/** In place of a screen that needs the ratings. */
export function NotRated() {
  return (
    <p class="notice error">
      No games are rated until the errors on <a href="#checks">Checks</a> are mended.
    </p>
  );
}

export const toggled = (items: number[], item: number) =>
  items.includes(item) ? items.filter((each) => each !== item) : [...items, item].sort((one, other) => one - other);

export function today(): string {
  const now = new Date();
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

interface ChipsProps<T> {
  label: string;
  choices: readonly T[];
  chosen: T;
  choose(choice: T): void;
  words?(choice: T): string;
}

/** A row of buttons, of which one is pressed. */
export function Chips<T>({ label, choices, chosen, choose, words = String }: ChipsProps<T>) {
  return (
    <nav class="chips" aria-label={label}>
      {choices.map((each) => (
        <button key={each} type="button" aria-pressed={each === chosen} onClick={() => choose(each)}>
          {words(each)}
        </button>
      ))}
    </nav>
  );
}

/** What the latest step had to say. */
export function Notes({ notes }: { notes: string[] }) {
  if (!notes.length) return null;
  return (
    <div class="notice">
      <Lines lines={notes} />
    </div>
  );
}
