//! Work that the judge cannot read, which must not pass for nothing handed in.

use super::item::Item;
use super::tester::Tester;
use crate::basics::files;
use crate::basics::limits::MIB;
use crate::intake::layout::Form;
use crate::intake::names::looks_like_litter;
use crate::intake::problems::{Mention, ProblemRef};
use crate::intake::unpack::{Holds, Kind, stem};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Weight {
    /// It counts only for a student who has no program at all.
    Slight,
    /// It counts only for a problem that has no program.
    Remote,
    /// It also counts against an earlier program, or a draft.
    Real,
    /// It may be a part of the program that is there, or its rival.
    Grave,
}

pub struct Doubt<'a> {
    pub item: Item<'a>,
    /// `None` if it may be for any.
    pub problem: Option<ProblemRef>,
    pub weight: Weight,
    /// A sentence that names the file.
    pub cause: String,
}

impl Doubt<'_> {
    pub fn concerns(&self, problem: ProblemRef) -> bool {
        self.problem.is_none_or(|own| own == problem)
    }
}

pub fn doubt<'a>(item: &Item<'a>, tester: &Tester) -> Option<Doubt<'a>> {
    let (weight, cause) = match (&item.entry.kind, item.hand_in.label.form) {
        (Kind::Source(_) | Kind::Header(_) | Kind::Skipped(_) | Kind::EmptyFolder, _) => return None,
        (Kind::Unreadable(cause), _) => {
            let is_source =
                tester.judge.languages().0.iter().any(|language| {
                    language.is_source(item.name().as_ref()) || language.is_header(item.name().as_ref())
                });
            (if is_source { Weight::Grave } else { Weight::Real }, format!("cannot be read: {cause}"))
        }
        (Kind::SymbolicLink, _) => (Weight::Real, "is a link, and links are not followed".to_owned()),
        (Kind::Foreign, _) => (Weight::Real, unknown_kind(tester)),
        (Kind::Unknown(_, Holds::Code), Form::Typed | Form::Receipt) => {
            (Weight::Real, "holds code pasted as text".into())
        }
        (Kind::Unknown(_, Holds::Code), _) if item.entry.is_write_up() => (Weight::Slight, "holds code as text".into()),
        (Kind::Unknown(_, Holds::Code), _) => (Weight::Real, unknown_kind(tester)),
        (Kind::Unknown(_, Holds::WebLink), form) => {
            let is_aside = form == Form::Upload && item.entry.is_write_up();
            (
                if is_aside { Weight::Slight } else { Weight::Real },
                "holds a link to work that is not in the download".to_owned(),
            )
        }
        (_, Form::Typed) => (Weight::Slight, "was typed into the platform, and is no source file".to_owned()),
        (Kind::Unknown(_, Holds::Nothing), _) | (_, Form::Receipt) => return None,
        _ if has_a_problems_name(item, tester) => (Weight::Remote, unknown_kind(tester)),
        (Kind::Unknown(_, Holds::Binary), _) if !looks_like_litter(item.name()) => {
            (Weight::Slight, unknown_kind(tester))
        }
        (Kind::Unknown(..) | Kind::Document, _) => return None,
    };
    let mentioned = || match &item.entry.kind {
        Kind::Unknown(file, Holds::Code) => tester.mentions(&files::read(file, MIB).ok()?).clear,
        _ => None,
    };
    Some(Doubt {
        item: item.clone(),
        problem: mentioned().or_else(|| item.named(tester.problems)),
        weight: if looks_like_litter(item.name()) { Weight::Slight } else { weight },
        cause: format!("{} {cause}", item.shown()),
    })
}

fn unknown_kind(tester: &Tester) -> String {
    format!("is not a zip, a tar file or a source in a known language ({})", tester.judge.languages().extensions())
}

/// As `pots.docx` or `pots.exe`, but not `pots report.pdf`.
fn has_a_problems_name(item: &Item, tester: &Tester) -> bool {
    let name = stem(item.name());
    let may_follow_student = item.is_named_after_student() && !item.hand_in.node.is_folder;
    let is_whole =
        |mention: &Mention| mention.span.end == name.len() && (mention.span.start == 0 || may_follow_student);
    tester.problems.mentions(name).last().is_some_and(is_whole) && !item.entry.is_data()
}
