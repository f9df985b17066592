// One student: the problem and the failing case that are open, and who comes before and after.

import { listed } from "./class.js";
import { all, byId } from "./elements.js";
import { drawPart } from "./parts.js";

const sheet = byId("student", HTMLElement);

/**
 * Presses the button whose `data-NAME` is `wanted`, or else the one that is the default.
 * @param {HTMLElement[]} buttons
 * @param {string} name
 * @param {string | undefined} wanted
 * @returns {HTMLElement | undefined}
 */
function press(buttons, name, wanted) {
  const chosen =
    buttons.find((button) => button.dataset[name] === wanted) ??
    buttons.find((button) => button.hasAttribute("data-default")) ??
    buttons[0];
  for (const button of buttons) button.ariaPressed = String(button === chosen);
  return chosen;
}

/**
 * @param {HTMLElement} work
 * @param {string | undefined} wanted
 * @returns {void}
 */
function showFailure(work, wanted) {
  const number = press(all("button.case", work), "case", wanted)?.dataset.part;
  const [place] = all(".failure", work);
  if (!number || place.dataset.drawn === number) return;
  place.dataset.drawn = number;
  drawPart(place, number);
}

/**
 * Scrolls only the source's own box, so that the page stays where it is.
 * @param {HTMLElement} work
 * @returns {void}
 */
function showMarkedLine(work) {
  const [box] = all(".source", work);
  const [line] = all(".source .marked", work);
  if (line) box.scrollTop = line.offsetTop - box.clientHeight / 3;
}

/**
 * @param {import("./class.js").Student} student
 * @param {import("./address.js").View} view
 * @returns {void}
 */
function showNeighbours(student, view) {
  const others = listed(view);
  const place = others.indexOf(student);
  byId("place", HTMLElement).textContent = place < 0 ? "" : `${place + 1} of ${others.length}`;
  for (const [id, neighbour] of Object.entries({ previous: others[place - 1], next: others[place + 1] })) {
    const button = byId(id, HTMLButtonElement);
    button.disabled = !neighbour;
    button.value = neighbour?.key ?? "";
  }
}

/**
 * @param {import("./class.js").Student} student
 * @param {import("./address.js").View} view
 * @returns {void}
 */
export function showStudent(student, view) {
  if (sheet.dataset.student !== student.key) {
    sheet.dataset.student = student.key;
    byId("reviewed", HTMLElement).textContent = student.key;
    drawPart(sheet, student.row.dataset.part);
    scrollTo(0, 0);
  }
  const problem = press(all("button.tab", sheet), "problem", view.problem)?.dataset.problem;
  for (const work of all(".work", sheet)) {
    const wasHidden = work.hidden;
    work.hidden = work.dataset.problem !== problem;
    // The other problems are drawn too, for printing.
    showFailure(work, work.hidden ? undefined : view.case);
    if (wasHidden && !work.hidden) showMarkedLine(work);
  }
  showNeighbours(student, view);
}

/** @returns {void} */
export function closeStudent() {
  delete sheet.dataset.student;
  sheet.replaceChildren();
}
