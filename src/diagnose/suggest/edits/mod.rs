//! The edits to try. Their text comes from the program, its language and public cases, and from nowhere else.

mod assignments;
mod compiling;
mod declarations;
mod expressions;
mod names;
mod statements;
mod wording;

use super::change::{Change, Kind, Splice};
use super::code::{Class, Code};
use std::collections::{HashMap, HashSet};
use std::ops::Range;

/// The edits grow with the product of these two.
const MOST_TOKENS: usize = 5000;
const MOST_VARIABLES: usize = 250;
/// One mistake may be made in so many places, as when a function is written once for each walker.
const MOST_TWINS: usize = 4;
/// Places are alike if so many tokens on each side are.
const TWIN_CONTEXT: usize = 2;

/// All that an edit may know of the cases.
#[derive(Default)]
pub struct PublicText {
    /// The start of each public answer.
    pub answers: Vec<String>,
    /// The start of what the program prints on a public case that it fails.
    pub printed: String,
}

/// The edits for a program that does not compile.
pub fn for_errors(code: &Code, path: &str, diagnostics: &str) -> Vec<Change> {
    let mut edits = Edits { code, changes: Vec::new() };
    compiling::add(&mut edits, path, diagnostics);
    edits.distinct()
}

/// The edits for a program that runs.
pub fn for_failures(code: &Code, public: &PublicText) -> Vec<Change> {
    if code.tokens.len() > MOST_TOKENS || code.variables.len() > MOST_VARIABLES {
        return Vec::new();
    }
    let mut edits = Edits { code, changes: Vec::new() };
    wording::add(&mut edits, public);
    statements::add(&mut edits);
    assignments::add(&mut edits);
    declarations::add(&mut edits);
    expressions::add(&mut edits);
    names::add(&mut edits);
    edits.add_twins();
    edits.distinct()
}

struct Edits<'a> {
    code: &'a Code<'a>,
    changes: Vec<Change>,
}

impl Edits<'_> {
    fn add(&mut self, kind: Kind, splices: impl IntoIterator<Item = Splice>) {
        let effective = splices.into_iter().filter(|splice| self.code.text[splice.old.clone()] != splice.new);
        self.changes.extend(Change::new(kind, effective));
    }

    fn replace(&mut self, kind: Kind, tokens: Range<usize>, new: impl Into<String>) {
        self.add(kind, [replacement(self.code, tokens, new)]);
    }

    fn replace_token(&mut self, kind: Kind, index: usize, new: impl Into<String>) {
        self.replace(kind, index..index + 1, new);
    }

    fn exchange(&mut self, kind: Kind, one: &Range<usize>, other: &Range<usize>) {
        let code = self.code;
        if !one.is_empty() && !other.is_empty() {
            let put = |to: &Range<usize>, from| replacement(code, to.clone(), code.quote(from));
            self.add(kind, [put(one, other), put(other, one)]);
        }
    }

    /// Joins the same edit of like places into one.
    fn add_twins(&mut self) {
        let code = self.code;
        let (mut groups, mut places) = (Vec::<Change>::new(), HashMap::new());
        for change in &self.changes {
            let [splice] = &change.splices[..] else { continue };
            let first = code.tokens.partition_point(|token| token.end() <= splice.old.start);
            let end = code.tokens.partition_point(|token| token.start < splice.old.end);
            let around = (first.saturating_sub(TWIN_CONTEXT)..end + TWIN_CONTEXT).map(|index| code.at(index));
            let likeness = (change.kind, &splice.new, around.collect::<Vec<_>>());
            let place = *places.entry(likeness).or_insert_with(|| {
                groups.push(Change { kind: change.kind, splices: Vec::new() });
                groups.len() - 1
            });
            groups[place].splices.push(splice.clone());
        }
        for group in groups.into_iter().filter(|group| (2..=MOST_TWINS).contains(&group.splices.len())) {
            self.add(group.kind, group.splices);
        }
    }

    /// Of equal changes, the one of the likeliest kind stays.
    fn distinct(mut self) -> Vec<Change> {
        let mut seen = HashSet::new();
        self.changes.sort_by_key(|change| change.kind);
        self.changes.retain(|change| seen.insert(change.splices.clone()));
        self.changes
    }
}

fn replacement(code: &Code, tokens: Range<usize>, new: impl Into<String>) -> Splice {
    Splice { old: code.span(&tokens), new: new.into() }
}

/// A new statement after the token `last`, indented like the one at `neighbour`.
fn insertion(code: &Code, last: usize, neighbour: usize, statement: &str) -> Splice {
    let offset = code.tokens[last].end();
    Splice { old: offset..offset, new: format!("\n{}{statement}", code.indent(neighbour)) }
}

/// Takes a statement out, and leaves an empty one where the grammar needs it.
fn removal(code: &Code, statement: &Range<usize>) -> Splice {
    let block = code.blocks.iter().find(|block| block.statements.contains(statement));
    let stand_in = match (code.is_python(), block) {
        (true, Some(block)) if block.statements.len() > 1 => "",
        (true, _) => "pass",
        (false, Some(_)) => "",
        (false, None) => "{}",
    };
    replacement(code, statement.clone(), stand_in)
}

/// Whether a statement prints fixed text and no more.
fn prints_constants(code: &Code, statement: &Range<usize>) -> bool {
    let is_fixed = |index: usize| {
        !code.is(index, Class::Word)
            || ["(", ".", "::"].contains(&code.at(index + 1))
            || ["cout", "endl", "flush", "stdout", "end", "True"].contains(&code.at(index))
    };
    let calls = statement.clone().filter(|&index| code.at(index) == "(").count();
    let has_fields = |index| code.is(index, Class::Text) && code.at(index).starts_with(['f', 'F']);
    code.prints(statement) && calls <= 1 && statement.clone().all(|index| is_fixed(index) && !has_fields(index))
}

/// Whether a constant is itself an answer. To change it would be to write the answer for the student.
fn is_printed(code: &Code, index: usize) -> bool {
    code.part_at(index).is_some_and(|part| prints_constants(code, &part.tokens))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::basics::random::Random;
    use crate::build::language::Family;
    use crate::diagnose::suggest::switch::Switchboard;

    fn edited(text: &str, family: Family) -> Vec<String> {
        let code = Code::read(text, family);
        let public = PublicText { answers: vec!["min: 03 1.50\nyes\n".into()], printed: "x".into() };
        let mut changes = for_failures(&code, &public);
        changes.extend(for_errors(&code, "a", "a:2:1: error: reference to 'x' is ambiguous"));
        let mut board = Switchboard::new(&code);
        changes.iter().for_each(|change| _ = board.add(change));
        board.wire();
        changes.iter().map(|change| change.apply(text)).collect()
    }

    #[test]
    fn the_edits_that_programs_need_are_among_those_tried() {
        let repairs = [
            ("int a[100];", "int a[1000];"),
            ("#define INF 999\n", "#define INF 1000000000\n"),
            ("void f() { int s; g(s); }", "void f() { int s = 0; g(s); }"),
            ("void f() { if (a); g(); }", "void f() { if (a) g(); }"),
            ("void f() { if (a || b) g(); }", "void f() { if (b) g(); }"),
            ("void f() { printf(\"%d\", a); }", "void f() { printf(\"%.2f\", a); }"),
            ("void f() { printf(\"%d,%f\", a, b); }", "void f() { printf(\"min: %d %f\", a, b); }"),
            ("void f() { if (!v[a]) { g(); } }", "void f() { if (!v[a]) {\nv[a] = 1; g(); } }"),
            ("int s; void f() { s++; }", "int s; void f() {\ns = 0; s++; }"),
            ("void f() { g(a < b); h(); g(a < b); }", "void f() { g(a <= b); h(); g(a <= b); }"),
        ];
        for (wrong, right) in repairs {
            assert!(edited(wrong, Family::C).iter().any(|text| text == right), "{wrong}");
        }
    }

    #[test]
    fn any_text_can_be_edited() {
        let pieces = [
            "int",
            "main",
            "x",
            "y",
            "if",
            "else",
            "for",
            "while",
            "do",
            "def",
            "return",
            "exit",
            "printf",
            "scanf",
            "input",
            "cout",
            "(",
            ")",
            "(",
            ")",
            "{",
            "}",
            "[",
            "]",
            ";",
            ";",
            ":",
            ",",
            "=",
            "-",
            "<",
            "<<",
            "&&",
            ".",
            "1",
            "100",
            "\"é %d\"",
            "'\\n'",
            "\"",
            "\n",
            "\n  ",
            "#define",
            "/*",
            "```",
            "int x;",
            "f() {",
            "} ",
        ];
        for seed in 0..1500 {
            let mut random = Random::new(seed, 0);
            let body =
                (0..seed % 30).map(|_| pieces[random.between(0, pieces.len() - 1)]).collect::<Vec<_>>().join(" ");
            edited(&body, Family::Python);
            edited(&body, Family::Cpp);
            edited(&format!("int main() {{ {body} }}"), Family::Java);
        }
    }
}
