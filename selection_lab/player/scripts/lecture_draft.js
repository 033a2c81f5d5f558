// Keeps the lecture being built. Python makes each edit; this stores it, and reports what is stored.

const DRAFT = "selection-lab/lecture";

/** Returns a function that stops watching. */
function watchDraft({ data, setTriggerValue }) {
  function exchange(storage) {
    if (data.edit && data.edit !== window.labStoredEdit) storage.setItem(DRAFT, data.text);
    window.labStoredEdit = data.edit;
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
