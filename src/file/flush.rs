//! Makes sure that what was written has arrived, as far as the file system can tell.

use std::fs::File;
use std::io;

/// What a file system answers if it cannot sync. macOS has two codes for "not supported".
#[cfg(unix)]
const CANNOT_SYNC: [i32; 5] = {
    use rustix::io::Errno;
    [
        Errno::NOTSUP.raw_os_error(),
        Errno::OPNOTSUPP.raw_os_error(),
        Errno::NOSYS.raw_os_error(),
        Errno::NOTTY.raw_os_error(),
        Errno::INVAL.raw_os_error(),
    ]
};
/// Windows' `ERROR_INVALID_FUNCTION` and `ERROR_NOT_SUPPORTED`.
#[cfg(not(unix))]
const CANNOT_SYNC: [i32; 2] = [1, 50];

/// Waits until the data is on the disk. Some network shares cannot say, and that is no failure.
pub(super) fn sync(file: &File) -> io::Result<()> {
    match file.sync_data() {
        Err(error) if error.raw_os_error().is_some_and(|code| CANNOT_SYNC.contains(&code)) => {
            Ok(())
        }
        result => result,
    }
}

/// On Unix, a network share may report a full quota only when the file is closed.
pub(super) fn close(file: File) -> io::Result<()> {
    #[cfg(unix)]
    close_err::Closable::close(file)?;
    #[cfg(not(unix))]
    drop(file);
    Ok(())
}
