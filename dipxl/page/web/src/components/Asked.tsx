// The boxes of a form, from Python's questions: one box, one with its label and help, and some that are folded away.

import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useState } from "preact/hooks";
import type { Question } from "../generated";

/** A row's cells, by header. */
export type Texts = Record<string, string>;

/** What the boxes of one form hold, and how they are changed. Each goes by its question's name. */
export interface Boxes {
  texts: Texts;
  set(name: string, text: string): void;
  /** Those that cannot be typed in, and those that have an error. */
  fixed?: string[];
  faulty?: string[];
}

interface BoxProps {
  question: Question;
  boxes: Boxes;
  id?: string;
  inputMode?: "numeric";
  "aria-label"?: string;
  "aria-describedby"?: string;
}

export function Box({ question: { name, kind, choices, hints }, boxes, ...rest }: BoxProps) {
  const id = useId();
  const text = boxes.texts[name] ?? "";
  const isFixed = boxes.fixed?.includes(name);
  const shared = { ...rest, value: text, "aria-invalid": boxes.faulty?.includes(name) || undefined };
  if (choices.length && !isFixed) {
    return (
      <select {...shared} onChange={(event) => boxes.set(name, event.currentTarget.value)}>
        {[...new Set(["", ...choices, text])].map((choice) => (
          <option key={choice}>{choice}</option>
        ))}
      </select>
    );
  }
  const typing = {
    ...shared,
    readOnly: isFixed,
    onInput: (event: { currentTarget: HTMLInputElement }) => boxes.set(name, event.currentTarget.value),
  };
  if (kind === "day") return <input {...typing} type="date" />;
  if (kind === "player") return <input {...typing} type="text" autocomplete="off" spellcheck={false} list="names" />;
  if (!hints.length) return <input {...typing} type="text" autocomplete="off" />;
  return (
    <>
      <input {...typing} type="text" autocomplete="off" list={id} />
      <datalist id={id}>
        {hints.map((hint) => (
          <option key={hint} value={hint} />
        ))}
      </datalist>
    </>
  );
}

function Asked({ question, boxes }: { question: Question; boxes: Boxes }) {
  const id = useId();
  const isFixed = boxes.fixed?.includes(question.name);
  return (
    <div class="field question">
      <label for={id}>{question.name}</label>
      <Box question={question} boxes={boxes} id={id} aria-describedby={`${id}-help`} />
      <p id={`${id}-help`} class="quiet small">
        {isFixed ? "A formula or a merged cell, which stays as it is." : question.help}
      </p>
    </div>
  );
}

export function Questions({ questions, boxes }: { questions: Question[]; boxes: Boxes }) {
  return (
    <div class="questions">
      {questions.map((question) => (
        <Asked key={question.name} question={question} boxes={boxes} />
      ))}
    </div>
  );
}

interface FoldProps {
  summary: string;
  /** It opens by itself when this comes true, and then stays open until it is closed. */
  isNeeded: boolean;
  children: ComponentChildren;
}

export function Fold({ summary, isNeeded, children }: FoldProps) {
  const [isOpen, setIsOpen] = useState(isNeeded);
  useLayoutEffect(() => {
    if (isNeeded) setIsOpen(true);
  }, [isNeeded]);
  return (
    <details open={isOpen} onToggle={(event) => setIsOpen(event.currentTarget.open)}>
      <summary>{summary}</summary>
      {children}
    </details>
  );
}

const MOST_NAMED = 12;

/** Questions that are seldom answered. They unfold if any is among the `needed`. */
export function More({ questions, boxes, needed }: { questions: Question[]; boxes: Boxes; needed: string[] }) {
  if (!questions.length) return null;
  const names = questions.map(({ name }) => name);
  const summary = `More: ${names.slice(0, MOST_NAMED).join(", ")}${names.length > MOST_NAMED ? "…" : ""}`;
  return (
    <Fold summary={summary} isNeeded={names.some((name) => needed.includes(name))}>
      <Questions questions={questions} boxes={boxes} />
    </Fold>
  );
}

/** The texts that differ from those which a form started with, after one box is changed. */
export function withText(changed: Texts, first: Texts, name: string, text: string): Texts {
  const { [name]: _, ...others } = changed;
  return text === (first[name] ?? "") ? others : { ...changed, [name]: text };
}
