//! A download as a sorted list of entries, which can be walked as a tree.

use super::archive;
use crate::basics::files::{self, without_txt};
use relative_path::{RelativePath, RelativePathBuf};
use std::path::PathBuf;

#[derive(Debug)]
pub struct Entry {
    /// From the top of the download. An archive that was opened counts as a folder.
    pub path: RelativePathBuf,
    pub kind: Kind,
}

/// A `PathBuf` here is where the file can be read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Kind {
    Source(PathBuf),
    Header(PathBuf),
    /// Its name says nothing, so its start was looked at.
    Unknown(PathBuf, Holds),
    /// A document, a picture, data, or what a compiler made.
    Document,
    /// An archive or a source of a kind that the judge does not know.
    Foreign,
    SymbolicLink,
    Unreadable(String),
    /// A file, or a folder with all that is in it.
    Skipped(Skip),
    EmptyFolder,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Holds {
    Code,
    WebLink,
    Prose,
    Binary,
    Nothing,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Skip {
    Litter,
    Environment,
    Teachers,
    OwnReport,
}

impl Entry {
    pub fn name(&self) -> &str {
        self.path.file_name().unwrap_or_default()
    }

    /// Whether it is, or may be, somebody's program.
    pub fn is_work(&self) -> bool {
        match self.kind {
            Kind::Source(_) | Kind::Foreign | Kind::SymbolicLink | Kind::Unreadable(_) => true,
            Kind::Unknown(_, Holds::Code | Holds::WebLink) => !self.is_write_up(),
            _ => false,
        }
    }

    /// Whether it is named as a case's input or answer.
    pub fn is_data(&self) -> bool {
        ["in", "out", "ans", "dat"].contains(&&*files::extension(self.name().as_ref()))
    }

    /// These quote code and addresses as a matter of course.
    pub fn is_write_up(&self) -> bool {
        let name = self.name().to_lowercase();
        name.starts_with("readme") || ["md", "html", "htm", "rst", "tex"].contains(&&*files::extension(name.as_ref()))
    }

    /// Why it is not judged, where nothing more is known about it.
    pub fn description(&self) -> &str {
        match &self.kind {
            Kind::Source(_) | Kind::Header(_) => "no judged program uses it",
            Kind::Unknown(_, Holds::Nothing) | Kind::EmptyFolder => "it is empty",
            Kind::Unknown(..) | Kind::Document => "it is not a source file",
            Kind::Foreign => "it is of a kind that the judge cannot open or build",
            Kind::SymbolicLink => "it is a link, and links are not followed",
            Kind::Unreadable(cause) => cause,
            Kind::Skipped(Skip::Litter) => "a tool or the system made it",
            Kind::Skipped(Skip::Environment) => "it is part of a virtual environment",
            Kind::Skipped(Skip::Teachers) => "it is the teacher's own",
            Kind::Skipped(Skip::OwnReport) => "it is an earlier report of bfsjudge",
        }
    }
}

/// A file or a folder, with the entries at and below it.
#[derive(Clone, Copy, Debug)]
pub struct Node<'a> {
    pub path: &'a RelativePath,
    pub entries: &'a [Entry],
    pub is_folder: bool,
    depth: usize,
}

impl<'a> Node<'a> {
    /// `entries` are sorted by path.
    pub fn root(entries: &'a [Entry]) -> Self {
        Self { path: RelativePath::new(""), entries, is_folder: true, depth: 0 }
    }

    pub fn name(&self) -> &'a str {
        self.path.file_name().unwrap_or_default()
    }

    /// The name without the extension of a file or an archive.
    pub fn stem(&self) -> &'a str {
        if self.is_folder { archive::stem(self.name()).unwrap_or(self.name()) } else { stem(self.name()) }
    }

    pub fn is_plain_folder(&self) -> bool {
        self.is_folder && archive::stem(self.name()).is_none()
    }

    /// `None` for a folder.
    pub fn file_kind(&self) -> Option<&'a Kind> {
        self.entries.first().filter(|_| !self.is_folder).map(|entry| &entry.kind)
    }

    pub fn has_work(&self) -> bool {
        self.entries.iter().any(Entry::is_work)
    }

    pub fn children(&self) -> Vec<Self> {
        let depth = self.depth + 1;
        let mut children = Vec::new();
        let mut rest = self.entries;
        while let Some(first) = rest.first() {
            let Some(levels_below) = first.path.iter().count().checked_sub(depth) else { break };
            let path = first.path.ancestors().nth(levels_below).unwrap_or(&first.path);
            let count = match levels_below {
                0 => 1,
                _ => rest.iter().take_while(|entry| entry.path.starts_with(path)).count(),
            };
            let (entries, after) = rest.split_at(count);
            let is_folder = levels_below > 0 || first.kind == Kind::EmptyFolder;
            children.push(Self { path, entries, is_folder, depth });
            rest = after;
        }
        children
    }
}

/// A file's name without its extension, and without a `.txt` after that.
pub fn stem(name: &str) -> &str {
    const LONGEST_EXTENSION: usize = 6;
    let name = without_txt(name);
    let path = RelativePath::new(name);
    let has_extension = path.extension().is_some_and(|end| end.len() <= LONGEST_EXTENSION && !end.contains(['_', ' ']));
    archive::stem(name).or(path.file_stem().filter(|_| has_extension)).unwrap_or(name)
}

/// Entries for these paths, each of the kind that a few extensions give it.
#[cfg(test)]
pub fn listing<'a>(paths: impl IntoIterator<Item = &'a str>) -> Vec<Entry> {
    let entry = |path: &str| {
        let kind = match RelativePath::new(path).extension() {
            Some("c" | "py" | "java") => Kind::Source(path.into()),
            Some("zip") => Kind::Unreadable("it is damaged".into()),
            _ => Kind::Document,
        };
        Entry { path: path.into(), kind }
    };
    let mut entries: Vec<_> = paths.into_iter().map(entry).collect();
    entries.sort_by(|one, other| one.path.cmp(&other.path));
    entries
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stem_loses_only_the_extension() {
        let names = [("a.c", "a"), ("a.b.cpp.TXT", "a.b"), ("a.tar.gz", "a"), ("s.one_pots", "s.one_pots"), ("a", "a")];
        for (name, expected) in names {
            assert_eq!(stem(name), expected);
        }
    }

    #[test]
    fn every_entry_is_below_one_child() {
        let entries = listing(["a", "a/1.c", "a/b/2.c", "a b/3.c", "ab.c"]);
        let children = Node::root(&entries).children();
        let shape: Vec<_> = children.iter().map(|node| (node.name(), node.is_folder, node.entries.len())).collect();
        assert_eq!(shape, [("a", false, 1), ("a", true, 2), ("a b", true, 1), ("ab.c", false, 1)]);
    }
}
