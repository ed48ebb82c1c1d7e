//! The files that a user gives to the page. They arrive as bytes, and are kept in memory alone.
//!
//! The page sends each one once, under an id that it draws at random. A question then has a
//! `file=ID/NAME` in its query for each that it needs.

use std::collections::VecDeque;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::exchange::Question;
use crate::error::Result;
use crate::limits;
use crate::world::{FontLibrary, World};

type Content = Arc<[u8]>;

/// By id, from the one that was used longest ago.
#[derive(Default)]
pub(super) struct FileStore(Mutex<VecDeque<(String, Content)>>);

impl FileStore {
    fn files(&self) -> MutexGuard<'_, VecDeque<(String, Content)>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The page sends a file again if it was dropped to make room.
    pub(super) fn keep(&self, id: &str, content: &[u8]) {
        let mut files = self.files();
        files.retain(|(other, _)| other != id);
        files.push_back((id.to_owned(), content.into()));
        while files.len() > limits::KEPT_FILES
            || files.iter().map(|(_, content)| content.len()).sum::<usize>() > limits::KEPT_BYTES
        {
            files.pop_front();
        }
    }

    /// The files of `question` by name; `None` if one is not here.
    pub(super) fn of(&self, question: &Question) -> Option<Vec<(PathBuf, Content)>> {
        let mut files = self.files();
        let mut find = |parameter: &str| {
            let (id, name) = parameter.split_once('/')?;
            let index = files.iter().position(|(other, _)| other == id)?;
            let (id, content) = files.remove(index)?;
            files.push_back((id, content.clone()));
            Some((name.into(), content))
        };
        question.parameters("file").map(|parameter| find(&parameter)).collect()
    }
}

/// All that one question may read: the page's files, and those that the command line named.
/// Whatever else it names, even within a template, is not there.
pub(super) struct PageWorld {
    pub given: Vec<(PathBuf, Content)>,
    pub started_with: Vec<PathBuf>,
    pub base: Arc<dyn World>,
}

impl PageWorld {
    /// A browser tells no folders, so the name alone finds a file that a template has a path for.
    fn content_of(&self, path: &Path) -> Option<&[u8]> {
        // The path may be another system's.
        let last = path.to_str()?.rsplit(['/', '\\']).next()?;
        let name = if self.may_open(path) { path } else { Path::new(last) };
        self.given.iter().find(|(given, _)| given == name).map(|(_, content)| &**content)
    }

    fn may_open(&self, path: &Path) -> bool {
        self.started_with.iter().any(|file| file == path)
    }

    pub(super) fn is_given(&self, path: &Path) -> bool {
        self.content_of(path).is_some()
    }

    pub(super) fn is_on_disk(&self, path: &Path) -> bool {
        !self.is_given(path) && self.contains(path)
    }
}

impl World for PageWorld {
    fn open(&self, path: &Path) -> io::Result<Box<dyn Read + '_>> {
        match self.content_of(path) {
            Some(content) => Ok(Box::new(content)),
            None if self.may_open(path) => self.base.open(path),
            None => Err(io::Error::other("the page was not given that file; drop it on the page")),
        }
    }

    fn contains(&self, path: &Path) -> bool {
        self.is_given(path) || (self.may_open(path) && self.base.contains(path))
    }

    fn fonts(&self) -> &FontLibrary {
        self.base.fonts()
    }

    fn date(&self) -> Result<Option<u64>> {
        self.base.date()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_file_that_was_used_longest_ago_makes_room() {
        let store = FileStore::default();
        let has = |id: usize| store.of(&Question::new(&format!("/?file={id}/a"), Vec::new()));
        (0..limits::KEPT_FILES).for_each(|id| store.keep(&id.to_string(), &[id as u8]));
        assert_eq!(*has(0).unwrap()[0].1, [0]);
        store.keep("more", &[]);
        assert!(has(0).is_some() && has(1).is_none() && has(2).is_some());
    }
}
