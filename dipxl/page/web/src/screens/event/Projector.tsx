// The board call or the standings, as large as a screen allows. What does not fit comes round in turn.

import { render } from "preact";
import { useEffect, useState } from "preact/hooks";
import { ignoreSecondClicks } from "../../clicks";
import { Dialog } from "../../components/Dialog";
import { Refused } from "../../components/Problems";
import { Chips } from "../../components/parts";
import type { ProjectorView } from "../../generated";
import { useAnswer } from "../../jobs";
import { refuse, usePageState } from "../../state";

/** A table on the screen. `named` is the column that has the players. */
interface Panel {
  headers: string[];
  rows: string[][];
  named: number;
}

type View = "Boards" | "By name" | "Standings";

const PAGE_LASTS = 12_000;
const MOST_LINES = 15;
const MOST_PANELS = { Boards: 6, "By name": 2, Standings: 2 };

/** In as few runs as will do, of much the same length. */
function runs<T>(items: T[], most: number): T[][] {
  const count = Math.ceil(items.length / most);
  const size = Math.ceil(items.length / count);
  return Array.from({ length: count }, (_, at) => items.slice(at * size, (at + 1) * size));
}

function panelsOf(shown: ProjectorView, view: View): Panel[] {
  if (view === "Boards") return shown.boards.map(({ title, rows }) => ({ headers: [title], rows, named: 1 }));
  if (view === "Standings")
    return runs(shown.standings, MOST_LINES).map((rows) => ({ headers: shown.headers, rows, named: 1 }));
  return runs(shown.by_name, MOST_LINES).map((rows) => ({ headers: ["Player", "Board", "Power"], rows, named: 0 }));
}

function PanelTable({ panel: { headers, rows, named } }: { panel: Panel }) {
  return (
    <table>
      <thead>
        <tr>
          {headers.map((header, at) => (
            <th key={header} scope="col" colSpan={headers[1] ? 1 : 2} class={named && at > named ? "figure" : ""}>
              {header}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((row, line) => (
          <tr key={line}>
            {row.map((text, at) => (
              <td key={at} class={at === named ? "name" : named && at > named ? "figure" : ""}>
                {text}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Projected({ name, row, close, detach }: { name: string; row: number; close(): void; detach?(): void }) {
  usePageState();
  const { value, refusal } = useAnswer("events.projected", { name, row });
  const [wanted, setWanted] = useState<View>();
  const [turn, setTurn] = useState(0);
  useEffect(() => {
    const timer = setTimeout(() => setTurn(turn + 1), PAGE_LASTS);
    return () => clearTimeout(timer);
  }, [turn]);
  // A new round brings its board call back.
  useEffect(() => setWanted(undefined), [value?.is_calling]);

  const views = (["Boards", "By name", "Standings"] as const).filter((view) => value && panelsOf(value, view).length);
  const usual = value?.is_calling || !views.includes("Standings") ? "Boards" : "Standings";
  const view = wanted && views.includes(wanted) ? wanted : usual;
  const pages = value ? runs(panelsOf(value, view), MOST_PANELS[view]) : [];
  const panels = pages[turn % pages.length] ?? [];
  const across = panels.length === 4 ? 2 : Math.min(3, panels.length);
  const lines = Math.ceil(panels.length / across) * (2 + Math.max(0, ...panels.map(({ rows }) => rows.length)));
  const longest = Math.min(
    30,
    Math.max(16, ...panels.flatMap(({ rows, named }) => rows.map((row) => row[named]?.length ?? 0))),
  );
  const letters = across * (panels[0] ? longest + 6 * (panels[0].rows[0]?.length ?? 0) : 0);
  return (
    <div class="projected">
      <header>
        <h2>{value?.name ?? name}</h2>
        <p>
          {value?.progress} {view === "Standings" && value?.reason}
        </p>
      </header>
      <Refused refusal={refusal} />
      <div class="panels" style={{ "--across": across, "--lines": lines, "--letters": letters }}>
        {panels.map((panel, at) => (
          <PanelTable key={at} panel={panel} />
        ))}
      </div>
      <div class="projector-tools">
        <Chips
          label="What is shown"
          choices={views}
          chosen={view}
          choose={(chosen) => {
            setWanted(chosen);
            setTurn(0);
          }}
        />
        <div class="chips">
          {pages.length > 1 && (
            <button type="button" onClick={() => setTurn(turn + 1)}>
              Page {(turn % pages.length) + 1} of {pages.length}
            </button>
          )}
          <button
            type="button"
            onClick={({ currentTarget }) => currentTarget.closest(".projected")?.requestFullscreen?.()}
          >
            Full screen
          </button>
          {detach && (
            <button type="button" onClick={detach}>
              In its own window
            </button>
          )}
          <button type="button" onClick={close}>
            Close
          </button>
        </div>
      </div>
    </div>
  );
}

/** For a second screen. It follows each edit, while the director works in the first. */
function inOwnWindow(name: string, row: number) {
  const other = open("", "", "popup,width=1200,height=700");
  if (!other) return refuse("The browser did not allow a second window. Allow pop-ups for this page, and try again.");
  const { head, body, documentElement } = other.document;
  other.document.title = name;
  documentElement.lang = "en";
  head.append(...[...document.querySelectorAll("style")].map((style) => style.cloneNode(true)));
  ignoreSecondClicks(other);
  render(<Projected name={name} row={row} close={() => other.close()} />, body);
  other.addEventListener("pagehide", () => render(null, body));
  addEventListener("pagehide", () => other.close());
}

export function ProjectorButton({ name, row, isDisabled }: { name: string; row: number; isDisabled: boolean }) {
  const [isOpen, setIsOpen] = useState(false);
  const close = () => setIsOpen(false);
  function detach() {
    close();
    inOwnWindow(name, row);
  }
  return (
    <>
      <button type="button" disabled={isDisabled} onClick={() => setIsOpen(true)}>
        Projector
      </button>
      {isOpen && (
        <Dialog title="Projector" look="projector" onClose={close}>
          <Projected name={name} row={row} close={close} detach={detach} />
        </Dialog>
      )}
    </>
  );
}
