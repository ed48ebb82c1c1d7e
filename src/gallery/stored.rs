//! How a manifest names its boards.

use serde::{Deserialize, Serialize};

use crate::selection::{BoardSize, Defects, Sample, Selection, Tilings};
use crate::tiling::{Cell, Filter, Region};

/// The one member that says what the boards are chosen from.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum StoredPool {
    K(u32),
    /// The rows and the columns.
    Board([u32; 2]),
    Tilings(StoredTilings),
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct StoredTilings {
    /// The board's rows, as a region's file has them.
    region: Vec<String>,
    /// Counted from 0.
    defect: Option<[u32; 2]>,
    tiles: String,
    unique: bool,
    fault_free: bool,
    sample: Option<Sample>,
}

impl StoredPool {
    pub(super) fn of(selection: &Selection) -> Self {
        match *selection {
            Selection::Defects(BoardSize::Power { k }, _) => Self::K(k),
            Selection::Defects(BoardSize::Rectangle { rows, cols }, _) => Self::Board([rows, cols]),
            Selection::Tilings(Tilings { ref region, filter, sample, .. }) => {
                Self::Tilings(StoredTilings {
                    region: region.to_rows(),
                    defect: region.defect().map(|cell| [cell.row, cell.col]),
                    tiles: region.tiles().to_string(),
                    unique: filter.unique,
                    fault_free: filter.fault_free,
                    sample,
                })
            }
        }
    }

    /// The oldest version of manifests that can hold it.
    pub(super) fn version(&self) -> u64 {
        match self {
            Self::K(_) => 1,
            Self::Board(_) => 2,
            Self::Tilings(_) => 3,
        }
    }

    /// `None` unless a gallery could have written it with these `defects`.
    pub(super) fn restored(&self, defects: Option<Defects>) -> Option<Selection> {
        let size = match *self {
            Self::K(k) => BoardSize::Power { k },
            Self::Board([rows, cols]) => BoardSize::of_rectangle(rows, cols),
            Self::Tilings(ref stored) => return stored.restored().map(Selection::Tilings),
        };
        Some(Selection::Defects(size, defects?.restored(size.extent().ok()?)?))
    }

    /// The options that it stands for, to compare with those of another.
    pub(super) fn as_options(&self) -> Vec<(&'static str, Option<String>)> {
        let switch = |is_on: bool| is_on.then(|| "true".to_owned());
        match self {
            Self::K(k) => vec![("k", Some(k.to_string()))],
            Self::Board([rows, cols]) => vec![("board", Some(format!("{rows}x{cols}")))],
            Self::Tilings(stored) => vec![
                ("tilings", switch(true)),
                ("board", Some(stored.region.join("/"))),
                ("defect", stored.defect.map(|[row, col]| format!("{row},{col}"))),
                ("tiles", Some(stored.tiles.clone())),
                ("unique", switch(stored.unique)),
                ("fault-free", switch(stored.fault_free)),
                ("sample", stored.sample.map(|sample| sample.count.to_string())),
                ("seed", stored.sample.map(|sample| sample.seed.to_string())),
            ],
        }
    }
}

impl StoredTilings {
    fn restored(&self) -> Option<Tilings> {
        let mut region = Region::from_rows(&self.region)?.with_tiles(self.tiles.parse().ok()?);
        if let Some([row, col]) = self.defect {
            region = region.with_defect(Cell::new(row, col)).ok()?;
        }
        Some(Tilings::stored(
            region,
            Filter { unique: self.unique, fault_free: self.fault_free },
            self.sample,
        ))
    }
}
