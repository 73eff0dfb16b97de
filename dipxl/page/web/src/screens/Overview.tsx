import { DataTable } from "../components/DataTable";
import { Problems, Refused } from "../components/Problems";
import { Card, Heading, Lines } from "../components/parts";
import { SampleNotice } from "../components/SampleNotice";
import type { OpenBook, ShownProblem } from "../generated";
import { useAnswer } from "../jobs";
import { change } from "../state";
import { GamesColumns } from "./Columns";
import { Bulletins } from "./Publish";

function ChecksCard({ book, problems }: { book: OpenBook; problems: ShownProblem[] }) {
  return (
    <Card title="Checks">
      <p class={problems.length ? "" : "gain"}>{book.tally}</p>
      <Problems problems={problems} />
      {problems.length > 0 && (
        <a class={book.errors ? "button primary" : "button"} href="#checks">
          {book.errors || book.warnings ? "Mend them" : "Read them all"}
        </a>
      )}
    </Card>
  );
}

export function Overview({ book }: { book: OpenBook }) {
  const { value, refusal, isCurrent } = useAnswer("overview.show", {});
  if (!value) return <Refused refusal={refusal} />;
  const { top, moves, found } = value;
  const checks = <ChecksCard book={book} problems={value.problems} />;
  return (
    <>
      <Heading title={book.list_name}>{value.coverage}</Heading>
      {book.remarks.length > 0 && (
        <div class="notice">
          <Lines lines={book.remarks} />
          {book.columns.length > 0 && (
            <details>
              <summary>How its columns were read</summary>
              <Lines lines={book.columns} />
            </details>
          )}
        </div>
      )}
      {value.has_sample && <SampleNotice />}
      <Bulletins book={book} />
      {!top || !moves ? (
        <>
          {checks}
          {value.asks_about_columns && <GamesColumns />}
        </>
      ) : (
        <div class="pair">
          <div>
            <Card title="Top board" isStale={!isCurrent}>
              {top.rows.length ? <DataTable table={top} label="Top board" /> : <p>Nobody is rated yet.</p>}
              <a
                class={top.rows.length ? "button" : "button primary"}
                href={top.rows.length ? "#reports" : "#result"}
                onClick={() => change({ list: undefined })}
              >
                {top.rows.length ? "See the whole list" : "Type the first game"}
              </a>
            </Card>
            {moves.rows.length > 0 && checks}
          </div>
          <div>
            <Card title="What changed" isStale={!isCurrent}>
              {found && (
                <details class={found.is_doubtful ? "notice" : ""} open={found.is_doubtful}>
                  <summary>{found.tally}</summary>
                  <Lines lines={found.lines} />
                </details>
              )}
              <p class="quiet">
                {value.since} {moves.summary}
              </p>
              {moves.rows.length > 0 && <DataTable table={moves} label="What changed" />}
              {book.steps.length > 0 && (
                <>
                  <h3>Your edits</h3>
                  <Lines lines={book.steps.toReversed()} />
                </>
              )}
            </Card>
            {!moves.rows.length && checks}
          </div>
        </div>
      )}
    </>
  );
}
