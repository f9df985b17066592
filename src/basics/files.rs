//! Reading files under a size limit, and writing them atomically.

use crate::basics::limits::MAX_FILE_BYTES;
use crate::basics::text;
use bytesize::ByteSize;
use std::ffi::OsStr;
use std::fs::{self, File, Permissions};
use std::io::{self, BufWriter, Read, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use tempfile::NamedTempFile;

/// A file could not be read or written.
#[derive(Debug, thiserror::Error)]
#[error("{}: {source}", label(path))]
pub struct FileError {
    pub path: PathBuf,
    pub source: io::Error,
}

pub trait AtPath<T> {
    /// Names the file that an I/O error is about.
    fn at(self, path: &Path) -> Result<T, FileError>;
}

impl<T, E: Into<io::Error>> AtPath<T> for Result<T, E> {
    fn at(self, path: &Path) -> Result<T, FileError> {
        self.map_err(|error| FileError { path: path.to_owned(), source: error.into() })
    }
}

/// Whether `path` is `-`, which stands for stdin or stdout.
pub fn is_standard_stream(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// A path as it is shown in messages.
pub fn label(path: &Path) -> String {
    if is_standard_stream(path) {
        return "stdin".to_owned();
    }
    text::visible(path.as_os_str().as_encoded_bytes())
}

/// The extension in lower case, or the empty string.
pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// Notepad saves `pots.cpp` as `pots.cpp.txt`, and `1.in` as `1.in.txt`.
pub fn without_txt(name: &str) -> &str {
    name.rsplit_once('.').filter(|(_, extension)| extension.eq_ignore_ascii_case("txt")).map_or(name, |(rest, _)| rest)
}

/// Whether a file or folder is something that an editor or an operating system left behind.
pub fn is_litter(name: &OsStr) -> bool {
    let name = name.to_string_lossy().to_lowercase();
    name.starts_with(['.', '~'])
        || name.ends_with('~')
        || ["__macosx", "__pycache__", "thumbs.db", "desktop.ini"].contains(&name.as_str())
}

/// Opens a file, or stdin for `-`, and refuses a file that is longer than `limit`.
pub fn open(path: &Path, limit: u64) -> Result<Box<dyn Read>, FileError> {
    if is_standard_stream(path) {
        return Ok(Box::new(Capped(io::stdin().take(limit), limit)));
    }
    let file = File::open(path).at(path)?;
    if file.metadata().at(path)?.len() > limit {
        return Err(too_large(limit)).at(path);
    }
    Ok(Box::new(Capped(file.take(limit), limit)))
}

/// Reads a whole text file, without its byte-order mark.
pub fn read_text(path: &Path) -> Result<Vec<u8>, FileError> {
    read(path, MAX_FILE_BYTES).map(text::decode)
}

pub fn read(path: &Path, limit: u64) -> Result<Vec<u8>, FileError> {
    let mut bytes = Vec::with_capacity(4096);
    open(path, limit)?.read_to_end(&mut bytes).at(path)?;
    Ok(bytes)
}

fn too_large(limit: u64) -> io::Error {
    let cause = format!("the file is larger than the limit of {}", ByteSize(limit));
    io::Error::new(io::ErrorKind::FileTooLarge, cause)
}

/// Fails on a pipe or device that goes on past the limit, where `Take` would just end.
struct Capped<R>(io::Take<R>, u64);

impl<R: Read> Read for Capped<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.0.limit() == 0 && self.0.get_mut().read(&mut [0])? > 0 {
            return Err(too_large(self.1));
        }
        self.0.read(buffer)
    }
}

/// Creates the temporary file that will become `path`.
fn draft_of(path: &Path) -> io::Result<NamedTempFile> {
    let folder = path.parent().unwrap_or(Path::new("."));
    tempfile::Builder::new()
        .prefix(".bfsjudge-")
        .permissions(Permissions::from_mode(0o666))
        .tempfile_in(folder)
        .map_err(|error| io::Error::new(error.kind(), format!("cannot write in its folder: {}", error.kind())))
}

/// Whether `path` is a pipe or a device such as `/dev/null`, which must not be replaced.
fn is_special(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|found| !found.is_file() && !found.is_dir())
}

/// Fails if `write` could not create `path`. It changes nothing.
pub fn check_writable(path: &Path) -> Result<(), FileError> {
    if is_standard_stream(path) || is_special(path) {
        return Ok(());
    }
    if path.is_dir() {
        return Err(io::Error::other("this is a folder; name a file")).at(path);
    }
    draft_of(path).map(drop).at(path)
}

/// Writes a file, or stdout for `-`. Readers see the old file or the whole new one.
pub fn write(path: &Path, content: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), FileError> {
    let fill = |target: &mut dyn Write| {
        let mut out = BufWriter::with_capacity(1 << 16, target);
        content(&mut out)?;
        out.flush()
    };
    if is_standard_stream(path) {
        return match fill(&mut io::stdout().lock()) {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
            written => written.at(Path::new("stdout")),
        };
    }
    if is_special(path) {
        return File::create(path).and_then(|mut file| fill(&mut file)).at(path);
    }
    // Replace what a link points to, and keep a private file private.
    let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let mut draft = draft_of(&target).at(path)?;
    if let Ok(old) = fs::metadata(&target) {
        draft.as_file().set_permissions(old.permissions()).at(path)?;
    }
    fill(draft.as_file_mut()).at(path)?;
    draft.persist(&target).map(drop).at(path)
}

/// Creates a file atomically, with its folder if need be, and fails if it exists.
pub fn create(path: &Path, content: &[u8]) -> Result<(), FileError> {
    let draft = draft_of(path).or_else(|_| {
        fs::create_dir_all(path.parent().unwrap_or(path))?;
        draft_of(path)
    });
    let mut draft = draft.at(path)?;
    draft.write_all(content).at(path)?;
    draft.persist_noclobber(path).map(drop).at(path)
}

/// The first bytes of a file, or none if it cannot be read.
pub fn start_of(path: &Path) -> Vec<u8> {
    let mut start = Vec::new();
    _ = File::open(path).and_then(|file| file.take(256).read_to_end(&mut start));
    start
}

/// Whether a file is a compiled program: ELF or Mach-O.
pub fn is_executable_format(path: &Path) -> bool {
    matches!(start_of(path).first_chunk(), Some(b"\x7fELF" | b"\xcf\xfa\xed\xfe" | b"\xca\xfe\xba\xbe"))
}

/// A temporary folder that only this user can enter, and that is removed when dropped.
pub fn private_folder() -> Result<tempfile::TempDir, FileError> {
    let parent = std::env::temp_dir();
    let mut builder = tempfile::Builder::new();
    builder.prefix("bfsjudge-").permissions(Permissions::from_mode(0o700));
    fs::canonicalize(&parent).and_then(|parent| builder.tempdir_in(parent)).at(&parent)
}
