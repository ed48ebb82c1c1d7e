//! The ways to make a [`Tiling`] from the matrix that another program printed.

use std::io::Read;

use super::{ReadOptions, Verdict, Which};
use crate::error::{Error, ErrorKind, Result};
use crate::tiling::{Origin, Tiling};
use crate::words::counted;

impl Tiling {
    /// Reads a rectangle of labels in any form that `triomino check` takes. Of several boards,
    /// it takes the last.
    ///
    /// A matrix that is not a tiling fails with [`ErrorKind::Faulty`].
    pub fn read(input: impl Read, options: &ReadOptions) -> Result<Self> {
        Self::read_unchecked(input, options)?.checked(options.origin)
    }

    /// Like [`read`](Self::read), but a matrix that is not a tiling gives its faults, not an error.
    /// Of several boards, the verdict is on the first that has faults, or else on the last.
    pub fn check(input: impl Read, options: &ReadOptions) -> Result<Verdict> {
        let verdicts = Verdict::on_all(input, options)?;
        Ok(verdicts[Verdict::decisive(&verdicts)].clone())
    }

    /// Reads one board, which may have faults: the one that `options` name, or else the last.
    pub(crate) fn read_unchecked(mut input: impl Read, options: &ReadOptions) -> Result<Self> {
        let which = options.which.or(Some(Which::Last));
        let found = super::boards(&mut input, &ReadOptions { which, ..options.clone() })?.remove(0);
        Ok(Self::of_matrix(found.matrix, found.notes))
    }

    /// Fails with the first fault, if there is one.
    pub(crate) fn checked(self, origin: Origin) -> Result<Self> {
        let Some(matrix) = self.faulty_matrix() else { return Ok(self) };
        let Some(fault) = matrix.faults(origin).next() else { return Ok(self) };
        let message = format!(
            "not a tiling by {}: {}: {} ({} in all; `triomino check` lists them)",
            matrix.allowed_tiles().plural(),
            origin.describe(fault.cell()),
            fault.message().0,
            counted(matrix.fault_count() as u64, "fault")
        );
        Err(Error::new(ErrorKind::Faulty, message).with_notes(self.notes()))
    }
}

#[cfg(test)]
mod tests {
    use crate::reading::ReadOptions;
    use crate::tiling::{Roles, Tiling};

    #[test]
    fn a_typed_matrix_may_be_partial_or_all_bare() {
        for (text, size, pieces, bare) in [
            ("  a a _ .\n  a 0 _ .\n  _ _ _ _\n", (3, 4), 1, 6),
            ("aa_\na__\n...\n", (3, 3), 1, 3),
            ("____\n____\n", (2, 4), 0, 8),
            ("_ _\n_ 0\n", (2, 2), 0, 3),
            ("_ _ _", (1, 3), 0, 3),
            ("_\n_\n_", (3, 1), 0, 3),
        ] {
            let tiling = Tiling::read(
                text.as_bytes(),
                &ReadOptions { roles: Roles::written(), ..ReadOptions::new() },
            )
            .expect(text);
            assert_eq!(
                ((tiling.rows(), tiling.cols()), tiling.piece_count()),
                (size, pieces),
                "{text}"
            );
            assert_eq!(tiling.matrix().unwrap().uncovered.bare, bare, "{text}");
        }
    }
}
