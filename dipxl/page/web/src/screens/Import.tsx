// Adding the games of other files, or of pasted text.

import { useMemo, useState } from "preact/hooks";
import { Effects } from "../components/Effects";
import { FileButton } from "../components/FileButton";
import { Refused } from "../components/Problems";
import { Card, Heading, Lines } from "../components/parts";
import { draftOf } from "../drafts";
import { useDrop } from "../dropping";
import type { ColumnChoices, NamedBytes } from "../generated";
import { act, type Given, useAnswer } from "../jobs";
import { NO_CHOICES, pastedFile, read } from "../opening";
import { go } from "../state";
import { FileChooser } from "./Columns";

type Chosen = Required<Omit<Given<"importing.accept">, "choices">> & { choices: Record<string, ColumnChoices> };

const NOTHING: Chosen = { files: [], text: "", ends_games: false, wanted: [], choices: {} };

export function Import() {
  const draft = draftOf("import", NOTHING);
  const chosen = draft.typed;
  const { files, text, ends_games: endsGames, wanted, choices } = chosen;
  const [isSent, setIsSent] = useState(false);
  const given = files.length || text.trim() ? chosen : null;
  const { value, refusal, isCurrent } = useAnswer("importing.preview", isSent ? null : given);
  const pasted = useMemo(() => (text.trim() ? [pastedFile(text)] : []), [text]);
  const tell = (some: Partial<Chosen>) => draft.type((old) => ({ ...old, ...some }));

  /** What the keeper said of one file's games does not hold for another's. */
  const change = (newFiles: NamedBytes[], newText: string) =>
    draft.type({ ...NOTHING, files: newFiles, text: newText });

  async function take(picked: File[]) {
    const found = await Promise.all(picked.map(read));
    change(
      found.filter((each) => each !== undefined),
      text,
    );
  }
  useDrop(take);

  async function accept() {
    setIsSent(true);
    if (!(await act("importing.accept", chosen))) return setIsSent(false);
    draft.drop();
    go("overview");
  }

  return (
    <>
      <Heading title="Import games">A game that is already in your workbook is not added again.</Heading>
      <div class="pair">
        <div>
          <Card title="From files">
            <p class="quiet">A spreadsheet, a CSV, or an export from DipTV, DBN, webDiplomacy, the WDD or a judge.</p>
            <Lines lines={files.map(({ name }) => name)} />
            <div class="actions">
              <FileButton take={take} multiple>
                Choose files
              </FileButton>
              {files.length > 0 && (
                <button type="button" onClick={() => change([], text)}>
                  Clear
                </button>
              )}
            </div>
          </Card>
          <Card title="From pasted text">
            <label class="field">
              <span>An end-of-game statement, or rows from a spreadsheet with their headers</span>
              <textarea rows={10} value={text} onInput={(event) => change(files, event.currentTarget.value)} />
            </label>
          </Card>
        </div>
        <Card title="What it changes" isStale={Boolean(given) && !isCurrent}>
          {!given && <p class="empty">Choose a file or paste some text. The games found in it appear here.</p>}
          <Refused refusal={refusal} />
          {value && <Lines lines={value.lines} />}
          {value && value.endable.length + value.asked.length > 0 && (
            <div class="conflict">
              {value.endable.length > 0 && (
                <button type="button" aria-pressed={endsGames} onClick={() => tell({ ends_games: !endsGames })}>
                  <span>End as the file does</span> <strong>{value.endable.join(", ")}</strong>
                </button>
              )}
              {value.asked.map((name) => (
                <button
                  key={name}
                  type="button"
                  aria-pressed={wanted.includes(name)}
                  onClick={() =>
                    tell({ wanted: wanted.includes(name) ? wanted.filter((each) => each !== name) : [...wanted, name] })
                  }
                >
                  <span>Add all the same</span> <strong>{name}</strong>
                </button>
              ))}
            </div>
          )}
          {value && <Effects preview={value.preview} />}
          <button type="button" class="primary" disabled={!isCurrent || !value?.changes} onClick={accept}>
            {value?.button ?? "Import"}
          </button>
        </Card>
      </div>
      {[...files, ...pasted].map(
        (file) =>
          (refusal || choices[file.name]) && (
            <FileChooser
              key={file.name}
              file={file}
              choices={choices[file.name] ?? NO_CHOICES}
              choose={(now) => tell({ choices: { ...choices, [file.name]: now } })}
              isOnlyIfUnclear
            />
          ),
      )}
    </>
  );
}
