//! Running untrusted programs under limits and confinement.
//!
//! Programs start from a small helper process, because a child's peak memory starts at its
//! parent's. The helper confines itself once, and every run inherits that.

#![allow(unsafe_code)]

mod grants;
mod helper;
mod message;
mod runner;
mod scratch;
mod spawn;
mod supplies;
mod watch;

#[cfg_attr(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64")), path = "linux/mod.rs")]
#[cfg_attr(not(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64"))), path = "other_unix.rs")]
mod system;

pub use helper::{is_helper, serve_if_helper};
pub use message::{End, Request, Role, Stop, Usage};
pub use runner::{Run, Runner, Stdin};
pub use scratch::{MAX_SCRATCH_BYTES, MAX_SCRATCH_FILES};
pub use supplies::{Shortage, check_disk};
pub use watch::MAX_THREADS;

use crate::basics::files::{self, AtPath, FileError};
use crate::basics::interrupt::{Interrupt, Interrupted};
use std::ffi::OsString;
use std::fs;
use std::path::PathBuf;
use std::sync::RwLock;
use tempfile::TempDir;

/// A fault of the judge's machinery. It never counts against a program.
#[derive(Debug, thiserror::Error)]
pub enum SandboxError {
    #[error("programs cannot be confined here: {0}. To run them unconfined, pass --no-sandbox")]
    Unavailable(String),
    #[error("cannot run {program}: {cause}")]
    Start { program: String, cause: String },
    #[error("the helper process failed: {0}")]
    Helper(#[from] std::io::Error),
    #[error(transparent)]
    Shortage(#[from] Shortage),
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Interrupted(#[from] Interrupted),
}

/// A command, and what it may see.
#[derive(Clone, Debug)]
pub struct Job {
    pub role: Role,
    pub command: Vec<OsString>,
    pub environment: Vec<OsString>,
    /// Files and folders to read and execute, beside the system's libraries.
    pub readable: Vec<PathBuf>,
    /// It may read `/proc/self/maps`, where a runtime finds out how large its stack is.
    pub sees_own_maps: bool,
}

pub struct Sandbox {
    /// Everything that a judging run writes is under this folder.
    root: TempDir,
    confined: bool,
    /// Kept from programs even where they lie inside a folder that is granted.
    secrets: Vec<PathBuf>,
    interrupt: Interrupt,
    /// Shared by all runs, and held alone by one that is repeated.
    gate: RwLock<()>,
}

impl Sandbox {
    pub fn new(confined: bool, mut secrets: Vec<PathBuf>, interrupt: Interrupt) -> Result<Self, SandboxError> {
        if confined {
            Self::describe()?;
        }
        let root = files::private_folder()?;
        secrets.push(root.path().to_owned());
        secrets.extend([std::env::current_exe().ok(), std::env::home_dir()].into_iter().flatten());
        let secrets = secrets.iter().filter_map(|path| fs::canonicalize(path).ok()).collect();
        Ok(Self { root, confined, secrets, interrupt, gate: RwLock::default() })
    }

    /// What this kernel confines programs with.
    pub fn describe() -> Result<String, SandboxError> {
        system::describe().map_err(SandboxError::Unavailable)
    }

    pub fn is_confined(&self) -> bool {
        self.confined
    }

    pub fn interrupt(&self) -> &Interrupt {
        &self.interrupt
    }

    /// A new empty folder, which is removed when dropped.
    pub fn folder(&self) -> Result<TempDir, FileError> {
        tempfile::Builder::new().prefix("").tempdir_in(&self.root).at(self.root.path())
    }
}
