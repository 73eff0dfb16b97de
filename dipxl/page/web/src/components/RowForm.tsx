// A row of Events, Entrants, Lists or Circuits as a form. Python says what to ask, and reads the answers.

import type { ComponentChildren } from "preact";
import { draftOf } from "../drafts";
import type { Question, ShownRefusal } from "../generated";
import { useSending } from "../jobs";
import { More, Questions, type Texts, withText } from "./Asked";
import { Dialog } from "./Dialog";
import { Refused } from "./Problems";

interface Props {
  questions: Question[];
  texts: Texts;
  /** Attempts the job that takes the answers. */
  save(texts: Texts): Promise<ShownRefusal | undefined>;
  /** The words on its button. */
  yes: string;
  done?(texts: Texts): void;
  /** Gives the form a Cancel button, which also forgets what was typed. */
  cancel?(): void;
  /** Further buttons. */
  children?: ComponentChildren;
}

/** The boxes that were changed in a row's form. They go by the row's name and event, and so reach no other row. */
function draftFor(yes: string, questions: Question[], first: Texts) {
  return draftOf<Texts>(JSON.stringify([yes, first[questions[0]?.name ?? ""] ?? null, first.Event ?? ""]), {});
}

export function RowForm({ questions, texts: first, save, yes, done, cancel, children }: Props) {
  const draft = draftFor(yes, questions, first);
  const changed = Object.keys(draft.typed);
  const texts = { ...first, ...draft.typed };
  const boxes = { texts, set: (name: string, text: string) => draft.type((old) => withText(old, first, name, text)) };
  const { send, refusal, isSending } = useSending();
  const rare = questions.filter(({ name, is_usual }) => !is_usual && !first[name]);

  async function submit(event: Event) {
    event.preventDefault();
    if (!(await send(() => save(texts)))) return;
    draft.drop();
    done?.(texts);
  }

  function discard() {
    draft.drop();
    cancel?.();
  }

  return (
    <form onSubmit={submit} aria-busy={isSending}>
      <Questions questions={questions.filter((question) => !rare.includes(question))} boxes={boxes} />
      <More questions={rare} boxes={boxes} needed={changed} />
      <Refused refusal={refusal} />
      <div class="actions closing">
        <button type="submit" class="primary">
          {isSending ? "Working…" : yes}
        </button>
        {(cancel || changed.length > 0) && (
          <button type="button" onClick={discard}>
            {cancel ? "Cancel" : "Discard what I typed"}
          </button>
        )}
        {children}
      </div>
    </form>
  );
}

/** A row of a sheet, or with no `row` a new one. */
export interface Row {
  row: number | null;
  texts: Texts;
}

export const NEW_ROW: Row = { row: null, texts: {} };

interface DialogProps extends Pick<Props, "questions" | "done"> {
  noun: string;
  rows: Row[];
  /** The row that was asked for. Without one, any row that is half typed is open. */
  open?: Row;
  close(): void;
  save(row: Row): Promise<ShownRefusal | undefined>;
}

/** The form of one of a sheet's rows, in a dialog. */
export function RowDialog({ noun, questions, rows, open, close, save, done }: DialogProps) {
  const yes = `Save the ${noun}`;
  const nameOf = ({ texts }: Row) => texts[questions[0]?.name ?? ""];
  const draft = ({ texts }: Row) => draftFor(yes, questions, texts);
  const shown = [NEW_ROW, ...rows].find((each) =>
    open ? each.row === open.row && nameOf(each) === nameOf(open) : Object.keys(draft(each).typed).length,
  );
  if (!shown) return null;
  const escaped = () => {
    draft(shown).drop();
    close();
  };
  return (
    <Dialog title={nameOf(shown) || `A new ${noun}`} look="wide" onClose={escaped}>
      <RowForm
        questions={questions}
        texts={shown.texts}
        save={(texts) => save({ row: shown.row, texts })}
        yes={yes}
        done={(texts) => {
          done?.(texts);
          close();
        }}
        cancel={close}
      />
    </Dialog>
  );
}
