// What is saved and what is not, with the keeper's choices about keeping it.

import { Copies } from "../components/Copies";
import { FAULTS, OldOneButton, WHO_CAN_READ } from "../components/Keeping";
import { Card, Heading } from "../components/parts";
import { dropDraftsOn, screensWithDrafts } from "../drafts";
import { chooseCopies } from "../recovery";
import { canSaveInPlace, chooseSavingEveryChange } from "../saving";
import { confirm, state } from "../state";
import { hasCurrentCopy } from "../unsaved";
import { SCREENS } from "./registry";

function HalfTyped({ screen }: { screen: string }) {
  const label = SCREENS.find(({ id }) => id === screen)?.label ?? "Start";
  async function discard() {
    const text = `What is half typed on ${label} will be lost. The workbook stays as it is.`;
    if (await confirm("Discard what you typed?", text, "Discard it")) dropDraftsOn(screen);
  }
  return (
    <div class="offer">
      <p>
        Half typed on <a href={`#${screen}`}>{label}</a>
      </p>
      <button type="button" aria-label={`Discard what is typed on ${label}`} onClick={discard}>
        Discard
      </button>
    </div>
  );
}

function Tick({ isOn, set, children }: { isOn?: boolean; set(isOn: boolean): void; children: string }) {
  function toggle(event: Event) {
    // The tick shows only once the choice has taken effect.
    (event.currentTarget as HTMLInputElement).checked = Boolean(isOn);
    set(!isOn);
  }
  return (
    <label class="tick">
      <input type="checkbox" checked={Boolean(isOn)} onChange={toggle} />
      {children}
    </label>
  );
}

export function Saving() {
  const { book, copies, keepsCopies, savesEveryChange, storageFault, isReplacedNoted } = state;
  return (
    <>
      <Heading title="Saving">Your work is safe only once it is in a file of yours.</Heading>
      {book && (
        <Card title={book.name}>
          <p>
            {book.is_saved ? "The workbook has no unsaved changes." : "The workbook has changes that are not saved."}
          </p>
          {canSaveInPlace() && (
            <Tick isOn={savesEveryChange} set={chooseSavingEveryChange}>
              Save in place after every change
            </Tick>
          )}
          {isReplacedNoted && <OldOneButton />}
          {screensWithDrafts().map((screen) => (
            <HalfTyped key={screen} screen={screen} />
          ))}
        </Card>
      )}
      <Card title="The recovery copy">
        <p class="quiet">
          It holds unsaved work, in case the page closes. It goes when the work is saved, or at your first visit after a
          week. {WHO_CAN_READ}
        </p>
        <Tick isOn={keepsCopies} set={chooseCopies}>
          Keep a recovery copy in this browser
        </Tick>
        {storageFault && <p class="loss">{FAULTS[storageFault]}</p>}
        {hasCurrentCopy() && <p class="gain">The recovery copy is up to date.</p>}
      </Card>
      <Copies copies={copies}>These recovery copies are in this browser.</Copies>
      {!book && (
        <a class="button" href="#start">
          Go to the start
        </a>
      )}
    </>
  );
}
