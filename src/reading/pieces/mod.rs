//! Finds the pieces where the labels alone do not show them: equal labels may touch, and cells
//! that were never filled may look like pieces.

mod forced;
mod recursion;
mod unfilled;

use forced::Split;
use recursion::Meaning;
use unfilled::{Sign, Unfilled};
pub(super) use unfilled::{commonest, is_mark};

use crate::tiling::{Cell, LShape, Label, LabelGrid, Matrix, Origin, Patch};
use crate::words::{counted, quoted};

/// A matrix, and how its pieces were found.
pub(super) struct Pieces {
    pub matrix: Matrix,
    /// Part of the board was never filled.
    pub is_unfilled: bool,
    pub note: Option<String>,
    /// Why the labels allow no verdict.
    pub doubt: Option<String>,
    /// The number of patches that could be split in more than one way.
    ambiguous: usize,
}

impl From<Matrix> for Pieces {
    fn from(matrix: Matrix) -> Self {
        Self { matrix, is_unfilled: false, note: None, doubt: None, ambiguous: 0 }
    }
}

/// `began_with` is the label that filled the board, if an earlier state of it was printed.
pub(super) fn find(
    grid: LabelGrid,
    defect: Option<Cell>,
    began_with: Option<&str>,
    origin: Origin,
) -> Pieces {
    let matrix = Matrix::new(grid, defect);
    let unfilled = unfilled::find(&matrix, began_with);
    let crowded: Vec<Cell> = crowded_patches(&matrix).collect();
    if crowded.is_empty() && unfilled.is_none() {
        return matrix.into();
    }
    let meaning = if crowded.is_empty() { None } else { recursion::meaning(&matrix) };
    if let Some((board, meaning)) = meaning
        && meaning.outweighs(unfilled)
    {
        let note = format!("equal labels touch, and are the {meaning} of the recursion's pieces");
        let matrix = divide(
            matrix,
            board.pieces_in(board.extent(), board.k()).map(|piece| piece.shape()),
            None,
        );
        return Pieces { note: Some(note), ..matrix.into() };
    }
    let Some(Unfilled { label, sign }) = unfilled else {
        return split(matrix, &crowded, None, origin);
    };
    let (bare, touching): (Vec<Cell>, Vec<Cell>) =
        crowded.iter().partition(|&&cell| matrix.grid.label(cell) == label);
    let doubt = format!(
        "the cells that hold {} may be pieces that touch, or may never have been filled; {OWN_LABELS}",
        quoted(&matrix.grid.names.text(label))
    );
    let may_be_pieces = match sign {
        Sign::Start | Sign::Names => false,
        Sign::Mark => true,
        Sign::Area => meaning.is_some() || (!bare.is_empty() && is_well_begun(&matrix)),
        Sign::MarkAndArea => matches!(meaning, Some((_, Meaning::Orientations { .. }))),
    };
    if !may_be_pieces {
        return split(matrix, &touching, Some(label), origin);
    }
    let pieces = split(matrix, &touching, None, origin);
    // Any other fault settles the verdict.
    if !bare.is_empty() && pieces.matrix.fault_count() == bare.len() + pieces.ambiguous {
        return Pieces { doubt: Some(doubt), ..pieces };
    }
    pieces
}

const OWN_LABELS: &str = "give each piece a number of its own, from 1";

/// Whether pieces cover over a third of the board. The rest may then be a few more of one color.
fn is_well_begun(matrix: &Matrix) -> bool {
    3 * (3 * matrix.shapes().count() as u64) > matrix.extent().area()
}

/// The first cells of the patches that have the size of several pieces.
fn crowded_patches(matrix: &Matrix) -> impl Iterator<Item = Cell> + '_ {
    matrix.patches().iter().filter_map(|patch| match *patch {
        Patch::Other(first, size) if size > 3 && size.is_multiple_of(3) => {
            Some(first).filter(|&first| !matrix.grid.label(first).is_empty())
        }
        _ => None,
    })
}

/// Splits the patches that begin at `touching` where the moves are forced.
fn split(matrix: Matrix, touching: &[Cell], unfilled: Option<Label>, origin: Origin) -> Pieces {
    let Split { pieces, solved, ambiguous } = forced::split(&matrix, touching);
    let describe = |first: Cell| {
        let Patch::Other(_, size) = matrix.patches()[matrix.patch_at(first)] else {
            return String::new();
        };
        let label = quoted(&matrix.grid.text(first));
        format!("the {size} connected cells that hold {label} at {}", origin.describe(first))
    };
    let note = match (unfilled.filter(|label| !label.is_empty()), &solved[..]) {
        (Some(label), _) => Some(format!(
            "the cells that hold {} seem never to have been filled",
            quoted(&matrix.grid.names.text(label))
        )),
        (None, []) => None,
        (None, [first, others @ ..]) => Some(format!(
            "equal labels touch: {} split into pieces in exactly one way{}",
            describe(*first),
            match others.len() {
                0 => String::new(),
                count => format!(", as in {}", counted(count as u64, "other place")),
            }
        )),
    };
    let doubt = ambiguous.first().map(|&first| {
        format!("equal labels touch, and no move is forced in {}; {OWN_LABELS}", describe(first))
    });
    let matrix = divide(matrix, pieces, unfilled);
    // Any other fault settles the verdict, however those patches are meant.
    let doubt = doubt.filter(|_| matrix.fault_count() == ambiguous.len());
    Pieces { matrix, is_unfilled: unfilled.is_some(), note, doubt, ambiguous: ambiguous.len() }
}

/// `matrix` with each of `pieces` as a patch of its own, and no piece among the `unfilled` cells.
/// The cells keep their labels.
fn divide(
    matrix: Matrix,
    pieces: impl IntoIterator<Item = LShape>,
    unfilled: Option<Label>,
) -> Matrix {
    let roles = matrix.grid.names.roles;
    // Each patch and each piece gets a number as its stand-in, but none that has a role.
    let mut unused = (0..).map(Label::small).filter(|&label| !roles.contains(label));
    let of_patch: Vec<Label> = unused.by_ref().take(matrix.patches().len()).collect();
    let stand_in = |cell| match matrix.grid.label(cell) {
        label if label.is_empty() || roles.contains(label) => label,
        label if Some(label) == unfilled => Label::UNFILLED,
        _ => of_patch[matrix.patch_at(cell)],
    };
    let mut stand_ins: Vec<Label> = matrix.extent().cells().map(stand_in).collect();
    for (piece, label) in pieces.into_iter().zip(unused) {
        for cell in piece.cells() {
            stand_ins[matrix.grid.index(cell)] = label;
        }
    }
    let (defect, mut grid) = (matrix.defect, matrix.grid);
    let labels = std::mem::replace(&mut grid.labels, stand_ins);
    let mut divided = Matrix::new(grid, defect);
    divided.grid.labels = labels;
    divided
}
