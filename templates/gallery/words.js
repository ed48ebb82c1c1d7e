// What the page says about the gallery, and about the selected board.

function summary() {
  const boards = `${grouped(boardCount)} ${boardCount === 1n ? "board" : "boards"}`;
  const size = `${grouped(gallery.rows)}\u00a0×\u00a0${grouped(gallery.cols)} cells`;
  const positions = sample
    ? `a sample of ${grouped(poolSize)} positions of the defect`
    : "one for each position of the defect";
  const limits = [];
  if (gallery.selection.isNarrowed) limits.push(` in ${regionName(range)}`);
  if (isUnique) limits.push(", up to rotation and mirroring");

  const sentences = [`${boards} of ${size}: ${positions}${limits.join("")}.`];
  if (gallery.untileable.length > 0) sentences.push("A cross marks a defect that leaves no tiling.");
  if (isCropped) sentences.push(`The pictures show ${regionName(area.window)}.`);
  return sentences.join(" ");
}

/** What there is to know about a board that `lookUp` found, or else how to choose another. */
function noteOn(board) {
  if (board.strayAddress) return "Choose a cell, or press Next for the first board.";
  if (!board.isTileable) return `No tiling exists with this defect: ${gallery.reason}.`;
  if (!board.hasFile) return "This gallery leaves this board out. The command below draws it.";
  if (!isSameCell(board.cell, board.asked)) {
    const kinship = board.reflections % 2 === 1 ? "a mirror image" : "a rotation";
    return `A defect at ${longName(board.asked)} gives ${kinship} of this board, so the gallery has this one for both.`;
  }
  if (area && !isWithin(board.cell, area.window)) {
    return "This defect lies outside the part of the board that the pictures show.";
  }
  const isTouched = matchMedia("(pointer: coarse)").matches;
  if (sample) {
    const hint = isTouched ? "Tap for the nearest one." : "Click for the nearest one, or use the arrow keys.";
    const dots = boardCount <= MOST_DOTS ? ", each at a dot" : "";
    return `Only the sample's boards are here${dots}. ${hint}`;
  }
  if (isTouched) return "Tap a cell to put the defect there.";
  return "Click a cell or drag across the board. The arrow keys move by one cell, or with Shift by eight.";
}
