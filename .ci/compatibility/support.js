// The oldest browsers that we support, and what MDN's data says that they lack.

import { createRequire } from "node:module";

export const data = createRequire(import.meta.url)("@mdn/browser-compat-data");

const OLDEST = { safari: "16.4", safari_ios: "16.4", firefox: "140" }; // 140 is an ESR

// A browser that ignores one of these loses nothing that a student needs.
const HARMLESS = [
  /^cursor:/, // a phone has none
  /^accent-color/, // a radio button has the system's color
  /^:marker/, // a list's numbers are not bold
  /^font-family: math/, // only a fallback for our own font
  /^forced-color-adjust/, // Safari has no forced colors
  /^@page|^break-after: avoid/, // print has the browser's own margins and page breaks
];

const isNoLater = (version, limit) =>
  version.replace("≤", "").localeCompare(limit, "en", { numeric: true }) <= 0;

/** The browsers without this feature. `prefixes` are the vendors' forms that are written beside it. */
function lacking({ __compat: { support } }, prefixes = []) {
  const isUsable = ({ version_added, flags, alternative_name, partial_implementation, prefix }) =>
    version_added && !flags && !partial_implementation && !alternative_name && (!prefix || prefixes.includes(prefix));
  const has = (browser, oldest) => {
    const spans = [support[browser]].flat().filter(isUsable);
    return spans.some((each) => isNoLater(each.version_added, oldest)) && spans.some((each) => !each.version_removed);
  };
  return Object.entries(OLDEST).filter((pair) => !has(...pair)).map((pair) => pair.join(" "));
}

/** A fault, unless one of the features that a name may stand for works everywhere. */
export function judge(name, meanings, prefixes) {
  if (HARMLESS.some((pattern) => pattern.test(name))) return [];
  const gaps = meanings.filter((each) => each?.__compat).map((each) => lacking(each, prefixes));
  return gaps.length && gaps.every((gap) => gap.length) ? [`${name} is not in ${gaps[0].join(", ")}`] : [];
}
