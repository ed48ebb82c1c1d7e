// Which boards the gallery has, numbered in reading order. This repeats the arithmetic of the
// program's `gallery/selection.rs`. Indexes reach 4^31, so they are BigInts.

const { range, isUnique, isTriangular, sample } = gallery.selection;

/** How many boards on either side, in reading order, may be the nearest one to a cell. */
const NEAREST_REACH = 500n;

function firstColumn(row) {
  return isTriangular ? Math.max(range.col, row) : range.col;
}

/** The number of cells of the range above `row`. */
function cellsAbove(row) {
  const left = BigInt(range.col);
  const lostToDiagonal = at => (isTriangular && at > left ? ((at - left) * (at - left - 1n)) / 2n : 0n);
  const lost = lostToDiagonal(BigInt(row)) - lostToDiagonal(BigInt(range.row));
  return BigInt(row - range.row) * BigInt(range.cols) - lost;
}

/** The places within the range of the defects that leave no tiling, in rising order. */
const untileablePlaces = gallery.untileable
  .filter(cell => isWithin(cell, range) && cell.col >= firstColumn(cell.row))
  .map(cell => cellsAbove(cell.row) + BigInt(cell.col - firstColumn(cell.row)));

/** The number of boards that a sample is drawn from. */
const poolSize = cellsAbove(range.row + range.rows) - BigInt(untileablePlaces.length);
const boardCount = sample ? BigInt(sample.count) : poolSize;

/** The output function of SplitMix64. */
function scramble(value) {
  const wrap = bits => BigInt.asUintN(64, bits);
  let bits = wrap(value + 0x9e3779b97f4a7c15n);
  bits = wrap((bits ^ (bits >> 30n)) * 0xbf58476d1ce4e5b9n);
  bits = wrap((bits ^ (bits >> 27n)) * 0x94d049bb133111ebn);
  return bits ^ (bits >> 31n);
}

/** Each board of a sample is picked from its own equal part of the pool. */
function placeInPool(index) {
  if (!sample) return index;
  const start = (poolSize * index) / boardCount;
  const end = (poolSize * (index + 1n)) / boardCount;
  const bits = scramble(scramble(BigInt(sample.seed)) ^ scramble(~index));
  return start + ((bits * (end - start)) >> 64n);
}

function defectAt(index) {
  let place = placeInPool(index);
  for (const untileable of untileablePlaces) {
    if (untileable > place) break;
    place++;
  }
  let low = range.row;
  let high = range.row + range.rows - 1;
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (cellsAbove(middle) <= place) low = middle;
    else high = middle - 1;
  }
  return { row: low, col: firstColumn(low) + Number(place - cellsAbove(low)) };
}

/** The number of boards whose defects come before `cell`. */
function boardsBefore(cell) {
  let low = 0n;
  let high = boardCount;
  while (low < high) {
    const middle = (low + high) / 2n;
    if (comesBefore(defectAt(middle), cell)) low = middle + 1n;
    else high = middle;
  }
  return low;
}

/** The defect that stands for `cell` in the gallery, and the number of reflections between them. */
function fold(cell) {
  if (!isUnique) return { defect: cell, reflections: 0 };
  const row = Math.min(cell.row, gallery.rows - 1 - cell.row);
  const col = Math.min(cell.col, gallery.cols - 1 - cell.col);
  const isTransposed = isTriangular && row > col;
  const reflections = isTransposed + (row !== cell.row) + (col !== cell.col);
  return { defect: isTransposed ? { row: col, col: row } : { row, col }, reflections };
}

/**
 * What the gallery has for a defect that is `asked` for: whether it `hasFile`, and the `index` of that
 * file, or else of the next one. The `cell` is that file's own defect, some `reflections` away.
 */
function lookUp(asked) {
  const { defect, reflections } = fold(asked);
  const index = boardsBefore(defect);
  const hasFile = index < boardCount && isSameCell(defectAt(index), defect);
  const isTileable = !gallery.untileable.some(other => isSameCell(other, asked));
  return { asked, cell: hasFile ? defect : asked, reflections, index, hasFile, isTileable };
}

/** The defect of the gallery that is nearest to `cell`, or to the one that stands for it. */
function nearestDefect(cell) {
  const wanted = fold(cell).defect;
  const middle = boardsBefore(wanted);
  const distance = other => Math.hypot(other.row - wanted.row, other.col - wanted.col);
  let nearest = defectAt(0n);
  const first = middle > NEAREST_REACH ? middle - NEAREST_REACH : 0n;
  for (let index = first; index < boardCount && index < middle + NEAREST_REACH; index++) {
    const defect = defectAt(index);
    if (distance(defect) < distance(nearest)) nearest = defect;
  }
  return nearest;
}
