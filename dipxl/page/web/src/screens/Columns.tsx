// Which column of each input sheet was taken for what, and the keeper's say in it.

import { useState } from "preact/hooks";
import { Refused } from "../components/Problems";
import { Card, Heading } from "../components/parts";
import type { ColumnMeaning, SheetColumns } from "../generated";
import { act, useAnswer } from "../jobs";
import { open } from "../opening";
import type { UnreadFile } from "../state";

interface Props {
  taken: ColumnMeaning;
  meanings: string[];
  say(key: string, meaning: string): void;
  /** True if a choice counts at once, with no Set. */
  isInstant?: boolean;
  /** The sheet, if it is not Games. */
  sheet?: string;
}

function ColumnForm({ taken, meanings, say, isInstant, sheet }: Props) {
  const [chosen, setMeaning] = useState(taken.taken_for);
  const meaning = isInstant ? taken.taken_for : chosen;
  const name = (taken.header || `column ${taken.letter}`) + (sheet ? ` on ${sheet}` : "");
  const choose = (now: string) => (isInstant ? say(taken.key, now) : setMeaning(now));
  function set(event: Event) {
    event.preventDefault();
    say(taken.key, meaning);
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

/** For a file that could not be made into a workbook as it was read. */
export function FileColumns({ file }: { file: UnreadFile }) {
  const [said, setSaid] = useState<Record<string, string>>({});
  const { value } = useAnswer("columns.of_file", { name: file.name, data: file.data, said });
  if (!value?.columns.length) return null;
  const say = (key: string, meaning: string) => setSaid({ ...said, [key]: meaning });
  return (
    <Card title={`Or say what the columns of ${file.name} are`}>
      {value.columns.map((taken) => (
        <ColumnForm
          key={taken.letter}
          taken={{ ...taken, taken_for: said[taken.key] ?? taken.taken_for }}
          meanings={value.meanings}
          say={say}
          isInstant
        />
      ))}
      <button type="button" class="primary" onClick={() => open("opening.file", { ...file, said })}>
        Make the workbook
      </button>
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
  const say = (key: string, meaning: string) => act("columns.say", { key, meaning });
  return (
    <>
      <Heading title="Columns">{value?.summary}</Heading>
      <Refused refusal={refusal} />
      {value && value.columns.length > 0 && (
        <div class="card">
          {value.columns.map((taken) => (
            <ColumnForm key={`${taken.letter} ${taken.taken_for}`} taken={taken} meanings={value.meanings} say={say} />
          ))}
        </div>
      )}
      {value?.others.map((other) => (
        <OtherSheet key={other.sheet} {...other} />
      ))}
    </>
  );
}
