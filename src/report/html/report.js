// Sorting, filtering and the dialog. Markup only ever comes from the page's own templates.

/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @param {ParentNode} within
 * @returns {T[]}
 */
function all(selector, type, within = document) {
  return [...within.querySelectorAll(selector)].flatMap((element) => (element instanceof type ? [element] : []));
}

const [search] = all("#search", HTMLInputElement);
const [verdict] = all("#verdict", HTMLSelectElement);
const [shown] = all("#shown", HTMLOutputElement);
const [dialog] = all("dialog", HTMLDialogElement);
const [title] = all("#title", HTMLElement);
const [body] = all("#body", HTMLElement);
const rows = all(".students tbody tr", HTMLElement);
const naturalOrder = new Intl.Collator(undefined, { numeric: true }).compare;

/** @returns {void} */
function filter() {
  const wanted = search.value.trim().toLowerCase();
  for (const row of rows) {
    const text = `${row.dataset.name} ${row.dataset.hint ?? ""}`.toLowerCase();
    row.hidden = !text.includes(wanted) || (verdict.value !== "" && row.dataset.verdict !== verdict.value);
  }
  const count = rows.filter((row) => !row.hidden).length;
  shown.value = count < rows.length ? `${count} of ${rows.length} rows` : "";
}

/**
 * @param {HTMLElement} button
 * @param {string} key
 * @returns {void}
 */
function sort(button, key) {
  const heading = button.closest("th");
  const table = button.closest("table");
  if (!heading || !table) return;
  const direction = heading.ariaSort === "ascending" ? -1 : 1;
  for (const other of all("th[aria-sort]", HTMLElement, table)) other.ariaSort = null;
  heading.ariaSort = direction > 0 ? "ascending" : "descending";
  /** @type {(one: string, other: string) => number} */
  const compare = key === "score" ? (one, other) => Number(one) - Number(other) : naturalOrder;
  const sorted = all("tbody tr", HTMLElement, table).sort(
    (one, other) => direction * compare(one.dataset[key] ?? "", other.dataset[key] ?? ""),
  );
  // Emptying the body first is far quicker than moving rows one by one.
  table.tBodies[0].replaceChildren();
  table.tBodies[0].append(...sorted);
}

/**
 * @param {HTMLElement} button
 * @returns {Node}
 */
function detail(button) {
  return all(`#d${button.dataset.detail}`, HTMLTemplateElement)[0].content.cloneNode(true);
}

/**
 * A failing case that is drawn when it is first unfolded.
 * @param {HTMLElement} cell
 * @returns {HTMLDetailsElement}
 */
function folded(cell) {
  const fold = document.createElement("details");
  fold.appendChild(document.createElement("summary")).textContent = `${cell.classList[1]} ${cell.title}`;
  fold.addEventListener("toggle", () => fold.append(detail(cell)), { once: true });
  return fold;
}

/**
 * @param {HTMLElement} button
 * @param {HTMLElement} row
 * @returns {void}
 */
function explain(button, row) {
  const isStudent = button.classList.contains("student");
  const folds = isStudent ? all("button.cell", HTMLElement, row).map(folded) : [];
  title.textContent = isStudent ? `${row.dataset.name}` : `${row.dataset.name} · ${button.title}`;
  body.replaceChildren(detail(button), ...folds);
  if (folds.length > 0) folds[0].open = true;
  dialog.showModal();
  dialog.scrollTop = 0;
}

search.addEventListener("input", filter);
verdict.addEventListener("change", filter);
document.addEventListener("click", ({ target }) => {
  if (!(target instanceof HTMLElement)) return;
  const row = target.closest("tr");
  if (target === dialog) dialog.close();
  else if (target.dataset.sort) sort(target, target.dataset.sort);
  else if (target.dataset.detail && row) explain(target, row);
});
