// What would be lost if the page closed now.

import { state } from "./state";

export const hasDrafts = () => Object.keys(state.drafts).length > 0;

/** True while anything that the keeper did or typed is not known to be in a file of his. */
export const hasUnsavedWork = () => hasDrafts() || Boolean(state.book?.has_unsaved_work);

/** True if a download of the workbook as it stands was begun. A page cannot tell whether one arrived. */
export const isDownloaded = () => Boolean(state.book) && state.downloaded === state.book?.digest;

export const hasCurrentCopy = () => Boolean(state.book) && state.kept === state.book?.digest && !state.storageFault;

/** True if he should be asked before the workbook is left. A download is enough only with a recovery copy behind it. */
export function isAtRisk(): boolean {
  return hasDrafts() || (hasUnsavedWork() && !(isDownloaded() && hasCurrentCopy()));
}
