// Shows the frame for wherever the sliders are now. The same for every lesson.

const SETTLE_MS = 120;
const announcer = document.body.appendChild(document.createElement("div"));
Object.assign(announcer, { className: "spoken-only", ariaLive: "polite" });

let source; // the element in which Python sent `view`
let view;
let frames;
let at; // the settings that the sliders show
let drawnAt; // the settings whose frame is on screen
let drawn;
let along; // the slider that moved last
let pace = null; // by how many stops
let isHeld = false;
let isPressOnly = false; // a press on the track jumps, but says nothing of where the hand will go
let rerunFor; // the settings for which Python was last asked, while the route is down
let settling;
let ticksApart = 0;

const sliderInput = (name) => document.querySelector(`.st-key-${name} input[type=range]`);

/** A slider's stop: from its own markup during a drag or, failing that, from the address. */
function stopOf(name, stops) {
  const input = sliderInput(name);
  if (!input) return stopInAddress(name, stops);
  return stops[Math.round((input.value - input.min) / input.step)] ?? view.at[name];
}

function stopInAddress(name, stops) {
  const given = Number(query().get(name) ?? view.defaults[name]);
  return stops.find((stop) => Math.abs(stop - given) < 1e-9) ?? view.at[name];
}

function follow() {
  if (!source?.isConnected || pageName() !== view.lesson) return;
  const before = at;
  at = { ...view.at };
  for (const [name, stops] of Object.entries(view.sliders)) {
    at[name] = stopOf(name, stops);
    if (before && at[name] !== before[name]) {
      along = name;
      pace = isPressOnly ? 0 : stops.indexOf(at[name]) - stops.indexOf(before[name]);
    }
  }
  lastSettings.set(view.lesson, frames.name(at));
  // Only frames between the last one drawn and the hand qualify, so a late one never wins.
  const near = frames.nearest(at, along, drawnAt);
  if (near && frames.get(near) !== drawn) draw(near);
  along ??= Object.keys(view.sliders)[0];
  if (along) frames.want(at, along, isHeld ? pace : null);
  if (frames.isDown && !frames.get(at) && !isHeld) askPython();
}

/** Without the route, a release still works: the page itself brings the frame. */
function askPython() {
  const asking = `${frames.name(at)}${location.search}`;
  if (rerunFor !== asking) rerun();
  rerunFor = asking;
}

/** Python's answer to an earlier click can undo a newer drag. The address is the one to trust. */
function reconcile() {
  const isIdle = source?.isConnected && !isHeld && !isRunning();
  const differs = ([name, stops]) => at[name] !== stopInAddress(name, stops);
  const isApart = isIdle && pageName() === view.lesson && Object.entries(view.sliders).some(differs);
  ticksApart = isApart ? ticksApart + 1 : 0;
  if (ticksApart === 3) rerun();
}

function fillSlots(root) {
  for (const slot of root?.querySelectorAll("[data-slot]") ?? []) {
    const text = drawn.slots[slot.dataset.slot] ?? slot.textContent;
    if (slot.textContent !== text) slot.textContent = text;
  }
}

function draw(settings) {
  drawnAt = settings;
  drawn = frames.get(settings);
  for (const region of document.querySelectorAll("[data-region]")) {
    const id = drawn.regions[region.dataset.region];
    if (id && region.dataset.template !== id) {
      region.innerHTML = frames.templates[id];
      region.dataset.template = id;
    }
  }
  fillSlots(document.querySelector(".st-key-lab-explorer"));
  drawCharts();
  clearTimeout(settling);
  settling = setTimeout(settle, SETTLE_MS);
}

let unit = 1;
function drawCharts() {
  if (!drawn) return;
  document.body.value = { key: view.key, frame: drawn.tables, ghost: view.ghost, shown, unit };
  document.body.dispatchEvent(new Event("frame"));
}

function measureType() {
  unit = parseFloat(getComputedStyle(document.documentElement).fontSize) / 16;
  document.documentElement.value = unit;
  document.documentElement.dispatchEvent(new Event("unit"));
  drawCharts();
}

/** What can wait until the hand stops: the prose, the presets' marks and the screen reader. */
function settle() {
  if (!source?.isConnected || !drawn) return;
  document.querySelectorAll(".prose[data-live]").forEach(fillSlots);
  for (const preset of document.querySelectorAll("[data-preset]")) {
    const changes = Object.entries(JSON.parse(preset.dataset.set));
    const isSet = changes.every(([name, text]) => at[name] === (text ?? view.defaults[name]));
    preset.classList.toggle("current", isSet);
  }
  const sentence = document.querySelector("[data-region=sentence]");
  if (isHeld || pace === null || !sentence || sentence.dataset.after > shown) return;
  if (announcer.textContent !== sentence.textContent) announcer.textContent = sentence.textContent;
}

function onMarkup() {
  const sent = document.getElementById("live");
  if (sent && sent !== source) {
    source = sent;
    const next = JSON.parse(sent.textContent);
    if (next.key !== view?.key || next.digest !== view.digest) {
      frames = new Frames(next, follow);
      [at, along, pace] = [undefined, undefined, null];
    }
    view = next;
    frames.add(view.at, view.frame);
    draw(view.at);
    measureType();
  }
  drawn = undefined; // new markup holds the numbers of Python's last run
  if (source?.isConnected) draw(drawnAt);
  follow();
}

function touchSlider(event) {
  if (!source?.isConnected) return;
  const isTouched = (name) => event.target.closest?.(`.st-key-${name}`);
  const name = Object.keys(view.sliders).find(isTouched);
  if (!name) return;
  if (event.type !== "focusin") [isHeld, isPressOnly] = [true, event.type === "pointerdown"];
  if (event.type === "pointerdown" || name !== along) [along, pace] = [name, 0];
  follow();
}

function release() {
  if (!isHeld) return;
  isHeld = false;
  settle();
  setTimeout(follow);
}

document.addEventListener("lab:markup", onMarkup);
document.addEventListener("lab:reveal", measureType);
addEventListener("resize", measureType);
for (const type of ["pointerdown", "keydown", "focusin"]) addEventListener(type, touchSlider, true);
for (const type of ["pointerup", "pointercancel", "keyup"]) addEventListener(type, release, true);
addEventListener("pointermove", () => (isPressOnly = false), true);
new MutationObserver(follow).observe(app, { subtree: true, attributeFilter: ["value"] });
setInterval(follow, 200); // should Streamlit's markup change, the address still tells
setInterval(reconcile, 200);
document.addEventListener("click", (event) => {
  if (event.target.closest("[data-pin]")) change({ pin: frames.name(at) || `view=${at.view}` });
});
measureType();
onMarkup();
