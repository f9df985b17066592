//! Cases that are taken from their files as they are, apart from how an editor saved them.

use super::spool::{Spool, Stored, Stretch};
use super::{Case, Solved};
use crate::basics::cache::{self, Key};
use crate::basics::files::{self, AtPath, FileError};
use crate::basics::limits::{MAX_FILE_BYTES, MIB};
use crate::basics::text;
use crate::results::Placement;
use bstr::ByteSlice;
use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;

/// A file is read in pieces of this size. One that is larger goes straight to the spool.
const PIECE_BYTES: u64 = MIB;

/// Drops a byte-order mark, turns UTF-16 into UTF-8 and CRLF into LF, and hands over piece after piece.
fn each_piece(reader: impl Read, mut take: impl FnMut(Vec<u8>) -> io::Result<()>) -> io::Result<()> {
    let (mut reader, mut piece) = (text::decoded(reader), Vec::with_capacity(4096));
    loop {
        let is_last = reader.by_ref().take(PIECE_BYTES).read_to_end(&mut piece)? < PIECE_BYTES as usize;
        // The LF for a CR at the end may come with the next piece.
        let ready = piece.len() - usize::from(!is_last && piece.ends_with(b"\r"));
        take(piece[..ready].replace("\r\n", "\n"))?;
        piece.drain(..ready);
        if is_last {
            return Ok(());
        }
    }
}

/// A text as it would be without its byte-order mark, UTF-16 and CRLF.
pub fn plain_text(reader: impl Read) -> io::Result<Vec<u8>> {
    let mut text = Vec::new();
    each_piece(reader, |mut piece| {
        text.append(&mut piece);
        Ok(())
    })?;
    Ok(text)
}

pub fn read_plain(path: &Path) -> Result<Vec<u8>, FileError> {
    plain_text(files::open(path, MAX_FILE_BYTES)?).at(path)
}

fn spool_plain(path: &Path, spool: &Spool) -> Result<(Stretch, Key), FileError> {
    let reader = files::open(path, MAX_FILE_BYTES)?;
    let length = path.metadata().ok().filter(|file| file.is_file()).map_or(MAX_FILE_BYTES, |file| file.len());
    let reader = reader.take(length);
    // UTF-16 grows by at most a half.
    let mut stretch = spool.reserve(2 * length).at(&std::env::temp_dir())?;
    let mut hasher = blake3::Hasher::new();
    let copied = each_piece(reader, |piece| {
        hasher.update(&piece);
        io::Write::write_all(&mut stretch, &piece)
    });
    copied.at(path).map(|()| (stretch, hasher.finalize()))
}

impl Case {
    pub fn of_texts(placement: Placement, input: Vec<u8>, answer: Vec<u8>) -> Self {
        let hashes = [blake3::hash(&input), blake3::hash(&answer)];
        Self::of_stored(placement, hashes, Stored::Here(Solved { input, answer, part_lines: Vec::new() }))
    }

    pub fn of_files(placement: Placement, input: &Path, answer: &Path, spool: &Spool) -> Result<Self, FileError> {
        if [input, answer].iter().all(|path| !path.metadata().is_ok_and(|file| file.len() > PIECE_BYTES)) {
            return Self::of_texts(placement, read_plain(input)?, read_plain(answer)?).kept_in(spool);
        }
        let ((input, input_hash), (answer, answer_hash)) = (spool_plain(input, spool)?, spool_plain(answer, spool)?);
        Ok(Self::of_stored(
            placement,
            [input_hash, answer_hash],
            Stored::Spooled { input, answer, part_lines: Vec::new() },
        ))
    }

    fn of_stored(placement: Placement, hashes: [Key; 2], stored: Stored) -> Self {
        let digest = cache::key(&hashes.map(|hash| *hash.as_bytes()));
        Self { placement, digest, fault: None, checker_arguments: Arc::default(), stored }
    }

    /// `rules` is a hash of how outputs are checked, so that no result outlives a change of that.
    pub fn checked_by(self, rules: &Key, checker_arguments: Arc<[String]>) -> Self {
        let digest = cache::key(&(self.digest.as_bytes(), rules.as_bytes(), &checker_arguments));
        Self { digest, checker_arguments, ..self }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_marks_of_an_editor_are_taken_out() {
        let texts: [(&[u8], &[u8]); 4] = [
            (b"\xef\xbb\xbfa \r\n\r\nb", b"a \n\nb"),
            (b"\xff\xfea\0\r\0\n\0", b"a\n"),
            (b"a\rb\r", b"a\rb\r"),
            (b"\t\xff\0  ", b"\t\xff\0  "),
        ];
        for (saved, plain) in texts {
            assert_eq!(plain_text(saved).unwrap(), plain);
        }
    }

    #[test]
    fn a_line_end_may_lie_across_two_pieces() {
        let line = vec![b'x'; PIECE_BYTES as usize - 1];
        assert!(plain_text([&line[..], b"\r\ny"].concat().as_slice()).unwrap() == [&line[..], b"\ny"].concat());
    }
}
