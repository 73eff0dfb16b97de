// A double click on a button acts once.

const BUTTONS = "button, .button, summary, a";
/** In milliseconds. Some phones count each tap of a double tap as a first click. */
const DOUBLE_TAP = 400;

/** The second click is dropped wherever it lands, since the first may have put something else under the pointer. */
export function ignoreSecondClicks(view: Window) {
  let first: { button: Element | null; at: number } = { button: null, at: 0 };
  let isTouch = false;

  function dropIfSecond(event: MouseEvent) {
    // A click that comes from the keyboard, or from the page's own script, has no count.
    if (!event.detail) return;
    const button = (event.target as Element).closest(BUTTONS);
    const isSecondTap = isTouch && button === first.button && event.timeStamp - first.at < DOUBLE_TAP;
    if (first.button && (event.detail > 1 || isSecondTap)) {
      event.preventDefault();
      event.stopImmediatePropagation();
    } else if (event.type === "click") first = { button, at: event.timeStamp };
  }

  function notePointer({ pointerType }: PointerEvent) {
    isTouch = pointerType === "touch";
  }

  view.addEventListener("pointerdown", notePointer, true);
  view.addEventListener("mousedown", dropIfSecond, true);
  view.addEventListener("click", dropIfSecond, true);
}
