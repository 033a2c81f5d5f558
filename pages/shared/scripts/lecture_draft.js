// Keeps the lecture being built. Python makes each edit; this stores it, and reports what is stored.

const KEY = "selection-lab/lecture";

export default function ({ data, setTriggerValue }) {
  function compare() {
    try {
      if (data.edit && data.edit !== window.labStoredEdit) localStorage.setItem(KEY, data.text);
      window.labStoredEdit = data.edit;
      const text = localStorage.getItem(KEY) ?? "";
      if (text !== data.text) setTriggerValue("found", { text, isKept: true });
    } catch {
      // Storage can be full, or barred inside a course page.
      if (data.isKept) setTriggerValue("found", { text: data.text ?? "", isKept: false });
    }
  }
  window.onstorage = compare;
  compare();
  return () => window.onstorage === compare && (window.onstorage = null);
}
