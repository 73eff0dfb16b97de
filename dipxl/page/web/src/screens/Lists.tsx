// The Lists sheet: further lists, each with its own games and settings.
import { useState } from "preact/hooks";
import { Problems, Refused } from "../components/Problems";
import { Card, Heading } from "../components/parts";
import { NEW_ROW, type Row, RowDialog } from "../components/RowForm";
import { act, attempt, useAnswer } from "../jobs";
import { change, go } from "../state";

function see(list?: string) {
  change({ list });
  go("reports");
}

export function Lists() {
  const { value, refusal, isCurrent } = useAnswer("lists.show", {});
  const [open, setOpen] = useState<Row>();
  return (
    <>
      <Heading title="Further lists">
        Beside the main list, keep one for a kind of press, a map, a season or another rating system. Each gets a sheet
        of its own, and is published with every issue.
      </Heading>
      <Refused refusal={refusal} />
      <div class="actions">
        <button type="button" class="primary" disabled={!value} onClick={() => setOpen(NEW_ROW)}>
          Make a list
        </button>
      </div>
      <div class="pair">
        {value?.lists.map((list) => (
          <Card key={list.row} title={list.texts.List || "A list with no name"} isStale={!isCurrent}>
            <p>{list.shape || "Every game, with the main settings."}</p>
            <p class="quiet">{list.size}</p>
            <Problems problems={list.problems} />
            <div class="actions">
              <button type="button" disabled={!list.size} onClick={() => see(list.texts.List)}>
                See it
              </button>
              <button type="button" onClick={() => setOpen(list)}>
                Change
              </button>
              <button type="button" disabled={!isCurrent} onClick={() => act("lists.remove", { row: list.row })}>
                Remove
              </button>
            </div>
          </Card>
        ))}
      </div>
      {value && (
        <RowDialog
          noun="list"
          questions={value.questions}
          rows={value.lists}
          open={open}
          close={() => setOpen(undefined)}
          save={(row) => attempt("lists.save", row)}
        />
      )}
    </>
  );
}
