// A tournament or a season, from its rules to its bulletin. Each tab is a file of this folder.

import { useEffect, useState } from "preact/hooks";
import { DataTable } from "../../components/DataTable";
import { Problems, Refused } from "../../components/Problems";
import { Card, Chips, Choice, Heading, today } from "../../components/parts";
import { RowForm } from "../../components/RowForm";
import { dropDrafts } from "../../drafts";
import type { EventsView, OpenBook, ShownEvent } from "../../generated";
import { act, attempt, type Given, useAnswer } from "../../jobs";
import { change, confirm, go, state } from "../../state";
import { Boards } from "./Boards";
import { Entrants, newEntrantsKey } from "./Entrants";
import { Paper } from "./Paper";
import { ProjectorButton } from "./Projector";

const TABS = ["Rules", "Entrants", "Boards", "Standings", "Scores", "Awards", "Print and publish"] as const;
type Tab = (typeof TABS)[number];

const choose = (event?: string) => change({ event: event?.trim() });

function EventTable({ name, which }: { name: string; which: Given<"events.table">["which"] }) {
  const { value, refusal } = useAnswer("events.table", { name, which });
  if (!value) return <Refused refusal={refusal} />;
  if (!value.rows.length) return <p class="card empty">Nothing yet. It fills as the results come in.</p>;
  return <DataTable table={value} label={which} />;
}

function NewEvent({ shown, close }: { shown: EventsView; close(): void }) {
  return (
    <>
      <Heading title="Run a tournament or a season">
        Name it and list its players. dipxl seats each round, prints the papers and keeps the standings, and every game
        goes into your ratings.
      </Heading>
      <Card title="A new event">
        <RowForm
          questions={shown.questions}
          texts={shown.new_rules}
          save={(rules) => attempt("events.create", { rules })}
          yes="Make the event"
          done={(rules) => {
            choose(rules.Event);
            close();
          }}
          cancel={shown.event ? close : undefined}
        />
      </Card>
    </>
  );
}

async function remove(event: ShownEvent) {
  const { name } = event;
  const text =
    "Its rules and its entrants go. Its results stay on Games, and any board that is still out is made void.";
  if ((await confirm(`Delete ${name}?`, text, "Delete it")) && (await act("events.delete", { name }))) {
    dropDrafts((key) => key === newEntrantsKey(event));
    choose();
  }
}

/** A season takes its games one at a time, until it is closed. */
function SeasonButtons({ event: { name, is_closed, is_begun } }: { event: ShownEvent }) {
  function addGame() {
    change({ addingTo: name });
    go("result");
  }
  if (is_closed) {
    return (
      <button type="button" onClick={() => act("events.reopen", { name })}>
        Reopen it
      </button>
    );
  }
  return (
    <>
      <button type="button" onClick={addGame}>
        Add a game
      </button>
      <button type="button" disabled={!is_begun} onClick={() => act("events.close", { name, today: today() })}>
        Close the season
      </button>
    </>
  );
}

function Tabs({ book, shown, event }: { book: OpenBook; shown: EventsView; event: ShownEvent }) {
  const [tab, setTab] = useState<Tab>(event.is_over ? "Standings" : event.is_begun ? "Boards" : "Entrants");
  const { name } = event;
  const isSound = !shown.errors.length;
  return (
    <div class="event">
      <Chips label="The event" choices={TABS} chosen={tab} choose={setTab} />
      {!isSound && (
        <div class="notice error">
          <p>
            The boards and the standings wait until these are mended, here or on <a href="#checks">Checks</a>.
          </p>
          <Problems problems={shown.errors} />
        </div>
      )}
      {isSound &&
        event.is_season &&
        (tab === "Boards" || tab === "Standings" || (tab === "Entrants" && !event.is_begun)) && (
          <div class="actions">
            <SeasonButtons event={event} />
          </div>
        )}
      {tab === "Rules" && (
        <Card title="Rules">
          <RowForm
            key={JSON.stringify(event.rules)}
            questions={shown.questions}
            texts={event.rules}
            save={(rules) => attempt("events.set_rules", { name, rules })}
            yes="Save the rules"
            done={(rules) => choose(rules.Event)}
          >
            <button type="button" onClick={() => remove(event)}>
              Delete the event
            </button>
          </RowForm>
        </Card>
      )}
      {tab === "Entrants" && <Entrants book={book} event={event} toBoards={() => setTab("Boards")} />}
      {isSound && tab === "Boards" && <Boards book={book} name={name} />}
      {isSound && (tab === "Standings" || tab === "Scores" || tab === "Awards") && (
        <EventTable key={tab} name={name} which={tab} />
      )}
      {isSound && tab === "Print and publish" && (
        <Paper name={name} rounds={event.rounds} isOver={event.is_over} allParts={shown.paper_parts} />
      )}
    </div>
  );
}

export function EventScreen({ book }: { book: OpenBook }) {
  const { value, refusal } = useAnswer("events.show", { name: state.event ?? "" });
  const [isNew, setIsNew] = useState(false);
  // Once an event is on screen it stays, even when its last result makes another the likeliest.
  useEffect(() => {
    if (!state.event && value?.event) choose(value.event.name);
  }, [value]);
  if (!value) return <Refused refusal={refusal} />;
  const { event, names } = value;
  if (!event || isNew) return <NewEvent shown={value} close={() => setIsNew(false)} />;
  return (
    <>
      <div class="with-button">
        <Heading title={event.name}>{event.summary}</Heading>
        <div class="actions event-tools">
          {names.length > 1 && (
            <Choice label="Which event" value={event.name} set={choose}>
              {names.map((each) => (
                <option key={each}>{each}</option>
              ))}
            </Choice>
          )}
          <ProjectorButton name={event.name} row={event.row} isDisabled={!event.is_begun || value.errors.length > 0} />
          <button type="button" onClick={() => setIsNew(true)}>
            New event
          </button>
        </div>
      </div>
      <Tabs key={event.name} book={book} shown={value} event={event} />
    </>
  );
}
