// What is typed in a form and not yet accepted. It outlives the form, and counts as unsaved work.

import { keyOf } from "./keys";
import { change, state } from "./state";

export interface Draft<T> {
  typed: T;
  type(next: T | ((old: T) => T)): void;
  /** Forget what was typed, once it is accepted or cancelled. */
  drop(): void;
}

export function dropDrafts(isDropped: (key: string) => boolean) {
  if (!Object.keys(state.drafts).some(isDropped)) return;
  const without = <T>(byKey: Record<string, T>) =>
    Object.fromEntries(Object.entries(byKey).filter(([key]) => !isDropped(key)));
  change({ drafts: without(state.drafts), typedOn: without(state.typedOn) });
}

export const dropDraftsOn = (screen: string) => dropDrafts((key) => state.typedOn[key] === screen);

/** The ids of the screens on which something is half typed. */
export const screensWithDrafts = () => [
  ...new Set(Object.keys(state.drafts).flatMap((key) => state.typedOn[key] ?? [])),
];

/** The draft of the form that `key` names. Until something is typed, it is `untouched`. It must be plain data. */
export function draftOf<T>(key: string, untouched: T): Draft<T> {
  const current = () => (state.drafts[key] as T | undefined) ?? untouched;
  const drop = () => dropDrafts((each) => each === key);
  return {
    typed: current(),
    type(next) {
      const typed = next instanceof Function ? next(current()) : next;
      if (keyOf(typed) === keyOf(untouched)) return drop();
      const screen = state.typedOn[key] ?? (state.book ? state.screen : "start");
      change({ drafts: { ...state.drafts, [key]: typed }, typedOn: { ...state.typedOn, [key]: screen } });
    },
    drop,
  };
}
