//! An ICPC problem package in the legacy format, which DOMjudge and problemtools both read.

mod statement;
mod validator;

use crate::basics::files::{self, FileError};
use crate::cases::{Case, CaseSet};
use crate::problem::Facts;
use crate::results::Visibility;
use std::io::{self, Write};
use std::path::Path;
use validator::Binary;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

/// DOMjudge keeps 128 MiB for the JVM itself, and fails on Java at the original limits.
const MEMORY_MIB: u64 = 256;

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
    #[error(transparent)]
    File(#[from] FileError),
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

fn write_package<W: Write + io::Seek>(facts: &Facts, set: &CaseSet, binary: &Binary, target: W) -> io::Result<W> {
    let mut zip = ZipWriter::new(target);
    let mut add = |path: &str, mode: u32, content: &[u8]| {
        zip.start_file(path, SimpleFileOptions::default().unix_permissions(mode).compression_level(Some(3)))?;
        zip.write_all(content)
    };
    let texts = [
        (
            "problem.yaml",
            format!(
                "name: {}\nsource: {}\nlicense: permission\nrights_owner: The bfsjudge authors\nvalidation: custom\nlimits:\n  memory: {MEMORY_MIB}\n",
                facts.title, facts.source
            ),
        ),
        (".timelimit", format!("{}\n", facts.limits.time.as_secs())),
        ("problem_statement/problem.en.tex", statement::latex(facts)),
        ("problem_statement/problem.txt", statement::plain(facts)),
        ("submissions/accepted/right.cpp", facts.right_program.to_owned()),
        ("submissions/wrong_answer/wrong.cpp", facts.wrong_program.to_owned()),
    ];
    for (path, text) in texts {
        add(path, 0o644, text.as_bytes())?;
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
