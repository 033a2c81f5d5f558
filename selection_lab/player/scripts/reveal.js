// Step-by-step reveal. While the page has a [data-reveal], each [data-after=n] waits for step n.
// Past the last step or before the first, the keys follow a lecture's [data-scene] links.

const EVERY_STEP = 99;
const FORWARD = ["ArrowRight", "ArrowDown", "PageDown", " "];
const BACKWARD = ["ArrowLeft", "ArrowUp", "PageUp"];
const NUDGES = { "+": "ArrowRight", "=": "ArrowRight", "-": "ArrowLeft" };

const curtain = document.head.appendChild(document.createElement("style"));
let shown = EVERY_STEP;
let revealing; // what `shown` counts the steps of

const isPresenting = () => query().get("present") === "true";
const lastStep = () =>
  Math.max(0, ...[...document.querySelectorAll("[data-after]")].map((each) => each.dataset.after));

function reveal(count) {
  shown = count;
  const held = Array.from({ length: 12 }, (_, i) => `[data-after="${count + 1 + i}"]`);
  curtain.textContent = `${held} { visibility: hidden; }`;
  document.documentElement.dataset.shown = count;
  document.dispatchEvent(new Event("lab:reveal"));
}

function followMode() {
  document.documentElement.classList.toggle("presenting", isPresenting());
  const name = document.querySelector("[data-reveal]")?.dataset.reveal;
  if (revealing && !name && isRunning()) return; // it may only be between two drawings
  const scene = query().get("scene");
  if (revealing && name === revealing.name && scene === revealing.scene) return;
  const wasGuessed = revealing?.name === `${name}/held` && query().has("predict");
  revealing = { name, scene };
  reveal(name && !wasGuessed ? 0 : EVERY_STEP);
}

function advance(by) {
  const count = Math.min(shown, lastStep()) + by;
  if (count >= 0 && count <= lastStep()) reveal(count);
  else document.querySelector(`[data-scene=${by > 0 ? "next" : "previous"}]`)?.click();
}

// A click leaves the focus on a button, but space presses one only for someone who tabbed to it.
let tabbed = false;
addEventListener("pointerdown", () => (tabbed = false), true);

function onKey(event) {
  const { key, target } = event;
  if (key === "Tab") tabbed = true;
  if (!event.isTrusted || !isPresenting() || event.altKey || event.ctrlKey || event.metaKey) return;
  if (document.querySelector("dialog[open], [role=dialog]")) return;
  const isTyping = target.matches("textarea, input:not([type=range], [type=radio])");
  if (isTyping && !key.startsWith("Page")) return;
  if (key === " " && tabbed && target.matches("button, summary")) return;
  if (key === "Escape") return change({ present: null });
  if (key in NUDGES && target.matches("[type=range]")) {
    for (const type of ["keydown", "keyup"]) {
      target.dispatchEvent(new KeyboardEvent(type, { key: NUDGES[key], bubbles: true }));
    }
  }
  const by = FORWARD.includes(key) - BACKWARD.includes(key);
  if (!by) return;
  event.preventDefault();
  event.stopPropagation(); // or the slider that was last touched would move too
  advance(by);
}

addEventListener("keydown", onKey, true);
document.addEventListener("lab:markup", followMode);
// A page that has nothing to reveal says so only by removing the old page's markup.
setInterval(followMode, 200);
followMode();
