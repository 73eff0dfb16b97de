// Adding a result, or ending a game that is being played. The form is that of any game.

import { useEffect, useState } from "preact/hooks";
import { Refused } from "../components/Problems";
import { Choice, Heading, today } from "../components/parts";
import { keyOf, RecordEditor, recordDraft } from "../components/RecordEditor";
import type { ResultChoices } from "../generated";
import { useAnswer } from "../jobs";
import { change, confirm, go, state } from "../state";

const DRAFT = "Add a result";

function GameForm({ choices: { playing, is_dated } }: { choices: ResultChoices }) {
  const [addingTo] = useState(state.addingTo);
  // Each `turn` is a fresh form.
  const [chosen, setChosen] = useState<{ row?: number; turn: number }>({ turn: 0 });
  const draft = recordDraft(DRAFT);
  useEffect(() => {
    change({ addingTo: undefined });
    // A new game that is half typed already becomes the event's, unless it has been given another.
    const { typed } = draft;
    if (!addingTo || typed?.key.row !== null) return;
    draft.type({ ...typed, answers: { ...typed.answers, texts: { Event: addingTo, ...typed.answers.texts } } });
  }, []);
  const record = draft.typed?.key ?? keyOf("Games", chosen.row);
  const presets = { ...((is_dated || addingTo) && { Finished: today() }), ...(addingTo && { Event: addingTo }) };
  const start = (row?: number) => setChosen({ row, turn: chosen.turn + 1 });

  async function choose(row: string) {
    if (draft.typed && !(await confirm("Choose another game?", "What you have typed will go.", "Discard it"))) return;
    draft.drop();
    start(row ? Number(row) : undefined);
  }

  return (
    <RecordEditor
      key={chosen.turn}
      name={DRAFT}
      record={record}
      presets={presets}
      canLeave={false}
      close={(isAccepted) => (isAccepted ? go(addingTo ? "event" : "overview") : start())}
    >
      {playing.length > 0 && (
        <Choice label="Which game" value={record.row ?? ""} set={choose}>
          <option value="">A new game</option>
          {playing.map(({ row, name }) => (
            <option key={row} value={row}>
              End {name}, which is being played
            </option>
          ))}
        </Choice>
      )}
    </RecordEditor>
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
