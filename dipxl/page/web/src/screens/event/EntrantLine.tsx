// An entrant's line in the roll call.

import { useLayoutEffect, useState } from "preact/hooks";
import type { ShownEntrant } from "../../generated";
import { act } from "../../jobs";

interface LineProps {
  name: string;
  entrant: ShownEntrant;
  rounds: number[];
  spares: string[];
  /** False while the entrant is as he was before the latest edit. */
  isCurrent: boolean;
  open(): void;
}

/** A tick or a choice shows at once, and the workbook catches up. */
export function EntrantLine({ name, entrant, rounds, spares, isCurrent, open }: LineProps) {
  const { row, player } = entrant;
  const [waiting, setWaiting] = useState<Record<string, string | boolean | undefined>>({});

  const [unanswered, setUnanswered] = useState(0);
  useLayoutEffect(() => {
    if (isCurrent && !unanswered) setWaiting({});
  }, [isCurrent, unanswered]);

  async function send(key: string, value: string | boolean, save: () => Promise<boolean>) {
    setWaiting((old) => ({ ...old, [key]: value }));
    setUnanswered((count) => count + 1);
    await save();
    setUnanswered((count) => count - 1);
  }

  return (
    <tr>
      <td class="entrant">
        <button type="button" class="link" onClick={open}>
          {player}
        </button>
        {entrant.details && <span class="quiet small">{entrant.details}</span>}
      </td>
      {rounds.map((number, at) => (
        <td key={number} class="centred">
          <input
            type="checkbox"
            aria-label={`${player} plays round ${number}`}
            checked={Boolean(waiting[number] ?? entrant.is_in[at])}
            onChange={({ currentTarget: { checked } }) =>
              send(String(number), checked, () => act("entrants.set_present", { name, row, number, is_in: checked }))
            }
          />
        </td>
      ))}
      <td>
        <select
          aria-label={`Spare for ${player}`}
          value={String(waiting.spare ?? entrant.spare)}
          onChange={({ currentTarget: { value } }) =>
            send("spare", value, () => act("entrants.set_spare", { name, row, spare: value }))
          }
        >
          {["", ...spares].map((spare) => (
            <option key={spare}>{spare}</option>
          ))}
        </select>
      </td>
    </tr>
  );
}
