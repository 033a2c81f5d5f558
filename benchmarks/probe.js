// Watches a page from inside. `updates` holds the time of each painted frame in which both the steps
// and the chart's label of q differ from the last such frame (or the steps or any chart, with `either`).
({ steps, either }) => {
  const roots = () => {
    const found = [document];
    for (const root of customElements.get("marimo-tex") ? found : []) {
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
  const agreed = []; // each painted frame in which the steps have the number on the chart's label
  /** When this q, rounded, was first painted in both since the press. */
  probe.painted = (q) =>
    agreed.find(({ at, number }) => at > probe.pressed && Math.abs(number - q) < 0.51 / 10 ** (number.length - 2))?.at;
  addEventListener("pointerdown", (event) => (probe.pressed = event.timeStamp), true);
  addEventListener("pointermove", (event) => probe.moves.push(event.timeStamp), true);
  // A message posted from an animation frame arrives once that frame has been painted.
  const painted = new MessageChannel();
  painted.port1.onmessage = ({ data: { isUpdate, number } }) => {
    if (isUpdate) probe.updates.push(performance.now());
    if (number) agreed.push({ at: performance.now(), number });
  };
  let last = read();
  (function watch() {
    if (window.probe !== probe) return;
    const now = read();
    const changed = now.map((each, i) => each && each !== last[i]);
    const isUpdate = either ? changed.some(Boolean) : changed.every(Boolean);
    const label = !either && now[1]?.slice("q = ".length);
    if (isUpdate) last = now;
    painted.port2.postMessage({ isUpdate, number: label && now[0].includes(label) && label });
    requestAnimationFrame(watch);
  })();
}
