import { act } from "../jobs";

/** For a workbook that still has the sample's games. */
export function SampleNotice() {
  return (
    <div class="notice with-button">
      <p>
        These games and players are invented, so try anything. Clear them to start your own list; games of your own
        players stay.
      </p>
      <button type="button" onClick={() => act("records.clear_sample", {})}>
        Clear the sample
      </button>
    </div>
  );
}
