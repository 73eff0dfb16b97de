// Rankings that add up places across tournaments: each one's rules and standings.

import { useState } from "preact/hooks";
import { DataTable } from "../components/DataTable";
import { Problems, Refused } from "../components/Problems";
import { Chips, Heading } from "../components/parts";
import { NEW_ROW, type Row, RowDialog } from "../components/RowForm";
import { act, attempt, useAnswer } from "../jobs";

export function Circuits() {
  const [name, setName] = useState("");
  const { value, refusal, isCurrent } = useAnswer("circuits.show", { name });
  const [open, setOpen] = useState<Row>();
  if (!value) return <Refused refusal={refusal} />;
  const { chosen, circuits, table, errors } = value;
  return (
    <>
      <Heading title="Circuits">
        A circuit adds up places across tournaments: those that you ran here, and any whose Event, Player and Place you{" "}
        <a href="#import">import</a>, or type under Places on <a href="#other-sheets">Other sheets</a>.
      </Heading>
      <div class="round-tools">
        {chosen && circuits.length > 1 && (
          <Chips label="Circuits" choices={circuits.map((each) => each.name)} chosen={chosen.name} choose={setName} />
        )}
        <div class="actions">
          <button type="button" class={chosen ? "" : "primary"} onClick={() => setOpen(NEW_ROW)}>
            Make a circuit
          </button>
          {chosen && (
            <>
              <button type="button" disabled={!isCurrent} onClick={() => setOpen(chosen)}>
                Change its rules
              </button>
              <button type="button" disabled={!isCurrent} onClick={() => act("circuits.remove", { row: chosen.row })}>
                Remove it
              </button>
            </>
          )}
        </div>
      </div>
      {errors.length > 0 && (
        <div class="notice error">
          <p>
            The standings wait until these are mended, here or on <a href="#checks">Checks</a>.
          </p>
          <Problems problems={errors} />
        </div>
      )}
      {table && <p>{table.summary}</p>}
      {table && table.rows.length > 0 && <DataTable key={chosen?.name} table={table} label="Circuit Standings" />}
      <RowDialog
        noun="circuit"
        questions={value.questions}
        rows={circuits}
        open={open}
        close={() => setOpen(undefined)}
        save={(row) => attempt("circuits.save", row)}
        done={(texts) => setName(texts.Circuit?.trim() ?? "")}
      />
    </>
  );
}
