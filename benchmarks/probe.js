// Watches a page from inside. `updates` holds the time of each painted frame in which both the
// steps and a chart differ from the last such frame (or either does, if `either` is set).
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
  if (either) {
    const observer = new MutationObserver(() => (chartChanges += 1));
    const figures = document.querySelector(".st-key-lab-figures");
    observer.observe(figures, { subtree: true, attributes: true, childList: true });
  }

  const probe = (window.probe = { updates: [], pressed: 0, moves: [] });
  addEventListener("pointerdown", (event) => (probe.pressed = event.timeStamp), true);
  addEventListener("pointermove", (event) => probe.moves.push(event.timeStamp), true);
  // A message posted from an animation frame arrives once that frame has been painted.
  const painted = new MessageChannel();
  painted.port1.onmessage = () => probe.updates.push(performance.now());
  let last = read();
  (function watch() {
    if (window.probe !== probe) return;
    const now = read();
    const changed = now.map((each, i) => each && each !== last[i]);
    if (either ? changed.some(Boolean) : changed.every(Boolean)) {
      last = now;
      painted.port2.postMessage(0);
    }
    requestAnimationFrame(watch);
  })();
}
