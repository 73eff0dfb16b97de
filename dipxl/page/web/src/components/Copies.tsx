// The recovery copies that are in this browser, each with what can be done with it.

import { carryOn, discard, downloadCopy } from "../recovery";
import type { FoundCopy } from "../state";

function CopyLine({ copy }: { copy: FoundCopy }) {
  const name = copy.book?.name ?? "Pasted text";
  const when = new Date(copy.keptAt).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });
  const hasDrafts = copy.book && Object.keys(copy.drafts).length > 0;
  return (
    <fieldset class="offer copy" aria-label={`${name}, ${when}`}>
      <p>
        <strong>{name}</strong> As it was on {when}
        {hasDrafts && ", with what was half typed"}.{copy.isInOtherTab && " It is open in another tab. Carry on there."}
      </p>
      {!copy.isInOtherTab && (
        <div class="actions">
          <button type="button" class="primary" onClick={() => carryOn(copy)}>
            Carry on
          </button>
          {copy.book && (
            <button type="button" onClick={() => downloadCopy(copy)}>
              Download the copy
            </button>
          )}
          <button type="button" onClick={() => discard(copy)}>
            Discard
          </button>
        </div>
      )}
    </fieldset>
  );
}

export function Copies({ copies, children }: { copies: FoundCopy[]; children: string }) {
  if (!copies.length) return null;
  return (
    <section class="notice" aria-label="Recovery copies">
      <p>{children}</p>
      {copies.map((copy) => (
        <CopyLine key={copy.id} copy={copy} />
      ))}
    </section>
  );
}
