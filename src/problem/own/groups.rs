//! The checker's arguments for one case: those of its own settings, or else of the nearest group that has any.

use super::unsupported;
use super::yaml::{self, GroupYaml};
use crate::cases::CaseError;
use crate::problem::Checker;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

const GROUP_FILES: [&str; 2] = ["test_group.yaml", "testdata.yaml"];
/// Each lets a program pass that fails some case.
const LENIENT_GRADER_FLAGS: [&str; 3] = ["ignore_sample", "accept_if_any_accepted", "always_accept"];

pub type Arguments = Arc<[String]>;

pub struct Groups<'a> {
    /// No folder above this one is read.
    top: &'a Path,
    checker: &'a Checker,
    /// What holds where nothing is said.
    fallback: Arguments,
    by_folder: HashMap<PathBuf, Arguments>,
}

impl<'a> Groups<'a> {
    pub fn new(top: &'a Path, checker: &'a Checker, fallback: Arguments) -> Self {
        Self { top, checker, fallback, by_folder: HashMap::new() }
    }

    pub fn of_case(&mut self, input: &Path) -> Result<Arguments, CaseError> {
        let files = input.with_extension("files");
        if files.is_dir() {
            return Err(CaseError::unusable(&files, unsupported("a case with `.files`")));
        }
        let settings = input.with_extension("yaml");
        if !settings.ends_with(super::settings::FILE)
            && let Some(own) = self.in_file(&settings)?
        {
            return Ok(own);
        }
        self.of_folder(input.parent().unwrap_or(self.top))
    }

    pub fn of_folder(&mut self, folder: &Path) -> Result<Arguments, CaseError> {
        if let Some(known) = self.by_folder.get(folder) {
            return Ok(Arc::clone(known));
        }
        let mut arguments = match folder.parent().filter(|_| folder != self.top && folder.starts_with(self.top)) {
            Some(parent) => self.of_folder(parent)?,
            None => Arc::clone(&self.fallback),
        };
        for name in GROUP_FILES {
            arguments = self.in_file(&folder.join(name))?.unwrap_or(arguments);
        }
        self.by_folder.insert(folder.to_owned(), Arc::clone(&arguments));
        Ok(arguments)
    }

    fn in_file(&self, path: &Path) -> Result<Option<Arguments>, CaseError> {
        let Some(group) = yaml::read(path)? else { return Ok(None) };
        let arguments = arguments_of(group).map_err(|cause| CaseError::unusable(path, cause))?;
        if let (Checker::Tokens(comparison), Some(flags)) = (self.checker, &arguments) {
            comparison.with_flags(flags).map_err(|cause| CaseError::unusable(path, cause))?;
        }
        Ok(arguments.map(Arc::from))
    }
}

fn arguments_of(group: GroupYaml) -> Result<Option<Vec<String>>, String> {
    if group.args.is_some_and(|arguments| !arguments.is_empty()) {
        return Err(unsupported("`args` for the program"));
    }
    if group.grading.is_some_and(|grading| grading != "default") {
        return Err(unsupported("`grading: custom`"));
    }
    let grader_flags = yaml::words(&group.grader_flags.unwrap_or_default());
    if let Some(flag) = grader_flags.iter().find(|flag| LENIENT_GRADER_FLAGS.contains(&flag.as_str())) {
        return Err(unsupported(&format!("`grader_flags: {flag}`")));
    }
    Ok(group.output_validator_args.or(group.output_validator_flags.as_deref().map(yaml::words)))
}
