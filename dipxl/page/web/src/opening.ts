// Reading the keeper's files, and putting a workbook on the desk.
import type { ColumnChoices, NamedBytes } from "./generated";
import { type Action, act, ask, type Given, settledBook } from "./jobs";
import { digestOf } from "./saving";
import { change, confirm, go, refuse, state, type UnreadFile } from "./state";
import { hasCurrentCopy, isAtRisk } from "./unsaved";

/** The name under which Python reads pasted text as a file. */
const PASTED = "The pasted text";

export const NO_CHOICES: ColumnChoices = { sheet: "", said: {} };

export const pastedFile = (text: string): NamedBytes => ({ name: PASTED, data: new TextEncoder().encode(text) });

/** A file's bytes. If they cannot be had, the keeper is told why. */
export async function read(file: File): Promise<NamedBytes | undefined> {
  const { refusal } = await ask("opening.check_size", { name: file.name, size: file.size });
  if (refusal) {
    change({ refusal });
    return undefined;
  }
  change({ progress: "Reading the file" });
  try {
    return { name: file.name, data: new Uint8Array(await file.arrayBuffer()) };
  } catch {
    refuse(`${file.name} could not be read. If it is a folder, choose the file inside it.`);
    return undefined;
  } finally {
    change({ progress: undefined });
  }
}

async function mayReplace(): Promise<boolean> {
  const book = await settledBook();
  if (!book || !isAtRisk()) return true;
  const copy = hasCurrentCopy() ? "Its recovery copy stays for a week, under Saving." : "It has no recovery copy.";
  return confirm("Leave your changes?", `What you did to ${book.name} is not known to be saved. ${copy}`, "Leave them");
}

/** Run a job that puts another workbook in the place of the open one. True if it was done. */
export async function open<J extends Action & `opening.${string}`>(job: J, given: Given<J>): Promise<boolean> {
  if (!(await mayReplace()) || !(await act(job, given))) return false;
  go("overview");
  return true;
}

/** Open a file's bytes. If that is refused, the keeper can say what its columns are and have a new workbook of it. */
export async function openBytes(file: UnreadFile): Promise<boolean> {
  change({ refusal: undefined, unread: undefined });
  if (await open("opening.file", file)) return true;
  const { refusal } = state;
  if (refusal && (await ask("columns.of_file", { name: file.name, data: file.data, choices: NO_CHOICES })).value) {
    change({ unread: file });
    go("start");
  }
  return false;
}

export async function openFile(file: File, handle?: FileSystemFileHandle, purpose?: string) {
  const found = await read(file);
  if (!found) return;
  change({ progress: "Reading the file" });
  const digest = await digestOf(found.data);
  change({ progress: undefined });
  // A workbook that was made from another kind of file has another name, and never takes that file's place.
  if ((await openBytes({ ...found, purpose })) && state.book?.name === found.name)
    change({ source: { digest, handle } });
}
