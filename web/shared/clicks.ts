// Makes a double click or a double tap count once, even where its first half puts something else under the pointer.

const MILLISECONDS = 450;
const PIXELS = 24;

/** Only what is marked `data-repeats`, such as a plus button, takes clicks in quick succession. */
export function ignoreDoubleClicks() {
  let last: { event: MouseEvent; repeats: Element | null } | undefined;
  const filter = (event: MouseEvent) => {
    // A key, or a label that passes its click on to its field.
    if (event.detail === 0 || event.timeStamp === last?.event.timeStamp || !(event.target instanceof Element)) return;
    const repeats = event.target.closest("[data-repeats], input, textarea, select, label, summary");
    const isSecond =
      last &&
      (event.timeStamp - last.event.timeStamp < MILLISECONDS || event.detail === 2) &&
      Math.hypot(event.x - last.event.x, event.y - last.event.y) < PIXELS;
    if (isSecond && !(repeats && last?.repeats)) {
      event.preventDefault();
      event.stopImmediatePropagation();
    } else last = { event, repeats };
  };
  addEventListener("click", filter, true);
}
