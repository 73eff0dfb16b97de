// What the whole page shows. It lives in memory alone: nothing goes into the browser's storage.

import { useLayoutEffect, useState } from "preact/hooks";
import type { Bytes } from "./engine/messages";
import type { NamedBytes, OpenBook, ShownRefusal } from "./generated";

/** The keeper's file, as it was when it was last read or saved in place. */
export interface Source {
  data: Bytes;
  handle?: FileSystemFileHandle;
}

/** A file whose cells stopped it from being made into a workbook, with what that workbook was to be for. */
export interface UnreadFile extends NamedBytes {
  purpose?: string;
}

export interface Confirmation {
  title: string;
  text: string;
  yes: string;
  answer(isYes: boolean): void;
}

export interface State {
  /** The id of the screen in the address. */
  screen: string;
  isStarted: boolean;
  /** Why Python could not start. */
  failure?: string;
  book?: OpenBook;
  /** How many workbooks have been opened. A screen starts afresh for each. */
  opened: number;
  source?: Source;
  /** The file that saving in place wrote over. */
  replaced?: NamedBytes;
  unread?: UnreadFile;
  /** What is being done now. */
  progress?: string;
  /** What has just been done. */
  news?: { text: string };
  refusal?: ShownRefusal;
  /** The event, and the further list, that were last looked at. */
  event?: string;
  /** The event that Add a result was opened for, from its own screen. */
  addingTo?: string;
  list?: string;
  question?: Confirmation;
  /** What is half typed, by form. `draftOf` reads and changes it. */
  drafts: Record<string, unknown>;
}

export let state: State = { screen: location.hash.slice(1), isStarted: false, opened: 0, drafts: {} };
const redraws = new Set<(state: State) => void>();

export function change(some: Partial<State>) {
  state = { ...state, ...some };
  for (const redraw of redraws) redraw(state);
}

/** For the root component of a window. */
export function usePageState(): State {
  const [shown, show] = useState(state);
  useLayoutEffect(() => {
    redraws.add(show);
    show(state);
    return () => {
      redraws.delete(show);
    };
  }, []);
  return shown;
}

export function announce(text: string) {
  change({ news: { text }, refusal: undefined });
}

export function refuse(message: string) {
  change({ refusal: { message, problems: [] }, news: undefined });
}

export function confirm(title: string, text: string, yes: string): Promise<boolean> {
  return new Promise((resolve) => {
    const answer = (isYes: boolean) => {
      change({ question: undefined });
      resolve(isYes);
    };
    change({ question: { title, text, yes, answer } });
  });
}

export function go(screen: string) {
  change({ screen });
  location.hash = screen;
}

addEventListener("hashchange", () => {
  const screen = location.hash.slice(1);
  if (screen !== state.screen) change({ screen, refusal: undefined });
});
