// What is typed in a form and not yet accepted. It outlives the form, and counts as unsaved work.

import { change, state } from "./state";

export interface Draft<T> {
  typed: T;
  type(next: T | ((old: T) => T)): void;
  /** Forget what was typed, once it is accepted or cancelled. */
  drop(): void;
}

/** The draft of the form that `key` names. Until something is typed, it is `untouched`. It must be plain data. */
export function draftOf<T>(key: string, untouched: T): Draft<T> {
  const current = () => (state.drafts[key] as T | undefined) ?? untouched;
  const others = () => Object.fromEntries(Object.entries(state.drafts).filter(([each]) => each !== key));
  return {
    typed: current(),
    type(next) {
      const typed = next instanceof Function ? next(current()) : next;
      const isUntouched = JSON.stringify(typed) === JSON.stringify(untouched);
      change({ drafts: isUntouched ? others() : { ...others(), [key]: typed } });
    },
    drop: () => change({ drafts: others() }),
  };
}
