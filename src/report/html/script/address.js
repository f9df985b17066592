// What the page shows is kept in its address and nowhere else, so Back, Reload and a bookmark all agree with it.

/** @typedef {"search" | "verdict" | "mistake" | "fails" | "in" | "sort" | "order" | "student" | "problem" | "case"} Key */
/** @typedef {Partial<Record<Key, string>>} View */

/** @returns {View} */
export function currentView() {
  return Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
}

/**
 * The address of the current view with some changes. An empty value takes its key away.
 * @param {View} changes
 * @returns {string}
 */
export function addressWith(changes) {
  const entries = Object.entries({ ...currentView(), ...changes });
  return `#${new URLSearchParams(entries.filter(([, value]) => value))}`;
}
