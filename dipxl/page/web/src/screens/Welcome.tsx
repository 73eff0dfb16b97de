// The page with no workbook open.
import { useState } from "preact/hooks";
import { FileButton } from "../components/FileButton";
import { Icon } from "../components/Icon";
import { draftOf } from "../drafts";
import { useAnswer } from "../jobs";
import { open, openBytes, openFile, pastedFile } from "../opening";
import { go } from "../state";

async function startFor(purpose: string) {
  if ((await open("opening.empty", { purpose })) && purpose === "tournament") go("event");
}

/** Python is asked only once this is unfolded, so that it holds up nobody who has a workbook. */
function Purposes() {
  const [isOpen, setIsOpen] = useState(false);
  const { value } = useAnswer("opening.purposes", isOpen ? {} : null);
  return (
    <details onToggle={(event) => setIsOpen(event.currentTarget.open)}>
      <summary>Start for a club, a tournament or a community</summary>
      <div class="card">
        {value?.map(([purpose, about]) => (
          <fieldset key={purpose} class="offer" aria-label={`A ${purpose}`}>
            <p>
              <strong>A {purpose}</strong> <span class="quiet">{about}</span>
            </p>
            <div class="actions">
              <button type="button" aria-label={`Start empty for a ${purpose}`} onClick={() => startFor(purpose)}>
                Start empty
              </button>
              <FileButton take={([file]) => openFile(file, undefined, purpose)}>From old records</FileButton>
            </div>
          </fieldset>
        ))}
      </div>
    </details>
  );
}

export function Welcome() {
  const { typed: text, type: setText, drop } = draftOf("pasted text", "");
  const [isPasting, setIsPasting] = useState(false);

  async function make() {
    // The text is being used, so it is not among the changes that he is asked about leaving.
    drop();
    if (!(await openBytes(pastedFile(text)))) setText(text);
  }

  return (
    <div class="welcome">
      <h1>Your Diplomacy rating list, up to date</h1>
      <p class="lead">
        Open your workbook, and its ratings are worked out at once. There is nothing to install, and it needs no
        network.
      </p>
      <div class="dropzone">
        <Icon path="M6 3h8l5 5v13H6zM14 3v5h5M9 13h7M9 17h7" />
        <FileButton look="primary large" take={([file]) => openFile(file)}>
          Open a workbook
        </FileButton>
        <p>or drop it here. A CSV, an old spreadsheet or another program's export is made into a new workbook.</p>
      </div>
      <div class="actions">
        <button type="button" onClick={() => open("opening.sample", {})}>
          Try the sample
        </button>
        <button type="button" onClick={() => open("opening.empty", {})}>
          Start an empty list
        </button>
      </div>
      <Purposes />
      <details open={isPasting || Boolean(text)} onToggle={(event) => setIsPasting(event.currentTarget.open)}>
        <summary>Start from pasted text</summary>
        <label class="field">
          <span>Rows from a spreadsheet with their headers, or an end-of-game statement</span>
          <textarea rows={7} value={text} onInput={(event) => setText(event.currentTarget.value)} />
        </label>
        <button type="button" disabled={!text.trim()} onClick={make}>
          Make a workbook of it
        </button>
      </details>
      <ol class="steps">
        <li>
          <h2>Open</h2>
          See the top board, who has moved, and any cell that needs mending.
        </li>
        <li>
          <h2>Work</h2>
          Add results, try a what-if, take in a deputy's copy, publish an issue. Every edit can be undone.
        </li>
        <li>
          <h2>Keep</h2>
          Press Download. Your records live in the workbook, and nothing is sent anywhere.
        </li>
      </ol>
    </div>
  );
}
