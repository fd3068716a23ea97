//! One file to write: which name it gets, and what it may replace.

use std::collections::HashSet;
use std::fs::{self, Permissions};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::atomic;
use crate::error::{Error, Obstacle};
use crate::seal::{self, Seal};
use crate::writer::Writer;

/// A file that is to be written. [`Writer::file`] gives one.
#[must_use]
pub struct Output<'a> {
    writer: &'a Writer,
    path: PathBuf,
    replaces: Replaces<'a>,
    takes_free_name: bool,
    permissions: Option<Permissions>,
}

enum Replaces<'a> {
    Nothing,
    Sealed(Seal),
    Recognized(Box<dyn Fn(&Path) -> bool + 'a>),
}

/// Where a file was written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Written {
    /// The path that the file was written to.
    pub path: PathBuf,
    /// Why the path that was asked for could not be used, if the file got another.
    pub obstacle: Option<Obstacle>,
}

/// What is at a path before it is written.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Occupant {
    Nobody,
    /// A file with the very bytes that are to be written.
    Identical,
    Replaceable,
    Kept(Obstacle),
}

impl<'a> Output<'a> {
    pub(crate) fn new(writer: &'a Writer, path: PathBuf) -> Output<'a> {
        Output { writer, path, replaces: Replaces::Nothing, takes_free_name: false, permissions: None }
    }

    /// Seals the file, and lets it replace an unchanged one that was sealed for the same subject.
    pub fn sealed(self, seal: Seal) -> Output<'a> {
        Output { replaces: Replaces::Sealed(seal), ..self }
    }

    /// Lets the output replace a file that passes a test. This is for a run's working files, whose own format says whose
    /// they are.
    pub fn replacing(self, is_earlier_output: impl Fn(&Path) -> bool + 'a) -> Output<'a> {
        Output { replaces: Replaces::Recognized(Box::new(is_earlier_output)), ..self }
    }

    /// If the name is taken, or this writer has used it already, takes the first of `NAME~2.EXT`, `NAME~3.EXT` and so
    /// on that is not.
    pub fn or_free_name(self) -> Output<'a> {
        Output { takes_free_name: true, ..self }
    }

    /// Gives a new file these permissions, such as those of a program that it is a copy of.
    pub fn with_permissions(self, permissions: Permissions) -> Output<'a> {
        Output { permissions: Some(permissions), ..self }
    }

    /// Finds out now whether the file could be written, so that no long work is wasted. It changes nothing.
    ///
    /// # Errors
    /// The errors of [`Output::write`].
    pub fn check(&self) -> Result<(), Error> {
        let (name, _) = self.choose_name(&self.writer.written(), None)?;
        atomic::draft_file(&atomic::follow_links(&name.path)).map(drop).map_err(Error::io(&name.path))
    }

    /// Writes the file. A file that already holds exactly these bytes counts as written.
    ///
    /// # Errors
    /// If the name is taken and no other may be used, or the system refuses.
    pub fn write(&self, bytes: &[u8]) -> Result<Written, Error> {
        let sealed = self.seal().and_then(|seal| seal.embed(bytes));
        let bytes = sealed.as_deref().unwrap_or(bytes);
        self.put(Some(bytes), |file| file.write_all(bytes).map_err(Error::io(&self.path)))
    }

    /// Writes a file that is too large to hold in memory. Its seal, if any, must stand [beside](crate::Placement::Beside)
    /// it.
    ///
    /// # Errors
    /// The errors of [`Output::write`] and of `fill`.
    pub fn stream<E: From<Error>>(
        &self,
        fill: impl FnOnce(&mut dyn Write) -> Result<(), E>,
    ) -> Result<Written, E> {
        self.put(None, fill)
    }

    fn put<E: From<Error>>(
        &self,
        bytes: Option<&[u8]>,
        fill: impl FnOnce(&mut dyn Write) -> Result<(), E>,
    ) -> Result<Written, E> {
        let mut written = self.writer.written();
        let (name, occupant) = self.choose_name(&written, bytes)?;
        let io = Error::io(&name.path);
        let destination = atomic::follow_links(&name.path);
        if occupant != Occupant::Identical {
            let draft = atomic::draft_file(&destination).map_err(&io)?;
            let mut buffer = BufWriter::new(draft.as_file());
            fill(&mut buffer)?;
            buffer.into_inner().map_err(|error| io(error.into_error()))?;
            if occupant == Occupant::Replaceable || !self.writer.skips_sync {
                draft.as_file().sync_all().map_err(&io)?;
            }
            self.commit(draft, &destination)?;
        }
        written.insert(destination.canonicalize().map_err(io)?);
        Ok(name)
    }

    fn commit(&self, draft: NamedTempFile, destination: &Path) -> Result<(), Error> {
        let io = Error::io(destination);
        // Somebody may have saved a file here while the draft was being written.
        let occupant = self.occupant(destination, None).map_err(&io)?;
        if let Occupant::Kept(obstacle) = occupant {
            return Err(Error::Taken { path: destination.to_owned(), obstacle });
        }
        // The seal goes first, so that a new file is never without it.
        if let Some(seal) = self.seal()
            && let Some(beside) = seal.file_beside(destination)
        {
            let line = seal.line(seal::checksum_of(draft.path()).map_err(&io)?);
            Writer::default().file(beside).replacing(seal::is_seal_file).write(line.as_bytes())?;
        }
        if let Some(permissions) = &self.permissions {
            draft.as_file().set_permissions(permissions.clone()).map_err(&io)?;
        }
        match occupant {
            Occupant::Nobody => {
                draft.persist_noclobber(destination).map(drop).map_err(|failure| io(failure.error))
            }
            _ => atomic::replace(draft, destination).map_err(io),
        }
    }

    fn choose_name(
        &self,
        written: &HashSet<PathBuf>,
        bytes: Option<&[u8]>,
    ) -> Result<(Written, Occupant), Error> {
        let mut name = Written { path: self.path.clone(), obstacle: None };
        let mut copy = 1;
        loop {
            let is_used =
                self.takes_free_name && name.path.canonicalize().is_ok_and(|path| written.contains(&path));
            let occupant = match is_used {
                true => Occupant::Kept(Obstacle::JustWritten),
                false => {
                    self.occupant(&atomic::follow_links(&name.path), bytes).map_err(Error::io(&name.path))?
                }
            };
            let Occupant::Kept(obstacle) = occupant else { return Ok((name, occupant)) };
            if !self.takes_free_name {
                return Err(Error::Taken { path: name.path, obstacle });
            }
            copy += 1;
            name = Written { path: numbered(&self.path, copy), obstacle: name.obstacle.or(Some(obstacle)) };
        }
    }

    /// Decides what is at `path` and whether it may be replaced. This is the crate's one rule.
    fn occupant(&self, path: &Path, bytes: Option<&[u8]>) -> io::Result<Occupant> {
        let beside = self.seal().and_then(|seal| seal.file_beside(path));
        if beside.is_some_and(|beside| beside.exists() && !seal::is_seal_file(&beside)) {
            return Ok(Occupant::Kept(Obstacle::SealTaken));
        }
        let file = match fs::metadata(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Occupant::Nobody),
            file => file?,
        };
        let is_identical =
            |bytes: &[u8]| file.len() == bytes.len() as u64 && fs::read(path).is_ok_and(|old| old == bytes);
        let obstacle = match &self.replaces {
            _ if !file.is_file() => Some(Obstacle::NotAFile),
            _ if self.writer.reads(&path.canonicalize()?) => Some(Obstacle::Input),
            _ if bytes.is_some_and(is_identical) => return Ok(Occupant::Identical),
            Replaces::Nothing => Some(Obstacle::Exists),
            Replaces::Sealed(seal) => {
                seal.obstacle(path)?.or(atomic::is_protected(&file).then_some(Obstacle::Protected))
            }
            Replaces::Recognized(is_earlier_output) => (!is_earlier_output(path)).then_some(Obstacle::Exists),
        };
        Ok(obstacle.map_or(Occupant::Replaceable, Occupant::Kept))
    }

    fn seal(&self) -> Option<&Seal> {
        if let Replaces::Sealed(seal) = &self.replaces { Some(seal) } else { None }
    }
}

/// The name of a further copy: `NAME~COPY.EXT`.
fn numbered(path: &Path, copy: u32) -> PathBuf {
    let mut stem = path.file_stem().unwrap_or_default().to_owned();
    stem.push(format!("~{copy}"));
    path.with_file_name(stem).with_added_extension(path.extension().unwrap_or_default())
}
