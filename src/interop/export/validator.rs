//! This executable as a validator that needs nothing of the judge's system but a shell.

use std::fs;
use std::path::Path;
use std::process::Command;

const LOADER: &str = "loader";
const PROGRAM: &str = "bfsjudge";

pub struct Binary {
    /// The executable and, if it is linked dynamically, its loader and libraries.
    pub files: Vec<(String, Vec<u8>)>,
}

impl Binary {
    pub fn own() -> Result<Self, String> {
        if !cfg!(target_os = "linux") {
            return Err("judges run Linux, and this is another system".into());
        }
        let read = |name: &str, path: &Path| {
            fs::read(path)
                .map(|content| (name.to_owned(), content))
                .map_err(|error| format!("{}: {error}", path.display()))
        };
        let own = std::env::current_exe().map_err(|error| error.to_string())?;
        let mut files = vec![read(PROGRAM, &own)?];
        let mapped = fs::read("/proc/self/maps").map_err(|error| format!("/proc/self/maps: {error}"))?;
        let is_static = !String::from_utf8_lossy(&mapped).contains(".so");
        if is_static {
            return Ok(Self { files });
        }
        // This makes glibc's loader list what it would load, as `NAME => PATH (ADDRESS)`.
        let trace = Command::new(&own).arg("--version").env_clear().env("LD_TRACE_LOADED_OBJECTS", "1").output();
        let trace = trace.map_err(|error| error.to_string())?.stdout;
        for line in String::from_utf8_lossy(&trace).lines() {
            let object = line.trim().rsplit_once(" (").map_or("", |(object, _)| object);
            let (name, path) = object.split_once(" => ").unwrap_or((object, object));
            if path.starts_with('/') {
                files.push(read(if name.starts_with('/') { LOADER } else { name }, path.as_ref())?);
            }
        }
        let binary = Self { files };
        if binary.has_loader() { Ok(binary) } else { Err("its loader and libraries were not found".into()) }
    }

    fn has_loader(&self) -> bool {
        self.files.iter().any(|(name, _)| name == LOADER)
    }

    /// DOMjudge makes only these two scripts executable, so `build` does it for the rest.
    pub fn scripts(&self, arguments: &str) -> [(String, Vec<u8>); 2] {
        let (started, start) = match self.has_loader() {
            true => (LOADER, format!("\"$here/{LOADER}\" --library-path \"$here\" \"$here/{PROGRAM}\"")),
            false => (PROGRAM, format!("\"$here/{PROGRAM}\"")),
        };
        let head = "#!/bin/sh\ncase $0 in */*) here=${0%/*} ;; *) here=. ;; esac\n";
        [
            ("build", format!("{head}chmod +x \"$here/{started}\" \"$here/run\"\n")),
            ("run", format!("{head}exec {start} {arguments}\n")),
        ]
        .map(|(name, script)| (name.to_owned(), script.into_bytes()))
    }
}
