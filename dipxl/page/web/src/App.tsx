// The frame around every screen: the bar, the menu, and what the page has to say.

import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { Bar } from "./components/Bar";
import { Copies } from "./components/Copies";
import { Keeping } from "./components/Keeping";
import { Notices, Status } from "./components/Notices";
import { keyOf } from "./keys";
import { Menu } from "./Menu";
import { About } from "./screens/About";
import { FileColumns } from "./screens/Columns";
import { SCREENS } from "./screens/registry";
import { Saving } from "./screens/Saving";
import { Welcome } from "./screens/Welcome";
import { usePageState } from "./state";

/** The screens that are in no menu, and need no workbook. */
const WITHOUT_A_BOOK = ["start", "saving", "about"];

export function App() {
  const state = usePageState();
  const { book } = state;
  const screen = SCREENS.find(({ id }) => id === state.screen) ?? SCREENS[0];
  const current = WITHOUT_A_BOOK.includes(state.screen) ? state.screen : book ? screen.id : "start";
  const namesakes = state.copies.filter((copy) => copy.book?.name === book?.name);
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
          <Keeping />
          {current === "start" && (
            <Copies copies={state.copies}>This browser has work that may not have been saved.</Copies>
          )}
          {current === "overview" && (
            <Copies copies={namesakes}>
              This browser has other work on a workbook of this name, which may not have been saved. To join the two,
              download the copy and use Take in a copy.
            </Copies>
          )}
          {current === "about" && <About />}
          {current === "saving" && <Saving />}
          {current === "start" && state.unread && <FileColumns key={keyOf(state.unread)} file={state.unread} />}
          {current === "start" && <Welcome />}
          {book && current === screen.id && <screen.View key={state.opened} book={book} />}
        </main>
        <footer>
          <span>Your records never leave this device.</span>
          {(book || current !== "start") && <a href="#start">Start another list</a>}
          <a href="#saving">Saving</a>
          <a href="#about">About and licences</a>
        </footer>
      </div>
      <Status state={state} />
    </>
  );
}
