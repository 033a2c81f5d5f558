// The oldest browsers that we support, and what MDN's data says that they lack.

import { createRequire } from "node:module";

export const data = createRequire(import.meta.url)("@mdn/browser-compat-data");

const OLDEST = { safari: "16.4", safari_ios: "16.4", firefox: "140" };

const isNoLater = (version, limit) =>
  version.replace("≤", "").localeCompare(limit, "en", { numeric: true }) <= 0;

/** The browsers without this feature. `prefixes` are the vendors' forms that are written beside it. */
export function lacking(feature, prefixes = []) {
  const works = (oldest, { version_added: added, version_removed: removed, prefix, flags, alternative_name }) =>
    added && isNoLater(added, oldest) && !removed && !flags && !alternative_name && (!prefix || prefixes.includes(prefix));
  return Object.entries(feature?.__compat ? OLDEST : {})
    .filter(([browser, oldest]) => ![feature.__compat.support[browser] ?? []].flat().some((each) => works(oldest, each)))
    .map((pair) => pair.join(" "));
}

/** A fault, unless one of the features that a name may stand for works everywhere. */
export function judge(name, meanings, prefixes) {
  const gaps = meanings.filter((each) => each?.__compat).map((each) => lacking(each, prefixes));
  return gaps.length && gaps.every((gap) => gap.length) ? [`${name} is not in ${gaps[0].join(", ")}`] : [];
}
