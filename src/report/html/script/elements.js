// Finding elements, with their types checked.

/**
 * @param {string} selector
 * @param {ParentNode} within
 * @returns {HTMLElement[]}
 */
export function all(selector, within = document) {
  return [...within.querySelectorAll(selector)].filter((element) => element instanceof HTMLElement);
}

/**
 * An element that every page has.
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function byId(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof type)) throw new TypeError(`the page has no #${id}`);
  return element;
}

/**
 * The attribute `data-NAME` of an element, or of the nearest one around it that has it.
 * @param {Element} element
 * @param {string} name
 * @returns {string}
 */
export function inherited(element, name) {
  return element.closest(`[data-${name}]`)?.getAttribute(`data-${name}`) ?? "";
}
