//! A program's source files: the one handed in, and those of the student's own that it uses.

use super::comments::without_comments;
use super::gather::Gatherer;
use super::java;
use super::neighbours::{Neighbours, folder_of, folders_above};
use crate::basics::files::{self, FileError};
use crate::basics::limits::MIB;
use crate::basics::text;
use crate::build::language::{Family, Language};
use relative_path::{RelativePath, RelativePathBuf};
use serde::Serialize;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub const MAX_SOURCE_BYTES: u64 = MIB;
/// Where the sources lie in a build folder.
pub const SOURCE_FOLDER: &str = "src";

#[derive(Clone)]
pub struct Source {
    pub language: Arc<Language>,
    /// What the student called the main file.
    pub shown_name: String,
    /// The main file comes first.
    pub files: Vec<SourceFile>,
    /// Where a C compiler must also look for headers, inside the build folder.
    pub(super) header_folders: Vec<String>,
}

#[derive(Clone, Serialize)]
pub struct SourceFile {
    /// Inside the build folder.
    pub path: String,
    /// In UTF-8.
    #[serde(with = "serde_bytes")]
    pub content: Vec<u8>,
    pub(super) part: Part,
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

/// How a file comes into the program. A unit is named on the compiler's command line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub enum Part {
    /// The main file, or one that is named after a header of the program.
    Unit,
    /// It has no `main`, and includes a header of the program.
    LikelyUnit,
    /// The same, but another program that is beside it has the better claim.
    UnlikelyUnit,
    Imported,
}

impl SourceFile {
    fn new(path: &RelativePath, original: Vec<u8>, part: Part) -> Self {
        Self {
            path: path.to_string(),
            content: decode(&original).into_bytes(),
            part,
            origin: PathBuf::new(),
            own_path: path.to_owned(),
            original: original.into(),
        }
    }

    pub(super) fn read(path: &RelativePath, origin: &Path, part: Part) -> Result<Self, FileError> {
        Ok(Self { origin: origin.to_owned(), ..Self::new(path, files::read(origin, MAX_SOURCE_BYTES)?, part) })
    }

    pub(super) fn has_entry(&self, language: &Language) -> bool {
        let Some(entry) = &language.entry else { return true };
        let code = without_comments(&self.content);
        // Searching a whole class's sources is slow, so the likeliest line goes first.
        code.lines().rfind(|line| line.contains("main")).is_some_and(|line| entry.0.is_match(line))
            || entry.0.is_match(&code)
    }
}

/// In GBK, Big5 and Shift-JIS a character can end in the byte of a backslash, which joins the next
/// line to a comment. A few such characters are too little to tell them from a Western encoding,
/// so the detector is told to expect what Hong Kong's pages use, which is both GBK and Big5.
fn decode(bytes: &[u8]) -> String {
    text::guess_encoding(bytes, Some(b"hk")).decode(bytes).0.into_owned()
}

/// Whether a file of this language can be a program, and not only a module.
pub fn is_program(language: &Language, path: &Path) -> bool {
    // A module that is too large to build is still no program, so that the limit is what gets reported.
    let file = files::read(path, 16 * MAX_SOURCE_BYTES).map(|bytes| SourceFile::new("".as_ref(), bytes, Part::Unit));
    file.map_or(true, |file| file.has_entry(language))
}

impl Source {
    /// A program of one file.
    pub fn of_text(language: &Arc<Language>, shown_name: &str, content: Vec<u8>) -> Self {
        Self::placed(language, vec![SourceFile::new(shown_name.as_ref(), content, Part::Unit)], &[])
    }

    /// The program whose main file is at `origin`, and is called `name` among its neighbours.
    pub fn gather(
        language: &Arc<Language>,
        name: &str,
        origin: &Path,
        neighbours: &Neighbours,
    ) -> Result<Self, FileError> {
        let mut gatherer = Gatherer::new(language, neighbours, SourceFile::read(name.as_ref(), origin, Part::Unit)?)?;
        gatherer.add_units()?;
        Ok(Self::placed(language, gatherer.files, &gatherer.header_folders))
    }

    /// Moves the files to where they are built. The main file gets a plain name, the same for everyone.
    fn placed(language: &Arc<Language>, mut files: Vec<SourceFile>, header_folders: &[RelativePathBuf]) -> Self {
        let main = RelativePathBuf::from(&files[0].path);
        let paths = || files.iter().map(|file| file.path.as_ref()).chain(header_folders.iter().map(AsRef::as_ref));
        let holds_all = |folder: &&RelativePath| paths().all(|path: &RelativePath| path.starts_with(folder));
        let top = folders_above(&main).find(holds_all).unwrap_or(folder_of(&main));
        let moved = |path: &RelativePath| RelativePath::new(SOURCE_FOLDER).join(path.strip_prefix(top).unwrap_or(path));
        for (index, file) in files.iter_mut().enumerate() {
            let path = RelativePath::new(&file.path);
            let placed = if language.family == Family::Java {
                let fallback_name = path.file_stem().filter(|_| index > 0).unwrap_or("Main");
                RelativePath::new(SOURCE_FOLDER).join(java::required_path(&file.content, fallback_name))
            } else if index == 0 {
                moved(folder_of(path)).join(format!("submission.{}", language.extension()))
            } else {
                moved(path)
            };
            file.path = placed.normalize().into_string();
        }
        let mut taken = BTreeSet::new();
        files.retain(|file| taken.insert(file.path.clone()));
        Self {
            language: Arc::clone(language),
            shown_name: text::visible(main.file_name().unwrap_or_default()),
            files,
            header_folders: header_folders.iter().map(|folder| moved(folder).normalize().into_string()).collect(),
        }
    }

    /// The same program with one more file to compile.
    pub fn with_unit(&self, stem: &str, code: &str) -> Self {
        let mut source = self.clone();
        let path = RelativePath::new(SOURCE_FOLDER).join(stem).with_extension(self.language.extension());
        source.files.push(SourceFile::new(&path, code.into(), Part::Unit));
        source
    }

    pub fn main(&self) -> &SourceFile {
        &self.files[0]
    }

    /// The files to compile that are at least as sure to belong as `least`.
    pub(super) fn units(&self, least: Part) -> Vec<&str> {
        self.files.iter().filter(|file| file.part <= least).map(|file| file.path.as_str()).collect()
    }

    /// Calls the files in a tool's message what the student called them.
    pub fn with_own_names(&self, message: &str) -> String {
        message.replace(&self.main().path, &self.shown_name)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use encoding_rs::{BIG5, EUC_KR, GBK, SHIFT_JIS, UTF_8, WINDOWS_1251, WINDOWS_1252};

    #[test]
    fn no_character_turns_into_a_backslash() {
        let words = [
            (SHIFT_JIS, "表 能 十 ソ 予 構 到達可能 状態の表 最短の手順を求めることが可能"),
            (BIG5, "功 許 蓋 成功 允許 覆蓋 判斷是否成功"),
            (GBK, "乗 運 誠 廣度優先搜索運"),
            (WINDOWS_1252, "é Größe déjà"),
        ];
        for (encoding, words) in words {
            for (word, line_end) in words.split(' ').flat_map(|word| [(word, "\n"), (word, "\r\n")]) {
                let text = decode(&encoding.encode(&format!("int a; // {word}{line_end}int b;")).0);
                assert!(!text.contains('\\') && text.ends_with(&format!("{line_end}int b;")), "{word}: {text}");
            }
        }
    }

    #[test]
    fn a_name_stays_a_name() {
        let words = [
            (GBK, "水壶 倒水 节点 队列 主类 解"),
            (BIG5, "水壺 倒水 節點 狀態 主程式 功課"),
            (SHIFT_JIS, "水差し 状態 表 ノード 解答"),
            (EUC_KR, "물통 상태"),
            (WINDOWS_1251, "Кувшин Узел"),
            (WINDOWS_1252, "Krüge État Nœud Größe"),
            (UTF_8, "水壶 Krüge"),
        ];
        for (encoding, words) in words {
            for word in words.split(' ') {
                let text = decode(&encoding.encode(&format!("class {word} {{}}")).0);
                let name = text.strip_prefix("class ").and_then(|rest| rest.strip_suffix(" {}"));
                assert!(name.is_some_and(|name| name.chars().all(char::is_alphabetic)), "{word}: {text}");
            }
        }
    }
}
