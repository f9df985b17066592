// Draws what the page holds in store. Markup only ever comes from there, where it is already escaped.

import { all, byId } from "./elements.js";

/** A long text is drawn in blocks, which the browser lays out only as they come into sight. */
const LINES_IN_BLOCK = 200;

/** @type {string[] | undefined} */
let store;

/**
 * @param {string | undefined} number
 * @returns {string}
 */
function stored(number) {
  store ??= /** @type {string[]} */ (JSON.parse(byId("parts", HTMLScriptElement).text));
  return store[Number(number)];
}

/**
 * Fills an element with a part, and with the parts that this one includes.
 * @param {HTMLElement} place
 * @param {string | undefined} number
 * @returns {void}
 */
export function drawPart(place, number) {
  place.innerHTML = stored(number);
  const [included, texts] = [all("[data-include]", place), all("details[data-text]", place)];
  for (const inner of included) drawPart(inner, inner.dataset.include);
  for (const fold of texts) {
    if (fold.hasAttribute("open")) drawText(fold);
    else fold.addEventListener("toggle", () => drawText(fold), { once: true });
  }
}

/**
 * @param {HTMLElement} fold
 * @returns {void}
 */
function drawText(fold) {
  const lines = stored(fold.dataset.text).replace(/\n$/, "").split(/\r?\n/);
  const [box] = all(".whole-text", fold);
  box.style.setProperty("--digits", `${String(lines.length).length}ch`);
  for (let start = 0; start < lines.length; start += LINES_IN_BLOCK) {
    const inBlock = lines.slice(start, start + LINES_IN_BLOCK);
    const block = box.appendChild(document.createElement("pre"));
    block.textContent = inBlock.join("\n");
    block.dataset.numbers = inBlock.map((_, index) => start + index + 1).join("\n");
    block.style.setProperty("--lines", String(inBlock.length));
    block.style.minWidth = `${Math.max(...inBlock.map((line) => line.length))}ch`;
  }
}

/**
 * @param {string} number
 * @param {string} fileName
 * @returns {void}
 */
export function saveText(number, fileName) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([stored(number)], { type: "application/octet-stream" }));
  link.download = fileName;
  link.click();
}
