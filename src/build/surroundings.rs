//! What a program can draw on outside its own files: headers, libraries and packages that are installed.
//! Their stamps go into every cache key, so a change to one is never hidden.

use super::gather::words;
use super::{Source, Tools};
use crate::basics::cache::{self, Key};
use crate::basics::parallel::lock;
use crate::basics::text::pattern;
use crate::build::language::Language;
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock};
use std::{fs, iter};

/// Where the linker and the loader look, whichever the toolchain.
const SYSTEM_LIBRARIES: [&str; 4] = ["/usr/lib", "/usr/lib64", "/usr/local/lib", "/etc/ld.so.cache"];
/// Nearly every C program names one of these, and they use nothing that is installed beside them.
const STANDARD_HEADERS: [&str; 15] = [
    "assert", "bits", "ctype", "float", "limits", "malloc", "math", "memory", "stdbool", "stddef", "stdint", "stdio",
    "stdlib", "string", "time",
];

/// By language, each looked at once.
#[derive(Default)]
pub struct Surroundings(Mutex<HashMap<String, Arc<Installed>>>);

struct Installed {
    /// Of all that the configuration names, and the top level of the rest.
    stamp: Key,
    libraries: Vec<PathBuf>,
    /// The headers and packages at the top of `libraries`.
    names: HashSet<String>,
    /// Of everything in `libraries`. That can be very many files, and most programs name none of them.
    whole_stamp: OnceLock<Key>,
}

impl Surroundings {
    pub fn stamp(&self, source: &Source, tools: &Tools) -> Key {
        let language = &source.language;
        let installed = Arc::clone(
            lock(&self.0).entry(language.title.clone()).or_insert_with(|| Arc::new(Installed::find(language, tools))),
        );
        let names_a_library = (source.files.iter())
            .any(|file| words(&String::from_utf8_lossy(&file.content)).any(|word| installed.names.contains(word)));
        let whole = names_a_library
            .then(|| installed.whole_stamp.get_or_init(|| cache::tree_stamp(&installed.libraries, usize::MAX)));
        cache::key(&(installed.stamp.as_bytes(), whole.map(Key::as_bytes)))
    }
}

impl Installed {
    fn find(language: &Language, tools: &Tools) -> Self {
        let tools = || tools.compiler.iter().chain(&tools.runtime);
        let libraries = distinct(tools().flat_map(|tool| &tool.libraries));
        let system = SYSTEM_LIBRARIES.map(PathBuf::from);
        let top_levels = distinct(tools().flat_map(|tool| &tool.runtime).chain(&libraries).chain(&system));
        let stamps = [cache::tree_stamp(&configured_paths(language), usize::MAX), cache::tree_stamp(&top_levels, 1)];
        let entries = libraries.iter().flat_map(fs::read_dir).flatten().flatten();
        let names = entries.filter_map(|entry| Some(words(entry.file_name().to_str()?).next()?.to_owned()));
        let is_standard = |name: &String| language.family.is_c_or_cpp() && STANDARD_HEADERS.contains(&name.as_str());
        Self {
            stamp: cache::key(&stamps.each_ref().map(Key::as_bytes)),
            names: names.filter(|name| !is_standard(name)).collect(),
            libraries,
            whole_stamp: OnceLock::new(),
        }
    }
}

fn distinct<'a>(paths: impl Iterator<Item = &'a PathBuf>) -> Vec<PathBuf> {
    let mut paths: Vec<_> = paths.cloned().collect();
    paths.sort_unstable();
    paths.dedup();
    paths
}

/// Those under `read`, and those in a command or the environment, which need no `read` without the sandbox.
fn configured_paths(language: &Language) -> Vec<PathBuf> {
    let flags = language.retry_flags.0.iter().chain(&language.checked_flags.0);
    let commands = iter::once(&language.compile).chain([&language.run]).chain(flags);
    let words = commands.flat_map(|command| &command.0).chain(&language.environment);
    words.flat_map(|word| absolute_paths(word)).map(Path::to_owned).chain(language.read.iter().cloned()).collect()
}

fn absolute_paths(word: &str) -> impl Iterator<Item = &Path> {
    let paths = pattern!(r"(?:^(?:-\w+)?|[=:,])(/[^=:,*]+)").captures_iter(word);
    paths.filter_map(|found| Some(Path::new(found.get(1)?.as_str())))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn paths_are_found_in_flags_and_variables() {
        let words: [(&str, &[&str]); 6] = [
            ("-I/course/include", &["/course/include"]),
            ("/course/lib.a", &["/course/lib.a"]),
            ("PYTHONPATH=/a:/b", &["/a", "/b"]),
            ("{dir}/classes:/course/jars/*", &["/course/jars"]),
            ("{dir}/lib", &[]),
            ("src/lib", &[]),
        ];
        for (word, paths) in words {
            assert!(absolute_paths(word).eq(paths.iter().map(Path::new)), "{word}");
        }
    }
}
