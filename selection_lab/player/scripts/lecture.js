// Copy buttons, and moving a scene by keyboard.

const COPIED_MS = 2000;

/** The newer clipboard API is barred on plain http, which is how a laptop serves a room. */
function copy(button) {
  button.previousElementSibling.select();
  if (!document.execCommand("copy")) return;
  button.focus();
  button.textContent = "Copied";
  setTimeout(() => (button.textContent = "Copy"), COPIED_MS);
}

/** The focus goes with a scene that a key has moved, so that the same key moves it again. */
function followScene(button) {
  const [, way, place] = button.closest(".stElementContainer").className.match(/lab-(up|down)-(\d+)/) ?? [];
  if (!way) return;
  const to = Number(place) + (way === "up" ? -1 : 1);
  const enabled = (each) => document.querySelector(`.st-key-lab-${each}-${to} button:enabled`);
  (enabled(way) ?? enabled(way === "up" ? "down" : "up")).focus();
}

addEventListener(
  "click",
  ({ target, detail }) => {
    if (target.matches("[data-copy]")) copy(target);
    if (!detail && target.matches(".stButton button")) followScene(target);
  },
  true,
);
