// Checks, each with its row open for typing. Enter mends one and moves to the next, without waiting for the Update.

import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { ProblemText, Refused } from "../components/Problems";
import { Heading, Names } from "../components/parts";
import { Remedies } from "../components/Remedies";
import { type Draft, draftOf, dropDrafts } from "../drafts";
import type { CellToMend, ChecksView, ProblemToMend } from "../generated";
import { type Action, act, type Given, useAnswer } from "../jobs";

const AT_A_TIME = 100;

/** Put the keyboard on a check: on Same person if it has that, or else in its cell. */
function enter(form?: Element | null) {
  const target = form?.querySelector<HTMLElement>(".first-stop");
  target?.focus();
  if (target instanceof HTMLInputElement) target.select();
}

/** Go to the next check that is about another cell. */
function moveOn(form: HTMLFormElement) {
  let next = form.nextElementSibling as HTMLElement | null;
  while (next && (next.dataset.where === form.dataset.where || !next.querySelector(".first-stop"))) {
    next = next.nextElementSibling as HTMLElement | null;
  }
  enter(next);
}

const DRAFTS = "cell to mend";

const draftKey = ({ spot }: ProblemToMend, { column, text }: CellToMend) =>
  `${DRAFTS} ${spot?.sheet} ${spot?.row} ${column} ${text}`;

/** Forget what was typed for a problem that has since been settled some other way. */
function dropSettled({ kind, count, problems }: ChecksView) {
  if (kind || count > problems.length) return;
  const open = new Set(problems.flatMap((check) => check.cells.map((cell) => draftKey(check, cell))));
  dropDrafts((key) => key.startsWith(DRAFTS) && !open.has(key));
}

interface CellProps {
  cell: CellToMend;
  draft: Draft<string>;
  class?: string;
}

/** The box keeps its own text, so that a mend stays in sight while the Update is worked out. */
function CellInput({ cell: { column, text, is_player }, draft, ...rest }: CellProps) {
  return (
    <input
      type="text"
      name={String(column)}
      defaultValue={draft.typed}
      onInput={(event) => draft.type(event.currentTarget.value)}
      style={{ "--letters": Math.min(40, text.length) + (is_player ? 2 : 0) }}
      list={is_player ? "names" : undefined}
      autocomplete="off"
      spellcheck={false}
      enterkeyhint="next"
      {...rest}
    />
  );
}

function CheckForm({ check }: { check: ProblemToMend }) {
  const { spot, cells, names, game_row } = check;
  const [waiting, setWaiting] = useState(0);
  const form = useRef<HTMLFormElement>(null);
  const typed = (column: number) => form.current?.querySelector<HTMLInputElement>(`[name="${column}"]`)?.value ?? "";
  const draft = (cell: CellToMend) => draftOf(draftKey(check, cell), cell.text);
  const messageId = useId();
  const open = cells.find(({ column }) => column === spot?.column);
  const isPair = names.length === 2;
  const [usual = "", setUsual] = useState(names[0]);
  const other = names.find((name) => name !== usual) ?? "";

  async function send<J extends Action>(job: J, given: Given<J>) {
    if (form.current) moveOn(form.current);
    setWaiting((count) => count + 1);
    if (await act(job, given)) for (const cell of cells) draft(cell).drop();
    setWaiting((count) => count - 1);
  }

  function mend(event: Event) {
    event.preventDefault();
    const changed = cells.filter(({ column, text }) => typed(column) !== text);
    if (spot && changed.length) {
      const typedOver = changed.map(({ column }): [number, string] => [column, typed(column)]);
      send("checks.mend", { sheet: spot.sheet, row: spot.row, cells: typedOver });
    } else if (form.current) moveOn(form.current);
  }

  function mendAlike() {
    if (!spot || !open || typed(spot.column) === open.text) return enter(form.current);
    send("checks.mend_alike", { kind: check.kind, sheet: spot.sheet, was: open.text, now: typed(spot.column) });
  }

  const settle = (job: "people.same_person" | "people.two_people") => waiting || send(job, { usual, other });

  return (
    <form
      ref={form}
      class={`card check ${check.level}`}
      aria-label={`${check.where} ${check.kind}`}
      aria-busy={waiting > 0}
      data-where={check.where}
      onSubmit={mend}
    >
      <p id={messageId}>
        <ProblemText problem={check} />
      </p>
      <Remedies remedies={check.remedies} />
      {isPair && (
        <fieldset class="spellings">
          <legend>If they are the same person, keep the spelling</legend>
          {names.map((name) => (
            <label key={name} class="tick">
              <input type="radio" name="spelling" checked={name === usual} onChange={() => setUsual(name)} />
              {name}
            </label>
          ))}
        </fieldset>
      )}
      {isPair && (
        <div class="actions">
          <button type="button" class="primary first-stop" onClick={() => settle("people.same_person")}>
            Same person
          </button>
          <button type="button" onClick={() => settle("people.two_people")}>
            Two people
          </button>
        </div>
      )}
      {open && (
        <div class="mend">
          <label class="field">
            <span>{open.header}</span>
            <CellInput
              key={open.text}
              cell={open}
              draft={draft(open)}
              class={isPair ? undefined : "first-stop"}
              aria-label={`${open.header}, ${check.where}`}
              aria-describedby={messageId}
            />
          </label>
          <button type="submit" class={isPair || check.level === "note" ? "" : "primary"}>
            Mend
          </button>
          {check.alike > 1 && (
            <button
              type="button"
              title="Type the same in every cell that has this text and this problem"
              onClick={mendAlike}
            >
              All {check.alike.toLocaleString("en")} like it
            </button>
          )}
          {game_row !== null && (
            <button
              type="button"
              title="Give it the Status void. Its row stays."
              onClick={() => send("checks.leave_out", { row: game_row })}
            >
              Leave this game out
            </button>
          )}
          {spot && check.can_clear_row && (
            <button type="button" onClick={() => send("checks.clear_row", { sheet: spot.sheet, row: spot.row })}>
              Clear this row
            </button>
          )}
          {spot && check.lacking_column && (
            <button
              type="button"
              onClick={() => send("columns.add", { sheet: spot.sheet, header: check.lacking_column })}
            >
              Add the column {check.lacking_column}
            </button>
          )}
        </div>
      )}
      <div class="row">
        {cells.map(
          (cell) =>
            cell !== open && (
              <label key={`${cell.column} ${cell.text}`} class="cell">
                <span>{cell.header}</span>
                <CellInput cell={cell} draft={draft(cell)} />
              </label>
            ),
        )}
      </div>
    </form>
  );
}

/** Keys that last while a check does, so that what is being typed in it survives the others' mending. */
function withKeys(checks: ProblemToMend[]): [string, ProblemToMend][] {
  const seen = new Map<string, number>();
  return checks.map((check) => {
    const key = `${check.where} ${check.kind} ${check.names}`;
    seen.set(key, (seen.get(key) ?? 0) + 1);
    return [`${key} ${seen.get(key)}`, check];
  });
}

export function Checks() {
  const [kind, setKind] = useState("");
  const [most, setMost] = useState(AT_A_TIME);
  const { value, refusal } = useAnswer("checks.show", { kind, most });
  const list = useRef<HTMLDivElement>(null);
  // When the screen opens, or the check that had the keyboard has gone, the first that is left takes it.
  useLayoutEffect(() => {
    const isAdrift = document.activeElement?.matches("body, main") ?? true;
    // On a phone that would bring the keyboard up over the message.
    if (isAdrift && !matchMedia("(pointer: coarse)").matches) {
      enter(list.current?.querySelector(".check:not(.note):has(.first-stop)"));
    }
  }, [value]);
  useLayoutEffect(() => value && dropSettled(value), [value]);
  if (!value) return <Refused refusal={refusal} />;
  return (
    <>
      <Heading title="Checks">{value.summary}</Heading>
      {value.can_set_aside && (
        <div class="notice with-button">
          <p>If these cannot be mended today, their games can be set aside. Every report then says how many.</p>
          <button type="button" onClick={() => act("checks.set_aside", {})}>
            Rate the rest
          </button>
        </div>
      )}
      {value.kinds.length > 1 && (
        <nav class="chips" aria-label="Kinds of problem">
          <button type="button" aria-pressed={!value.kind} onClick={() => setKind("")}>
            All
          </button>
          {value.kinds.map(({ name, count }) => (
            <button key={name} type="button" aria-pressed={name === value.kind} onClick={() => setKind(name)}>
              {name} ({count.toLocaleString("en")})
            </button>
          ))}
        </nav>
      )}
      {value.count ? (
        <p class="quiet">Type over any cell. Enter mends it, and moves on to the next problem.</p>
      ) : (
        <p class="notice good">Every cell could be read, and nothing looks doubtful.</p>
      )}
      <div ref={list}>
        {withKeys(value.problems).map(([key, check]) => (
          <CheckForm key={key} check={check} />
        ))}
      </div>
      {value.count > value.problems.length && (
        <button type="button" onClick={() => setMost(most + AT_A_TIME)}>
          Show more ({(value.count - value.problems.length).toLocaleString("en")} left)
        </button>
      )}
      <Names />
    </>
  );
}
