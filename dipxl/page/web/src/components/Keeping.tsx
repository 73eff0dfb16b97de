// The notices that see to it that the keeper's work is kept. None of them stops him from working.

import type { ComponentChildren } from "preact";
import type { OpenBook } from "../generated";
import { chooseCopies } from "../recovery";
import {
  canSaveInPlace,
  chooseSavingEveryChange,
  confirmDownload,
  download,
  downloadBook,
  saveInPlace,
} from "../saving";
import { change, state } from "../state";
import { hasDrafts, hasUnsavedWork, isDownloaded } from "../unsaved";

export const WHO_CAN_READ =
  "Anyone who uses this browser could read it, and so could any other page opened from the same disk or web site.";
export const FAULTS = {
  refused: "This browser will not store a recovery copy.",
  full: "This browser has no room left for a recovery copy of your latest work.",
};

function Notice({ label, text, children }: { label: string; text: string; children: ComponentChildren }) {
  return (
    <section class="notice with-button" aria-label={label}>
      <p aria-live="polite">{text}</p>
      <div class="actions">{children}</div>
    </section>
  );
}

function SaveButtons() {
  return (
    <>
      {canSaveInPlace() && (
        <button type="button" onClick={saveInPlace}>
          Save it now
        </button>
      )}
      <button type="button" onClick={downloadBook}>
        Download it now
      </button>
    </>
  );
}

/** For a screen at which a stage of the work has just ended. `stage` says which, in a sentence. */
export function SaveReminder({ book, stage }: { book: OpenBook; stage: string }) {
  if (!book.has_unsaved_work || isDownloaded() || state.savesEveryChange) return null;
  return (
    <Notice label="Time to save" text={`${stage} Save the workbook before you go on.`}>
      <SaveButtons />
    </Notice>
  );
}

/** One question is asked at a time. */
function Question() {
  const { book, asksAboutCopies, keepsCopies, savesEveryChange } = state;
  if (asksAboutCopies && keepsCopies === undefined) {
    const text = `Keep a recovery copy of unsaved work in this browser, in case the page closes? ${WHO_CAN_READ}`;
    return (
      <Notice label="Keep a recovery copy?" text={text}>
        <button type="button" class="primary" onClick={() => chooseCopies(true)}>
          Keep a copy
        </button>
        <button type="button" onClick={() => chooseCopies(false)}>
          Keep none
        </button>
      </Notice>
    );
  }
  if (!book?.has_unsaved_work || !canSaveInPlace() || savesEveryChange !== undefined || isDownloaded()) return null;
  const text = `This browser can save over ${book.name} after every change. You may be asked to find the file once.`;
  return (
    <Notice label="Save after every change?" text={text}>
      <button type="button" class="primary" onClick={() => chooseSavingEveryChange(true)}>
        Save after every change
      </button>
      <button type="button" onClick={() => chooseSavingEveryChange(false)}>
        Not now
      </button>
    </Notice>
  );
}

function afterDownload({ name }: OpenBook): string {
  return [
    `The page cannot tell whether ${name} arrived, so look for it in your downloads.`,
    state.source ? "Keep it in place of the old one." : "",
    hasDrafts() ? "What is half typed in a form is not in it." : "",
  ].join(" ");
}

export function Keeping() {
  const { book, storageFault, replaced, isReplacedNoted } = state;
  return (
    <>
      {book && !book.is_saved && isDownloaded() && (
        <Notice label="Your download" text={afterDownload(book)}>
          <button type="button" class="primary" onClick={confirmDownload}>
            I have the file
          </button>
        </Notice>
      )}
      {storageFault && hasUnsavedWork() && !isDownloaded() && (
        <Notice label="No recovery copy" text={`${FAULTS[storageFault]} You can go on working, but save often.`}>
          {book && <SaveButtons />}
        </Notice>
      )}
      <Question />
      {replaced && !isReplacedNoted && (
        <Notice
          label="Saved in place"
          text={`${replaced.name} was saved in place. Until you close it here, you can still have it as it was before.`}
        >
          <OldOneButton />
          <button type="button" onClick={() => change({ isReplacedNoted: true })}>
            Hide this
          </button>
        </Notice>
      )}
    </>
  );
}

export function OldOneButton() {
  const { replaced } = state;
  if (!replaced) return null;
  return (
    <button type="button" onClick={() => download({ ...replaced, name: `old ${replaced.name}` })}>
      Get the old one back
    </button>
  );
}
