//! Compiling a source as it is written, and then in the other ways that it may have been meant.

use super::compiler::Attempt;
use super::source::{Part, SOURCE_FOLDER};
use super::{BuildError, Builder, Remarks, Source, Variant};
use crate::basics::text::pattern;
use crate::build::language::Words;
use std::path::Path;

const NO_MAIN: &str = "error: the program has no `main` function, so there is nothing to start";

/// One way to call the compiler.
struct Try<'a> {
    units: Vec<&'a str>,
    flags: Vec<String>,
    /// Those of `flags` that make it a retry.
    retry_flags: Option<&'a Words>,
}

impl Builder {
    pub(super) fn compile_source(
        &self,
        source: &Source,
        variant: Variant,
        folder: &Path,
    ) -> Result<Remarks, BuildError> {
        let language = &source.language;
        let tries = tries(source, variant);
        let mut failures = Vec::new();
        // A shared header only saves time. Where it fails, the plain try decides.
        let header = variant.header().and_then(|header| header.file(self));
        let with_header = tries.first().zip(header.as_deref()).map(|(first, header)| (first, Some(header)));
        for (this, header) in with_header.into_iter().chain(tries.iter().map(|this| (this, None))) {
            let attempt = self.compile(language, &this.units, &this.flags, header, folder)?;
            if attempt.is_success {
                let retry_flags = this.retry_flags.map(without_warning_flags);
                return Ok(Remarks { is_compile_error: false, retry_flags, diagnostics: attempt.diagnostics });
            }
            if attempt.is_stopped {
                return Ok(Remarks::of_error(attempt.diagnostics));
            }
            if header.is_none() && this.units == tries[0].units {
                failures.push(attempt);
            }
        }
        let diagnostics = most_telling(failures);
        let guessed: Vec<_> = source.files.iter().filter(|file| file.part == Part::LikelyUnit).collect();
        if guessed.len() > 1 && pattern!("multiple definition of|duplicate symbol").is_match(&diagnostics) {
            let names: Vec<_> = guessed.iter().map(|file| file.own_path.as_str()).collect();
            return Err(BuildError::UnclearUnits(names.join(", ")));
        }
        let lacks_main = pattern!(r#"undefined reference to [`'‘]main['’]|undefined symbol: main\n|"_main", ref"#);
        Ok(Remarks::of_error(if lacks_main.is_match(&diagnostics) { NO_MAIN.to_owned() } else { diagnostics }))
    }
}

/// Those only put one compiler on a level with another, and would drown the rest in a note.
fn without_warning_flags(flags: &Words) -> String {
    flags.0.iter().filter(|flag| !flag.starts_with("-Wno-")).cloned().collect::<Vec<_>>().join(" ")
}

/// The first is the program as written, with the files that seem to be its own.
fn tries<'a>(source: &'a Source, variant: Variant) -> Vec<Try<'a>> {
    let language = &source.language;
    let as_written = [Words::default()];
    let variant_flags = if matches!(variant, Variant::Checked) { &language.checked_flags.0[..] } else { &as_written };
    // The student's `"search.h"` comes before the system's, and the system's `<math.h>` before the student's.
    let search: Vec<_> =
        source.header_folders.iter().flat_map(|folder| ["-iquote", folder, "-idirafter", folder]).collect();
    let mut selections = Vec::new();
    for units in [Part::LikelyUnit, Part::UnlikelyUnit, Part::Unit].map(|least| source.units(least)) {
        if !selections.contains(&units) {
            selections.push(units);
        }
    }
    let mut tries = Vec::new();
    for units in selections {
        for retry_flags in [None].into_iter().chain(language.retry_flags.0.iter().map(Some)) {
            for own_flags in variant_flags {
                let added = own_flags.0.iter().chain(retry_flags.iter().flat_map(|flags| &flags.0));
                let flags = search.iter().copied().chain(added.map(String::as_str)).map(str::to_owned).collect();
                tries.push(Try { units: units.clone(), flags, retry_flags });
            }
        }
    }
    tries
}

/// The try with the fewest errors shows the student's real one, and not their dialect.
fn most_telling(failures: Vec<Attempt>) -> String {
    let messages = failures.into_iter().map(|attempt| attempt.diagnostics);
    // A compiler that does not know a flag says nothing of the source, or of linking it.
    let is_about_program = |message: &str| message.contains(&format!("{SOURCE_FOLDER}/")) || message.contains("ld");
    messages.min_by_key(|message| (!is_about_program(message), message.matches("error").count())).unwrap_or_default()
}
