// Keeps the lecture being built. Python makes each edit; this stores it, and reports what is stored.

import { tryStorage } from "./storage.js";

const DRAFT = "selection-lab/lecture";

let storedEdit;

/** Returns a function that stops watching. */
export function draft({ data, setTriggerValue }) {
  function exchange(storage) {
    if (data.edit && data.edit !== storedEdit) storage.setItem(DRAFT, data.text);
    storedEdit = data.edit;
    return storage.getItem(DRAFT) ?? "";
  }
  function compare() {
    const stored = tryStorage(exchange);
    const isKept = stored !== undefined;
    const isNews = isKept ? stored !== data.text : data.isKept;
    if (isNews) setTriggerValue("found", { text: stored ?? data.text ?? "", isKept });
  }
  window.onstorage = compare;
  compare();
  return () => window.onstorage === compare && (window.onstorage = null);
}
