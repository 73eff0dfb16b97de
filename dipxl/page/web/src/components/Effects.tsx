// What an edit would do: its new problems, and who would move.
import type { Preview } from "../generated";
import { DataTable } from "./DataTable";
import { Problems } from "./Problems";

export function Effects({ preview: { moves, problems, is_sound } }: { preview: Preview }) {
  return (
    <>
      <Problems problems={problems} />
      {moves && (
        <p class="quiet" aria-live="polite">
          {moves.summary}
        </p>
      )}
      {moves && moves.rows.length > 0 && <DataTable table={moves} label="Who moves" />}
      {!moves && is_sound && (
        <p class="quiet">
          The changes can be shown once the errors on <a href="#checks">Checks</a> are mended.
        </p>
      )}
    </>
  );
}
