// Copy buttons, and keeping one's place in a lecture.

const COPIED_MS = 2000;

/** The newer clipboard API is barred on plain http, which is how a laptop serves a room. */
function copy(button) {
  button.previousElementSibling.select();
  if (!document.execCommand("copy")) return;
  button.focus();
  button.textContent = "Copied";
  setTimeout(() => (button.textContent = "Copy"), COPIED_MS);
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
  const link = target.closest(".lab a[href]");
  if (link) carryLecture(link);
}

export default function () {
  if (window.labLecture) return;
  window.labLecture = true;
  document.addEventListener("click", onClick, true);
}
