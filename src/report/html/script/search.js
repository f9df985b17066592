// Matching what the teacher types, whatever the accents, letter case and punctuation.

/** A shorter word must be a whole word of a mistake, so that `Li` does not find "list". */
const SHORTEST_PREFIX = 4;
/** Sorts after every letter. */
const LAST_CHARACTER = "\uffff";
const compareLetters = new Intl.Collator("en", { sensitivity: "base" }).compare;

/** @typedef {{ nameWords: string[], mistakeWords: string[] }} Searchable */

/**
 * @param {string} text
 * @returns {string[]}
 */
export function words(text) {
  const plain = text.normalize("NFKD").toLowerCase().replace(/[\p{M}'’]/gu, "");
  return plain.match(/[\p{L}\p{N}]+/gu) ?? [];
}

/**
 * The collator also knows the letters that do not decompose, such as ø, ł and ß.
 * @param {string} word
 * @param {string} start
 * @returns {boolean}
 */
function beginsWith(word, start) {
  return compareLetters(start, word) <= 0 && compareLetters(word, start + LAST_CHARACTER) <= 0;
}

/**
 * @param {Searchable} student
 * @param {string} typed
 * @returns {boolean}
 */
function isNamed(student, typed) {
  return student.nameWords.some((word) => beginsWith(word, typed));
}

/**
 * @param {Searchable} student
 * @param {string} typed
 * @returns {boolean}
 */
function mentions(student, typed) {
  const isInName = student.nameWords.some((word) => word.includes(typed));
  const mayBePrefix = typed.length >= SHORTEST_PREFIX;
  return isInName || student.mistakeWords.some((word) => (mayBePrefix ? word.startsWith(typed) : word === typed));
}

/**
 * Those whose names begin as typed. If there are none, those who have the words inside a name or in a mistake.
 * @template {Searchable} T
 * @param {T[]} students
 * @param {string} query
 * @returns {T[]}
 */
export function search(students, query) {
  if (query.trim() === "") return students;
  const typed = words(query);
  if (typed.length === 0) return [];
  const named = students.filter((student) => typed.every((word) => isNamed(student, word)));
  return named.length > 0 ? named : students.filter((student) => typed.every((word) => mentions(student, word)));
}
