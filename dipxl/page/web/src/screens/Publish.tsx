import { useState } from "preact/hooks";
import { Copies } from "../components/Copies";
import { Icon } from "../components/Icon";
import { Refused } from "../components/Problems";
import { Card, Choice, Field, Heading, Lines, Notes, NotRated } from "../components/parts";
import { draftOf } from "../drafts";
import type { OpenBook } from "../generated";
import { act, useAnswer } from "../jobs";
import { findCopies } from "../recovery";
import { download, downloadFrom } from "../saving";
import { state } from "../state";
import { hasDrafts } from "../unsaved";

export const FORMS: Record<string, string> = {
  text: "Plain text",
  html: "Web page",
  xlsx: "Players' workbook",
  site: "Players' site",
};

/** Those of the issue that was published here. */
export function Bulletins({ book }: { book: OpenBook }) {
  if (!book.bulletins.length) return null;
  return (
    <section class="notice good" aria-label="Bulletins">
      <p>
        <strong>The issue is published.</strong> Here are its bulletins, to send to your players. Download the workbook
        too: the issue is recorded there.
      </p>
      <div class="actions">
        {book.bulletins.map((file) => (
          <button key={file.name} type="button" onClick={() => download(file)}>
            <Icon path="M12 4v11m-5-4 5 5 5-5M5 20h14" />
            {file.name}
          </button>
        ))}
      </div>
    </section>
  );
}

/** The name is not kept as a draft, since a recovery copy would then hold it. */
function Forget({ book }: { book: OpenBook }) {
  const [name, setName] = useState("");
  const [hasForgotten, setHasForgotten] = useState(false);

  async function forget(event: Event) {
    event.preventDefault();
    if (!(await act("people.forget", { name }))) return;
    setName("");
    setHasForgotten(true);
    findCopies();
  }

  return (
    <Card title="Forget a player">
      <p class="quiet small">
        For someone who asks to be taken off the list. His name leaves the workbook, and no rating moves.
      </p>
      {hasForgotten && <Notes notes={book.notes} />}
      {hasForgotten && hasDrafts() && (
        <p class="notice">
          A half-typed form may still name him. Finish it, or discard it under <a href="#saving">Saving</a>.
        </p>
      )}
      {hasForgotten && <Copies copies={state.copies}>These recovery copies may still name him.</Copies>}
      <form onSubmit={forget}>
        <Field label="Player to forget" value={name} set={setName} />
        <button type="submit" disabled={!name.trim()}>
          Forget
        </button>
      </form>
    </Card>
  );
}

export function Publish({ book }: { book: OpenBook }) {
  const name = draftOf("issue name", "");
  const listName = draftOf("issue's list name", book.list_name);
  const [list, setList] = useState("");
  const [wantsRevision, setWantsRevision] = useState(false);
  const shown = { list_name: list, is_revision: wantsRevision };
  const { value, refusal, isCurrent } = useAnswer("publishing.show", book.is_rated ? shown : null);
  const isRevision = wantsRevision && Boolean(value?.has_revision);

  async function publish(event: Event) {
    event.preventDefault();
    if (!(await act("publishing.publish", { name: name.typed, list_name: listName.typed }))) return;
    name.drop();
    listName.drop();
  }

  return (
    <>
      <Heading title="Publish">
        An issue freezes today's list under a name, so that the next can show who moved.
      </Heading>
      {!book.is_rated && <NotRated />}
      <Bulletins book={book} />
      <Refused refusal={refusal} />
      {value && value.cautions.length > 0 && (
        <section class="notice" aria-label="Before you publish">
          <strong>Before you publish</strong>
          <Lines lines={value.cautions} />
        </section>
      )}
      {value && (
        <div class="pair narrow-first">
          <div>
            <Card title="A new issue">
              <form onSubmit={publish}>
                <Field label="List name" value={listName.typed} set={listName.type} />
                <Field label="Issue name" placeholder="Such as Spring 2026" value={name.typed} set={name.type} />
                <button type="submit" class="primary" disabled={!name.typed.trim()}>
                  Publish
                </button>
              </form>
            </Card>
            <Card title="Issues so far">
              {value.issues.length ? <Lines lines={value.issues} /> : <p class="quiet">None yet.</p>}
            </Card>
            <Forget book={book} />
          </div>
          <Card title="The bulletin as it stands" isStale={!isCurrent}>
            {value.lists.length > 0 && (
              <Choice label="List" value={list} set={setList}>
                <option value="">The main list, with the others after it</option>
                {value.lists.map((each) => (
                  <option key={each}>{each}</option>
                ))}
              </Choice>
            )}
            {value.has_revision && (
              <label class="tick revision">
                <input type="checkbox" checked={isRevision} onChange={() => setWantsRevision(!isRevision)} />A revision:
                only what has changed
              </label>
            )}
            <div class="actions">
              {value.forms.map((form) => (
                <button
                  key={form}
                  type="button"
                  onClick={() =>
                    downloadFrom("publishing.bulletin_file", { form, list_name: list, is_revision: isRevision })
                  }
                >
                  {FORMS[form] ?? form}
                </button>
              ))}
            </div>
            {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
            <section class="scroller" aria-label="The bulletin's text" tabIndex={0}>
              <pre>{value.text}</pre>
            </section>
          </Card>
        </div>
      )}
    </>
  );
}
