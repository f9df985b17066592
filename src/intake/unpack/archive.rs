//! Zip and tar files behind one interface: first the list of members, then the contents of some.

use crate::basics::interrupt::Interrupt;
use crate::basics::limits::MIB;
use crate::basics::text::{guess_encoding, pattern, visible};
use std::cell::Cell;
use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::Path;
use zip::read::{Config, OwnedZipFileEntry, ZipReadOptions};
use zip::unstable::format::flags::ZipFlags;
use zip::unstable::read::ZipIterable;

/// Skipped folders count against no other limit.
const MOST_MEMBERS: usize = 1_000_000;
/// A tar file has no index, so all of it is unpacked even to list it.
const MOST_TAR_BYTES: u64 = 4096 * MIB;
/// The tar reader holds a member's name and attributes in memory.
const MOST_TAR_HEADER_BYTES: u64 = MIB;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    File,
    Folder,
    Link,
}

pub struct Member {
    pub name: String,
    pub form: Form,
}

/// A member before its name is decoded.
struct RawMember {
    name: Vec<u8>,
    is_marked_utf8: bool,
    form: Form,
}

#[derive(Clone, Copy)]
enum Packing {
    Plain,
    Gzip,
    Bzip2,
    Xz,
}

enum Format {
    /// Unlike `ZipArchive`, this list keeps both members of a path that is stored twice.
    Zip(Vec<OwnedZipFileEntry>),
    Tar(Packing),
}

pub struct Archive<'a> {
    file: &'a Path,
    format: Format,
    interrupt: &'a Interrupt,
}

/// The name without its extension, if it is that of an archive that can be opened.
pub fn stem(name: &str) -> Option<&str> {
    const ENDINGS: [&str; 9] = [".zip", ".tar", ".tar.gz", ".tgz", ".tar.bz2", ".tbz2", ".tbz", ".tar.xz", ".txz"];
    let without = |ending: &str| {
        let (stem, end) = name.split_at_checked(name.len().checked_sub(ending.len())?)?;
        end.eq_ignore_ascii_case(ending).then_some(stem)
    };
    // Canvas and browsers number a repeated name before its last extension.
    let numbered = || pattern!(r"(?i)^(.+)\.tar(?:-[-\w]+| ?\(\d+\))\.(?:gz|bz2|xz)$").captures(name)?.get(1);
    ENDINGS.into_iter().find_map(without).or_else(|| name.contains(".tar").then(numbered)?.map(|stem| stem.as_str()))
}

fn damaged(error: impl std::fmt::Display) -> io::Error {
    io::Error::other(format!("this is not a zip or tar file that can be read ({error})"))
}

impl<'a> Archive<'a> {
    /// The format is told by the content, since students rename archives freely.
    pub fn open(file: &'a Path, interrupt: &'a Interrupt) -> io::Result<(Self, Vec<Member>)> {
        let mut start = Vec::new();
        File::open(file)?.take(512).read_to_end(&mut start)?;
        let format = match start[..] {
            [0x1f, 0x8b, ..] => Format::Tar(Packing::Gzip),
            [b'B', b'Z', b'h', ..] => Format::Tar(Packing::Bzip2),
            [0xfd, b'7', b'z', b'X', b'Z', ..] => Format::Tar(Packing::Xz),
            _ if start.get(257..262) == Some(b"ustar") => Format::Tar(Packing::Plain),
            _ => Format::Zip(zip_entries(file)?),
        };
        let archive = Self { file, format, interrupt };
        let members = decoded(archive.raw_members()?);
        Ok((archive, members))
    }

    fn raw_members(&self) -> io::Result<Vec<RawMember>> {
        let mut members = Vec::new();
        match &self.format {
            Format::Zip(entries) => members.extend(entries.iter().map(zip_member)),
            Format::Tar(packing) => self.walk_tar(*packing, |_, entry| {
                members.push(tar_member(entry));
                Ok(())
            })?,
        }
        Ok(members)
    }

    /// Hands `take` the content of each wanted member, in their order.
    pub fn read(
        &self,
        is_wanted: impl Fn(usize) -> bool,
        mut take: impl FnMut(usize, io::Result<&mut dyn Read>) -> io::Result<()>,
    ) -> io::Result<()> {
        match &self.format {
            Format::Tar(packing) => {
                self.walk_tar(*packing, |index, entry| if is_wanted(index) { take(index, Ok(entry)) } else { Ok(()) })
            }
            Format::Zip(entries) => {
                let mut file = BufReader::new(File::open(self.file)?);
                for (index, entry) in entries.iter().enumerate().filter(|&(index, _)| is_wanted(index)) {
                    match entry.as_ref().with_reader(&mut file, ZipReadOptions::new()) {
                        Ok(mut content) => take(index, Ok(&mut content))?,
                        Err(error) => take(index, Err(io::Error::other(error)))?,
                    }
                }
                Ok(())
            }
        }
    }

    fn walk_tar(
        &self,
        packing: Packing,
        mut visit: impl FnMut(usize, &mut tar::Entry<Metered>) -> io::Result<()>,
    ) -> io::Result<()> {
        let file = BufReader::new(File::open(self.file)?);
        let stream: Box<dyn Read> = match packing {
            Packing::Plain => Box::new(file),
            Packing::Gzip => Box::new(flate2::bufread::MultiGzDecoder::new(file)),
            Packing::Bzip2 => Box::new(bzip2::bufread::MultiBzDecoder::new(file)),
            Packing::Xz => Box::new(lzma_rust2::XzReader::new(file, true)),
        };
        let left = Cell::new(MOST_TAR_HEADER_BYTES);
        let mut tar = tar::Archive::new(Metered { stream, left: &left, interrupt: self.interrupt });
        let mut total: u64 = 0;
        for (index, entry) in tar.entries()?.enumerate() {
            let mut entry = entry.map_err(damaged)?;
            total = total.saturating_add(entry.size());
            if index >= MOST_MEMBERS || total > MOST_TAR_BYTES {
                return Err(too_large());
            }
            left.set(entry.size() + MOST_TAR_HEADER_BYTES);
            visit(index, &mut entry)?;
        }
        Ok(())
    }
}

/// Stops at a number of bytes, or on Ctrl-C.
struct Metered<'a> {
    stream: Box<dyn Read>,
    left: &'a Cell<u64>,
    interrupt: &'a Interrupt,
}

impl Read for Metered<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.interrupt.check().map_err(io::Error::other)?;
        let length = self.stream.read(buffer)?;
        self.left.set(self.left.get().checked_sub(length as u64).ok_or_else(too_large)?);
        Ok(length)
    }
}

fn too_large() -> io::Error {
    io::Error::other("it is past the limit of what can be listed")
}

fn zip_entries(file: &Path) -> io::Result<Vec<OwnedZipFileEntry>> {
    let mut zip = ZipIterable::try_new(BufReader::new(File::open(file)?), Config::default()).map_err(damaged)?;
    if zip.len() > MOST_MEMBERS {
        return Err(too_large());
    }
    zip.files().and_then(|files| files.map(|entry| entry.map(Into::into)).collect()).map_err(damaged)
}

fn zip_member(entry: &OwnedZipFileEntry) -> RawMember {
    RawMember {
        name: entry.name_raw().to_vec(),
        is_marked_utf8: entry.flags().matching(ZipFlags::LanguageEncoding),
        form: match entry {
            _ if entry.is_symlink() => Form::Link,
            _ if entry.is_dir() && entry.size() == 0 => Form::Folder,
            _ => Form::File,
        },
    }
}

fn tar_member(entry: &tar::Entry<Metered>) -> RawMember {
    let (name, form) = match entry.header().entry_type() {
        // `git archive` starts with one, which is no file.
        tar::EntryType::XGlobalHeader => (Vec::new(), Form::Folder),
        tar::EntryType::Directory => (entry.path_bytes().into_owned(), Form::Folder),
        tar::EntryType::Symlink | tar::EntryType::Link => (entry.path_bytes().into_owned(), Form::Link),
        _ => (entry.path_bytes().into_owned(), Form::File),
    };
    RawMember { name, is_marked_utf8: false, form }
}

/// Windows writes names in the system's code page, and does not say which that is. One guess covers them all.
fn decoded(members: Vec<RawMember>) -> Vec<Member> {
    let unmarked = members.iter().filter(|member| !member.is_marked_utf8 && !member.name.is_ascii());
    let names = bstr::join("\n", unmarked.map(|member| &member.name));
    // A few short names are thin evidence, and the built-in problems are mostly set in China.
    let guess = guess_encoding(&names, Some(b"cn"));
    let decode = |member: RawMember| {
        let encoding = if member.is_marked_utf8 { encoding_rs::UTF_8 } else { guess };
        let name = encoding.decode_without_bom_handling_and_without_replacement(&member.name);
        // Names that cannot be decoded must still stay apart.
        Member { name: name.map_or_else(|| visible(&member.name).replace("\\x", "%"), Into::into), form: member.form }
    };
    members.into_iter().map(decode).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_archive_is_known_by_its_ending() {
        let names = [("a.ZIP", Some("a")), ("a.b.tar.xz", Some("a.b")), ("a.tar-1.gz", Some("a")), ("a.c.gz", None)];
        for (name, expected) in names {
            assert_eq!(stem(name), expected);
        }
    }

    #[test]
    fn names_are_decoded_together() {
        let names = ["学生甲/作业.c", "学/pots.c"];
        assert!(str::from_utf8(&encoding_rs::GBK.encode(names[1]).0).is_ok());
        for encoding in [encoding_rs::GBK, encoding_rs::UTF_8] {
            let raw =
                |name| RawMember { name: encoding.encode(name).0.into(), is_marked_utf8: false, form: Form::File };
            let members = decoded(names.map(raw).into());
            assert_eq!([&members[0].name, &members[1].name], names);
        }
    }
}
