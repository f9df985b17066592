//! A program's source files: the one handed in, and those of the student's own that it uses.

use super::comments::without_comments;
use super::java;
use super::neighbours::{Neighbours, folder_of, joined};
use crate::basics::files::{self, FileError};
use crate::basics::limits::MIB;
use crate::basics::text::{self, pattern};
use crate::build::language::{Family, Language};
use relative_path::RelativePathBuf;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub const MAX_SOURCE_BYTES: u64 = MIB;
const MAX_SOURCE_FILES: usize = 64;

#[derive(Clone)]
pub struct Source {
    pub language: Arc<Language>,
    /// What the student called the main file.
    pub shown_name: String,
    /// The main file comes first.
    pub files: Vec<SourceFile>,
}

#[derive(Clone, serde::Serialize)]
pub struct SourceFile {
    /// Inside the build folder.
    pub path: String,
    pub content: Vec<u8>,
    /// Whether it is named on the compiler's command line.
    pub is_unit: bool,
    /// Where it was read from, which may be gone by now.
    #[serde(skip)]
    pub origin: PathBuf,
    /// Its path among the student's files.
    #[serde(skip)]
    pub own_path: RelativePathBuf,
    /// The bytes that the student saved, before they were decoded.
    #[serde(skip)]
    pub original: Arc<[u8]>,
}

impl SourceFile {
    fn new(path: &str, original: Vec<u8>, is_unit: bool) -> Self {
        Self {
            path: path.to_owned(),
            own_path: path.into(),
            original: original.as_slice().into(),
            content: text::decode(original),
            is_unit,
            origin: PathBuf::new(),
        }
    }

    fn read(path: &str, origin: &Path, is_unit: bool) -> Result<Self, FileError> {
        Ok(Self { origin: origin.to_owned(), ..Self::new(path, files::read(origin, MAX_SOURCE_BYTES)?, is_unit) })
    }
}

/// Compilers get the bytes as they are, but none of them reads UTF-16.
fn read(path: &Path) -> Result<Vec<u8>, FileError> {
    files::read(path, MAX_SOURCE_BYTES).map(text::decode)
}

/// Whether a file of this language can be a program, and not only a module.
pub fn is_program(language: &Language, path: &Path) -> bool {
    let has_entry =
        |entry: &regex_lite::Regex| read(path).map_or(true, |source| entry.is_match(&without_comments(&source)));
    language.entry.as_ref().is_none_or(|entry| has_entry(&entry.0))
}

impl Source {
    /// A program of one file.
    pub fn of_text(language: &Arc<Language>, shown_name: &str, content: Vec<u8>) -> Self {
        let main = SourceFile::new(shown_name, content, true);
        let mut source = Self { language: Arc::clone(language), shown_name: shown_name.to_owned(), files: vec![main] };
        source.place_files();
        source
    }

    /// The program whose main file is at `origin`, and is called `name` among its neighbours.
    pub fn gather(
        language: &Arc<Language>,
        name: &str,
        origin: &Path,
        neighbours: &Neighbours,
    ) -> Result<Self, FileError> {
        let main = SourceFile::read(name, origin, true)?;
        let shown_name = text::visible(name.rsplit('/').next().unwrap_or(name));
        let mut source = Self { language: Arc::clone(language), shown_name, files: vec![main] };
        source.add_imports(0, neighbours)?;
        if source.is_c_family() && source.files.len() > 1 {
            let known = source.files.len();
            source.add_implementations(neighbours);
            source.add_imports(known, neighbours)?;
        }
        source.place_files();
        Ok(source)
    }

    /// The same program with one more file to compile.
    pub fn with_unit(&self, stem: &str, code: &str) -> Self {
        let mut source = self.clone();
        let path = format!("src/{stem}.{}", self.language.extension());
        source.files.push(SourceFile::new(&path, code.into(), true));
        source
    }

    pub fn main(&self) -> &SourceFile {
        &self.files[0]
    }

    pub fn units(&self) -> impl Iterator<Item = &str> {
        self.files.iter().filter(|file| file.is_unit).map(|file| file.path.as_str())
    }

    fn is_c_family(&self) -> bool {
        matches!(self.language.family, Family::C | Family::Cpp)
    }

    fn has(&self, path: &str) -> bool {
        self.files.iter().any(|file| file.path == path)
    }

    /// Adds what the files from number `next` on import, and what those import in turn.
    fn add_imports(&mut self, mut next: usize, neighbours: &Neighbours) -> Result<(), FileError> {
        while let Some(file) = self.files.get(next) {
            next += 1;
            for path in self.imported_paths(file) {
                let Some(origin) = neighbours.find(&path, self.is_c_family()) else { continue };
                // Another program beside this one may be another student's.
                let is_rival = || self.is_c_family() && is_program(&self.language, &origin);
                let is_own =
                    self.language.is_header(path.as_ref()) || (self.language.is_source(path.as_ref()) && !is_rival());
                if is_own && !self.has(&path) && origin != self.main().origin && self.files.len() < MAX_SOURCE_FILES {
                    self.files.push(SourceFile::read(&path, &origin, false)?);
                }
            }
        }
        Ok(())
    }

    /// Adds the C or C++ files that include one of the program's headers and have no `main`.
    fn add_implementations(&mut self, neighbours: &Neighbours) {
        let folders: BTreeSet<_> = self.files.iter().map(|file| folder_of(&file.path).to_owned()).collect();
        for (path, origin) in folders.iter().flat_map(|folder| neighbours.list(folder).to_vec()) {
            if !self.language.is_source(path.as_ref()) || self.has(&path) || is_program(&self.language, &origin) {
                continue;
            }
            let Ok(file) = SourceFile::read(&path, &origin, true) else { continue };
            let is_known = |path: &String| self.files.iter().any(|known| known.path.eq_ignore_ascii_case(path));
            if self.imported_paths(&file).iter().any(is_known) && self.files.len() < MAX_SOURCE_FILES {
                self.files.push(file);
            }
        }
    }

    /// Every place where something that `file` imports might lie.
    fn imported_paths(&self, file: &SourceFile) -> BTreeSet<String> {
        let Some(imports) = &self.language.imports else { return BTreeSet::new() };
        let text = String::from_utf8_lossy(&file.content);
        let names: BTreeSet<_> =
            imports.0.captures_iter(&text).filter_map(|found| Some(found.get(1)?.as_str())).collect();
        let own_folder = folder_of(&file.path);
        let stem = file.path.rsplit_once('.').map_or("", |(stem, _)| stem);
        let (folders, files): (_, Vec<_>) = if self.is_c_family() {
            (vec![own_folder], names.into_iter().map(str::to_owned).collect())
        } else {
            let folders = vec![own_folder, folder_of(own_folder), folder_of(&self.main().path), stem];
            (folders, names.iter().flat_map(|name| module_files(&self.language, name)).collect())
        };
        folders.iter().flat_map(|folder| files.iter().filter_map(|file| joined(folder, file))).collect()
    }

    /// Moves the files to where they are built. The main file gets a plain name, the same for everyone.
    fn place_files(&mut self) {
        let mut shared = folder_of(&self.main().path).to_owned();
        while !shared.is_empty() && !self.files.iter().all(|file| Path::new(&file.path).starts_with(&shared)) {
            shared = folder_of(&shared).to_owned();
        }
        let extension = self.language.extension();
        for (index, file) in self.files.iter_mut().enumerate() {
            let path = file.path[shared.len()..].trim_start_matches('/');
            let placed = match (self.language.family, index) {
                (Family::Java, 0) => java::required_path(&file.content, "Main"),
                (Family::Java, _) => java::required_path(
                    &file.content,
                    &Path::new(path).file_stem().unwrap_or_default().to_string_lossy(),
                ),
                (_, 0) => joined(folder_of(path), &format!("submission.{extension}")).unwrap_or_default(),
                _ => path.to_owned(),
            };
            file.path = format!("src/{placed}");
            // Python refuses a file that is not UTF-8 and names no encoding, even if only a comment is at fault.
            if self.language.family == Family::Python {
                let text = String::from_utf8_lossy(&file.content);
                if !text.lines().take(2).any(|line| pattern!(r"^\s*#.*coding[:=]").is_match(line)) {
                    file.content = text.into_owned().into_bytes();
                }
            }
        }
        let mut taken = BTreeSet::new();
        self.files.retain(|file| taken.insert(file.path.clone()));
    }

    /// Calls the files in a tool's message what the student called them.
    pub fn with_own_names(&self, message: &str) -> String {
        message.replace(&self.main().path, &self.shown_name)
    }
}

/// The files that an import such as `util`, `a.b.C` or `pkg import grid` could mean.
fn module_files(language: &Language, import: &str) -> Vec<String> {
    const MOST_PARTS: usize = 8;
    let is_name = |symbol: char| symbol.is_alphanumeric() || symbol == '_';
    let parts: Vec<_> = import.split(|symbol| !is_name(symbol)).filter(|part| !["", "import"].contains(part)).collect();
    let extension = language.extension();
    let mut files = Vec::new();
    for start in 0..parts.len() {
        for end in start + 1..=parts.len().min(start + MOST_PARTS) {
            let module = parts[start..end].join("/");
            files.extend(["", "/mod", "/__init__"].map(|index| format!("{module}{index}.{extension}")));
        }
    }
    files
}
