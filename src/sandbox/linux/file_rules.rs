//! Landlock: which files can be opened, made or removed.

use crate::sandbox::Role;
use crate::sandbox::grants::Grants;
use landlock::{
    ABI, Access, AccessFs, Ruleset, RulesetAttr, RulesetCreatedAttr, RulesetError, RulesetStatus, Scope, make_bitflags,
    path_beneath_rules,
};
use std::path::Path;

/// The newest version whose rights matter here. On older kernels seccomp covers the difference.
const VERSION: ABI = ABI::V6;

pub fn apply(role: Role, grants: &Grants, folder: &Path) -> Result<(), String> {
    match restrict(role, grants, folder) {
        Ok(RulesetStatus::NotEnforced) => Err("the kernel did not enforce the Landlock rules".into()),
        Ok(_) => Ok(()),
        Err(error) => Err(format!("Landlock: {error}")),
    }
}

fn restrict(role: Role, grants: &Grants, folder: &Path) -> Result<RulesetStatus, RulesetError> {
    let use_file = make_bitflags!(AccessFs::{ReadFile | WriteFile | Truncate});
    let mut use_folder = use_file | make_bitflags!(AccessFs::{ReadDir | MakeReg | RemoveFile});
    if role != Role::Program {
        use_folder |= make_bitflags!(AccessFs::{MakeDir | RemoveDir | Refer});
    }
    let status = Ruleset::default()
        .handle_access(AccessFs::from_all(VERSION))?
        .scope(Scope::from_all(VERSION))?
        .create()?
        .add_rules(path_beneath_rules(&grants.readable, AccessFs::from_read(VERSION)))?
        .add_rules(path_beneath_rules(&grants.listable, AccessFs::ReadDir))?
        // Each run narrows this to one file, in `OwnMaps::apply`.
        .add_rules(path_beneath_rules(grants.own_maps.then_some("/proc"), AccessFs::ReadFile))?
        .add_rules(path_beneath_rules(["/dev/null"], use_file))?
        .add_rules(path_beneath_rules([folder], use_folder))?
        .restrict_self()?;
    Ok(status.ruleset)
}
