//! Finding the student's other files that a program is made of.

use super::neighbours::{Neighbours, folder_of, folders_above};
use super::source::{Part, SourceFile};
use crate::basics::files::{AtPath, FileError};
use crate::build::language::Language;
use relative_path::{RelativePath, RelativePathBuf};
use std::collections::{BTreeSet, HashSet, VecDeque};
use std::io;
use std::path::Path;

const MAX_SOURCE_FILES: usize = 256;
/// The folders into which a C or C++ project is split, and that its own build would search.
const PROJECT_FOLDERS: [&str; 8] = ["include", "includes", "inc", "header", "headers", "src", "source", "lib"];
/// What a Rust or Python module is called when it is a folder.
const FOLDER_MODULES: [&str; 2] = ["mod", "__init__"];

pub fn is_project_folder(name: &str) -> bool {
    PROJECT_FOLDERS.iter().any(|known| known.eq_ignore_ascii_case(name))
}

pub struct Gatherer<'a> {
    language: &'a Language,
    neighbours: &'a Neighbours,
    /// The main file comes first.
    pub files: Vec<SourceFile>,
    /// Where headers were found that do not lie where the compiler looks by itself.
    pub header_folders: Vec<RelativePathBuf>,
}

/// How well a program fits a file that has no `main`. The first field weighs most.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Claim {
    includes_its_namesake: bool,
    /// How many of the headers that the file includes the program includes too.
    shared_headers: usize,
    /// How many letters their paths start with alike, as in `pots.c` and `pots_moves.c`.
    shared_letters: usize,
}

impl<'a> Gatherer<'a> {
    /// Gathers `main`, and what it imports.
    pub fn new(language: &'a Language, neighbours: &'a Neighbours, main: SourceFile) -> Result<Self, FileError> {
        let mut gatherer = Self { language, neighbours, files: vec![main], header_folders: Vec::new() };
        gatherer.add_imports(0)?;
        Ok(gatherer)
    }

    /// Adds what the files from number `next` on import, and what those import in turn.
    fn add_imports(&mut self, mut next: usize) -> Result<(), FileError> {
        while let Some(file) = self.files.get(next).cloned() {
            next += 1;
            if self.language.family.is_c_or_cpp() {
                self.add_headers(&file)?;
            } else {
                self.add_modules(&file)?;
            }
        }
        Ok(())
    }

    fn add(&mut self, file: SourceFile) -> Result<(), FileError> {
        if self.files.len() == MAX_SOURCE_FILES {
            let cause = format!("the program has more than the limit of {MAX_SOURCE_FILES} files");
            return Err(io::Error::other(cause)).at(self.files[0].own_path.as_str().as_ref());
        }
        self.files.push(file);
        Ok(())
    }

    fn has(&self, origin: &Path) -> bool {
        self.files.iter().any(|file| file.origin == origin)
    }

    fn add_headers(&mut self, file: &SourceFile) -> Result<(), FileError> {
        let path = RelativePath::new(&file.path);
        let folders = self.project_folders(path);
        for name in imported_names(self.language, file).iter().filter(|name| !Path::new(name).is_absolute()) {
            let found = folders.iter().find_map(|folder| {
                let (own_path, origin) = self.neighbours.find(&folder.join_normalized(name))?;
                Some((folder, own_path, origin))
            });
            let Some((folder, own_path, origin)) = found else { continue };
            let is_header = self.language.is_header(name.as_ref());
            if !is_header && !self.language.is_source(name.as_ref()) {
                continue;
            }
            // It is built under the name that was written, whose letter case may differ.
            let path = folder.join_normalized(name).into_string();
            if origin != self.files[0].origin && !self.files.iter().any(|known| known.path == path) {
                let header = SourceFile { path, ..SourceFile::read(&own_path, &origin, Part::Imported)? };
                // Another program beside this one may be another student's.
                if !is_header && header.has_entry(self.language) {
                    continue;
                }
                self.add(header)?;
            }
            if !self.header_folders.contains(folder) {
                self.header_folders.push(folder.clone());
            }
        }
        Ok(())
    }

    /// The folders above `path` and the project folders in each, the nearest first.
    fn project_folders(&self, path: &RelativePath) -> Vec<RelativePathBuf> {
        let mut folders = Vec::new();
        for above in folders_above(path) {
            folders.push(above.to_owned());
            let listing = self.neighbours.list(above);
            let inside = listing.folders.iter().filter(|folder| folder.file_name().is_some_and(is_project_folder));
            folders.extend(inside.cloned());
        }
        folders
    }

    /// Adds each file whose path is made of words that `file` imports. Going by the files that
    /// are there keeps the work small, however long the imports are.
    fn add_modules(&mut self, file: &SourceFile) -> Result<(), FileError> {
        let names = imported_names(self.language, file);
        let words: HashSet<_> = names.iter().flat_map(|name| words(name)).collect();
        // The nearest come first, since only one Java class of a name is built.
        let mut open: VecDeque<_> = folders_above(&file.own_path).map(RelativePath::to_owned).collect();
        open.extend([folder_of(&self.files[0].own_path).to_owned(), file.own_path.with_extension("")]);
        while let Some(folder) = open.pop_front() {
            let listing = self.neighbours.list(&folder);
            let is_imported = |name: Option<&str>| name.is_some_and(|name| words.contains(name));
            for (path, origin) in &listing.files {
                let is_folder_module = path.file_stem().is_some_and(|stem| FOLDER_MODULES.contains(&stem));
                let name = if is_folder_module { folder.file_name() } else { path.file_stem() };
                if is_imported(name) && path.extension() == Some(self.language.extension()) && !self.has(origin) {
                    self.add(SourceFile::read(path, origin, Part::Imported)?)?;
                }
            }
            open.extend(listing.folders.iter().filter(|inner| is_imported(inner.file_name())).cloned());
        }
        Ok(())
    }

    /// Adds the C or C++ files that have no `main`, and include one of the program's headers.
    pub fn add_units(&mut self) -> Result<(), FileError> {
        if !self.language.family.is_c_or_cpp() || self.files.len() == 1 {
            return Ok(());
        }
        let (programs, mut parts): (Vec<_>, Vec<_>) =
            self.sources_nearby()?.into_iter().partition(|nearby| nearby.files[0].has_entry(self.language));
        // A unit can bring in more headers, and so more units.
        while let Some(index) = parts.iter().position(|part| self.claim_to(part).is_some()) {
            let mut part = parts.remove(index);
            let claim = self.claim_to(&part);
            let is_rivalled = programs.iter().any(|program| program.claim_to(&part) > claim);
            let mut unit = part.files.swap_remove(0);
            unit.part = match claim {
                Some(Claim { includes_its_namesake: true, .. }) => Part::Unit,
                _ if is_rivalled => Part::UnlikelyUnit,
                _ => Part::LikelyUnit,
            };
            if !self.has(&unit.origin) {
                self.add(unit)?;
                self.add_imports(self.files.len() - 1)?;
            }
        }
        Ok(())
    }

    /// The other sources of the project, each with what it includes.
    fn sources_nearby(&self) -> Result<Vec<Self>, FileError> {
        let mut folders: BTreeSet<_> = self.files.iter().map(|file| folder_of(&file.own_path).to_owned()).collect();
        folders.extend(self.project_folders(&self.files[0].own_path));
        let mut sources = Vec::new();
        for folder in folders {
            for (path, origin) in &self.neighbours.list(&folder).files {
                if !self.language.is_source(path.as_str().as_ref()) || self.has(origin) {
                    continue;
                }
                let file = SourceFile::read(path, origin, Part::Unit);
                match file.and_then(|file| Self::new(self.language, self.neighbours, file)) {
                    Ok(source) => sources.push(source),
                    Err(error) if self.includes_namesake_of(path) => {
                        return Err(io::Error::other(format!("{path}: {}", error.source))).at(&error.path);
                    }
                    Err(_) => {}
                }
            }
        }
        Ok(sources)
    }

    /// `None` if the two have no header in common.
    fn claim_to(&self, part: &Self) -> Option<Claim> {
        let (own, other) = (&self.files[0].own_path, &part.files[0].own_path);
        let shared_headers = part.files[1..].iter().filter(|header| self.has(&header.origin)).count();
        let includes_its_namesake = self.includes_namesake_of(other);
        let letters = own.as_str().chars().zip(other.as_str().chars());
        let shared_letters = letters.take_while(|(own, other)| own.eq_ignore_ascii_case(other)).count();
        (shared_headers > 0).then_some(Claim { includes_its_namesake, shared_headers, shared_letters })
    }

    /// Whether `queue.h` is among the headers, for `queue.c`.
    fn includes_namesake_of(&self, path: &RelativePath) -> bool {
        let stem = |path: &RelativePath| path.file_stem().map(str::to_lowercase);
        self.files.iter().any(|file| file.part == Part::Imported && stem(&file.own_path) == stem(path))
    }
}

fn imported_names(language: &Language, file: &SourceFile) -> BTreeSet<String> {
    let mut text = String::from_utf8_lossy(&file.content);
    // The pattern is slow, and few lines can match it.
    if language.family.is_c_or_cpp() {
        text = text.split_inclusive('\n').filter(|line| line.contains("include")).collect();
    }
    let imports = language.imports.iter().flat_map(|imports| imports.0.captures_iter(&text));
    imports.filter_map(|found| Some(found.get(1)?.as_str().to_owned())).collect()
}

pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|symbol: char| !symbol.is_alphanumeric() && symbol != '_').filter(|word| !word.is_empty())
}
