// Moving through the rows of a table with the keyboard, where each row has a button and only some are drawn.

import type { RefObject } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

/**
 * `current` is the place of the row that Tab comes to. `goTo` brings a row into sight and puts the keyboard on its
 * button, whose `data-place` is that place. `scrolled` is told of a scroll at once, so that the row is drawn in time.
 */
export function useRowKeys(
  scroller: RefObject<HTMLElement | null>,
  count: number,
  rowHeight: number,
  scrolled: (top: number) => void,
) {
  const [current, setCurrent] = useState({ place: 0 });
  const isMoving = useRef(false);
  useLayoutEffect(() => {
    if (isMoving.current) scroller.current?.querySelector<HTMLElement>(`[data-place="${current.place}"]`)?.focus();
    isMoving.current = false;
  }, [current]);

  function goTo(wanted: number) {
    const box = scroller.current;
    if (!box || !count) return;
    const place = Math.max(0, Math.min(count - 1, wanted));
    // The header stays in sight, and takes the height of a row.
    const lowest = (place + 2) * rowHeight - box.clientHeight;
    box.scrollTop = Math.min(place * rowHeight, Math.max(box.scrollTop, lowest));
    scrolled(box.scrollTop);
    isMoving.current = true;
    setCurrent({ place });
  }

  function onKey(event: KeyboardEvent, place: number) {
    const page = Math.floor((scroller.current?.clientHeight ?? 0) / rowHeight) - 1;
    const steps: Record<string, number> = {
      ArrowDown: 1,
      ArrowUp: -1,
      PageDown: page,
      PageUp: -page,
      End: count,
      Home: -count,
    };
    const step = steps[event.key];
    if (step === undefined) return;
    event.preventDefault();
    goTo(place + step);
  }

  return { current: current.place, goTo, onKey };
}
