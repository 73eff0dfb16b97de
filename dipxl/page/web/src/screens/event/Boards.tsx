// A round's boards, the buttons that seat or redraw it, and the way to each board's slip.

import { useState } from "preact/hooks";
import { Dialog } from "../../components/Dialog";
import { SaveReminder } from "../../components/Keeping";
import { Refused } from "../../components/Problems";
import { Chips, Lines, Notes } from "../../components/parts";
import type { OpenBook, ShownBoard, VoidBoard } from "../../generated";
import { act, attempt, type Given, useAnswer, useSending } from "../../jobs";
import { confirm, state } from "../../state";
import { Slip, slipKey } from "./Slip";

function BoardCard({ board, open }: { board: ShownBoard; open(): void }) {
  const title = board.round ? `Board ${board.board}` : board.game;
  const [level, words] = board.is_out
    ? ["warning", "Still out"]
    : board.lacking
      ? ["error", "Not scored"]
      : ["good", "In"];
  const yes = board.is_out ? "Enter the result" : "Correct the result";
  return (
    <section class="card board" aria-label={title}>
      <h2>
        {title}
        {board.is_top && ": the top board"} <span class={`badge ${level}`}>{words}</span>{" "}
        {slipKey(board) in state.drafts && <span class="badge note">Half typed</span>}
      </h2>
      <table aria-label={title}>
        <thead class="unseen">
          <tr aria-rowindex={1}>
            {["Power", "Player", "Centres", "Score"].map((header) => (
              <th key={header} scope="col">
                {header}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {board.seats.map(({ power, player, note, centres, is_sharer, score }, at) => (
            <tr key={power} aria-rowindex={at + 2} class={is_sharer ? "tinted" : ""}>
              <td class="quiet">{power}</td>
              <td class="name">
                {player}
                {note && <span class="quiet small">{note}</span>}
              </td>
              <td class="figure quiet">{centres}</td>
              <td class="figure">{score?.toFixed(2)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {board.lacking && <p class="loss small">{board.lacking}</p>}
      {board.warnings.map((warning) => (
        <p key={warning} class="loss small">
          {warning}
        </p>
      ))}
      <button type="button" class={board.is_out ? "primary" : ""} aria-label={`${yes} of ${title}`} onClick={open}>
        {yes}
      </button>
    </section>
  );
}

function VoidCard({ name, board: { title, row, seats } }: { name: string; board: VoidBoard }) {
  return (
    <section class="card board" aria-label={`${title}, void`}>
      <h2>
        {title} <span class="badge">Void</span>
      </h2>
      <Lines lines={seats.map(([power, players]) => `${power}: ${players}`)} />
      <button type="button" onClick={() => act("rounds.restore", { name, row })}>
        Restore {title}
      </button>
    </section>
  );
}

type Way = Given<"rounds.moves">["way"];
const JOB_OF = { mend: "rounds.mend", redraw: "rounds.redraw", new_lot: "rounds.new_lot" } as const;

/** Lists who would move, before a round that has been called is changed. */
function Moves({ name, way, accept, close }: { name: string; way: Way; accept(): void; close(): void }) {
  const { value, refusal } = useAnswer("rounds.moves", { name, way });
  return (
    <Dialog title={way === "mend" ? "Change these seats?" : "Redraw the whole round?"} onClose={close}>
      <Refused refusal={refusal} />
      {value && <Lines lines={value} />}
      <div class="actions closing">
        <button type="button" class="primary" disabled={!value} onClick={accept}>
          {way === "mend" ? "Change them" : "Redraw it"}
        </button>
        <button type="button" onClick={close}>
          Go back
        </button>
      </div>
    </Dialog>
  );
}

export function Boards({ book, name }: { book: OpenBook; name: string }) {
  const [wanted, setWanted] = useState<number | null>(null);
  const [slipOf, setSlipOf] = useState<ShownBoard>();
  const [seatedAt, setSeatedAt] = useState<number>();
  const { value, refusal, isCurrent } = useAnswer("rounds.show", { name, number: wanted });
  const [way, setWay] = useState<Way>();
  const seating = useSending();
  if (!value) return <Refused refusal={refusal} />;
  const { next, numbers } = value;

  async function draw(job: "rounds.seat" | (typeof JOB_OF)[Way]) {
    setWay(undefined);
    if (!(await seating.send(() => attempt(job, { name })))) return;
    setWanted(null);
    setSeatedAt(state.book?.revision);
  }

  async function seat() {
    const text = "Some boards are still out. They will count for the event when their results come in.";
    if (!value?.is_out || (await confirm(`Seat round ${next} already?`, text, "Seat it"))) draw("rounds.seat");
  }

  const isBusy = seating.isSending || !isCurrent;
  const isIn = value.number > 0 && value.boards.length > 0 && value.boards.every((board) => !board.is_out);
  return (
    <>
      {isIn && <SaveReminder book={book} stage={`Round ${value.number} is in.`} />}
      <div class="round-tools">
        {numbers.length > 0 && (
          <Chips
            label="Rounds"
            choices={numbers}
            chosen={value.number}
            choose={setWanted}
            words={(number) => (number ? `Round ${number}` : "No round")}
          />
        )}
        <div class="actions">
          {value.is_redrawable && (
            <>
              <button
                type="button"
                class={value.needs_mending ? "primary" : ""}
                disabled={isBusy}
                title="For a no-show or a late arrival"
                onClick={() => setWay("mend")}
              >
                Change the fewest seats
              </button>
              <button
                type="button"
                disabled={isBusy}
                title="For the entrants as they are now"
                onClick={() => setWay("redraw")}
              >
                Redraw round {value.number}
              </button>
              <button
                type="button"
                disabled={isBusy}
                title="The same, with the next Random seed"
                onClick={() => setWay("new_lot")}
              >
                Draw by a new lot
              </button>
            </>
          )}
          {next && (
            <button type="button" class={value.is_out ? "" : "primary"} disabled={isBusy} onClick={seat}>
              Seat round {next}
            </button>
          )}
        </div>
      </div>
      <Refused refusal={seating.refusal} />
      <Notes notes={seatedAt === book.revision && wanted === null ? book.notes : value.about} />
      {!value.boards.length && !value.void_boards.length && <p class="card empty">No round is seated yet.</p>}
      <div class="boards" aria-busy={!isCurrent}>
        {value.boards.map((board) => (
          <BoardCard key={board.row} board={board} open={() => setSlipOf(board)} />
        ))}
        {value.void_boards.map((board) => (
          <VoidCard key={board.row} name={name} board={board} />
        ))}
      </div>
      {way && <Moves name={name} way={way} accept={() => draw(JOB_OF[way])} close={() => setWay(undefined)} />}
      {slipOf && <Slip name={name} board={slipOf} close={() => setSlipOf(undefined)} />}
    </>
  );
}
