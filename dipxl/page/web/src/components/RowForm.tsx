// A row of Events, Entrants or Lists as a form. Python says what to ask, and reads the answers.

import type { ComponentChildren } from "preact";
import { useId, useState } from "preact/hooks";
import type { Question, ShownRefusal } from "../generated";
import { useSending } from "../jobs";
import { Refused } from "./Problems";

/** A row's cells, by header. */
type Texts = Record<string, string>;

function Asked({ question, text, set }: { question: Question; text: string; set(text: string): void }) {
  const { name, help, choices, hints } = question;
  const id = useId();
  const shared = { id, value: text, "aria-describedby": `${id}-help` };
  return (
    <div class="field question">
      <label for={id}>{name}</label>
      {choices.length ? (
        <select {...shared} onChange={(event) => set(event.currentTarget.value)}>
          {[...new Set(["", ...choices, text])].map((choice) => (
            <option key={choice}>{choice}</option>
          ))}
        </select>
      ) : (
        <input
          {...shared}
          type="text"
          autocomplete="off"
          list={hints.length ? `${id}-hints` : undefined}
          onInput={(event) => set(event.currentTarget.value)}
        />
      )}
      <datalist id={`${id}-hints`}>
        {hints.map((hint) => (
          <option key={hint} value={hint} />
        ))}
      </datalist>
      <p id={`${id}-help`} class="quiet small">
        {help}
      </p>
    </div>
  );
}

interface Props {
  questions: Question[];
  texts: Texts;
  /** Attempts the job that takes the answers. */
  save(texts: Texts): Promise<ShownRefusal | undefined>;
  /** The words on its button. */
  yes: string;
  done?(texts: Texts): void;
  /** Further buttons. */
  children?: ComponentChildren;
}

export function RowForm({ questions, texts: first, save, yes, done, children }: Props) {
  const [texts, setTexts] = useState(first);
  const { send, refusal, isSending } = useSending();
  const rare = questions.filter(({ name, is_usual }) => !is_usual && !first[name]);

  async function submit(event: Event) {
    event.preventDefault();
    if (await send(() => save(texts))) done?.(texts);
  }

  const asked = (some: Question[]) => (
    <div class="questions">
      {some.map((question) => (
        <Asked
          key={question.name}
          question={question}
          text={texts[question.name] ?? ""}
          set={(text) => setTexts((old) => ({ ...old, [question.name]: text }))}
        />
      ))}
    </div>
  );
  return (
    <form onSubmit={submit} aria-busy={isSending}>
      {asked(questions.filter((question) => !rare.includes(question)))}
      {rare.length > 0 && (
        <details>
          <summary>More: {rare.map(({ name }) => name).join(", ")}</summary>
          {asked(rare)}
        </details>
      )}
      <Refused refusal={refusal} />
      <div class="actions closing">
        <button type="submit" class="primary">
          {isSending ? "Working…" : yes}
        </button>
        {children}
      </div>
    </form>
  );
}
