// Rankings that add up places across tournaments: each one's rules and standings.

import { useState } from "preact/hooks";
import { DataTable } from "../components/DataTable";
import { Dialog } from "../components/Dialog";
import { Problems, Refused } from "../components/Problems";
import { Chips, Heading } from "../components/parts";
import { RowForm } from "../components/RowForm";
import { act, attempt, type Given, useAnswer } from "../jobs";

export function Circuits() {
  const [name, setName] = useState("");
  const { value, refusal, isCurrent } = useAnswer("circuits.show", { name });
  const [open, setOpen] = useState<Given<"circuits.save">>();
  const close = () => setOpen(undefined);
  if (!value) return <Refused refusal={refusal} />;
  const { chosen, circuits, table, errors } = value;
  return (
    <>
      <Heading title="Circuits">
        A circuit adds up places across tournaments: those that you ran here, and any whose Event, Player and Place you{" "}
        <a href="#import">import</a>.
      </Heading>
      <div class="round-tools">
        {chosen && circuits.length > 1 && (
          <Chips label="Circuits" choices={circuits.map((each) => each.name)} chosen={chosen.name} choose={setName} />
        )}
        <div class="actions">
          <button type="button" class={chosen ? "" : "primary"} onClick={() => setOpen({ row: null, texts: {} })}>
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
      {open && (
        <Dialog title={open.texts.Circuit ?? "A new circuit"} look="wide" onClose={close}>
          <RowForm
            questions={value.questions}
            texts={open.texts}
            save={(texts) => attempt("circuits.save", { row: open.row, texts })}
            yes="Save the circuit"
            done={(texts) => {
              setName(texts.Circuit?.trim() ?? "");
              close();
            }}
          >
            <button type="button" onClick={close}>
              Cancel
            </button>
          </RowForm>
        </Dialog>
      )}
    </>
  );
}
