// The way to localStorage, for progress and for the lecture being built.

/** Storage can be full, or barred inside a course page. Then this gives undefined. */
function tryStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

export default function (component) {
  if (!window.labStorage) watchProgress();
  window.labStorage = true;
  if (component.data?.isKept !== undefined) return watchDraft(component);
}
