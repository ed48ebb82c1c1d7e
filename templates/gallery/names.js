// What users call the cells: numbers from `gallery.origin`, or squares of chess. Files always have numbers.

/* global gallery */
/* exported shown, typedName, shortName, longName, addressOf, regionName, altText, cellNamed, AXES, fillPattern, memberArgument */

const LETTERS = 26;
const FIRST_LETTER = "a".charCodeAt(0);

const shown = index => index + gallery.origin;

/** The columns a to z, and then aa. */
function letters(col) {
  const before = col < LETTERS ? "" : letters(Math.floor(col / LETTERS) - 1);
  return before + String.fromCharCode(FIRST_LETTER + (col % LETTERS));
}

function columnOf(text) {
  const add = (sum, letter) => sum * LETTERS + letter.charCodeAt(0) - FIRST_LETTER + 1;
  return /^[a-z]+$/i.test(text) ? [...text.toLowerCase()].reduce(add, 0) - 1 : NaN;
}

const numberOf = text => (/^-?\d+$/.test(text) ? Number(text) : NaN);
const counting = noun => ({ noun, name: shown, index: text => numberOf(text) - gallery.origin, rises: 1 });

/** For rows and for columns: the `name` of an index, the `index` of a name, and the step by which the name `rises`. */
const AXES = gallery.isChess
  ? {
      row: { noun: "rank", name: row => gallery.rows - row, index: text => gallery.rows - numberOf(text), rises: -1 },
      col: { noun: "file", name: letters, index: columnOf, rises: 1 },
    }
  : { row: counting("row"), col: counting("column") };

/** As the command takes it. */
function typedName({ row, col }) {
  return gallery.isChess ? letters(col) + AXES.row.name(row) : `${shown(row)},${shown(col)}`;
}

const shortName = cell => typedName(cell).replace(",", ", ");
const longName = cell => (gallery.isChess ? typedName(cell) : `row ${shown(cell.row)}, column ${shown(cell.col)}`);
const addressOf = cell => `#${typedName(cell)}`;

/** The cell of either kind of name, which may be off the board; `null` if it is no name. */
function cellNamed(name) {
  const [, row, col] = /^(\d+), ?(\d+)$/.exec(name) ?? [];
  if (row) return { row: row - gallery.origin, col: col - gallery.origin };
  const [, file, rank] = /^([a-z]+)(\d+)$/i.exec(name) ?? [];
  return file ? { row: gallery.rows - rank, col: columnOf(file) } : null;
}

function regionName(region) {
  const span = ({ noun, name, rises }, first, count) => {
    const [low, high] = rises > 0 ? [first, first + count - 1] : [first + count - 1, first];
    return count === 1 ? `${noun} ${name(first)}` : `${noun}s ${name(low)} to ${name(high)}`;
  };
  return `${span(AXES.row, region.row, region.rows)} and ${span(AXES.col, region.col, region.cols)}`;
}

function altText(cell) {
  const board = `A board of ${gallery.rows} by ${gallery.cols} cells`;
  return gallery.alt ?? `${board}, tiled by L-triominoes, with its defect at ${longName(cell)}.`;
}

function fillPattern(pattern, cell) {
  const padded = index => String(shown(index)).padStart(gallery.digits, "0");
  return pattern.replaceAll("{row}", padded(cell.row)).replaceAll("{col}", padded(cell.col));
}

/** The option that names this board among the others. */
const memberArgument = cell => `--defect ${typedName(cell)}`;
