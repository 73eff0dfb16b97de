// The browser's storage, which holds the recovery copies and whether the keeper wants them. Nothing else is put there.

import type { Bytes } from "./engine/messages";
import type { RecoveryCopy } from "./state";

const CHOICE = "dipxl keeps recovery copies";
const DATABASE = "dipxl recovery copies";

/** Whether the keeper wants recovery copies. Undefined if he was never asked, or if the browser will not tell. */
export function storedChoice(): boolean | undefined {
  try {
    const choice = localStorage.getItem(CHOICE);
    return choice === null ? undefined : choice === "yes";
  } catch {
    return undefined;
  }
}

/** False if the browser would not store it. */
export function storeChoice(isWanted: boolean): boolean {
  try {
    localStorage.setItem(CHOICE, isWanted ? "yes" : "no");
    return true;
  } catch {
    return false;
  }
}

function connect(): Promise<IDBDatabase> {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open(DATABASE);
    opening.onupgradeneeded = () => {
      opening.result.createObjectStore("copies", { keyPath: "id" });
      // The bytes are kept apart, so that typing in a form does not write the whole workbook again.
      opening.result.createObjectStore("workbooks");
    };
    opening.onsuccess = () => resolve(opening.result);
    opening.onerror = () => reject(opening.error);
  });
}

/** Do some work in one transaction, so that all of it is stored or none. Returns the result of its request. */
async function transact<T>(
  mode: IDBTransactionMode,
  work: (copies: IDBObjectStore, workbooks: IDBObjectStore) => IDBRequest<T>,
): Promise<T> {
  const database = await connect();
  const transaction = database.transaction(["copies", "workbooks"], mode, { durability: "strict" });
  try {
    const request = work(transaction.objectStore("copies"), transaction.objectStore("workbooks"));
    return await new Promise((resolve, reject) => {
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = () => reject(transaction.error);
    });
  } finally {
    database.close();
  }
}

export const storedCopies = () => transact<RecoveryCopy[]>("readonly", (copies) => copies.getAll());

export const storedWorkbook = (id: string) =>
  transact<Bytes | undefined>("readonly", (_, workbooks) => workbooks.get(id));

export function storeCopy(copy: RecoveryCopy, data?: Bytes) {
  return transact("readwrite", (copies, workbooks) => {
    const old: IDBRequest<RecoveryCopy | undefined> = copies.get(copy.id);
    old.onsuccess = () => {
      if (data && old.result?.book?.digest !== copy.book?.digest) workbooks.put(data, copy.id);
      copies.put(copy);
    };
    return old;
  });
}

export function deleteCopy(id: string) {
  return transact("readwrite", (copies, workbooks) => {
    workbooks.delete(id);
    return copies.delete(id);
  });
}
