// Getting the workbook out of the page: as a download, or over its own file where the browser allows.

import type { Bytes } from "./engine/messages";
import type { NamedBytes } from "./generated";
import { ask, type Given, isActing, type JobFor, settledBook } from "./jobs";
import { announce, change, refuse, state } from "./state";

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

export async function downloadBook() {
  const book = await settledBook();
  if (!book) return;
  download(book);
  await ask("versions.saved", { data: book.data });
  announce(`${book.name} is in your downloads.${state.source ? " Keep it in place of the old one." : ""}`);
}

export const canSaveInPlace = () => Boolean(state.source && window.showOpenFilePicker);

async function holds(handle: FileSystemFileHandle, expected: Bytes): Promise<boolean> {
  const file = await handle.getFile();
  if (file.size !== expected.length) return false;
  return new Uint8Array(await file.arrayBuffer()).every((byte, at) => byte === expected[at]);
}

async function writeOver(handle: FileSystemFileHandle, old: Bytes) {
  // The browser writes to a draft, which takes the file's place only at close(). Asking for it may wait on the
  // keeper's permission, so the file is compared after that.
  const draft = await handle.createWritable();
  const book = await settledBook();
  if (!book || handle.name !== book.name || !(await holds(handle, old))) {
    await draft.abort();
    refuse(
      handle.name === book?.name
        ? `${handle.name} has changed since it was opened here, so it was not saved over. ` +
            "Press Download to keep your work as a second file; Take in a copy can then join the two."
        : `${handle.name} is not the file that was opened here, so it was not saved over. Choose ${book?.name}.`,
    );
    return;
  }
  await draft.write(book.data);
  await draft.close();
  change({ source: { data: book.data, handle }, replaced: state.replaced ?? { name: book.name, data: old } });
  await ask("versions.saved", { data: book.data });
  announce(`Saved ${book.name}.`);
}

/** A file that was chosen, not dropped, came with no handle, so the keeper points at it once more. */
export async function saveInPlace() {
  const { source } = state;
  try {
    const handle = source?.handle ?? (await window.showOpenFilePicker?.())?.[0];
    if (source && handle) await writeOver(handle, source.data);
  } catch (error) {
    if (error instanceof DOMException && error.name === "AbortError") return;
    refuse(`${state.book?.name} could not be saved in place. If it is open in Excel, close it. Or press Download.`);
  }
}

addEventListener("beforeunload", (event) => {
  if (isActing() || (state.book && !state.book.is_saved)) event.preventDefault();
});
