// Keeps a recovery copy of unsaved work in the browser, and brings one back.
//
// Each workbook that a tab opens has a copy of its own, so no tab writes over another's. The tab holds a lock named
// after that copy, by which other tabs know that it is in use. The browser frees the lock however the tab ends.

import { open } from "./opening";
import { download } from "./saving";
import { change, confirm, go, type RecoveryCopy, refuse, state, watch } from "./state";
import { deleteCopy, storeChoice, storeCopy, storedChoice, storedCopies, storedWorkbook } from "./storage";
import { hasUnsavedWork } from "./unsaved";

const WEEK = 7 * 24 * 60 * 60 * 1000;

/** The place for the copy of the workbook that is open in this tab. */
interface Slot {
  id: string;
  /** The value of `state.opened` that it is for. */
  opened: number;
  isInUse: boolean;
  /** The copy that this work was recovered from. It goes once this one is kept, or the work is saved. */
  supersedes?: string;
  /** What is to be stored next. A later change takes its place, if the storage is still busy. */
  next?: () => Promise<void>;
  unlock(): Promise<unknown>;
}

function newSlot(): Slot {
  const id = `dipxl ${crypto.getRandomValues(new Uint32Array(2)).join(" ")}`;
  let free: (value?: unknown) => void;
  const freed = new Promise((resolve) => {
    free = resolve;
  });
  const held = navigator.locks?.request(id, () => freed).catch(() => undefined);
  async function unlock() {
    free();
    await held;
  }
  return { id, opened: state.opened, isInUse: false, unlock };
}

let slot = newSlot();
let queue: Promise<unknown> = Promise.resolve();

/** Use the storage, after all earlier uses. If the browser fails it, that is said and the page goes on. */
function inTurn<T>(work: () => Promise<T>): Promise<T | undefined> {
  const done = queue.then(work).catch((error) => {
    change({ storageFault: error?.name === "QuotaExceededError" ? "full" : "refused" });
    return undefined;
  });
  queue = done;
  return done;
}

async function locksHeld(): Promise<(string | undefined)[]> {
  const locks = await navigator.locks?.query().catch(() => undefined);
  return locks?.held?.map(({ name }) => name) ?? [];
}

const awaited = new Set<string>();

/** List the copies again as soon as the tab that is using one has done with it. */
async function awaitOtherTab(id: string) {
  if (awaited.has(id)) return;
  awaited.add(id);
  await navigator.locks.request(id, () => awaited.delete(id));
  findCopies();
}

/** True for a copy that is a week old, or that holds no more than a file which the keeper has just been seen to have. */
function isSpent({ keptAt, book, drafts }: RecoveryCopy): boolean {
  const isInHisFile = book !== undefined && book.digest === state.source?.digest && !Object.keys(drafts).length;
  return isInHisFile || Date.now() - keptAt > WEEK;
}

/** Find the copies that earlier visits and other tabs have left, and delete those that are spent. */
export function findCopies() {
  if (storedChoice() === undefined && !slot.isInUse) return Promise.resolve();
  return inTurn(async () => {
    const [stored, held] = [await storedCopies(), await locksHeld()];
    const copies = [];
    for (const copy of stored.toSorted((one, other) => other.keptAt - one.keptAt)) {
      const isOwn = copy.id === slot.id;
      const isInOtherTab = !isOwn && held.includes(copy.id);
      if (isInOtherTab) awaitOtherTab(copy.id);
      if (!isOwn && !isInOtherTab && isSpent(copy)) await deleteCopy(copy.id);
      // This tab's own copy is listed only when it could not be brought up to date.
      else if (!isOwn || state.storageFault) copies.push({ ...copy, isInOtherTab });
    }
    change({ copies });
  });
}

/** Have the slot hold the work as it now is, or nothing if no copy is called for. */
function keep(own: Slot) {
  const { book, drafts, typedOn, screen, event, source, keepsCopies } = state;
  const isUnsaved = hasUnsavedWork();
  const isWanted = Boolean(keepsCopies) && isUnsaved;
  const superseded = isWanted || !isUnsaved ? own.supersedes : undefined;
  if (!isWanted && !own.isInUse && !superseded) return;
  own.isInUse = isWanted;
  const about = book && { name: book.name, digest: book.digest, isSaved: book.is_saved, fileDigest: source?.digest };
  const copy = { id: own.id, keptAt: Date.now(), book: about, drafts, typedOn, screen, event };
  own.next = async () => {
    await (isWanted ? storeCopy(copy, book?.data) : deleteCopy(own.id));
    if (superseded) await deleteCopy(superseded);
    if (superseded) own.supersedes = undefined;
    const copies = state.copies.filter(({ id }) => id !== own.id && id !== superseded);
    if (own === slot) change({ copies, kept: isWanted ? book?.digest : undefined, storageFault: undefined });
  };
  inTurn(async () => {
    const { next } = own;
    own.next = undefined;
    await next?.();
  });
}

const whatIsKept = () => [state.keepsCopies, state.book?.digest, state.book?.is_saved, state.drafts, state.source];
const whatIsListed = () => [state.opened, state.source, state.storageFault];

watch(whatIsKept, () => {
  if (slot.opened !== state.opened) {
    inTurn(slot.unlock);
    slot = newSlot();
  }
  keep(slot);
  if (state.keepsCopies === undefined && hasUnsavedWork()) change({ asksAboutCopies: true });
});
watch(whatIsListed, findCopies);

/** Take the keeper's answer. It holds for this browser until he changes it. */
export function chooseCopies(keepsCopies: boolean) {
  const isStored = storeChoice(keepsCopies);
  // A copy that the next visit would not look for is no use, and would never be deleted.
  if (keepsCopies && !isStored) change({ keepsCopies: false, storageFault: "refused" });
  else change({ keepsCopies, storageFault: undefined });
}

async function workbookOf({ id, book }: RecoveryCopy) {
  const data = await inTurn(() => storedWorkbook(id));
  if (book && data) return { name: book.name, data };
  refuse("That recovery copy is no longer there. It may have been used or discarded in another tab.");
  return undefined;
}

/** The copy as it is now, unless another tab has used it since it was listed. */
async function latest({ id }: RecoveryCopy): Promise<RecoveryCopy | undefined> {
  await findCopies();
  const copy = state.copies.find((each) => each.id === id && !each.isInOtherTab);
  if (!copy) refuse("That recovery copy has been used or discarded in another tab.");
  return copy;
}

export async function carryOn(listed: RecoveryCopy) {
  const copy = await latest(listed);
  if (!copy) return;
  const { book, drafts, typedOn, event, screen } = copy;
  if (book) {
    const file = await workbookOf(copy);
    if (!file || !(await open("opening.recover", { ...file, is_saved: book.isSaved, revision: 0 }))) return;
    change({ source: book.fileDigest ? { digest: book.fileDigest } : undefined, event });
  }
  change({ drafts: { ...state.drafts, ...drafts }, typedOn: { ...state.typedOn, ...typedOn } });
  slot.supersedes = copy.id;
  keep(slot);
  const places = Object.values(typedOn);
  go(places.includes(screen) ? screen : (places[0] ?? "overview"));
}

export async function downloadCopy(copy: RecoveryCopy) {
  const file = await workbookOf(copy);
  if (file) download(file);
}

export async function discard(listed: RecoveryCopy) {
  const text = "Whatever is only in this copy will be lost. That cannot be undone.";
  if (!(await confirm("Discard the recovery copy?", text, "Discard it")) || !(await latest(listed))) return;
  await inTurn(() => deleteCopy(listed.id));
  await findCopies();
}

/** Another tab may have been given the keeper's answer, or have made a copy. */
function catchUp() {
  change({ keepsCopies: storedChoice() ?? state.keepsCopies });
  findCopies();
}

addEventListener("focus", catchUp);
addEventListener("storage", catchUp);
catchUp();
