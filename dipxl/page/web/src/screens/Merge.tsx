// Taking in a copy that came back by email.

import { useState } from "preact/hooks";
import { Effects } from "../components/Effects";
import { FileButton } from "../components/FileButton";
import { Refused } from "../components/Problems";
import { Card, Heading, Lines } from "../components/parts";
import { draftOf } from "../drafts";
import { useDrop } from "../dropping";
import type { GameQuestion, GivenAnswer, NamedBytes, OpenBook, ShownConflict } from "../generated";
import { act, type Given, useAnswer } from "../jobs";
import { keyOf } from "../keys";
import { read } from "../opening";
import { go } from "../state";

function Dispute({
  conflict,
  isTheirs,
  set,
}: {
  conflict: ShownConflict;
  isTheirs: boolean;
  set(isTheirs: boolean): void;
}) {
  if (conflict.advice) return <p class="notice">{conflict.advice}</p>;
  return (
    <fieldset class="conflict">
      <legend>
        {conflict.subject} <span class="quiet">{conflict.where}</span>
        {conflict.was !== null && <span class="quiet">, which was {conflict.was || "blank"}</span>}
      </legend>
      {conflict.why && <p class="quiet">{conflict.why}</p>}
      <button type="button" aria-pressed={!isTheirs} onClick={() => set(false)}>
        <span>Keep mine</span> <strong>{conflict.mine || "(blank)"}</strong>
      </button>
      <button type="button" aria-pressed={isTheirs} onClick={() => set(true)}>
        <span>Take theirs</span> <strong>{conflict.theirs || "(blank)"}</strong>
      </button>
    </fieldset>
  );
}

function isAbout(given: GivenAnswer, rows: { mine: number; theirs: number }) {
  return given.mine === rows.mine && given.theirs === rows.theirs;
}

function Question({
  question,
  answer,
  set,
}: {
  question: GameQuestion;
  answer: GivenAnswer["answer"] | undefined;
  set(answer: GivenAnswer["answer"]): void;
}) {
  return (
    <fieldset class="conflict">
      <legend>
        {question.subject} <span class="quiet">{question.where}</span>, and their row {question.theirs + 1}
      </legend>
      <p class="quiet">{question.differences}</p>
      <button type="button" aria-pressed={answer === "same"} onClick={() => set("same")}>
        <span>Compare their cells</span> <strong>Same game</strong>
      </button>
      <button type="button" aria-pressed={answer === "two"} onClick={() => set("two")}>
        <span>Add theirs too</span> <strong>Two games</strong>
      </button>
    </fieldset>
  );
}

/** What the keeper has decided about one copy. It holds only for the version of his workbook that has that digest. */
interface Decisions {
  digest: string;
  theirsIn: number[];
  answers: GivenAnswer[];
}

/** The copies that he has chosen, and which of them is being looked at. */
interface Pile {
  copies: NamedBytes[];
  at: number;
  decisions?: Decisions;
}

interface DifferencesProps {
  copy: NamedBytes;
  decisions: Decisions;
  decide(decisions: Decisions): void;
  done(): void;
}

function Differences({ copy, decisions, decide, done }: DifferencesProps) {
  const { theirsIn, answers } = decisions;
  const setTheirsIn = (now: number[]) => decide({ ...decisions, theirsIn: now });
  const [isSent, setIsSent] = useState(false);
  const given: Given<"merging.compare"> = { ...copy, theirs_in: theirsIn, answers };
  const { value, refusal, isCurrent } = useAnswer("merging.compare", given);
  if (!value) return <Refused refusal={refusal} />;

  async function accept() {
    setIsSent(true);
    if (await act("merging.accept", given)) done();
    else setIsSent(false);
  }

  /** An answer changes which conflicts there are, so those start again. */
  function answer(given: GivenAnswer) {
    decide({ ...decisions, answers: [...answers.filter((each) => !isAbout(each, given)), given], theirsIn: [] });
  }

  return (
    <div class="pair">
      <div>
        {value.warnings.map((warning) => (
          <p key={warning} class="notice">
            {warning}
          </p>
        ))}
        {value.questions.length > 0 && (
          <Card title="One game or two?">
            <p>Until you say, yours is kept and theirs is not added.</p>
            {value.questions.map((question) => (
              <Question
                key={`${question.mine} ${question.theirs}`}
                question={question}
                answer={answers.find((each) => isAbout(each, question))?.answer}
                set={(chosen) => answer({ mine: question.mine, theirs: question.theirs, answer: chosen })}
              />
            ))}
          </Card>
        )}
        {value.conflicts.length > 0 && (
          <Card title={`Conflicts (${value.conflicts.length})`}>
            {value.conflicts.map((conflict, at) => (
              <Dispute
                key={at}
                conflict={conflict}
                isTheirs={theirsIn.includes(at)}
                set={(isTheirs) => setTheirsIn([...theirsIn.filter((each) => each !== at), ...(isTheirs ? [at] : [])])}
              />
            ))}
          </Card>
        )}
        <Card title={`New in ${copy.name}`}>
          {value.taken.length ? <Lines lines={value.taken} /> : <p>Nothing that yours lacks.</p>}
        </Card>
        {value.notes.length > 0 && (
          <Card title="Notes">
            <Lines lines={value.notes} />
          </Card>
        )}
        {value.kept.length > 0 && (
          <Card title="Only in yours, and kept">
            <Lines lines={value.kept} />
          </Card>
        )}
      </div>
      <Card title="What it changes" isStale={!isCurrent}>
        <div class="actions">
          <button type="button" class="primary" disabled={!isCurrent || !value.changes || isSent} onClick={accept}>
            Take it in
          </button>
        </div>
        <Effects preview={value.preview} />
      </Card>
    </div>
  );
}

/** Several copies are taken in turn, so that each conflict is between the keeper and one other. */
export function Merge({ book }: { book: OpenBook }) {
  const pile = draftOf<Pile>("copies to take in", { copies: [], at: 0 });
  const { copies, at, decisions } = pile.typed;
  const { digest } = book;
  const copy = copies[at];
  const hasMore = at + 1 < copies.length;
  async function take(files: File[]) {
    const found = (await Promise.all(files.map(read))).filter((each) => each !== undefined);
    if (found.length) pile.type({ copies: found, at: 0 });
  }
  function next() {
    if (hasMore) return pile.type({ copies, at: at + 1 });
    pile.drop();
    go("overview");
  }
  useDrop(take);
  return (
    <>
      <Heading title="Take in a copy">
        When someone sends {book.name} back with more games or corrections, see what differs before anything changes.
      </Heading>
      <div class={copy ? "actions" : "dropzone"}>
        <FileButton look={copy ? "" : "primary large"} take={take} multiple>
          Choose their copy
        </FileButton>
        {!copy && <p>or drop it here. Several are taken one after another.</p>}
        {hasMore && (
          <button type="button" onClick={next}>
            Skip this one
          </button>
        )}
        {copy && !hasMore && (
          <button type="button" onClick={pile.drop}>
            Put it aside
          </button>
        )}
        {copies.length > 1 && (
          <span aria-live="polite">
            Copy {at + 1} of {copies.length}: {copy?.name}
          </span>
        )}
      </div>
      {copy && (
        <Differences
          key={`${keyOf(copy)} ${digest}`}
          copy={copy}
          decisions={decisions?.digest === digest ? decisions : { digest, theirsIn: [], answers: [] }}
          decide={(now) => pile.type({ copies, at, decisions: now })}
          done={next}
        />
      )}
    </>
  );
}
