// Adding the games of other files, or of pasted text.

import { useState } from "preact/hooks";
import { Effects } from "../components/Effects";
import { FileButton } from "../components/FileButton";
import { Refused } from "../components/Problems";
import { Card, Heading, Lines } from "../components/parts";
import { useDrop } from "../dropping";
import type { NamedBytes } from "../generated";
import { act, useAnswer } from "../jobs";
import { read } from "../opening";
import { go } from "../state";

export function Import() {
  const [files, setFiles] = useState<NamedBytes[]>([]);
  const [text, setText] = useState("");
  const [isSent, setIsSent] = useState(false);
  const given = files.length || text.trim() ? { files, text } : null;
  const { value, refusal, isCurrent } = useAnswer("importing.preview", isSent ? null : given);

  async function take(chosen: File[]) {
    setFiles((await Promise.all(chosen.map(read))).filter((each) => each !== undefined));
  }
  useDrop(take);

  async function accept() {
    setIsSent(true);
    if (await act("importing.accept", { files, text })) go("overview");
    else setIsSent(false);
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
                <button type="button" onClick={() => setFiles([])}>
                  Clear
                </button>
              )}
            </div>
          </Card>
          <Card title="From pasted text">
            <label class="field">
              <span>An end-of-game statement, or rows from a spreadsheet with their headers</span>
              <textarea rows={10} value={text} onInput={(event) => setText(event.currentTarget.value)} />
            </label>
          </Card>
        </div>
        <Card title="What it changes" isStale={Boolean(given) && !isCurrent}>
          {!given && <p class="empty">Choose a file or paste some text. The games found in it appear here.</p>}
          <Refused refusal={refusal} />
          {value && <Lines lines={value.lines} />}
          {value && <Effects preview={value.preview} />}
          <button type="button" class="primary" disabled={!isCurrent || !value?.changes} onClick={accept}>
            Add these games
          </button>
        </Card>
      </div>
    </>
  );
}
