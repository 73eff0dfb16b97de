// Games, Players and any other input sheet: a grid of its records, each of which opens as a form.

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { DataTable } from "../components/DataTable";
import { Refused } from "../components/Problems";
import { Chips, Heading } from "../components/parts";
import { keyOf, RecordEditor, recordDraft } from "../components/RecordEditor";
import { SampleNotice } from "../components/SampleNotice";
import type { RecordKey } from "../generated";
import { useAnswer } from "../jobs";
import { state } from "../state";

const draftName = (sheet: string) => `A form of ${sheet}`;

/** What each screen had open when it was left, by the number of the workbook and a name. */
const leftOpen = new Map<string, unknown>();

/** State that is found again when the keeper comes back to a screen. */
function useLeftOpen<T>(name: string): [T | undefined, (next?: T) => void] {
  const key = `${state.opened} ${name}`;
  const [value, setValue] = useState(leftOpen.get(key) as T | undefined);
  leftOpen.set(key, value);
  return [value, setValue];
}

function Records({ sheet, children }: { sheet: string; children?: ComponentChildren }) {
  const [chosen, setChosen] = useLeftOpen<RecordKey>(sheet);
  const open = recordDraft(draftName(sheet)).typed?.key ?? chosen;
  const { value: grid, refusal, isCurrent } = useAnswer("records.grid", { sheet });
  const opener = useRef<HTMLElement>(null);
  const form = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (open) scrollTo(0, 0);
    (open ? form : opener).current?.focus({ preventScroll: Boolean(open) });
  }, [Boolean(open)]);

  function choose(record?: number | string) {
    opener.current = document.activeElement as HTMLElement;
    setChosen(keyOf(sheet, record));
  }

  return (
    <>
      <Heading title={sheet}>
        {open ? `Nothing is typed on ${sheet} until you accept it.` : grid && `${grid.about} Open a row to change it.`}
      </Heading>
      <div ref={form} class="form-place" tabIndex={-1}>
        {open && <RecordEditor name={draftName(sheet)} record={open} close={() => setChosen(undefined)} />}
      </div>
      <div class="records" hidden={Boolean(open)} aria-busy={!open && !isCurrent}>
        {children}
        <Refused refusal={refusal} />
        {grid?.has_sample && <SampleNotice />}
        {grid && (
          <DataTable table={grid.table} label={sheet} canSearch open={(at) => choose(grid.records[at])}>
            <button type="button" class="primary" onClick={() => choose()}>
              Add {/^[aeiou]/.test(grid.noun) ? "an" : "a"} {grid.noun}
            </button>
          </DataTable>
        )}
      </div>
    </>
  );
}

export const Games = () => <Records sheet="Games" />;
export const Players = () => <Records sheet="Players" />;

export function OtherSheets() {
  const { value: sheets = [], refusal } = useAnswer("records.sheets", {});
  const [chosen, choose] = useLeftOpen<string>("Other sheets");
  const sheet = sheets.find((each) => recordDraft(draftName(each)).typed) ?? chosen ?? sheets[0];
  useLayoutEffect(() => choose(sheet), [sheet]);
  if (!sheet) return <Refused refusal={refusal} />;
  return (
    <Records key={sheet} sheet={sheet}>
      <Chips label="Sheets" choices={sheets} chosen={sheet} choose={choose} />
    </Records>
  );
}
