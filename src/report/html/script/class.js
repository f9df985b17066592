// The class: which students are listed, and in which order.

import { all, byId, inherited } from "./elements.js";
import { search, words } from "./search.js";

/** @typedef {import("./address.js").View} View */
/** @typedef {import("./search.js").Searchable & { key: string, row: HTMLElement, cells: HTMLElement[] }} Student */

const tableBody = byId("students", HTMLTableSectionElement);
const compareNames = new Intl.Collator("en", { numeric: true }).compare;

/** In order of name, which also settles every tie of another order. */
export const students = all("tr", tableBody)
  .map(readStudent)
  .sort((one, other) => compareNames(one.key, other.key));

/**
 * @param {HTMLElement} row
 * @returns {Student}
 */
function readStudent(row) {
  const key = row.dataset.student ?? "";
  const cells = all("[data-verdict]", row);
  const mistakeWords = cells.flatMap((cell) => words(cell.dataset.mistake ?? ""));
  return { key, row, cells, nameWords: words(key), mistakeWords };
}

/**
 * @param {Student} student
 * @param {View} view
 * @returns {boolean}
 */
function passesFilters({ row, cells }, view) {
  const hasVerdict = cells.some((cell) => cell.dataset.verdict === view.verdict);
  const isUndecided = view.verdict === "undecided" && row.classList.contains("undecided");
  const inProblem = cells.find((cell) => cell.dataset.problem === view.in)?.dataset;
  if (view.verdict && !hasVerdict && !isUndecided) return false;
  if (view.mistake && inProblem?.mistake !== view.mistake) return false;
  return !view.fails || (inProblem?.failed ?? "").split(" ").includes(view.fails);
}

/**
 * @param {View} view
 * @returns {Student[]}
 */
function inOrder(view) {
  const direction = view.order === "descending" ? -1 : 1;
  if (!view.sort) return direction > 0 ? students : [...students].reverse();
  /** @type {(student: Student) => number} */
  const points = ({ row }) => Number(row.children[Number(view.sort)]?.getAttribute("data-points") ?? -1);
  return [...students].sort((one, other) => direction * (points(one) - points(other)));
}

/**
 * @param {View} view
 * @returns {Student[]}
 */
export function listed(view) {
  const found = search(inOrder(view), view.search ?? "");
  return found.filter((student) => passesFilters(student, view));
}

/**
 * @param {View} view
 * @returns {void}
 */
function showControls(view) {
  const searchBox = byId("search", HTMLInputElement);
  // Setting an equal value would move the caret.
  if (searchBox.value !== (view.search ?? "")) searchBox.value = view.search ?? "";
  byId("verdict", HTMLSelectElement).value = view.verdict ?? "";
  for (const heading of all("th[data-column]")) {
    heading.ariaSort = heading.dataset.column === (view.sort ?? "") ? (view.order ?? "ascending") : null;
  }
  byId("chosen", HTMLElement).textContent = "";
  for (const rank of all(".rank")) {
    const { mistake, fails } = rank.dataset;
    const isChosen = inherited(rank, "problem") === view.in && mistake === view.mistake && fails === view.fails;
    rank.ariaPressed = String(isChosen);
    if (isChosen) byId("chosen", HTMLElement).textContent = rank.title;
  }
}

/**
 * @param {View} view
 * @returns {void}
 */
export function showClass(view) {
  const rows = inOrder(view).map((student) => student.row);
  if (all("tr", tableBody).some((row, index) => row !== rows[index])) {
    // Emptying the body first is far quicker than moving rows one by one.
    tableBody.replaceChildren();
    tableBody.append(...rows);
  }
  const shown = new Set(listed(view));
  for (const student of students) student.row.hidden = !shown.has(student);
  const isFiltered = Boolean(view.search?.trim() || view.verdict || view.mistake || view.fails);
  document.body.classList.toggle("filtered", isFiltered);
  byId("shown", HTMLElement).textContent =
    shown.size === 0 ? "No student matches." : `Showing ${shown.size} of ${students.length}.`;
  showControls(view);
}
