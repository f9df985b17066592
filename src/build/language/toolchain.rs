//! Finding the real program behind a command's name, and the files that it needs.

use crate::basics::cache;
use crate::basics::parallel::lock;
use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::{Arc, Mutex};

/// They pass for compilers, and keep a store of their own that a confined build cannot reach.
const COMPILER_CACHES: [&str; 3] = ["ccache", "sccache", "distcc"];

#[derive(Debug)]
pub struct Tool {
    pub path: PathBuf,
    pub version: String,
    /// Changes when the tool does.
    pub identity: String,
    /// What it needs to run.
    pub runtime: Vec<PathBuf>,
    /// What it needs besides, to compile.
    pub build_files: Vec<PathBuf>,
}

/// Each tool is looked up once.
#[derive(Default)]
pub struct Toolchains(Mutex<HashMap<String, Result<Arc<Tool>, String>>>);

impl Toolchains {
    pub fn find(&self, name: &str) -> Result<Arc<Tool>, String> {
        lock(&self.0).entry(name.to_owned()).or_insert_with(|| find(name).map(Arc::new)).clone()
    }
}

fn find(name: &str) -> Result<Tool, String> {
    let is_real = |real: &Path| !COMPILER_CACHES.iter().any(|cache| real.ends_with(cache));
    // A relative entry of PATH could name a student's file.
    let search_path = std::env::var_os("PATH").unwrap_or_default();
    let search_path = std::env::join_paths(std::env::split_paths(&search_path).filter(|entry| entry.is_absolute()));
    let mut path = (which::which_in_all(name, search_path.ok(), "/").into_iter().flatten())
        .find(|path| fs::canonicalize(path).is_ok_and(|real| is_real(&real)))
        .ok_or_else(|| format!("`{name}` is not installed, or not on PATH"))?;
    let base = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let (mut version, mut prefixes) = (String::new(), Vec::new());

    // Shims such as pyenv's and rustup's start other processes, so ask where the real one is.
    if base.starts_with("python") || base.starts_with("pypy") {
        let script = "import sys; print(sys.executable); print('Python ' + sys.version.split()[0]); print(getattr(sys, 'base_prefix', sys.prefix))";
        let answer = ask(&path, &["-E", "-S", "-c", script])?;
        let mut lines = answer.lines();
        path = lines.next().unwrap_or_default().into();
        version = lines.next().unwrap_or_default().into();
        prefixes.extend(lines.map(PathBuf::from));
        prefixes.extend(prefix_of(&path).filter(|prefix| prefix.join("pyvenv.cfg").is_file()));
    } else if base == "rustc"
        && fs::canonicalize(&path).is_ok_and(|real| !prefix_of(&real).is_some_and(has_rust_library))
    {
        path = Path::new(ask(&path, &["--print", "sysroot"])?.trim_end()).join("bin/rustc");
    }
    let real = fs::canonicalize(&path).map_err(|error| format!("{}: {error}", path.display()))?;
    prefixes.extend(prefix_of(&real));
    if ["gcc", "++", "clang", "rustc"].iter().any(|mark| base.contains(mark)) || base == "cc" {
        version = ask(&path, &["--version"])?.lines().next().unwrap_or_default().into();
    } else if base.starts_with("java") {
        // Starting a JVM only to ask would cost as much as a run.
        let release = prefixes.iter().flat_map(|prefix| fs::read_to_string(prefix.join("release"))).collect::<String>();
        let number = release.lines().find_map(|line| line.strip_prefix("JAVA_VERSION="));
        version = format!("Java {}", number.unwrap_or_default().trim_matches('"'));
    }

    let below = |names: &[&str]| {
        prefixes.iter().flat_map(|prefix| names.iter().map(|name| prefix.join(name))).collect::<Vec<_>>()
    };
    let mut runtime = below(&["lib", "lib64", "jre", "conf", "release", "pyvenv.cfg"]);
    runtime.push(real.clone());
    // Distributions move a runtime's settings to /etc and link to them.
    for family in ["java", "python", "pypy"].into_iter().filter(|family| base.starts_with(family)) {
        runtime.extend(entries(Path::new("/etc"), |name| name.starts_with(family) || name == "crypto-policies"));
    }
    let mut build_files = below(&["libexec", "include"]);
    for prefix in &prefixes {
        build_files.extend(entries(prefix, |name| name.contains("-linux-")));
        if prefix.join("libexec/gcc").is_dir() {
            build_files.push(prefix.join("bin"));
        }
    }
    let identity = format!("{} {version} {}", real.display(), cache::file_stamp(&real));
    Ok(Tool { path, version, identity, runtime, build_files })
}

/// The folder above the `bin` that holds a program.
fn prefix_of(program: &Path) -> Option<PathBuf> {
    program.parent().filter(|folder| folder.ends_with("bin"))?.parent().map(Path::to_owned)
}

fn has_rust_library(prefix: PathBuf) -> bool {
    prefix.join("lib/rustlib").is_dir()
}

fn entries(folder: &Path, is_wanted: impl Fn(&str) -> bool) -> impl Iterator<Item = PathBuf> {
    let listing = fs::read_dir(folder).into_iter().flatten().flatten();
    listing.filter(move |entry| is_wanted(&entry.file_name().to_string_lossy())).map(|entry| entry.path())
}

fn ask(tool: &Path, arguments: &[&str]) -> Result<String, String> {
    // Not in the current folder, where a student's `rust-toolchain.toml` could choose the program.
    let answer = Command::new(tool).args(arguments).current_dir("/").stdin(Stdio::null()).output();
    match answer {
        Ok(answer) if answer.status.success() => Ok(String::from_utf8_lossy(&answer.stdout).into_owned()),
        Ok(answer) => Err(format!(
            "{} does not work: {}",
            tool.display(),
            crate::basics::text::clipped(answer.stderr.trim_ascii(), 200)
        )),
        Err(error) => Err(format!("{} does not start: {error}", tool.display())),
    }
}
