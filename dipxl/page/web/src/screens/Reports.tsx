import { useState } from "preact/hooks";
import { DataTable } from "../components/DataTable";
import { Refused } from "../components/Problems";
import { Card, Chips, Choice, Heading, NotRated } from "../components/parts";
import type { OpenBook } from "../generated";
import { useAnswer } from "../jobs";
import { change, state } from "../state";

export function Reports({ book }: { book: OpenBook }) {
  const [wanted, setWanted] = useState("Ratings");
  const wantedList = state.list ?? "";
  const { value: names } = useAnswer("reports.names", { list_name: wantedList });
  const name = names?.reports.includes(wanted) ? wanted : "Ratings";
  const list = names?.lists.includes(wantedList) ? wantedList : "";
  const answer = useAnswer("reports.table", book.is_rated ? { name, list_name: list } : null);
  const table = answer.isCurrent ? answer.value : undefined;
  if (!book.is_rated) {
    return (
      <>
        <Heading title="Reports" />
        <NotRated />
      </>
    );
  }
  return (
    <div class="report">
      <Heading title={table?.title ?? name}>{table?.summary}</Heading>
      {names && names.lists.length > 0 && (
        <Choice label="List" value={list} set={(chosen) => change({ list: chosen })}>
          <option value="">The main list</option>
          {names.lists.map((each) => (
            <option key={each}>{each}</option>
          ))}
        </Choice>
      )}
      <Chips label="Reports" choices={names?.reports ?? []} chosen={name} choose={setWanted} />
      {answer.isCurrent && <Refused refusal={answer.refusal} />}
      <div class={table?.beside ? "beside" : ""}>
        {table && <DataTable key={name} table={table} label={name} canSearch />}
        {table?.beside && (
          <Card title={table.beside.title}>
            <DataTable table={table.beside} label={table.beside.title} />
          </Card>
        )}
      </div>
    </div>
  );
}
