// What an edit would do: its new problems, who would move on the list, and what else would.
import type { Preview } from "../generated";
import { DataTable } from "./DataTable";
import { Problems } from "./Problems";

export function Effects({ preview: { moves, other_moves: otherMoves, problems, is_sound } }: { preview: Preview }) {
  return (
    <>
      <Problems problems={problems} />
      {moves && (
        <p class="quiet" aria-live="polite">
          {moves.summary}
        </p>
      )}
      {moves && moves.rows.length > 0 && <DataTable table={moves} label="Who moves" />}
      {otherMoves.map((line) => (
        <p key={line}>{line}</p>
      ))}
      {!moves && is_sound && (
        <p class="quiet">
          The changes can be shown once the errors on <a href="#checks">Checks</a> are mended.
        </p>
      )}
    </>
  );
}
