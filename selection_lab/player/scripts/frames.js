// One view's frames: those that have arrived, and the fetching of those just ahead of the hand.
// There is no mathematics here. Every number was worked out and written by Python.

const MOST_FRAMES = 1500;
const MOST_REQUESTS = 2;
const AHEAD = 28; // stops to ask for in the direction of a drag
const LOW_WATER = 12; // ask again when one this near is missing
const AROUND = 6; // stops on each side of a hand that has not moved yet
const RETRY_MS = 3000;

class Frames {
  #arrived = new Map();
  #asked = new Set();
  #requests = 0;
  #failedAt = -Infinity;

  constructor(view, onArrival) {
    this.view = view;
    this.templates = { ...view.base.templates };
    this.onArrival = onArrival;
  }

  get isDown() {
    return performance.now() - this.#failedAt < RETRY_MS;
  }

  /** The part of a link that these settings need. It also names their frame. */
  name(at) {
    const { defaults } = this.view;
    const changed = Object.keys(defaults).filter((name) => at[name] !== defaults[name]);
    return new URLSearchParams(changed.map((name) => [name, at[name]])).toString();
  }

  get(at) {
    return this.#arrived.get(this.name(at));
  }

  /** Lay a slim frame over the view's opening one. */
  add(at, slim) {
    const { base } = this.view;
    const tables = { ...base.tables };
    for (const [name, columns] of Object.entries(slim.tables)) {
      tables[name] = columns && { ...base.tables[name], ...columns };
    }
    Object.assign(this.templates, slim.templates);
    const regions = { ...base.regions, ...slim.regions };
    this.#arrived.set(this.name(at), { regions, tables, slots: { ...base.slots, ...slim.slots } });
    if (this.#arrived.size > MOST_FRAMES) this.#arrived.delete(this.#arrived.keys().next().value);
  }

  /** The frame at `at` or, failing that, the nearest one back toward `from` along a slider. */
  nearest(at, along, from) {
    const stops = this.view.sliders[along] ?? [];
    const [here, there] = [stops.indexOf(at[along]), stops.indexOf(from?.[along])];
    for (let i = here; there >= 0 && i !== there; i += Math.sign(there - here)) {
      const near = { ...at, [along]: stops[i] };
      if (this.get(near)) return near;
    }
    return this.get(at) ? at : null;
  }

  /** Fetch the frame at `at`, and those that a hand moving by `pace` stops will want next. */
  want(at, along, pace) {
    if (this.isDown || this.#requests >= MOST_REQUESTS) return;
    const stops = this.view.sliders[along];
    const here = stops.indexOf(at[along]);
    const isMissing = (offset) => {
      const name = this.name({ ...at, [along]: stops[here + offset] });
      return here + offset in stops && !this.#arrived.has(name) && !this.#asked.has(name);
    };
    const offsets = (reach) => Array.from({ length: reach + 1 }, (_, i) => i * Math.sign(pace));
    let wanted;
    if (pace === null) wanted = [0];
    else if (pace === 0) wanted = offsets(2 * AROUND).map((_, i) => (i % 2 ? (i + 1) / 2 : -i / 2));
    else {
      const isFast = Math.abs(pace) > 1;
      if (!offsets(isFast ? 2 * LOW_WATER : LOW_WATER).some(isMissing)) return;
      wanted = offsets(isFast ? AHEAD + LOW_WATER : AHEAD);
    }
    const texts = wanted.filter(isMissing).map((offset) => stops[here + offset]);
    if (texts.length) this.#fetch(at, along, texts);
  }

  async #fetch(at, along, texts) {
    const wanted = texts.map((text) => ({ ...at, [along]: text }));
    const names = wanted.map((each) => this.name(each));
    const request = { lesson: this.view.lesson, at: this.name(at), along, stops: texts };
    names.forEach((name) => this.#asked.add(name));
    this.#requests += 1;
    try {
      const url = `${home}frames?${new URLSearchParams(request)}`;
      const answer = await (await fetch(url, { signal: AbortSignal.timeout(RETRY_MS) })).json();
      if (answer.digest !== this.view.digest) throw new Error("The lesson has changed.");
      Object.assign(this.templates, answer.templates);
      answer.frames.forEach((slim, i) => this.add(wanted[i], slim));
    } catch {
      this.#failedAt = performance.now();
    }
    names.forEach((name) => this.#asked.delete(name));
    this.#requests -= 1;
    this.onArrival();
  }
}
