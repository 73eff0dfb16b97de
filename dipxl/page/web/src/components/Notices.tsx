// What the page has to say, whichever screen is showing.

import { useEffect, useRef } from "preact/hooks";
import { type Confirmation, change, type State } from "../state";
import { Dialog } from "./Dialog";
import { Problems, Refused } from "./Problems";
import { Remedies } from "./Remedies";

const NEWS_LASTS = 6000;

function Asking({ question }: { question: Confirmation }) {
  return (
    <Dialog title={question.title} onClose={() => question.answer(false)}>
      <p>{question.text}</p>
      <div class="actions">
        <button type="button" class="primary" onClick={() => question.answer(false)}>
          Go back
        </button>
        <button type="button" onClick={() => question.answer(true)}>
          {question.yes}
        </button>
      </div>
    </Dialog>
  );
}

export function Notices({ state: { failure, refusal, question } }: { state: State }) {
  const alert = useRef<HTMLDivElement>(null);
  useEffect(() => {
    alert.current?.scrollIntoView({ block: "nearest" });
  }, [refusal]);
  if (failure) {
    const message = `This browser could not start dipxl. Try an up-to-date Chrome, Edge or Firefox. (${failure})`;
    return <Refused refusal={{ message, problems: [] }} />;
  }
  return (
    <>
      {refusal && (
        <div ref={alert} class="notice error with-button" role="alert">
          <div>
            <p>{refusal.message}</p>
            <Problems problems={refusal.problems} />
            <Remedies remedies={refusal.remedies} />
          </div>
          <button type="button" onClick={() => change({ refusal: undefined })}>
            Dismiss
          </button>
        </div>
      )}
      {question && <Asking question={question} />}
    </>
  );
}

/** Long work, and what has just been done. */
export function Status({ state: { progress, news } }: { state: State }) {
  useEffect(() => {
    const timer = setTimeout(() => change({ news: undefined }), NEWS_LASTS);
    return () => clearTimeout(timer);
  }, [news]);
  return (
    <aside class="toasts" aria-label="Progress">
      {progress && (
        <div class="toast progress" role="progressbar" aria-label={progress}>
          {progress}…
        </div>
      )}
      <div role="status">{news && <p class="toast">{news.text}</p>}</div>
    </aside>
  );
}
