// A student's progress, which never leaves the browser.
// Each family has an entry of its own, so neither a damaged entry nor a second tab costs another.

const ANY_VERSION = "selection-lab/progress/";
const PREFIX = `${ANY_VERSION}v1/`;
const STANDINGS = { missed: "to try again", new: "not tried", solved: "solved" }; // in order of need

/** `variant` was tried last. `missed` lasts until an answer is right at the first attempt. */
function entry(id) {
  const stored = tryStorage((storage) => JSON.parse(storage.getItem(PREFIX + id)));
  const { variant, solved, missed } = stored ?? {};
  const isSound = Number.isInteger(variant) && variant >= 0 && (solved === true || missed === true);
  return isSound ? { variant, solved: solved === true, missed: missed === true } : undefined;
}

const standing = (id) => (!entry(id) ? "new" : entry(id).missed ? "missed" : "solved");
const all = (selector) => document.querySelectorAll(selector);

const slipped = new Set(); // the variants that this tab has answered wrongly
const passed = new Set(); // the families that it has shown in this round of practice
let lastNext; // the "Next question" link, which is new with each question
let erased = []; // what Reset removed, until the page is left

function record({ id, variant, right }) {
  if (!right) {
    slipped.add(`${id}/${variant}`);
    passed.delete(id);
  }
  const solved = right || Boolean(entry(id)?.solved);
  const written = JSON.stringify({ variant, solved, missed: slipped.has(`${id}/${variant}`) });
  tryStorage((storage) => storage.setItem(PREFIX + id, written));
  erased = [];
}

/** Point a link at the family that is most in need of practice, in a variant not yet tried. */
function aim(link) {
  const { topic, queue, current, variants } = JSON.parse(link.dataset.next);
  const others = queue.filter((id) => id !== current);
  if (!current || others.every((id) => passed.has(id))) passed.clear();
  const need = (id) => Object.keys(STANDINGS).indexOf(standing(id));
  const [question] = others.filter((id) => !passed.has(id)).sort((a, b) => need(a) - need(b));
  const variant = ((entry(question)?.variant ?? -1) + 1) % variants;
  const query = new URLSearchParams(location.search);
  for (const [name, text] of Object.entries({ topic, question, variant })) query.set(name, text);
  link.setAttribute("href", `?${query}`);
}

function paint() {
  for (const mark of all("[data-family]")) {
    mark.dataset.standing = standing(mark.dataset.family);
    mark.title = mark.ariaLabel = `${mark.dataset.title}: ${STANDINGS[mark.dataset.standing]}`;
  }
  for (const tally of all("[data-tally]")) {
    const ids = tally.dataset.tally.split(" ");
    const count = (field) => ids.filter((id) => entry(id)?.[field]).length;
    const again = count("missed") ? `, ${count("missed")} to try again` : "";
    tally.textContent = `${count("solved")} of ${ids.length} solved${again}`;
  }
  for (const button of all("[data-reset]")) {
    button.textContent = erased.length ? "Undo reset" : "Reset progress";
  }
  all("[data-next]").forEach(aim);
}

function onMarkup() {
  const next = document.querySelector("[data-next]");
  if (next && next !== lastNext) passed.add(JSON.parse(next.dataset.next).current);
  lastNext = next;
  for (const verdict of all("[data-attempt]")) {
    record(JSON.parse(verdict.dataset.attempt));
    delete verdict.dataset.attempt;
  }
  paint();
  // The question takes the bare address's place in the history, or Back would lead to it again.
  for (const link of all("[data-start]")) {
    delete link.dataset.start;
    history.replaceState({}, "", link.href);
    dispatchEvent(new PopStateEvent("popstate"));
  }
}

function resetOrUndo(storage) {
  if (erased.length) {
    for (const [key, text] of erased.splice(0)) storage.setItem(key, storage.getItem(key) ?? text);
  } else {
    erased = Object.entries(storage).filter(([key]) => key.startsWith(ANY_VERSION));
    for (const [key] of erased) storage.removeItem(key);
    slipped.clear();
  }
}

function watchProgress() {
  document.addEventListener("lab:markup", onMarkup);
  document.addEventListener("click", ({ target }) => {
    if (!target.closest("[data-reset]")) return;
    tryStorage(resetOrUndo);
    paint();
  });
  addEventListener("storage", paint);
  onMarkup();
}
