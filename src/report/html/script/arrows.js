// A list marked `data-arrows` is one tab stop, and the arrow keys move inside it.

import { all } from "./elements.js";

/**
 * @param {HTMLElement} list
 * @returns {HTMLElement[]}
 */
function shownItems(list) {
  return all("button", list).filter((item) => !item.closest("[hidden]"));
}

/**
 * @param {HTMLElement} list
 * @param {HTMLElement | undefined} stop
 * @returns {void}
 */
function setTabStop(list, stop) {
  for (const item of all("button:not([tabindex='-1'])", list)) item.tabIndex = -1;
  if (stop) stop.tabIndex = 0;
}

/**
 * @param {HTMLElement} within
 * @returns {void}
 */
export function resetTabStops(within) {
  for (const list of all("[data-arrows]", within)) {
    const items = shownItems(list);
    setTabStop(list, items.find((item) => item.ariaPressed === "true") ?? items[0]);
  }
}

/**
 * In a list marked `data-arrows="choose"`, moving to an item also chooses it.
 * @param {KeyboardEvent} event
 * @returns {void}
 */
export function followArrow(event) {
  const from = event.target;
  if (!(from instanceof HTMLButtonElement)) return;
  const list = from.closest("[data-arrows]");
  if (!(list instanceof HTMLElement)) return;
  const items = shownItems(list);
  const [previous, next] = [items[items.indexOf(from) - 1], items[items.indexOf(from) + 1]];
  /** @type {Record<string, HTMLElement | undefined>} */
  const targets = {
    ArrowUp: previous,
    ArrowLeft: previous,
    ArrowDown: next,
    ArrowRight: next,
    Home: items[0],
    End: items.at(-1),
  };
  const target = targets[event.key];
  if (!target) return;
  event.preventDefault();
  focusItem(target);
  if (list.dataset.arrows === "choose") target.click();
}

/**
 * @param {HTMLElement} item
 * @returns {void}
 */
export function focusItem(item) {
  const list = item.closest("[data-arrows]");
  if (list instanceof HTMLElement) setTabStop(list, item);
  item.focus();
}
