// How a screen reaches Python: `useAnswer` for what it shows, and `act` for what changes the workbook.

import { useLayoutEffect, useState } from "preact/hooks";
import { Crash, Engine } from "./engine/engine";
import type { Jobs, OpenBook, Reply, ShownRefusal } from "./generated";
import { keyOf } from "./keys";
import { afresh, announce, change, state } from "./state";

export type Job = keyof Jobs;
/** A job's arguments. */
export type Given<J extends Job> = Jobs[J]["given"];
/** The jobs whose value is a T. */
export type JobFor<T> = { [J in Job]: Jobs[J]["value"] extends T ? J : never }[Job];
/** A job that changes the workbook, and returns the words for what it did. */
export type Action = JobFor<string>;

interface ReplyTo<J extends Job> extends Reply {
  value?: Jobs[J]["value"];
}

const CRASHED = "That was more than this browser could do, perhaps for lack of memory. Nothing was changed.";

function startEngine(): Engine {
  const started = new Engine((progress) => change({ progress }));
  started.started.then(
    () => change({ isStarted: true }),
    (error) => change({ failure: String(error) }),
  );
  return started;
}

let engine = startEngine();
let queue: Promise<unknown> = Promise.resolve();
let actsWaiting = 0;
let lastAct: { key: string; reply: Promise<Reply> } | undefined;

const run = <J extends Job>(job: J, given: Given<J>) => engine.call<ReplyTo<J>>(job, given);

/** Start Python again, with the workbook as it last was. Only Undo is lost. */
async function recover(): Promise<Omit<Reply, "value">> {
  change({ isStarted: false });
  engine = startEngine();
  const { book } = state;
  const reopen = ({ name, data, is_saved, revision }: OpenBook) =>
    run("opening.recover", { name, data, is_saved, revision });
  const reopened = book && (await reopen(book).catch(() => undefined));
  return { refusal: { message: CRASHED, problems: [] }, book: reopened?.book };
}

async function call<J extends Job>(job: J, given: Given<J>): Promise<ReplyTo<J>> {
  change({ progress: state.isStarted ? "Working" : "Starting Python" });
  const reply = await run(job, given).catch((error): ReplyTo<J> | Promise<ReplyTo<J>> => {
    return error instanceof Crash && !state.failure ? recover() : { refusal: { message: String(error), problems: [] } };
  });
  // In one change, so that nothing of the old workbook's, such as its file, is ever taken for the new one's.
  const isAnother = job.startsWith("opening.") && reply.book && !reply.refusal;
  change({ progress: undefined, book: reply.book ?? state.book, ...(isAnother && afresh()) });
  return reply;
}

/** Jobs run one at a time, in the order asked. One that is no longer wanted when its turn comes is dropped. */
export function ask<J extends Job>(job: J, given: Given<J>, isWanted = () => true): Promise<ReplyTo<J>> {
  const reply = queue.then(() => (isWanted() ? call(job, given) : {}));
  queue = reply;
  return reply;
}

/**
 * Run a job that returns the words for what it did, and say them. Its refusal is the caller's to show.
 * A button that is pressed again while its job is under way acts once, but for Undo and Redo, which are meant to repeat.
 */
export async function attempt<J extends Action>(job: J, given: Given<J>): Promise<ShownRefusal | undefined> {
  const key = `${job} ${keyOf(given)}`;
  if (!actsWaiting || lastAct?.key !== key || job.startsWith("versions.")) lastAct = { key, reply: ask(job, given) };
  actsWaiting++;
  const { value, refusal } = await lastAct.reply;
  actsWaiting--;
  if (!refusal) announce(`${value}.`);
  return refusal;
}

/** The same, with any refusal shown at the top of the page. True if it was done. */
export async function act<J extends Action>(job: J, given: Given<J>): Promise<boolean> {
  const refusal = await attempt(job, given);
  if (refusal) change({ refusal, news: undefined });
  return !refusal;
}

/** For a form: `send` makes an `attempt` unless one is under way, and keeps its refusal for the form to show. */
export function useSending() {
  const [isSending, setIsSending] = useState(false);
  const [refusal, setRefusal] = useState<ShownRefusal>();
  async function send(attempting: () => Promise<ShownRefusal | undefined>): Promise<boolean> {
    if (isSending) return false;
    setIsSending(true);
    const refused = await attempting();
    setRefusal(refused);
    setIsSending(false);
    return !refused;
  }
  return { send, refusal, isSending };
}

export const isActing = () => actsWaiting > 0;

/** The workbook, once every edit that has been asked for is in it. */
export async function settledBook(): Promise<OpenBook | undefined> {
  await queue;
  return state.book;
}

export interface Answer<J extends Job> extends ReplyTo<J> {
  /** False while the answer is still that to an earlier question. */
  isCurrent: boolean;
}

/** A job's answer, asked for again whenever its arguments or the workbook change. With null, nothing is asked. */
export function useAnswer<J extends Job>(job: J, given: Given<J> | null): Answer<J> {
  const key = `${job} ${state.book?.revision} ${keyOf(given)}`;
  const [last, setLast] = useState<{ key: string; reply: ReplyTo<J> }>();
  useLayoutEffect(() => {
    let isWanted = true;
    if (!given) setLast(undefined);
    else {
      ask(job, given, () => isWanted).then((reply) => {
        if (isWanted || reply.value !== undefined) setLast({ key, reply });
      });
    }
    return () => {
      isWanted = false;
    };
  }, [key]);
  return { ...(given ? last?.reply : {}), isCurrent: last?.key === key };
}
