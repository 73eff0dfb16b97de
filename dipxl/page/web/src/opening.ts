// Reading the keeper's files, and putting a workbook on the desk.
import type { NamedBytes } from "./generated";
import { type Action, act, ask, type Given } from "./jobs";
import { change, confirm, go, refuse, state } from "./state";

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
  const { book } = state;
  if (!book || book.is_saved || !(book.steps.length || book.bulletins.length)) return true;
  return confirm("Leave your changes?", `What you did to ${book.name} has not been downloaded.`, "Leave them");
}

/** Run a job that puts another workbook in the place of the open one. True if it was done. */
export async function open<J extends Action & `opening.${string}`>(job: J, given: Given<J>): Promise<boolean> {
  if (!(await mayReplace()) || !(await act(job, given))) return false;
  change({
    opened: state.opened + 1,
    source: undefined,
    replaced: undefined,
    unread: undefined,
    event: undefined,
    list: undefined,
    drafts: {},
  });
  go("overview");
  return true;
}

export async function openFile(file: File, handle?: FileSystemFileHandle, purpose?: string) {
  const found = await read(file);
  if (!found) return;
  change({ refusal: undefined, unread: undefined });
  if (await open("opening.file", { ...found, purpose })) {
    // A workbook that was made from another kind of file has another name, and never takes that file's place.
    if (state.book?.name === found.name) change({ source: { data: found.data, handle } });
  } else if (state.refusal?.problems.length) {
    change({ unread: { ...found, purpose } });
    go("start");
  }
}
