// The sheets that dipxl can put into the workbook.

import { Refused } from "../components/Problems";
import { Card, Heading } from "../components/parts";
import type { OfferedSheet } from "../generated";
import { act, useAnswer } from "../jobs";

function Offers({ title, offers, yes }: { title: string; offers: OfferedSheet[]; yes: string }) {
  if (!offers.length) return null;
  return (
    <Card title={title}>
      {offers.map(({ sheet, about }) => (
        <div key={sheet} class="offer">
          <p>
            <strong>{sheet}</strong> <span class="quiet">{about}</span>
          </p>
          <button type="button" aria-label={`${yes} ${sheet}`} onClick={() => act("sheets.add", { sheet })}>
            {yes}
          </button>
        </div>
      ))}
    </Card>
  );
}

export function Sheets() {
  const { value = [], refusal } = useAnswer("sheets.show", {});
  return (
    <>
      <Heading title="Add sheets">
        For those who open the workbook in Excel. A sheet of your own is never replaced; Complete gives one the
        dropdowns and help that it lacks.
      </Heading>
      <Refused refusal={refusal} />
      <div class="pair">
        <Offers title="Not in the workbook" offers={value.filter(({ is_there }) => !is_there)} yes="Add" />
        <Offers title="In the workbook" offers={value.filter(({ is_there }) => is_there)} yes="Complete" />
      </div>
    </>
  );
}
