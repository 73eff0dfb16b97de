// The menu of screens, grouped by what the keeper is doing.

import { useState } from "preact/hooks";
import { Icon } from "./components/Icon";
import { screensWithDrafts } from "./drafts";
import type { OpenBook } from "./generated";
import { GROUPS, type Screen } from "./screens/registry";

function Entry({ screen, book, current }: { screen: Screen; book: OpenBook; current: string }) {
  const { id, label, icon, badge, isUsual } = screen;
  const isHalfTyped = screensWithDrafts().includes(id);
  return (
    <a
      href={`#${id}`}
      class={isHalfTyped ? "half-typed" : isUsual?.(book) === false ? "quiet" : ""}
      title={isHalfTyped ? "Something is half typed here" : undefined}
      aria-current={id === current ? "page" : undefined}
    >
      <Icon path={icon} />
      {label}
      {badge?.(book)}
    </a>
  );
}

export function Menu({ book, current }: { book: OpenBook; current: string }) {
  // On a phone, the groups' titles and the jobs that this keeper has no need of yet are folded away.
  const [isUnfolded, setIsUnfolded] = useState(false);
  return (
    <nav class={isUnfolded ? "menu" : "menu folded"} aria-label="Jobs">
      <div>
        {GROUPS.map(({ title, screens }) => (
          <fieldset key={title}>
            <legend>{title}</legend>
            {screens.map((screen) => (
              <Entry key={screen.id} screen={screen} book={book} current={current} />
            ))}
          </fieldset>
        ))}
        <button type="button" aria-expanded={isUnfolded} onClick={() => setIsUnfolded(!isUnfolded)}>
          {isUnfolded ? "Fewer" : "More"}
        </button>
      </div>
    </nav>
  );
}
