// An event's papers, shown as they will print, and its bulletin.
import { useMemo, useRef, useState } from "preact/hooks";
import { Card, Choice } from "../../components/parts";
import { useAnswer } from "../../jobs";
import { download, downloadFrom } from "../../saving";
import { FORMS } from "../Publish";

interface Props {
  name: string;
  rounds: number[];
  isOver: boolean;
  /** What can be printed. The standings are last. */
  allParts: string[];
}

export function Paper({ name, rounds, isOver, allParts }: Props) {
  const [wanted, setWanted] = useState<number>();
  const [parts, setParts] = useState(isOver ? allParts.slice(-1) : allParts);
  const number = wanted && rounds.includes(wanted) ? wanted : (rounds.at(-1) ?? null);
  const { value, refusal, isCurrent } = useAnswer("events.paper", { name, number, parts });
  const html = useMemo(() => value && new TextDecoder().decode(value.data), [value]);
  const frame = useRef<HTMLIFrameElement>(null);
  const isReady = Boolean(value) && isCurrent;
  return (
    <div class="pair narrow-first">
      <div>
        <Card title="Papers">
          {rounds.length > 1 && (
            <Choice label="Round" value={number ?? ""} set={(chosen) => setWanted(+chosen)}>
              {rounds.map((each) => (
                <option key={each}>{each}</option>
              ))}
            </Choice>
          )}
          {allParts.map((part) => (
            <label key={part} class="tick">
              <input
                type="checkbox"
                checked={parts.includes(part)}
                onChange={() => setParts(allParts.filter((each) => parts.includes(each) !== (each === part)))}
              />
              {part}
            </label>
          ))}
          <div class="actions closing">
            <button
              type="button"
              class="primary"
              disabled={!isReady}
              onClick={() => frame.current?.contentWindow?.print()}
            >
              Print
            </button>
            <button type="button" disabled={!isReady} onClick={() => value && download(value)}>
              Save as a file
            </button>
          </div>
        </Card>
        <Card title="The event's bulletin">
          <p class="quiet">The standings, the awards and every board, to send to the players.</p>
          <div class="actions">
            {["html", "text", "xlsx"].map((form) => (
              <button key={form} type="button" onClick={() => downloadFrom("events.bulletin_file", { name, form })}>
                {FORMS[form]}
              </button>
            ))}
          </div>
        </Card>
      </div>
      {html ? (
        <iframe ref={frame} class="paper" title="The papers" sandbox="allow-same-origin allow-modals" srcdoc={html} />
      ) : (
        <p class="card empty">{refusal?.message}</p>
      )}
    </div>
  );
}
