// What the whole page shows. It lives in memory; only `recovery.ts` puts any of it into the browser's storage.

import { useLayoutEffect, useState } from "preact/hooks";
import type { NamedBytes, OpenBook, ShownRefusal } from "./generated";

/** The keeper's file, as it was when it was last read or saved in place. */
export interface Source {
  /** Its SHA-256, where the browser can work that out. */
  digest?: string;
  handle?: FileSystemFileHandle;
}

/** A file that could not be opened as it was read, with what that workbook was to be for. */
export interface UnreadFile extends NamedBytes {
  purpose?: string;
}

/** Unsaved work, as the browser stores it. The workbook's bytes are stored beside it. */
export interface RecoveryCopy extends Pick<State, "drafts" | "typedOn" | "screen" | "event"> {
  id: string;
  /** In milliseconds since 1970. */
  keptAt: number;
  /** `fileDigest` is that of the keeper's own file, which saving in place may write over. */
  book?: { name: string; digest: string; isSaved: boolean; fileDigest?: string };
}

export interface FoundCopy extends RecoveryCopy {
  isInOtherTab: boolean;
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
  /** True once he has hidden the notice that offers it back. */
  isReplacedNoted?: boolean;
  /** Whether this workbook is saved in place after every change. Undefined until he has said. */
  savesEveryChange?: boolean;
  /** The digest of the version that was last handed to the browser to download. */
  downloaded?: string;
  /** Whether he wants recovery copies. Undefined until he has said. */
  keepsCopies?: boolean;
  /** True once there has been work to keep, so that the question stays until it is answered. */
  asksAboutCopies?: boolean;
  /** The digest of the version that is in this tab's recovery copy. */
  kept?: string;
  /** Why the latest work is in no recovery copy. */
  storageFault?: "refused" | "full";
  /** The recovery copies of earlier visits, of other workbooks and of other tabs, newest first. */
  copies: FoundCopy[];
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
  /** The screen on which each draft was typed, by the draft's key. */
  typedOn: Record<string, string>;
}

export let state: State = {
  screen: location.hash.slice(1),
  isStarted: false,
  opened: 0,
  drafts: {},
  typedOn: {},
  copies: [],
};
const redraws = new Set<(state: State) => void>();

export function change(some: Partial<State>) {
  state = { ...state, ...some };
  for (const redraw of redraws) redraw(state);
}

/** What belongs to one workbook, as it is when another has just been opened. */
export function afresh(): Partial<State> {
  return {
    opened: state.opened + 1,
    source: undefined,
    replaced: undefined,
    isReplacedNoted: undefined,
    savesEveryChange: undefined,
    downloaded: undefined,
    kept: undefined,
    unread: undefined,
    event: undefined,
    list: undefined,
    drafts: {},
    typedOn: {},
  };
}

/** Call `react` whenever any of the values that `pick` takes from the state has changed. */
export function watch(pick: () => unknown[], react: () => void) {
  let seen = pick();
  redraws.add(() => {
    const [before, now] = [seen, pick()];
    seen = now;
    if (now.some((each, at) => each !== before[at])) react();
  });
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
