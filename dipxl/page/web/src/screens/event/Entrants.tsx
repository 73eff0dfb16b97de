// An event's entrants: a box to paste them in, and a roll call with a tick for each round.

import { useState } from "preact/hooks";
import { folded } from "../../components/cells";
import { Dialog } from "../../components/Dialog";
import { Refused } from "../../components/Problems";
import { Card, Choice, Notes } from "../../components/parts";
import { RowForm } from "../../components/RowForm";
import { draftOf } from "../../drafts";
import type { EntrantsView, OpenBook, ShownEntrant, ShownEvent } from "../../generated";
import { act, attempt, useAnswer, useSending } from "../../jobs";
import { confirm, state } from "../../state";
import { EntrantLine } from "./EntrantLine";

/** The key of the names that are half typed. It goes by the event's row, which a new name does not change. */
export const newEntrantsKey = (event: ShownEvent) => `new entrants ${event.row}`;

function Adding({ book, of, shown }: { book: OpenBook; of: ShownEvent; shown: EntrantsView }) {
  const { name } = of;
  const draft = draftOf<{ text: string; first?: number }>(newEntrantsKey(of), { text: "" });
  const { text, first } = draft.typed;
  const setText = (now: string) => draft.type({ text: now, first });
  const setFirst = (now: number) => draft.type({ text, first: now === shown.at_hand ? undefined : now });
  const { send, refusal, isSending } = useSending();
  const [addedAt, setAddedAt] = useState<number>();
  const firstRound = first ?? shown.at_hand;

  async function add(event: Event) {
    event.preventDefault();
    if (!(await send(() => attempt("entrants.add", { name, text, first_round: firstRound })))) return;
    setAddedAt(state.book?.revision);
    draft.drop();
  }

  return (
    <Card title="Add entrants" isStale={isSending}>
      <form onSubmit={add}>
        <label class="field">
          <span>Names, one on each line</span>
          <textarea rows={6} spellcheck={false} value={text} onInput={(event) => setText(event.currentTarget.value)} />
        </label>
        <p class="quiet small">
          You can also paste rows from a spreadsheet, with headers such as Player and Team. Those who are entered
          already take the new details.
        </p>
        <Choice label="They start in" value={firstRound} set={(number) => setFirst(+number)}>
          {shown.rounds.map((number) => (
            <option key={number} value={number}>
              Round {number}
            </option>
          ))}
        </Choice>
        <Refused refusal={refusal} />
        {addedAt === book.revision && <Notes notes={book.notes} />}
        <button type="submit" class="primary" disabled={!text.trim()}>
          Enter them
        </button>
      </form>
    </Card>
  );
}

function Entry({
  name,
  entrant,
  shown,
  close,
}: {
  name: string;
  entrant: ShownEntrant;
  shown: EntrantsView;
  close(): void;
}) {
  const { row, player, warning } = entrant;

  async function remove() {
    if (warning && !(await confirm(`Take ${player} off?`, warning, "Take him off"))) return;
    await act("entrants.remove", { name, row });
    close();
  }

  return (
    <Dialog title={entrant.player} look="wide" onClose={close}>
      <RowForm
        questions={shown.questions}
        texts={entrant.texts}
        save={(texts) => attempt("entrants.change", { name, row, texts })}
        yes="Save the entry"
        done={close}
        cancel={close}
      >
        <button type="button" onClick={remove}>
          Take off the entrants
        </button>
      </RowForm>
    </Dialog>
  );
}

export function Entrants({ book, event, toBoards }: { book: OpenBook; event: ShownEvent; toBoards(): void }) {
  const { name } = event;
  const { value: shown, refusal, isCurrent } = useAnswer("entrants.show", { name });
  const [open, setOpen] = useState<ShownEntrant>();
  const [query, setQuery] = useState("");
  if (!shown) return <Refused refusal={refusal} />;
  const { entrants, head_count } = shown;
  const found = entrants.filter(({ player, details }) => folded(`${player} ${details}`).includes(folded(query)));
  return (
    <>
      {head_count && (
        <div class={head_count.is_enough ? "notice good with-button" : "notice"}>
          <p aria-live="polite">{head_count.text}</p>
          {head_count.is_enough && (
            <button type="button" class="primary" onClick={toBoards}>
              Go to the boards
            </button>
          )}
        </div>
      )}
      <div class="pair narrow-first">
        <Adding book={book} of={event} shown={shown} />
        <Card title={`Entrants (${entrants.length})`}>
          {!entrants.length && <p class="empty">Nobody has entered yet.</p>}
          {entrants.length > 0 && (
            <>
              <p class="quiet small">
                Untick a round that someone misses. Click a name for his team, preferences and whom to keep him from.
              </p>
              <div class="table-tools">
                <input
                  type="search"
                  aria-label="Search the entrants"
                  placeholder="Search"
                  value={query}
                  onInput={(event) => setQuery(event.currentTarget.value)}
                />
              </div>
              <div class="scroller">
                <table class="roll" aria-label="Entrants">
                  <thead>
                    <tr>
                      <th scope="col">Player</th>
                      {shown.rounds.map((number) => (
                        <th key={number} scope="col" class="centred" aria-label={`Round ${number}`}>
                          R{number}
                        </th>
                      ))}
                      <th scope="col">Spare</th>
                    </tr>
                  </thead>
                  <tbody>
                    {found.map((entrant) => (
                      <EntrantLine
                        key={entrant.row}
                        name={name}
                        entrant={entrant}
                        rounds={shown.rounds}
                        spares={shown.spares}
                        isCurrent={isCurrent}
                        open={() => setOpen(entrant)}
                      />
                    ))}
                  </tbody>
                </table>
              </div>
            </>
          )}
        </Card>
      </div>
      {open && <Entry name={name} entrant={open} shown={shown} close={() => setOpen(undefined)} />}
    </>
  );
}
