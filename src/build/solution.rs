//! What can be judged: a source file, a folder with one program, a script or a compiled program.

use super::gather::is_project_folder;
use super::{Neighbours, Source, is_program};
use crate::basics::files::{self, AtPath, FileError};
use crate::build::language::{Family, Language, Languages, Words};
use bstr::ByteSlice;
use relative_path::{RelativePath, RelativePathBuf};
use std::ffi::OsStr;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

#[derive(Clone)]
pub enum Solution {
    Source(Source),
    Executable(PathBuf),
}

impl Solution {
    pub fn open(path: &Path, languages: &Languages) -> Result<Self, FileError> {
        let refuse = |cause: String| Err(io::Error::other(cause)).at(path);
        let real = fs::canonicalize(path).at(path)?;
        let file = fs::metadata(&real).at(path)?;
        if file.is_dir() {
            return match main_file(path, languages).at(path)? {
                Some(main) => Self::open(&main, languages),
                None => refuse(format!(
                    "this folder does not hold exactly one program ({}). Name its main file, or use `grade` for a class",
                    languages.extensions()
                )),
            };
        }
        if file.is_file() && files::is_executable_format(&real) {
            if file.permissions().mode() & 0o111 == 0 {
                return refuse("the program is not executable; run `chmod +x` on it".into());
            }
            return Ok(Self::Executable(real));
        }
        let language =
            languages.of_file(path).cloned().or_else(|| file.is_file().then(|| of_script(&real, languages))?);
        let Some(language) = language else {
            return refuse(format!(
                "this is neither an executable nor a source in a known language ({}). --config adds a language",
                languages.extensions()
            ));
        };
        let mut name = RelativePathBuf::from(path.file_name().unwrap_or_default().to_string_lossy().as_ref());
        let mut top = real.parent().unwrap_or(&real);
        // The headers of `src/main.c` may be in `include`.
        if let (Some(folder), Some(above)) = (top.file_name().and_then(OsStr::to_str), top.parent())
            && language.family.is_c_or_cpp()
            && is_project_folder(folder)
        {
            name = RelativePath::new(folder).join(name);
            top = above;
        }
        Source::gather(&language, name.as_str(), &real, &Neighbours::under(top)).map(Self::Source)
    }

    pub fn source(&self) -> Option<&Source> {
        match self {
            Self::Source(source) => Some(source),
            Self::Executable(_) => None,
        }
    }
}

/// The file that the program in a folder starts at. Where every file could be it, as in Python, its name decides.
fn main_file(folder: &Path, languages: &Languages) -> io::Result<Option<PathBuf>> {
    let mut mains = Vec::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        let Some(language) = languages.of_file(&path) else { continue };
        if path.is_file() && !path.file_name().is_some_and(files::is_litter) && is_program(language, &path) {
            mains.push((path, language));
        }
    }
    if mains.len() > 1 {
        let is_named_so = |path: &Path| path.file_stem().is_some_and(|stem| stem == "main" || stem == "__main__");
        mains.retain(|(path, language)| language.entry.is_some() || is_named_so(path));
    }
    Ok(mains.pop().filter(|_| mains.is_empty()).map(|(path, _)| path))
}

/// The language that a `#!` line asks for.
fn of_script(path: &Path, languages: &Languages) -> Option<Arc<Language>> {
    let start = files::start_of(path);
    let line = start.strip_prefix(b"#!")?.lines().next()?.to_str().ok()?;
    let is_env = |word: &&str| word.ends_with("/env") || *word == "-S";
    let mut command: Vec<_> = line.split_whitespace().skip_while(is_env).map(str::to_owned).collect();
    let title = Path::new(command.first()?).file_name()?.to_str()?.to_owned();
    if title.starts_with("python") {
        return languages.0.iter().find(|language| language.family == Family::Python).cloned();
    }
    command.push("{dir}/{source}".into());
    Some(Arc::new(Language { title, run: Words(command), ..Language::default() }))
}
