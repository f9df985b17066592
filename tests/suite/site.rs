//! A folder to run the judge in, with a cache, a configuration and a temporary folder of its own.

use serde_json::Value;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

/// The Pots input that `Site::with_one_case` holds, and its answer.
pub const INPUT: &str = "3 5 3\n";
pub const ANSWER: &str = "1\nFILL(1)\n";
/// C programs that are right and wrong on that input.
pub const RIGHT_C: &str = "#include <stdio.h>\nint main(void) { puts(\"1\\nFILL(1)\"); }\n";
pub const WRONG_C: &str = "#include <stdio.h>\nint main(void) { puts(\"impossible\"); }\n";

pub fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// `BFSJUDGE` names another build to test, such as an installed one.
pub fn binary() -> PathBuf {
    std::env::var_os("BFSJUDGE").map_or(env!("CARGO_BIN_EXE_bfsjudge").into(), PathBuf::from)
}

/// Whether a tool is installed. In CI it has to be.
pub fn has(tool: &str) -> bool {
    let is_there = which::which(tool).is_ok();
    assert!(is_there || std::env::var_os("CI").is_none(), "CI must install {tool}");
    if !is_there {
        _ = writeln!(std::io::stderr(), "skipped: {tool} is not installed");
    }
    is_there
}

pub fn has_toolchain_for(source: &Path) -> bool {
    match source.extension().and_then(|extension| extension.to_str()) {
        Some("cpp") => has("g++"),
        Some("py") => has("python3"),
        Some("java") => has("javac"),
        Some("rs") => has("rustc"),
        _ => true,
    }
}

pub fn files_under(folder: impl AsRef<Path>) -> Vec<PathBuf> {
    let entries = walkdir::WalkDir::new(folder).sort_by_file_name().into_iter().map(Result::unwrap);
    entries.filter(|entry| entry.file_type().is_file()).map(walkdir::DirEntry::into_path).collect()
}

pub fn utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}

pub fn zip<N: AsRef<str>, C: AsRef<[u8]>>(files: &[(N, C)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, content) in files {
        zip.start_file(name.as_ref(), zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(content.as_ref()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// `SNAPSHOTS=overwrite` rewrites the stored text.
#[track_caller]
pub fn assert_snapshot(name: &str, actual: &str) {
    let stored = snapbox::Data::read_from(&project(&format!("tests/suite/snapshots/{name}.txt")), None);
    snapbox::assert_data_eq!(actual, stored.raw());
}

pub struct Site(tempfile::TempDir);

#[derive(Debug)]
pub struct Ran {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Site {
    pub fn new() -> Self {
        let site = Self(tempfile::tempdir().unwrap());
        fs::create_dir(site.path("tmp")).unwrap();
        site
    }

    /// With the folder `cases`, which holds `INPUT`.
    pub fn with_one_case() -> Self {
        let site = Self::new();
        site.write("cases/one.in", INPUT);
        site
    }

    pub fn path(&self, relative: &str) -> PathBuf {
        self.0.path().join(relative)
    }

    pub fn write(&self, relative: &str, content: impl AsRef<[u8]>) -> &Self {
        let path = self.path(relative);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
        self
    }

    /// Copies a file or folder of the project.
    pub fn copy(&self, from: &str, to: &str) -> &Self {
        for file in files_under(project(from)) {
            let inside = Path::new(to).join(file.strip_prefix(project(from)).unwrap());
            self.write(inside.to_str().unwrap().trim_end_matches('/'), fs::read(file).unwrap());
        }
        self
    }

    pub fn read(&self, relative: &str) -> String {
        String::from_utf8_lossy(&fs::read(self.path(relative)).unwrap()).into_owned()
    }

    pub fn json(&self, relative: &str) -> Value {
        serde_json::from_str(&self.read(relative)).unwrap()
    }

    pub fn command(&self, program: impl AsRef<std::ffi::OsStr>) -> Command {
        let search_path = std::env::var_os("PATH").unwrap();
        let own = binary().parent().unwrap().to_owned();
        let mut command = Command::new(program);
        command
            .current_dir(self.0.path())
            .env("PATH", std::env::join_paths([own].into_iter().chain(std::env::split_paths(&search_path))).unwrap())
            .env("XDG_CACHE_HOME", self.path("cache"))
            .env("XDG_CONFIG_HOME", self.path("config"))
            .env("TMPDIR", self.path("tmp"))
            .env_remove("CLICOLOR_FORCE")
            .env_remove("NO_COLOR");
        command
    }

    /// The judge with arguments as a shell would split them.
    pub fn judge(&self, arguments: &str) -> Command {
        let mut command = self.command(binary());
        command.args(shlex::split(arguments).unwrap());
        command
    }

    pub fn run(&self, arguments: &str) -> Ran {
        self.pipe(arguments, "")
    }

    pub fn pipe(&self, arguments: &str, stdin: impl AsRef<[u8]>) -> Ran {
        Ran::of(&mut self.judge(arguments), stdin.as_ref())
    }

    pub fn shell(&self, script: &str) -> Ran {
        Ran::of(self.command("bash").args(["-ec", script]), b"")
    }

    /// The rows that a command's `--json` gives.
    #[track_caller]
    pub fn rows(&self, arguments: &str, code: i32) -> Vec<Value> {
        let ran = self.run(&format!("{arguments} --json -")).exits(code);
        serde_json::from_str::<Value>(&ran.stdout).unwrap()["results"].as_array().unwrap().clone()
    }
}

impl Ran {
    pub fn of(command: &mut Command, stdin: &[u8]) -> Self {
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let mut input = child.stdin.take().unwrap();
        let output = std::thread::scope(|scope| {
            scope.spawn(move || input.write_all(stdin));
            child.wait_with_output().unwrap()
        });
        let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
        Self { code: output.status.code(), stdout: text(&output.stdout), stderr: text(&output.stderr) }
    }

    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, Some(code), "\n{}\n{}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        assert!(self.stdout.contains(text), "no `{text}` in:\n{}\n{}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    pub fn complains(self, text: &str) -> Self {
        assert!(self.stderr.contains(text), "no `{text}` in:\n{}", self.stderr);
        self
    }
}

/// Some fields of each row, joined by spaces.
pub fn columns(rows: &[Value], fields: &[&str]) -> Vec<String> {
    let cell = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    rows.iter().map(|row| fields.iter().map(|field| cell(&row[field])).collect::<Vec<_>>().join(" ")).collect()
}
