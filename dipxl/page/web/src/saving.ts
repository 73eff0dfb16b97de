// Getting the workbook out of the page: as a download, or over its own file where the browser allows.

import type { Bytes } from "./engine/messages";
import type { NamedBytes } from "./generated";
import { ask, type Given, isActing, type JobFor, settledBook } from "./jobs";
import { announce, change, refuse, state, watch } from "./state";
import { isAtRisk, isDownloaded } from "./unsaved";

declare global {
  interface Window {
    showOpenFilePicker?(): Promise<FileSystemFileHandle[]>;
  }
}

export function download({ name, data }: NamedBytes) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([data], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** Download the file that a job makes. */
export async function downloadFrom<J extends JobFor<NamedBytes>>(job: J, given: Given<J>) {
  const { value, refusal } = await ask(job, given);
  if (value) download(value);
  else change({ refusal });
}

/** The workbook does not count as saved until the keeper says that he has the file. */
export async function downloadBook() {
  const book = await settledBook();
  if (!book) return;
  download(book);
  change({ downloaded: book.digest });
  announce(`Asked your browser to download ${book.name}.`);
}

function markSaved(data: Bytes, opened = state.opened) {
  return ask("versions.saved", { data }, () => state.opened === opened);
}

export async function confirmDownload() {
  if (state.book && isDownloaded()) await markSaved(state.book.data);
}

/** The SHA-256 of a file, as in `OpenBook.digest`. A page that is served by plain http cannot work one out. */
export async function digestOf(data: Bytes): Promise<string | undefined> {
  const digest = await crypto.subtle?.digest("SHA-256", data);
  return digest && [...new Uint8Array(digest)].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

export const canSaveInPlace = () => Boolean(state.source?.digest && window.showOpenFilePicker);

/** Returns why the file was not written, or nothing if it was. */
async function writeOver(handle: FileSystemFileHandle, opened: number): Promise<string | undefined> {
  // The browser writes to a draft, which takes the file's place only at close(). Asking for it may wait on the
  // keeper's permission, so the file is compared after that.
  const draft = await handle.createWritable();
  const book = await settledBook();
  const { source } = state;
  const old = new Uint8Array(await (await handle.getFile()).arrayBuffer());
  const isHisFile = book && state.opened === opened && handle.name === book.name;
  if (!isHisFile || (await digestOf(old)) !== source?.digest) {
    await draft.abort();
    return isHisFile
      ? `${handle.name} has changed since it was opened here, so it was not saved over. ` +
          "Press Download to keep your work as a second file; Take in a copy can then join the two."
      : `${handle.name} is not the file that is open here, so it was not saved over. Choose ${book?.name}.`;
  }
  await draft.write(book.data);
  await draft.close();
  if (state.opened !== opened) return undefined;
  change({ source: { digest: book.digest, handle }, replaced: state.replaced ?? { name: book.name, data: old } });
  await markSaved(book.data, opened);
  return undefined;
}

/** A file that was chosen, not dropped, came with no handle, so the keeper points at it once more. */
async function save(opened: number): Promise<boolean> {
  let whyNot: string | undefined;
  try {
    const handle = state.source?.handle ?? (await window.showOpenFilePicker?.())?.[0];
    if (!handle) return false;
    whyNot = await writeOver(handle, opened);
  } catch (error) {
    if (error instanceof DOMException && error.name === "AbortError" && !state.source?.handle) return false;
    whyNot = `${state.book?.name} could not be saved in place. If it is open in Excel, close it. Or press Download.`;
  }
  if (whyNot) {
    refuse(state.savesEveryChange ? `${whyNot} Saving after every change is now off.` : whyNot);
    change({ savesEveryChange: state.savesEveryChange && false });
  }
  return !whyNot;
}

let saving: Promise<unknown> = Promise.resolve();

/** Saves are made one at a time, or the second would take the first for someone else's change. */
function saveInTurn(isWanted = () => true): Promise<boolean> {
  const { opened } = state;
  const saved = saving.then(() => state.opened === opened && isWanted() && save(opened));
  saving = saved;
  return saved;
}

export async function saveInPlace(): Promise<boolean> {
  const isSaved = await saveInTurn();
  if (isSaved) announce(`Saved ${state.book?.name}.`);
  return isSaved;
}

/** The first save is made at the keeper's click, since the browser may have to ask him for the file. */
export async function chooseSavingEveryChange(isWanted: boolean) {
  const { opened } = state;
  if ((!isWanted || (await saveInPlace())) && state.opened === opened) change({ savesEveryChange: isWanted });
}

const isDue = () => Boolean(state.savesEveryChange && state.book && state.book.digest !== state.source?.digest);

watch(
  () => [state.savesEveryChange, state.book?.digest],
  () => isDue() && saveInTurn(isDue),
);

addEventListener("beforeunload", (event) => {
  if (isActing() || isAtRisk() || (state.book && !state.book.is_saved && !isDownloaded())) event.preventDefault();
});
