// A board's result slip. Python says what it comes to at every key, before anything is typed on Games.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Dialog } from "../../components/Dialog";
import { Refused } from "../../components/Problems";
import { Choice, Field, Names, today, toggled } from "../../components/parts";
import { draftOf, dropDrafts } from "../../drafts";
import type { ShownBoard, SlipForm, TypedSlip } from "../../generated";
import { ask, attempt, useAnswer, useSending } from "../../jobs";
import { keyOf } from "../../keys";
import { state } from "../../state";

interface Props {
  name: string;
  board: ShownBoard;
  close(): void;
}

const slipsOf = (row: number) => `slip ${row} `;

/**
 * The key of a slip's draft. It has the seats in it, so that what was typed never lands on a board that was redrawn.
 * A draft from before a player was renamed keeps its key.
 */
export function slipKey({ row, seats }: ShownBoard): string {
  const start = slipsOf(row);
  function isOfThisBoard(key: string) {
    const then: [string, number | null][] = key.startsWith(start) ? JSON.parse(key.slice(start.length)) : [];
    return seats.every(({ player, aliases, centres }, at) => {
      const seat = then[at];
      return seat && [player, ...aliases].includes(seat[0]) && centres === seat[1];
    });
  }
  const now = start + JSON.stringify(seats.map(({ player, centres }) => [player, centres]));
  return Object.keys(state.drafts).find(isOfThisBoard) ?? now;
}

/** The parts of a slip that were typed over. Only they are kept, so that the rest follow the workbook. */
function changes(slip: TypedSlip, untouched: TypedSlip): Partial<TypedSlip> {
  const parts = Object.entries(slip);
  return Object.fromEntries(parts.filter(([part, now]) => keyOf(now) !== keyOf(untouched[part as keyof TypedSlip])));
}

/** Enter and the arrows go down a column, as on a sheet. From its last box, Enter saves. */
function onKey(event: KeyboardEvent) {
  const box = event.target as HTMLInputElement;
  const step = { Enter: 1, ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!step || box.name === "players") return;
  const column = [...(box.form?.querySelectorAll<HTMLInputElement>(`input[name="${box.name}"]:enabled`) ?? [])];
  const next = column[column.indexOf(box) + step];
  if (!next) return;
  event.preventDefault();
  next.focus();
  next.select();
}

function SlipBoxes({ form, name, board, close }: Props & { form: SlipForm }) {
  const { row } = board;
  const [untouched] = useState(form.wants_today ? { ...form.slip, finished: today() } : form.slip);
  const draft = draftOf<Partial<TypedSlip>>(slipKey(board), {});
  const slip = { ...untouched, ...draft.typed };
  const setSlip = (next: (old: TypedSlip) => TypedSlip) =>
    draft.type((old) => changes(next({ ...untouched, ...old }), untouched));
  const { value: verdict } = useAnswer("slips.check", { name, row, slip });
  const { send, refusal, isSending } = useSending();
  const [doubted, setDoubted] = useState<string>();
  const isDoubted = doubted === keyOf(slip);
  const sheet = useRef<HTMLFormElement>(null);
  useLayoutEffect(() => {
    const first = sheet.current?.querySelector<HTMLInputElement>('[name="centres"]');
    queueMicrotask(() => {
      first?.focus();
      first?.select();
    });
  }, []);

  const tell = (some: Partial<TypedSlip>) => setSlip((old) => ({ ...old, ...some }));
  const box = (key: "players" | "centres" | "out_in" | "scores", at: number, label: string) => ({
    name: key,
    "aria-label": `${form.powers[at]} ${label}`,
    autocomplete: "off",
    value: slip[key][at],
    onKeyDown: onKey,
    onInput: ({ currentTarget: { value } }: { currentTarget: HTMLInputElement }) =>
      setSlip((old) => ({ ...old, [key]: old[key].with(at, value) })),
  });

  async function save(event: Event) {
    event.preventDefault();
    const { value: now } = await ask("slips.check", { name, row, slip });
    if (now?.level === "warning" && !isDoubted) {
      setDoubted(keyOf(slip));
      sheet.current?.querySelector<HTMLElement>(`[aria-label="${CSS.escape(now.wanted)}"]`)?.focus();
    } else if (await send(() => attempt("slips.save", { name, row, slip }))) finish();
  }

  /** Escape only closes the slip, and keeps what was typed. */
  function finish() {
    close();
    dropDrafts((key) => key.startsWith(slipsOf(row)));
  }

  function clear() {
    const blank = form.powers.map(() => "");
    tell({ centres: blank, out_in: blank, scores: blank, sharers: [], last_year: "" });
  }

  return (
    <form ref={sheet} onSubmit={save} aria-busy={isSending}>
      <div class="seats slip">
        <div class="seat quiet" aria-hidden="true">
          {["Power", "Player", "Centres", "Year out", "Won or drew", "Score"].map((header) => (
            <span key={header}>{header}</span>
          ))}
        </div>
        {form.powers.map((power, at) => (
          <div key={power} class={slip.sharers.includes(at) ? "seat tinted" : "seat"}>
            <strong>{power}</strong>
            <input type="text" list="names" spellcheck={false} {...box("players", at, "player")} />
            <input type="text" inputMode="numeric" {...box("centres", at, "centres")} />
            <input
              type="text"
              inputMode="numeric"
              disabled={Number(slip.centres[at]) > 0}
              {...box("out_in", at, "year out")}
            />
            <input
              type="checkbox"
              aria-label={`${power} won or drew`}
              checked={slip.sharers.includes(at)}
              onChange={() => tell({ sharers: toggled(slip.sharers, at) })}
            />
            {form.has_scores ? (
              <input type="text" {...box("scores", at, "score")} />
            ) : (
              <span>{verdict?.scores[at]}</span>
            )}
          </div>
        ))}
      </div>
      <p class={`notice verdict ${verdict?.level ?? ""}`} aria-live="polite">
        {verdict?.message}
      </p>
      <div class="questions three">
        <Field
          label="Last year"
          aria-label="Last year"
          value={slip.last_year}
          set={(last_year) => tell({ last_year })}
        />
        <label class="field">
          <span>Finished</span>
          <input type="date" value={slip.finished} onInput={(event) => tell({ finished: event.currentTarget.value })} />
        </label>
        <Choice label="It counts for" value={slip.status} set={(status) => tell({ status })}>
          {form.statuses.map(([status, words]) => (
            <option key={status} value={status}>
              {words}
            </option>
          ))}
        </Choice>
      </div>
      <p class="quiet small">
        Enter moves down. Tick powers only for a voted draw or a concession. Type First &gt; Second for a replacement.
      </p>
      {verdict?.message !== refusal?.message && <Refused refusal={refusal} />}
      <div class="actions closing">
        <button type="submit" class="primary">
          {isDoubted ? "Save it all the same" : "Save the board"}
        </button>
        <button type="button" onClick={finish}>
          Cancel
        </button>
        {form.has_result && (
          <button type="button" onClick={clear}>
            Clear the result
          </button>
        )}
      </div>
      <Names />
    </form>
  );
}

export function Slip({ name, board, close }: Props) {
  const [form, setForm] = useState<SlipForm>();
  const { value, refusal } = useAnswer("slips.form", form ? null : { name, row: board.row });
  if (value && !form) setForm(value);
  if (!form) return <Refused refusal={refusal} />;
  return (
    <Dialog title={form.title} look="wide" onClose={close}>
      <SlipBoxes form={form} name={name} board={board} close={close} />
    </Dialog>
  );
}
