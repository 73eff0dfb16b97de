// Which column of each input sheet was taken for what, and the keeper's say in it.

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Refused } from "../components/Problems";
import { Card, Choice, Heading } from "../components/parts";
import { draftOf } from "../drafts";
import type { ColumnChoices, ColumnMeaning, ColumnsView, NamedBytes, SheetColumns } from "../generated";
import { act, useAnswer } from "../jobs";
import { NO_CHOICES, open } from "../opening";
import type { UnreadFile } from "../state";

interface Props {
  taken: ColumnMeaning;
  meanings: string[];
  /** Gives true once it is done. */
  say(key: string, meaning: string): Promise<boolean> | undefined;
  /** True if a choice counts at once, with no Set. */
  isInstant?: boolean;
  /** The sheet, if it is not Games. */
  sheet?: string;
}

function ColumnForm({ taken, meanings, say, isInstant, sheet }: Props) {
  const { typed: chosen, type: setMeaning, drop } = draftOf(`column ${sheet} ${taken.key}`, taken.taken_for);
  const meaning = isInstant ? taken.taken_for : chosen;
  const name = (taken.header || `column ${taken.letter}`) + (sheet ? ` on ${sheet}` : "");
  const choose = (now: string) => (isInstant ? say(taken.key, now) : setMeaning(now));
  async function set(event: Event) {
    event.preventDefault();
    if (await say(taken.key, meaning)) drop();
  }
  return (
    <form class="setting" onSubmit={set}>
      <strong>
        <span class="badge note">{taken.letter}</span> {taken.header || "(no header)"}
      </strong>
      <select aria-label={`What ${name} is`} value={meaning} onChange={(event) => choose(event.currentTarget.value)}>
        <option value="">My own: not read</option>
        {[...new Set([...meanings, taken.taken_for])].filter(Boolean).map((each) => (
          <option key={each}>{each}</option>
        ))}
      </select>
      <button
        type="submit"
        class="primary"
        aria-label={`Set ${name}`}
        disabled={isInstant || (meaning === taken.taken_for && (meaning !== "" || taken.why !== ""))}
      >
        Set
      </button>
      <p class="quiet small">
        {taken.examples} {taken.why && <em>({taken.why})</em>}
      </p>
    </form>
  );
}

interface ChooserProps {
  file: NamedBytes;
  choices: ColumnChoices;
  choose(choices: ColumnChoices): void;
  /** True to show nothing for a file whose columns are clear as they are. */
  isOnlyIfUnclear?: boolean;
  children?: ComponentChildren;
}

/** Which sheet and which column is which, in a file that is not the open workbook. */
export function FileChooser({ file: { name, data }, choices, choose, isOnlyIfUnclear, children }: ChooserProps) {
  const { value } = useAnswer("columns.of_file", { name, data, choices });
  if (!value || (isOnlyIfUnclear && !value.is_unclear && choices === NO_CHOICES)) return null;
  function say(key: string, meaning: string): undefined {
    choose({ ...choices, said: { ...choices.said, [key]: meaning } });
  }
  return (
    <Card title={`What the columns of ${name} are`}>
      {value.sheets.length > 0 && (
        <Choice label="The sheet with the games" value={value.sheet} set={(sheet) => choose({ sheet, said: {} })}>
          <option value="">Choose…</option>
          {value.sheets.map((each) => (
            <option key={each}>{each}</option>
          ))}
        </Choice>
      )}
      {value.columns.map((taken) => (
        <ColumnForm
          key={taken.letter}
          taken={{ ...taken, taken_for: choices.said[taken.key] ?? taken.taken_for }}
          meanings={value.meanings}
          say={say}
          isInstant
        />
      ))}
      {children}
    </Card>
  );
}

/** For a file that could not be opened as it was read. */
export function FileColumns({ file }: { file: UnreadFile }) {
  const [choices, choose] = useState(NO_CHOICES);
  return (
    <FileChooser file={file} choices={choices} choose={choose}>
      <div class="actions closing">
        <button type="button" class="primary" onClick={() => open("opening.file", { ...file, choices })}>
          Make the workbook
        </button>
        <span class="quiet">It is a new one, with another name. Yours is not changed.</span>
      </div>
    </FileChooser>
  );
}

function GamesForms({ view }: { view: ColumnsView }) {
  const say = (key: string, meaning: string) => act("columns.say", { key, meaning });
  return view.columns.map((taken) => (
    <ColumnForm key={`${taken.letter} ${taken.taken_for}`} taken={taken} meanings={view.meanings} say={say} />
  ));
}

/** For a workbook of which nothing is rated until the keeper says which column is which. */
export function GamesColumns() {
  const { value } = useAnswer("columns.show", {});
  if (!value?.columns.length) return null;
  return (
    <Card title="Or say what the columns of Games are">
      <GamesForms view={value} />
    </Card>
  );
}

function OtherSheet({ sheet, summary, meanings, columns }: SheetColumns) {
  const say = (key: string, meaning: string) => act("columns.say", { key, meaning, sheet });
  return (
    <Card title={sheet}>
      <p class="quiet">{summary}</p>
      {columns.map((taken) =>
        meanings.length > 0 ? (
          <ColumnForm
            key={`${taken.letter} ${taken.taken_for}`}
            taken={taken}
            meanings={meanings}
            say={say}
            sheet={sheet}
          />
        ) : (
          <p key={taken.letter}>
            <span class="badge note">{taken.letter}</span> <strong>{taken.header || "(no header)"}</strong>{" "}
            {taken.taken_for ? `is read as ${taken.taken_for}.` : "is your own, and is not read."}
          </p>
        ),
      )}
    </Card>
  );
}

export function Columns() {
  const { value, refusal } = useAnswer("columns.show", {});
  return (
    <>
      <Heading title="Columns">{value?.summary}</Heading>
      <Refused refusal={refusal} />
      {value && value.columns.length > 0 && (
        <div class="card">
          <GamesForms view={value} />
        </div>
      )}
      {value?.others.map((other) => (
        <OtherSheet key={other.sheet} {...other} />
      ))}
    </>
  );
}
