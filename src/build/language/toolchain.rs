//! Finding the real program behind a command's name, and the files that it needs.

use crate::basics::cache;
use crate::basics::parallel::lock;
use std::collections::HashMap;
use std::ffi::OsString;
use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::{Arc, Mutex};

/// They pass for compilers, and keep a store of their own that a confined build cannot reach.
const COMPILER_CACHES: [&str; 3] = ["ccache", "sccache", "distcc"];

/// It is a preview there, and no longer from Java 25 on.
pub const FIRST_JAVA_WITH_INSTANCE_MAIN: u32 = 21;
const JAVA_WITH_PREVIEW_MAIN: Range<u32> = FIRST_JAVA_WITH_INSTANCE_MAIN..25;
const SYSTEM_HEADERS: [&str; 2] = ["/usr/include", "/usr/local/include"];
const ASK_PYTHON: &str = "import sys
print(sys.executable)
print('Python ' + sys.version.split()[0])
print(getattr(sys, 'base_prefix', sys.prefix))
print('\\n'.join(sys.path))";

#[derive(Debug, Default)]
pub struct Tool {
    pub path: PathBuf,
    pub version: String,
    /// Changes when the tool does.
    pub identity: String,
    /// What it needs to run.
    pub runtime: Vec<PathBuf>,
    /// What it needs besides, to compile.
    pub build_files: Vec<PathBuf>,
    /// Where headers or packages are installed for it.
    pub libraries: Vec<PathBuf>,
    /// Such as 21.
    pub java_release: Option<u32>,
    /// What it needs before any other argument.
    options: Vec<String>,
}

impl Tool {
    /// The start of its command line.
    pub fn command(&self) -> Vec<OsString> {
        [self.path.clone().into()].into_iter().chain(self.options.iter().map(OsString::from)).collect()
    }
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
    let path = (which::which_in_all(name, search_path.ok(), "/").into_iter().flatten())
        .find(|path| fs::canonicalize(path).is_ok_and(|real| is_real(&real)))
        .ok_or_else(|| format!("`{name}` is not installed, or not on PATH"))?;
    let base = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let mut tool = if base.starts_with("python") || base.starts_with("pypy") {
        python(&path)?
    } else if base.starts_with("java") {
        java(path, base == "javac")?
    } else if base == "rustc" {
        rustc(path)?
    } else if ["gcc", "++", "clang"].iter().any(|mark| base.contains(mark)) || base == "cc" {
        c_compiler(path)?
    } else {
        Tool::installed_at(path, Vec::new())?
    };
    // Distributions move a runtime's settings to /etc and link to them.
    for family in ["java", "python", "pypy"].into_iter().filter(|family| base.starts_with(family)) {
        tool.runtime.extend(entries(Path::new("/etc"), |name| name.starts_with(family) || name == "crypto-policies"));
    }
    tool.identity.push_str(&tool.version);
    Ok(tool)
}

impl Tool {
    /// A program with the usual folders of its own installation, and those of `prefixes`.
    fn installed_at(path: PathBuf, mut prefixes: Vec<PathBuf>) -> Result<Self, String> {
        let real = fs::canonicalize(&path).map_err(|error| format!("{}: {error}", path.display()))?;
        prefixes.extend(prefix_of(&real));
        let identity = cache::short(&cache::tree_stamp(std::slice::from_ref(&real), 0));
        let mut tool = Self { path, identity, runtime: vec![real], ..Self::default() };
        for prefix in prefixes {
            tool.runtime.extend(["lib", "lib64", "jre", "conf", "release", "pyvenv.cfg"].map(|name| prefix.join(name)));
            tool.build_files.extend(["libexec", "include"].map(|name| prefix.join(name)));
            tool.build_files.extend(entries(&prefix, |name| name.contains("-linux-")));
            // A C compiler keeps its assembler, linker and settings beside it.
            if prefix.join("libexec/gcc").is_dir() || prefix.join("lib/clang").is_dir() {
                tool.build_files.push(prefix.join("bin"));
            }
        }
        Ok(tool)
    }
}

/// A shim such as pyenv's starts other processes, so the real interpreter is asked for.
fn python(shim: &Path) -> Result<Tool, String> {
    let answer = ask(shim, &["-E", "-s", "-c", ASK_PYTHON])?;
    let mut lines = answer.lines();
    let path = PathBuf::from(lines.next().unwrap_or_default());
    let version = lines.next().unwrap_or_default().to_owned();
    let environment = prefix_of(&path).filter(|prefix| prefix.join("pyvenv.cfg").is_file());
    let prefixes = lines.next().map(PathBuf::from).into_iter().chain(environment).collect();
    let mut tool = Tool { version, ..Tool::installed_at(path, prefixes)? };
    // What comes before the first folder of packages is the standard library.
    let is_for_packages = |folder: &PathBuf| folder.ends_with("site-packages") || folder.ends_with("dist-packages");
    tool.libraries = lines.map(PathBuf::from).skip_while(|folder| !is_for_packages(folder)).collect();
    // A package that is installed as editable lies in a folder of the user's, and needs `read`.
    tool.runtime.extend(tool.libraries.iter().filter(|folder| is_for_packages(folder)).cloned());
    Ok(tool)
}

fn java(path: PathBuf, is_compiler: bool) -> Result<Tool, String> {
    // Starting a JVM only to ask would cost as much as a run.
    let home = fs::canonicalize(&path).ok().and_then(|real| prefix_of(&real));
    let facts = home.and_then(|home| fs::read_to_string(home.join("release")).ok()).unwrap_or_default();
    let number =
        facts.lines().find_map(|line| line.strip_prefix("JAVA_VERSION=")).unwrap_or_default().trim_matches('"');
    let java_release = number.split(['.', '-']).next().and_then(|release| release.parse().ok());
    let mut tool = Tool { version: format!("Java {number}"), java_release, ..Tool::installed_at(path, Vec::new())? };
    if let Some(release) = java_release.filter(|release| JAVA_WITH_PREVIEW_MAIN.contains(release)) {
        tool.options.push("--enable-preview".into());
        if is_compiler {
            tool.options.extend(["--source".into(), release.to_string()]);
        }
    }
    Ok(tool)
}

fn rustc(mut path: PathBuf) -> Result<Tool, String> {
    let is_shim = fs::canonicalize(&path).is_ok_and(|real| !prefix_of(&real).is_some_and(has_rust_library));
    if is_shim {
        path = Path::new(ask(&path, &["--print", "sysroot"])?.trim_end()).join("bin/rustc");
    }
    Ok(Tool { version: version_of(&path)?, ..Tool::installed_at(path, Vec::new())? })
}

fn c_compiler(path: PathBuf) -> Result<Tool, String> {
    let mut tool = Tool { version: version_of(&path)?, ..Tool::installed_at(path, Vec::new())? };
    let own_headers = tool.build_files.iter().filter(|folder| folder.ends_with("include")).cloned();
    for folder in own_headers.chain(SYSTEM_HEADERS.map(PathBuf::from)) {
        tool.libraries.extend(entries(&folder, |name| name.contains("-linux-")));
        tool.libraries.push(folder);
    }
    Ok(tool)
}

fn version_of(compiler: &Path) -> Result<String, String> {
    Ok(ask(compiler, &["--version"])?.lines().next().unwrap_or_default().to_owned())
}

/// The folder above the `bin` that holds a program.
fn prefix_of(program: &Path) -> Option<PathBuf> {
    program.parent().filter(|folder| folder.ends_with("bin"))?.parent().map(Path::to_owned)
}

fn has_rust_library(prefix: PathBuf) -> bool {
    prefix.join("lib/rustlib").is_dir()
}

fn entries(folder: &Path, is_wanted: impl Fn(&str) -> bool) -> Vec<PathBuf> {
    let listing = fs::read_dir(folder).into_iter().flatten().flatten();
    listing.filter(move |entry| is_wanted(&entry.file_name().to_string_lossy())).map(|entry| entry.path()).collect()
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
