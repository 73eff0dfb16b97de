// A game, a player or any other record as a form, beside what accepting it would change.

import type { ComponentChildren } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { type Draft, draftOf } from "../drafts";
import type { Answers, ColumnInDoubt, RecordForm, RecordKey, ShownRefusal } from "../generated";
import { act, attempt, useAnswer, useSending } from "../jobs";
import { state } from "../state";
import { More, Questions, type Texts, withText } from "./Asked";
import { Effects } from "./Effects";
import { Problems, Refused } from "./Problems";
import { Card, Choice, Lines, Names } from "./parts";
import { Seats } from "./Seats";

/** What is half typed in a record's form. Python takes it for no record but the one that `key` was stamped from. */
interface Typed {
  key: RecordKey;
  answers: Answers;
}

/** The draft that goes by a name, which is null until something is typed. */
export const recordDraft = (name: string) => draftOf<Typed | null>(name, null);

/** The key of a record on a sheet, from its row or its name. With neither, it is a new one. */
export function keyOf(sheet: string, record: number | string = ""): RecordKey {
  return typeof record === "number"
    ? { sheet, row: record, name: "", stamp: "" }
    : { sheet, row: null, name: record, stamp: "" };
}

/** In milliseconds. A preview is a whole Update, so it waits for a pause in the typing: longer in a larger workbook. */
const pause = () => Math.min(1200, 200 + (state.book?.data.length ?? 0) / 3000);

/** Whether what is typed is due for a preview. In a large workbook no pause makes it so, but only `askForPreview`. */
function usePreviewTiming(typed: Typed, isLarge: boolean) {
  const now = JSON.stringify(typed);
  const [due, setDue] = useState(isLarge ? "" : now);
  useEffect(() => {
    if (isLarge) return;
    const timer = setTimeout(() => setDue(now), pause());
    return () => clearTimeout(timer);
  }, [now, isLarge]);
  return { isDue: now === due, askForPreview: () => setDue(now) };
}

/** Asks which of the keeper's columns those are that the sheet seems to lack. */
function OwnColumns({ sheet, doubts, add }: { sheet: string; doubts: ColumnInDoubt[]; add(headers: string[]): void }) {
  return (
    <div class="notice">
      {doubts.map(({ header, candidates }) => (
        <fieldset key={header}>
          <legend>Is one of your columns the {header} column?</legend>
          {candidates.map(({ key, examples }) => (
            <div key={key} class="offer">
              <p>
                <strong>{key}</strong>
                <span class="small">{examples}</span>
              </p>
              <button type="button" onClick={() => act("columns.say", { sheet, key, meaning: header })}>
                {key} is {header}
              </button>
            </div>
          ))}
        </fieldset>
      ))}
      <button type="button" onClick={() => add(doubts.map(({ header }) => header))}>
        Add {doubts.length > 1 ? "new columns" : "a new column"} instead
      </button>
    </div>
  );
}

interface FieldsProps {
  form: RecordForm;
  draft: Draft<Typed>;
  faulty: string[];
}

function Fields({ form, draft, faulty }: FieldsProps) {
  const { key, answers } = draft.typed;
  const { seats, results } = form;
  const answer = (some: (old: Answers) => Partial<Answers>) =>
    draft.type((old) => ({ ...old, answers: { ...old.answers, ...some(old.answers) } }));
  // The ticks and a typed Result say the same thing, so whichever was touched last stands.
  const set = (name: string, text: string) =>
    answer((old) => ({
      texts: withText(old.texts, form.texts, name, text),
      sharers: results.includes(name) ? null : old.sharers,
    }));
  const tick = (sharers: number[]) =>
    answer((old) => ({
      texts: Object.fromEntries(Object.entries(old.texts).filter(([name]) => !results.includes(name))),
      sharers: String(sharers) === String(form.sharers) ? null : sharers,
    }));
  const isResultTyped = results.some((name) => name in answers.texts);
  const boxes = { texts: { ...form.texts, ...answers.texts }, set, fixed: form.fixed, faulty };
  const needed = [...Object.keys(answers.texts), ...faulty];
  const questions = form.questions.filter(({ name }) => !answers.sharers || !results.includes(name));
  const ofSeats = new Set(seats.flatMap(({ player, centres, more }) => [player, centres, ...more]));
  const others = questions.filter(({ name }) => !ofSeats.has(name));
  const usual = others.filter(({ is_usual }) => is_usual);
  const firstSeat = questions.findIndex(({ name }) => ofSeats.has(name));
  const chooseMap = (name: string) =>
    draft.type({ key: { ...key, name: name === form.maps[0] ? "" : name }, answers: { ...answers, sharers: null } });
  return (
    <>
      {form.maps.length > 1 && (
        <Choice label="Map" value={key.name || (form.maps[0] ?? "")} set={chooseMap}>
          {form.maps.map((name) => (
            <option key={name}>{name}</option>
          ))}
        </Choice>
      )}
      <Questions questions={usual.filter((each) => questions.indexOf(each) < firstSeat)} boxes={boxes} />
      {seats.length > 0 && (
        <Seats
          seats={seats}
          questions={questions}
          boxes={boxes}
          needed={needed}
          sharers={answers.sharers ?? (isResultTyped ? [] : form.sharers)}
          tick={tick}
        />
      )}
      <Questions questions={usual.filter((each) => questions.indexOf(each) > firstSeat)} boxes={boxes} />
      <More questions={others.filter(({ is_usual }) => !is_usual)} boxes={boxes} needed={needed} />
      <Names />
    </>
  );
}

interface Props {
  /** The name of its draft. A draft that is there takes the place of `record`. */
  name: string;
  record: RecordKey;
  /** What goes into boxes that would start blank. */
  presets?: Texts;
  /** Called when the record has been accepted, or the form given up. */
  close(isAccepted: boolean): void;
  /** False for a form that is a screen by itself, and so has no Cancel until something is typed. */
  canLeave?: boolean;
  /** What goes above the boxes. */
  children?: ComponentChildren;
}

/** A new game is not worth a preview until it has a result or all its players. */
function isWorthShowing({ seats, results, key }: RecordForm, { texts, sharers }: Answers): boolean {
  const isFilled = (name: string) => Boolean(texts[name]?.trim());
  if (key.row !== null || sharers?.length || [...results, "Status"].some(isFilled)) return true;
  return seats.every(({ player }) => isFilled(player));
}

function Editor({ form, name, presets = {}, close, canLeave = true, children }: Props & { form: RecordForm }) {
  const texts = Object.fromEntries(Object.entries(presets).filter(([box]) => form.texts[box] === ""));
  const draft = draftOf<Typed>(name, { key: form.key, answers: { texts, sharers: null, adds: [] } });
  const { key, answers } = draft.typed;
  const isTouched = Boolean(recordDraft(name).typed);
  const isReady = isTouched && isWorthShowing(form, answers);
  const isLarge = Boolean(state.book?.is_large);
  const { isDue, askForPreview } = usePreviewTiming(draft.typed, isLarge);
  const awaitsButton = isLarge && isReady && !isDue;
  const { send, refusal, isSending } = useSending();
  // While he types, the last preview stays on the screen, if another will follow by itself.
  const asked = useRef<Typed | null>(null);
  if (!isReady || isSending || awaitsButton) asked.current = null;
  else if (isDue) asked.current = draft.typed;
  const answer = useAnswer("records.preview", asked.current);
  const preview = answer.value;
  const isCurrent = isDue && answer.isCurrent;
  const problems = isReady ? (preview?.problems ?? []) : form.problems;
  const faulty = problems.filter(({ level }) => level === "error").map(({ where }) => where);
  const answerWith = (some: Partial<Answers>) => draft.type({ key, answers: { ...answers, ...some } });
  const { way_out } = form;

  function leave(isAccepted: boolean) {
    draft.drop();
    close(isAccepted);
  }

  async function submit(event: Event) {
    event.preventDefault();
    if (awaitsButton) askForPreview();
    else if (await send(() => attempt("records.accept", { key, answers }))) leave(true);
  }

  return (
    <form class="pair record-form" onSubmit={submit}>
      <Card title={form.title || `A new ${form.noun}`}>
        {children}
        <Fields form={form} draft={draft} faulty={faulty} />
      </Card>
      <Card title="What it changes" isStale={isSending || (isReady && !isCurrent && !awaitsButton)}>
        {!isReady && <Problems problems={form.problems} />}
        {!isReady && (
          <p class="empty">
            {form.seats.length && !form.sharers.length && !form.problems.length && (key.row === null || !canLeave)
              ? "Name the players and tick who won or drew. Each one's change appears here."
              : "Whatever you change is shown here before it is typed."}
          </p>
        )}
        {awaitsButton && (
          <p class="empty">Press Preview when you have finished typing. A list this large takes a while.</p>
        )}
        <Refused refusal={answer.refusal ?? refusal} />
        {preview?.columns_in_doubt.length ? (
          <OwnColumns
            sheet={key.sheet}
            doubts={preview.columns_in_doubt}
            add={(headers) => answerWith({ adds: [...answers.adds, ...headers] })}
          />
        ) : null}
        {preview?.remarks.map((remark) => (
          <p key={remark}>{remark}</p>
        ))}
        {preview && <Effects preview={preview} />}
        <div class="actions closing">
          {isLarge && (
            <button type={awaitsButton ? "submit" : "button"} disabled={!awaitsButton}>
              Preview
            </button>
          )}
          <button type="submit" class="primary" disabled={!isCurrent || !preview?.is_sound}>
            Accept
          </button>
          {(canLeave || isTouched) && (
            <button type="button" onClick={() => leave(false)}>
              Cancel
            </button>
          )}
          {way_out && canLeave && (
            <button
              type="button"
              class="way-out"
              onClick={() => answerWith({ texts: { ...answers.texts, ...way_out.texts } })}
            >
              {way_out.label}
            </button>
          )}
        </div>
      </Card>
    </form>
  );
}

/** In place of a form whose record has changed or gone. What was typed is shown, so that it can be typed again. */
function Unplaced({ refusal, name, close }: Pick<Props, "name" | "close"> & { refusal: ShownRefusal }) {
  const { typed, drop } = recordDraft(name);
  const lines = Object.entries(typed?.answers.texts ?? {}).map(([box, text]) => `${box}: ${text}`);
  return (
    <Card title={typed ? "What you had typed" : "The form cannot be opened"}>
      <Refused refusal={refusal} />
      <Lines lines={lines} />
      <button
        type="button"
        onClick={() => {
          drop();
          close(false);
        }}
      >
        {typed ? "Discard it" : "Back"}
      </button>
    </Card>
  );
}

export function RecordEditor(props: Props) {
  const wanted = recordDraft(props.name).typed?.key ?? props.record;
  // The first keystroke stamps the key, which need not be checked until the workbook changes.
  const key = useMemo(() => wanted, [wanted.row, wanted.name, state.book?.revision]);
  const { value, refusal } = useAnswer("records.form", { key });
  if (refusal) return <Unplaced refusal={refusal} name={props.name} close={props.close} />;
  return value ? <Editor {...props} form={value} /> : null;
}
