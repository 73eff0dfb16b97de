// The frame around every screen: the bar, the menu, and what the page has to say.

import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { Bar } from "./components/Bar";
import { Icon } from "./components/Icon";
import { Notices, Status } from "./components/Notices";
import type { OpenBook } from "./generated";
import { About } from "./screens/About";
import { FileColumns } from "./screens/Columns";
import { SCREENS } from "./screens/registry";
import { Welcome } from "./screens/Welcome";
import { usePageState } from "./state";

function Menu({ book, current }: { book: OpenBook; current: string }) {
  // On a phone, the jobs that this keeper has no need of yet are folded away.
  const [isUnfolded, setIsUnfolded] = useState(false);
  const links = (areUsual: boolean) =>
    SCREENS.filter(({ isUsual }) => (isUsual?.(book) ?? true) === areUsual).map(({ id, label, icon, badge }) => (
      <a key={id} href={`#${id}`} class={areUsual ? "" : "quiet"} aria-current={id === current ? "page" : undefined}>
        <Icon path={icon} />
        {label}
        {badge?.(book)}
      </a>
    ));
  return (
    <nav class="menu" aria-label="Jobs">
      <div>
        {links(true)}
        <hr />
        <button type="button" aria-expanded={isUnfolded} onClick={() => setIsUnfolded(!isUnfolded)}>
          {isUnfolded ? "Fewer" : "More"}
        </button>
        {links(false)}
      </div>
    </nav>
  );
}

export function App() {
  const state = usePageState();
  const { book } = state;
  const screen = SCREENS.find(({ id }) => id === state.screen) ?? SCREENS[0];
  const current = state.screen === "about" ? "about" : !book || state.screen === "start" ? "start" : screen.id;
  const main = useRef<HTMLElement>(null);

  useLayoutEffect(() => {
    if (state.isStarted) main.current?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }, [current, state.opened]);
  useEffect(() => {
    document.title = book ? `${book.name} - dipxl` : "dipxl";
  }, [book?.name]);

  return (
    <>
      <Bar book={book} canOpen={current !== "start"} />
      <div class={book ? "frame with-menu" : "frame"}>
        {book && <Menu book={book} current={current} />}
        <main ref={main} tabIndex={-1} aria-busy={Boolean(state.progress)} data-started={state.isStarted}>
          <Notices state={state} />
          {current === "about" && <About />}
          {current === "start" && state.unread && <FileColumns file={state.unread} />}
          {current === "start" && <Welcome />}
          {book && current === screen.id && <screen.View key={state.opened} book={book} />}
        </main>
        <footer>
          <span>Your records never leave this device.</span>
          {(book || current === "about") && <a href="#start">Start another list</a>}
          <a href="#about">About and licences</a>
        </footer>
      </div>
      <Status state={state} />
    </>
  );
}
