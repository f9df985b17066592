//! One edit: a few splices that together mend one mistake.

use super::code::{line_end, line_start};
use std::ops::Range;

/// The sorts of edit, with the likeliest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Kind {
    /// What keeps the program from compiling.
    Build,
    /// A prompt or `freopen`.
    Prompt,
    Status,
    Wording,
    Reading,
    Initial,
    /// A larger array, "infinity" or type.
    Size,
    Removal,
    Operator,
    Constant,
    /// A clause of a condition.
    Clause,
    /// A missing assignment.
    Reset,
    /// A variable for one that is used close by.
    NearName,
    Order,
    /// A term such as `+ 1`.
    Offset,
    FarName,
}

impl Kind {
    /// It cannot make an answer that the program did not already work out.
    pub fn is_harmless(self) -> bool {
        self <= Self::Status
    }

    /// It changes the method, and so may pass a few cases by chance.
    pub fn is_logic(self) -> bool {
        self >= Self::Removal
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Splice {
    /// The bytes that go.
    pub old: Range<usize>,
    pub new: String,
}

#[derive(Clone, Debug)]
pub struct Change {
    pub kind: Kind,
    /// In order, and without overlaps.
    pub splices: Vec<Splice>,
}

impl Change {
    /// `None` if there are no splices, or two that overlap.
    pub fn new(kind: Kind, splices: impl IntoIterator<Item = Splice>) -> Option<Self> {
        let mut splices: Vec<_> = splices.into_iter().collect();
        splices.sort_by_key(|splice| (splice.old.start, splice.old.end));
        let are_apart = splices.windows(2).all(|pair| pair[0].old.end <= pair[1].old.start);
        (are_apart && !splices.is_empty()).then_some(Self { kind, splices })
    }

    /// New lines end as the text's own do, and a line that is emptied goes altogether.
    pub fn apply(&self, text: &str) -> String {
        let line_break = if text.contains("\r\n") { "\r\n" } else { "\n" };
        let tidied = self.splices.iter().map(|Splice { old, new }| {
            let lines = line_start(text, old.start)..line_end(text, old.end);
            let rest = [&text[lines.start..old.start], new, &text[old.end..lines.end]];
            let is_emptied = rest.iter().all(|piece| piece.trim().is_empty()) && !text[old.clone()].ends_with('\n');
            match is_emptied {
                true => Splice { old: lines, new: String::new() },
                false => Splice { old: old.clone(), new: new.replace("\r\n", "\n").replace('\n', line_break) },
            }
        });
        spliced(text, 0..text.len(), &tidied.collect::<Vec<_>>())
    }
}

/// The bytes `within` of the text, after the splices, which all lie there.
pub fn spliced<'a>(text: &str, within: Range<usize>, splices: impl IntoIterator<Item = &'a Splice>) -> String {
    let (mut result, mut done) = (String::new(), within.start);
    for splice in splices {
        result += &text[done..splice.old.start.max(done)];
        result += &splice.new;
        done = done.max(splice.old.end);
    }
    result + &text[done..within.end]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_change_keeps_the_layout() {
        let changes = [
            ("a;\n  b;\nc;", 5..7, "", "a;\nc;"),
            ("a; b;\n", 3..5, "", "a; \n"),
            ("a;\r\nc;", 2..2, "\nb;", "a;\r\nb;\r\nc;"),
        ];
        for (text, old, new, wanted) in changes {
            let change = Change::new(Kind::Removal, [Splice { old, new: new.into() }]).unwrap();
            assert_eq!(change.apply(text), wanted);
        }
    }
}
