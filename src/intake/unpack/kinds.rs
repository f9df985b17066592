//! What a file is, by its name or else by its start.

use super::entry::{Holds, Skip};
use crate::basics::files::{self, without_txt};
use crate::basics::text;
use crate::build::language::Languages;
use crate::intake::names::is_among;
use bstr::ByteSlice;
use relative_path::RelativePath;

/// What tools and systems leave behind, in lower case.
const LITTER: &str = "__macosx __pycache__ .ds_store thumbs.db desktop.ini cmakefiles node_modules site-packages \
    dist-packages .git .github .hg .svn .vs .gradle .mvn .cache .tox .mypy_cache \
    .pytest_cache .ruff_cache .trashes .spotlight-v100 .fseventsd";
/// A folder with one of these in it is a virtual environment, whatever it is called.
pub const ENVIRONMENT_SIGNS: [&str; 2] = ["pyvenv.cfg", "conda-meta"];
const ENVIRONMENT_NAMES: &str = "venv .venv .env";
/// Only these are skipped, since some students make the environment in the folder of their program.
const ENVIRONMENT_PARTS: &str = "bin scripts lib lib64 libs library dlls include share etc man ssl tools conda-meta";

const DOCUMENTS: &str = "pdf doc docx odt rtf pages ppt pptx xls xlsx ods csv tsv png jpg jpeg gif bmp svg heic webp \
    mp4 mov in out ans dat log json xml toml cfg ini lock exe o obj a so dll lib pdb ilk idb gch class pyc swp swo \
    sln suo vcxproj filters user cbp depend layout dev win iml cmake plist";
const FOREIGN: &str = "rar 7z gz bz2 xz zst lz lzh zipx cab arj ace sit sitx iso dmg jar \
    go js ts cs kt pas rb php swift hs scala lua pl jl ml m r vb f90 ipynb";

/// Prose about a program seldom has two of these.
const CODE_SIGNS: [&str; 16] = [
    "#include",
    "main(",
    "main (",
    "scanf(",
    "printf(",
    "puts(",
    "cout",
    "System.in",
    "System.out",
    "input(",
    "sys.stdin",
    "print(",
    "def ",
    "return 0",
    ");\n",
    "):\n",
];
const SNIFFED_BYTES: usize = 8 << 10;
/// A longer text with an address in it is about something else.
const LONGEST_LINK_NOTE: usize = 1 << 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ByName {
    Source,
    Header,
    Archive,
    Document,
    Foreign,
    Unknown,
}

pub fn by_name(name: &str, languages: &Languages) -> ByName {
    let (plain, extension) = (without_txt(name).as_ref(), files::extension(name.as_ref()));
    if languages.of_file(plain).is_some() {
        ByName::Source
    } else if languages.0.iter().any(|language| language.is_header(plain)) {
        ByName::Header
    } else if super::archive::stem(name).is_some() {
        ByName::Archive
    } else if is_among(DOCUMENTS, &extension) {
        ByName::Document
    } else if is_among(FOREIGN, &extension) {
        ByName::Foreign
    } else {
        ByName::Unknown
    }
}

pub fn by_content(start: &[u8]) -> Holds {
    let text = text::decode(start[..start.len().min(SNIFFED_BYTES)].to_vec()).replace("\r", "");
    if text.trim_ascii().is_empty() {
        Holds::Nothing
    } else if text.contains(&0) {
        Holds::Binary
    } else if CODE_SIGNS.iter().filter(|sign| text.contains_str(sign)).count() > 1 {
        Holds::Code
    } else if text.len() <= LONGEST_LINK_NOTE && (text.contains_str("https://") || text.contains_str("http://")) {
        Holds::WebLink
    } else {
        Holds::Prose
    }
}

/// Why a file or folder is not even looked into. `has_sign` tells whether the folder that holds it has one of
/// `ENVIRONMENT_SIGNS`.
pub fn skip(path: &RelativePath, has_sign: impl FnOnce() -> bool) -> Option<Skip> {
    let name = path.file_name()?;
    if is_among(LITTER, name) || name.starts_with("._") {
        return Some(Skip::Litter);
    }
    let is_named_so =
        || path.parent().and_then(RelativePath::file_name).is_some_and(|f| is_among(ENVIRONMENT_NAMES, f));
    (is_among(ENVIRONMENT_PARTS, name) && (is_named_so() || has_sign())).then_some(Skip::Environment)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn code_and_links_are_told_from_other_text() {
        let texts = [
            ("#include <stdio.h>\r\nint main() {}", Holds::Code),
            ("<pre>a = input()<br>print(a)</pre>", Holds::Code),
            ("See https://example.org/lab", Holds::WebLink),
            ("The search is in main().", Holds::Prose),
            ("3 5 4\n", Holds::Prose),
            ("Rar!\0", Holds::Binary),
            ("\u{feff} \n", Holds::Nothing),
        ];
        for (text, holds) in texts {
            assert_eq!(by_content(text.as_bytes()), holds, "{text}");
        }
    }

    #[test]
    fn only_what_tools_made_is_skipped() {
        let paths = [
            ("s1/.git", false, Some(Skip::Litter)),
            ("s1/._pots.c", false, Some(Skip::Litter)),
            ("s1/.venv/Lib", false, Some(Skip::Environment)),
            ("s1/any/bin", true, Some(Skip::Environment)),
            ("s1/any/pots.py", true, None),
            ("s1/lib", false, None),
            ("~s1", false, None),
            (".s1", false, None),
        ];
        for (path, has_sign, expected) in paths {
            assert_eq!(skip(RelativePath::new(path), || has_sign), expected, "{path}");
        }
    }
}
