// Every control changes the address, and then the page is made to show what the address says.

import { addressWith, currentView } from "./address.js";
import { focusItem, followArrow, resetTabStops } from "./arrows.js";
import { showClass, students } from "./class.js";
import { all, byId, inherited } from "./elements.js";
import { saveText } from "./parts.js";
import { closeStudent, showStudent } from "./review.js";

const NO_RANK = { mistake: "", fails: "", in: "" };
const NO_STUDENT = { student: "", problem: "", case: "" };
const classPage = byId("class", HTMLElement);
const reviewPage = byId("review", HTMLElement);
const classTitle = document.title;

/** @type {import("./class.js").Student | undefined} */
let reviewed;
let classScroll = 0;
let hasClickTurnedPage = false;

/** @returns {void} */
function show() {
  const view = currentView();
  const before = reviewed;
  reviewed = students.find((student) => student.key === view.student);
  if (!before) classScroll = scrollY;
  classPage.hidden = Boolean(reviewed);
  reviewPage.hidden = !reviewed;
  document.title = reviewed ? `${reviewed.key} · ${classTitle}` : classTitle;
  if (reviewed) showStudent(reviewed, view);
  else showClass(view);
  resetTabStops(reviewed ? reviewPage : classPage);
  if (reviewed && !before) byId("student", HTMLElement).focus({ preventScroll: true });
  if (before && !reviewed) {
    closeStudent();
    scrollTo(0, classScroll);
    focusItem(all("button", before.row)[0]);
  }
}

/**
 * A step that Back undoes.
 * @param {import("./address.js").View} changes
 * @returns {void}
 */
function go(changes) {
  history.pushState(null, "", addressWith(changes));
  show();
}

/**
 * @param {import("./address.js").View} changes
 * @returns {void}
 */
function adjust(changes) {
  history.replaceState(null, "", addressWith(changes));
  show();
}

/** @type {Record<string, (control: HTMLElement) => void>} */
const actions = {
  open: (control) => {
    const problem = inherited(control, "problem") || currentView().in;
    go({ student: inherited(control, "student"), problem, case: "" });
  },
  close: () => go(NO_STUDENT),
  step: (control) => adjust({ student: control.getAttribute("value") ?? "", case: "" }),
  choose: (control) => adjust({ problem: inherited(control, "problem"), case: inherited(control, "case") }),
  save: (control) => saveText(inherited(control, "text"), inherited(control, "file")),
  clear: () => go({ ...NO_RANK, search: "", verdict: "" }),
  filter: (control) => {
    const { mistake, fails } = control.dataset;
    // Other filters go, so that the list is as long as the count that was clicked.
    go({ search: "", verdict: "", mistake, fails, in: inherited(control, "problem") });
    scrollTo(0, 0);
  },
  sort: (control) => {
    const isAscending = control.closest("th")?.ariaSort === "ascending";
    adjust({ sort: inherited(control, "column"), order: isAscending ? "descending" : "" });
  },
};

/**
 * The second half of a double click would land on whatever the first half put under the pointer.
 * @param {MouseEvent} event
 * @returns {void}
 */
function dropStrayClick(event) {
  if (event.detail < 2 || !hasClickTurnedPage) return;
  event.preventDefault();
  event.stopImmediatePropagation();
}

document.addEventListener("mousedown", dropStrayClick);
document.addEventListener("click", dropStrayClick);
document.addEventListener("click", ({ target }) => {
  const wasReviewing = Boolean(reviewed);
  const control = target instanceof Element ? target.closest("[data-action]") : null;
  const isSelecting = !(control instanceof HTMLButtonElement) && getSelection()?.type === "Range";
  if (control instanceof HTMLElement && !isSelecting) actions[control.dataset.action ?? ""](control);
  hasClickTurnedPage = wasReviewing !== Boolean(reviewed);
});

document.addEventListener("keydown", (event) => {
  const isTyping = event.target instanceof HTMLInputElement || event.target instanceof HTMLSelectElement;
  if (isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
  followArrow(event);
  const [control] = all("[aria-keyshortcuts]", reviewed ? reviewPage : classPage).filter(
    (candidate) => candidate.ariaKeyShortcuts === event.key,
  );
  if (!control) return;
  event.preventDefault();
  control.focus();
  control.click();
});

for (const key of ["search", "verdict"]) {
  byId(key, HTMLElement).addEventListener("input", ({ target }) => {
    if (!(target instanceof HTMLInputElement || target instanceof HTMLSelectElement)) return;
    adjust({ [key]: target.value });
    scrollTo(0, 0);
  });
}

// On a narrow screen the overview stands above the students, and would push them out of sight.
const isOverviewAbove = getComputedStyle(byId("overview", HTMLElement)).order !== "0";
for (const fold of all("#overview details")) fold.toggleAttribute("open", !isOverviewAbove);

history.scrollRestoration = "manual";
addEventListener("popstate", show);
addEventListener("pageshow", show);
show();
