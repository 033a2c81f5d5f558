// Copy buttons, moving a scene by keyboard, and keeping one's place in a lecture.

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

/** A link out of a scene, such as from a question to its lesson, takes the lecture along. */
function carryLecture(link) {
  const here = new URLSearchParams(location.search);
  const [path, search] = link.getAttribute("href").split("?");
  const there = new URLSearchParams(search);
  if (!here.has("scene") || !here.has("lecture") || !there.has("present")) return;
  for (const name of ["scene", "lecture"]) if (!there.has(name)) there.set(name, here.get(name));
  link.setAttribute("href", `${path}?${there}`);
}

/** A scene that is still arriving has no steps yet, so one more key would pass over it. */
const isArriving = () =>
  !document.querySelector("[data-test-script-state=notRunning] :is([data-reveal], [role=alert])");

function onClick(event) {
  const { target } = event;
  const isByKey = !event.isTrusted && target.matches("[data-scene]");
  if (isByKey && isArriving()) {
    event.preventDefault();
    return event.stopPropagation();
  }
  if (target.matches("[data-copy]")) copy(target);
  if (!event.detail && target.matches(".stButton button")) followScene(target);
  const link = target.closest(".lab a[href]");
  if (link) carryLecture(link);
}

export default function () {
  if (window.labLecture) return;
  window.labLecture = true;
  document.addEventListener("click", onClick, true);
}
