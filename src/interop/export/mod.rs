//! An ICPC problem package in the legacy format, which DOMjudge and problemtools both read.

mod statement;
mod validator;

use crate::basics::files::{self, FileError};
use crate::basics::text::pattern;
use crate::cases::{Case, CaseSet};
use crate::problem::{Facts, plain_statement};
use crate::results::Visibility;
use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use validator::Binary;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

/// DOMjudge keeps 128 MiB for the JVM itself, and fails on Java at the original limits.
const MEMORY_MIB: u64 = 256;

struct TextFile {
    path: &'static str,
    text: fn(&Facts) -> String,
}

const TEXT_FILES: [TextFile; 6] = [
    TextFile { path: "problem.yaml", text: problem_yaml },
    TextFile { path: ".timelimit", text: |facts| format!("{}\n", facts.limits.time.as_secs()) },
    TextFile { path: "problem_statement/problem.en.tex", text: statement::latex },
    TextFile { path: "problem_statement/problem.txt", text: plain_statement },
    TextFile { path: "submissions/accepted/right.cpp", text: |facts| facts.right_program.to_owned() },
    TextFile { path: "submissions/wrong_answer/wrong.cpp", text: |facts| facts.wrong_program.to_owned() },
];

#[derive(Debug, thiserror::Error)]
pub enum ExportError {
    #[error("{0}")]
    StaleCase(String),
    #[error("a package needs at least one case outside the `sample` group")]
    NoSecretCase,
    #[error(
        "this bfsjudge cannot be made to start inside a judge's chroot: {0}. On Linux, build it statically with \
         `cargo rustc --release --bin bfsjudge -- -C target-feature=+crt-static`, and export with that"
    )]
    NotPortable(String),
    #[error("{} is there already, and is not a package that `export` wrote, so it is left alone. Name another FILE.zip", files::label(.0))]
    InTheWay(PathBuf),
    #[error(transparent)]
    File(#[from] FileError),
}

/// Fails unless the file is new, empty, or an earlier package. One that files were added to is the user's.
pub fn check_target(zip: &Path) -> Result<(), ExportError> {
    let is_taken = !files::is_standard_stream(zip) && zip.metadata().is_ok_and(|file| file.is_file() && file.len() > 0);
    if is_taken && !is_own_package(zip) {
        return Err(ExportError::InTheWay(zip.to_owned()));
    }
    Ok(files::check_writable(zip)?)
}

fn is_own_package(zip: &Path) -> bool {
    let Some(archive) = File::open(zip).ok().and_then(|file| ZipArchive::new(io::BufReader::new(file)).ok()) else {
        return false;
    };
    let is_own_entry = |name: &str| {
        let case = pattern!(r"^data/(sample|secret)/\d+[A-Za-z0-9-]*\.(in|ans)$");
        let validator = pattern!(r"^(input|output)_validators/bfsjudge/[^/]+$");
        TEXT_FILES.iter().any(|file| file.path == name) || case.is_match(name) || validator.is_match(name)
    };
    archive.index_for_name("output_validators/bfsjudge/run").is_some()
        && archive.file_names().all(|name| name.is_ok_and(|name| is_own_entry(&name)))
}

fn is_sample(case: &Case) -> bool {
    case.placement.visibility == Visibility::Sample
}

pub fn export(facts: &Facts, set: &CaseSet, zip: &Path) -> Result<(), ExportError> {
    if let Some(fault) = set.all.iter().find_map(|case| case.fault.clone()) {
        return Err(ExportError::StaleCase(fault));
    }
    if set.all.iter().all(is_sample) {
        return Err(ExportError::NoSecretCase);
    }
    let binary = Binary::own().map_err(ExportError::NotPortable)?;
    // A zip is finished by seeking back, which stdout cannot do.
    Ok(files::write(zip, |out| {
        let mut package = write_package(facts, set, &binary, tempfile::tempfile()?)?;
        io::Seek::rewind(&mut package)?;
        io::copy(&mut package, out).map(drop)
    })?)
}

fn problem_yaml(facts: &Facts) -> String {
    let Facts { title, source, .. } = facts;
    format!(
        "name: {title}\nsource: {source}\nlicense: permission\nrights_owner: The bfsjudge authors\nvalidation: custom\nlimits:\n  memory: {MEMORY_MIB}\n"
    )
}

fn write_package<W: Write + io::Seek>(facts: &Facts, set: &CaseSet, binary: &Binary, target: W) -> io::Result<W> {
    let mut zip = ZipWriter::new(target);
    let mut add = |path: &str, mode: u32, content: &[u8]| {
        zip.start_file(path, SimpleFileOptions::default().unix_permissions(mode).compression_level(Some(3)))?;
        zip.write_all(content)
    };
    for TextFile { path, text } in TEXT_FILES {
        add(path, 0o644, text(facts).as_bytes())?;
    }
    // Cases are used in lexicographic order, so each starts with a padded number.
    let digits = set.all.len().to_string().len();
    for (index, case) in set.all.iter().enumerate() {
        let group = if is_sample(case) { "sample" } else { "secret" };
        let words = case.name().split(|symbol: char| !symbol.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
        let name: String = words.flat_map(|word| ["-", word]).flat_map(str::chars).take(100).collect();
        let path = format!("data/{group}/{:0digits$}{}", index + 1, name.trim_end_matches('-'));
        let solved = case.solved()?;
        add(&format!("{path}.in"), 0o644, &solved.input)?;
        add(&format!("{path}.ans"), 0o644, &solved.answer)?;
    }
    for (folder, command, arguments) in
        [("input_validators", "validate", ""), ("output_validators", "check", " \"$@\"")]
    {
        let scripts = binary.scripts(&format!("{command} --protocol kattis {}{arguments}", facts.id));
        for (name, content) in binary.files.iter().chain(&scripts) {
            add(&format!("{folder}/bfsjudge/{name}"), 0o755, content)?;
        }
    }
    Ok(zip.finish()?)
}
