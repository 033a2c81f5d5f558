// Watches a page from inside. `updates` holds each painted frame in which both the steps and the
// chart's label of q differ from the last such frame (or the steps or any chart, with `either`).
({ steps, either }) => {
  const roots = () => {
    const found = [document];
    for (const root of found) {
      for (const each of root.querySelectorAll("marimo-tex, marimo-mime-renderer, marimo-vega")) {
        if (each.shadowRoot) found.push(each.shadowRoot);
      }
    }
    return found;
  };
  const text = (selector) =>
    roots().flatMap((root) => [...root.querySelectorAll(selector)]).map((each) => each.textContent);
  let chartChanges = 0;
  const read = () => [
    text(steps).join(),
    either ? chartChanges : text("svg text").find((each) => each.startsWith("q = ")),
  ];
  const observer = new MutationObserver(() => (chartChanges += 1));
  for (const figure of either ? document.querySelectorAll("lab-explorer figure") : []) {
    observer.observe(figure, { subtree: true, attributes: true, childList: true, characterData: true });
  }

  const probe = (window.probe = { updates: [], pressed: 0, moves: [] });
  /** Whether the last paint has this q, rounded, in both the chart and the steps. */
  probe.shows = (q) => {
    const [written = "", label = ""] = probe.updates.at(-1)?.shown ?? [];
    const digits = label.match(/\d+\.(\d+)/);
    return digits && written.includes(digits[0]) && Math.abs(digits[0] - q) < 0.51 / 10 ** digits[1].length;
  };
  addEventListener("pointerdown", (event) => (probe.pressed = event.timeStamp), true);
  addEventListener("pointermove", (event) => probe.moves.push(event.timeStamp), true);
  // A message posted from an animation frame arrives once that frame has been painted.
  const painted = new MessageChannel();
  painted.port1.onmessage = ({ data }) => probe.updates.push({ shown: data, at: performance.now() });
  let last = read();
  (function watch() {
    if (window.probe !== probe) return;
    const now = read();
    const changed = now.map((each, i) => each && each !== last[i]);
    if (either ? changed.some(Boolean) : changed.every(Boolean)) painted.port2.postMessage((last = now));
    requestAnimationFrame(watch);
  })();
}
