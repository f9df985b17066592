//! Adding an archive's members to a listing, within limits.

use super::archive::{self, Archive, Form, Member};
use super::kinds::{self, ByName};
use super::{Amount, DEEPEST_PATH, Holds, Kind, Listing, START_BYTES, WHOLE_DOWNLOAD, too_deep};
use crate::basics::limits::MIB;
use crate::basics::text::visible;
use crate::build::MAX_SOURCE_BYTES;
use crate::intake::layout::GRADESCOPE_METADATA;
use relative_path::{Component, RelativePath, RelativePathBuf};
use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

const ONE_STUDENT: Amount = Amount { files: 10_000, bytes: 64 * MIB };
const DEEPEST_NESTING: usize = 3;

impl Listing<'_> {
    /// The archive is at `inside` in the download, and is the `nesting`th within it.
    pub(super) fn add_members(&mut self, file: &Path, inside: &RelativePath, nesting: usize) -> io::Result<()> {
        if nesting > DEEPEST_NESTING {
            return Err(io::Error::other(format!("archives are nested past the limit of {DEEPEST_NESTING}")));
        }
        let (archive, members) = Archive::open(file, self.unpacker.interrupt)?;
        let paths: Vec<_> = members.iter().map(|member| path_of(inside, member)).collect();
        let limit = if nesting == 0 { WHOLE_DOWNLOAD } else { self.limit_of(inside, &paths, nesting) };
        let before = self.used;
        let check =
            |now: Amount| Amount { files: now.files - before.files, bytes: now.bytes - before.bytes }.check(limit);

        let environments = environments(&paths);
        let mut is_wanted = vec![false; members.len()];
        for (index, path) in paths.iter().enumerate().filter(|(_, path)| *path != inside) {
            match self.without_reading(path, members[index].form, &environments) {
                Some((path, kind)) => self.add(path.to_owned(), kind)?,
                None => is_wanted[index] = true,
            }
            check(self.used)?;
        }
        let wanted = is_wanted.iter().filter(|&&is_wanted| is_wanted).count();
        check(Amount { files: self.used.files + wanted, ..self.used })?;
        archive.read(
            |index| is_wanted[index],
            |index, content| {
                let kind = content.and_then(|content| self.unpack(&paths[index], content, nesting));
                self.add(paths[index].clone(), kind.unwrap_or_else(|error| Kind::Unreadable(error.to_string())))?;
                check(self.used)
            },
        )
    }

    /// An archive may be a whole section's, so it has one student's limits for each student that it may hold.
    fn limit_of(&self, inside: &RelativePath, paths: &[RelativePathBuf], nesting: usize) -> Amount {
        let is_labelled = self.unpacker.is_labelled;
        if nesting > 1 || inside.iter().any(is_labelled) {
            return ONE_STUDENT;
        }
        let mut owners = HashSet::new();
        for path in paths {
            let name = path.file_name().unwrap_or_default();
            owners.insert(if archive::stem(name).is_some() || is_labelled(name) {
                Some(&**path)
            } else {
                path.parent()
            });
        }
        let students = owners.len().max(1);
        Amount {
            files: WHOLE_DOWNLOAD.files.min(ONE_STUDENT.files.saturating_mul(students)),
            bytes: WHOLE_DOWNLOAD.bytes.min(ONE_STUDENT.bytes * students as u64),
        }
    }

    /// The entry for a member whose content is of no use. It may stand for a whole folder above the member.
    fn without_reading<'p>(
        &self,
        path: &'p RelativePath,
        form: Form,
        environments: &HashSet<&RelativePath>,
    ) -> Option<(&'p RelativePath, Kind)> {
        let skip = |part: &'p RelativePath| {
            let skip = kinds::skip(part, || part.parent().is_some_and(|folder| environments.contains(folder)))?;
            Some((part, Kind::Skipped(skip)))
        };
        if let Some(topmost) = path.ancestors().filter_map(skip).last() {
            return Some(topmost);
        }
        let kind = match (form, self.by_name(path)) {
            _ if path.iter().count() > DEEPEST_PATH => too_deep(),
            (Form::Folder, _) => Kind::EmptyFolder,
            (_, ByName::Document) => Kind::Document,
            (Form::Link, _) => Kind::SymbolicLink,
            (Form::File, ByName::Foreign) => Kind::Foreign,
            (Form::File, _) => return None,
        };
        Some((path, kind))
    }

    fn unpack(&mut self, path: &RelativePath, content: &mut dyn Read, nesting: usize) -> io::Result<Kind> {
        let by_name = self.by_name(path);
        let mut start = Vec::new();
        content.take(START_BYTES).read_to_end(&mut start)?;
        // One byte past its limit is enough for a source to be refused later.
        let most = match by_name {
            ByName::Archive if nesting == 0 => WHOLE_DOWNLOAD.bytes,
            ByName::Archive => 4 * ONE_STUDENT.bytes,
            _ if path.file_name() == Some(GRADESCOPE_METADATA) => 4 * ONE_STUDENT.bytes,
            ByName::Unknown if kinds::by_content(&start) != Holds::Code => START_BYTES,
            _ => MAX_SOURCE_BYTES + 1,
        };
        let (stored, length) = self.store(start.as_slice().chain(content).take(most))?;
        if by_name != ByName::Archive {
            self.used.bytes += length;
            return Ok(self.kind_of_file(path, &stored, nesting));
        }
        let kind = match length < most {
            true => self.kind_of_file(path, &stored, nesting),
            false => Kind::Unreadable(format!("it is larger than the limit of {}", bytesize::ByteSize(most))),
        };
        fs::remove_file(stored)?;
        Ok(kind)
    }

    /// Returns where the content now lies, and its length.
    fn store(&mut self, mut content: impl Read) -> io::Result<(PathBuf, u64)> {
        let stored = self.unpacker.scratch.join(self.stored.len().to_string());
        self.stored.push(stored.clone());
        let (mut file, mut length) = (File::create(&stored)?, 0);
        let mut piece = Vec::new();
        while content.by_ref().take(MIB).read_to_end(&mut piece)? > 0 {
            self.unpacker.interrupt.check().map_err(io::Error::other)?;
            file.write_all(&piece)?;
            length += piece.len() as u64;
            piece.clear();
        }
        Ok((stored, length))
    }
}

/// A path that is too deep is cut one level past the limit.
fn path_of(inside: &RelativePath, member: &Member) -> RelativePathBuf {
    let name = visible(member.name.replace('\\', "/"));
    let own = RelativePath::new(&name).components().filter(|part| matches!(part, Component::Normal(_)));
    inside.components().chain(own).take(DEEPEST_PATH + 1).map(Component::as_str).collect()
}

/// The folders that are virtual environments.
fn environments(paths: &[RelativePathBuf]) -> HashSet<&RelativePath> {
    let is_sign = |part: &&RelativePath| part.file_name().is_some_and(|name| kinds::ENVIRONMENT_SIGNS.contains(&name));
    paths.iter().flat_map(|path| path.ancestors().filter(is_sign).filter_map(RelativePath::parent)).collect()
}
