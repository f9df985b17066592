//! Which paths a confined job may read.

use super::{Job, Role};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

const LIBRARIES: &[&str] =
    &["/lib", "/lib64", "/usr/lib", "/usr/lib64", "/usr/local/lib", "/etc/ld.so.cache", "/nix/store"];
const FOR_PROGRAMS: &[&str] = &["/dev/urandom", "/dev/random", "/dev/zero"];
const FOR_COMPILERS: &[&str] = &["/bin", "/usr/bin", "/usr/libexec", "/usr/include", "/usr/local/include"];

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Grants {
    /// Readable and executable, with all that is under them.
    pub readable: Vec<OsString>,
    /// Folders that may only be listed.
    pub listable: Vec<OsString>,
    pub own_maps: bool,
}

impl Grants {
    pub fn new(job: &Job, secrets: &[PathBuf]) -> Self {
        let for_role: &[&[&str]] = match job.role {
            Role::Program => &[FOR_PROGRAMS],
            Role::Compiler => &[FOR_COMPILERS],
            Role::Checker => &[FOR_PROGRAMS, FOR_COMPILERS],
        };
        let system = LIBRARIES.iter().chain(for_role.iter().copied().flatten()).map(Path::new);
        let wanted = system.chain(job.readable.iter().map(PathBuf::as_path));
        let paths: BTreeSet<_> = wanted.filter_map(|path| fs::canonicalize(path).ok()).collect();
        let mut grants = Self { own_maps: job.sees_own_maps, ..Self::default() };
        for path in paths {
            grants.add(path, secrets);
        }
        grants
    }

    /// Landlock can only allow, so a folder that holds a secret is granted entry by entry.
    fn add(&mut self, path: PathBuf, secrets: &[PathBuf]) {
        if !secrets.iter().any(|secret| secret.starts_with(&path)) {
            self.readable.push(path.into());
        } else if !secrets.contains(&path) {
            for entry in fs::read_dir(&path).into_iter().flatten().flatten() {
                if entry.file_type().is_ok_and(|kind| !kind.is_symlink()) {
                    self.add(entry.path(), secrets);
                }
            }
            self.listable.push(path.into());
        }
    }
}
