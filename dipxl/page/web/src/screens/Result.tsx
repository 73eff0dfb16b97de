// Adding a result, or ending a game that is being played.

import { useEffect, useState } from "preact/hooks";
import { Effects } from "../components/Effects";
import { Refused } from "../components/Problems";
import { Card, Choice, Field, Heading, Names, today, toggled } from "../components/parts";
import type { ResultChoices, ResultForm } from "../generated";
import { act, useAnswer } from "../jobs";
import { change, go, state } from "../state";

interface SeatsProps {
  powers: string[];
  form: ResultForm;
  setForm(form: ResultForm): void;
}

function Seats({ powers, form, setForm }: SeatsProps) {
  const bound = (header: string) => ({
    "aria-label": header,
    autocomplete: "off",
    value: form.cells[header] ?? "",
    onInput: (event: { currentTarget: HTMLInputElement }) =>
      setForm({ ...form, cells: { ...form.cells, [header]: event.currentTarget.value } }),
  });
  return (
    <div class="seats">
      <div class="seat quiet" aria-hidden="true">
        <span>Power</span>
        <span>Player</span>
        <span>Centres</span>
        <span>Won or drew</span>
      </div>
      {powers.map((power, at) => (
        <div key={power} class={form.sharers.includes(at) ? "seat tinted" : "seat"}>
          <strong>{power}</strong>
          <input type="text" list="names" spellcheck={false} {...bound(power)} />
          <input type="text" inputMode="numeric" {...bound(`${power} centres`)} />
          <input
            type="checkbox"
            aria-label={`${power} won or drew`}
            checked={form.sharers.includes(at)}
            onChange={() => setForm({ ...form, sharers: toggled(form.sharers, at) })}
          />
        </div>
      ))}
    </div>
  );
}

function GameForm({ choices }: { choices: ResultChoices }) {
  const dated = { Finished: choices.is_dated ? today() : "" };
  const [addingTo] = useState(state.addingTo);
  useEffect(() => change({ addingTo: undefined }), []);
  const cells: ResultForm["cells"] = addingTo ? { Finished: today(), Event: addingTo } : dated;
  const [form, setForm] = useState<ResultForm>({ row: null, map: 0, cells, sharers: [] });
  const [isSent, setIsSent] = useState(false);
  const ending = choices.playing.find(({ row }) => row === form.row);
  const powers = (ending ?? choices.maps[form.map])?.powers ?? [];
  const cell = (header: string) => ({
    value: form.cells[header] ?? "",
    set: (text: string) => setForm({ ...form, cells: { ...form.cells, [header]: text } }),
  });
  const isReady = form.sharers.length > 0 || (!ending && powers.every((power) => form.cells[power]?.trim()));
  const answer = useAnswer("result_form.preview", isReady && !isSent ? { form } : null);
  const canAccept = answer.isCurrent && answer.value?.is_sound;

  function choose(row: string) {
    const game = choices.playing.find((each) => String(each.row) === row);
    const cells = { ...game?.cells, Finished: game?.cells.Finished || dated.Finished };
    setForm({ row: game?.row ?? null, map: 0, cells, sharers: [] });
  }

  async function accept() {
    setIsSent(true);
    if (await act("result_form.accept", { form })) go(addingTo ? "event" : "overview");
    else setIsSent(false);
  }

  return (
    <div class="pair">
      <Card title="The game">
        {choices.playing.length > 0 && (
          <Choice label="Which game" value={form.row ?? ""} set={choose}>
            <option value="">A new game</option>
            {choices.playing.map(({ row, name }) => (
              <option key={row} value={row}>
                End {name}, which is being played
              </option>
            ))}
          </Choice>
        )}
        {!ending && choices.maps.length > 1 && (
          <Choice
            label="Map"
            value={form.map}
            set={(map) => setForm({ row: null, map: +map, cells: dated, sharers: [] })}
          >
            {choices.maps.map(({ name }, at) => (
              <option key={at} value={at}>
                {name}
              </option>
            ))}
          </Choice>
        )}
        <div class="fields">
          <Field
            label="Game"
            placeholder={choices.last_name && `The last was ${choices.last_name}`}
            {...cell("Game")}
          />
          <label class="field">
            <span>Finished</span>
            <input
              type="date"
              value={cell("Finished").value}
              onInput={(event) => cell("Finished").set(event.currentTarget.value)}
            />
          </label>
        </div>
        {!ending && choices.has_press && <Field label="Press" {...cell("Press")} />}
        <Seats powers={powers} form={form} setForm={setForm} />
        <p class="quiet small">Centres may be left blank. Type First &gt; Second for a replacement, or - for nobody.</p>
        <details open={addingTo ? true : undefined}>
          <summary>More about the game</summary>
          <div class="fields">
            <Field label="Event" list="events" {...cell("Event")} />
            <Field label="Last year" {...cell("Last year")} />
          </div>
          {!ending && <Field label="Notes" {...cell("Notes")} />}
        </details>
        <datalist id="events">
          {choices.events.map((event) => (
            <option key={event} value={event} />
          ))}
        </datalist>
        <Names />
      </Card>
      <Card title="What it changes" isStale={isReady && !answer.isCurrent}>
        {!isReady && <p class="empty">Name the players and tick who won or drew. Each one's change appears here.</p>}
        {isReady && !form.sharers.length && <p>Nobody is ticked, so this will be a game that is being played.</p>}
        <Refused refusal={answer.refusal} />
        {answer.value && <Effects preview={answer.value} />}
        <button type="button" class="primary" disabled={!canAccept} onClick={accept}>
          Accept
        </button>
      </Card>
    </div>
  );
}

export function Result() {
  const { value, refusal } = useAnswer("result_form.choices", {});
  return (
    <>
      <Heading title="Add a result">It is typed on Games only when you accept it.</Heading>
      {value ? <GameForm choices={value} /> : <Refused refusal={refusal} />}
    </>
  );
}
