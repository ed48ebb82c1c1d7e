// The gallery's files: their addresses, why one did not load, and how a picture is scaled.
// A member tells a board from the others: it is its defect's cell, or its tiling's number.

/* global gallery, fillPattern */
/* exported fileAddress, fileName, imageAddress, whyMissing, keepSharp */

const isOnDisk = location.protocol === "file:";
/** From this enlargement on, a smoothed picture looks worse than one with square pixels. */
const BLURRING_SCALE = 1.9;
/** Cells of up to this many pixels blur at any enlargement. */
const FINE_CELL = 6;

/** A browser keeps a server's files, also after the gallery has been drawn anew. */
const ofThisEdition = path => (isOnDisk ? path : `${path}?${gallery.edition}`);

const fileAddress = member => ofThisEdition(fillPattern(gallery.filePattern, member));
const fileName = member => fillPattern(gallery.filePattern, member).split("/").pop();
/** The file itself, or the preview of a PDF. */
const imageAddress = member => ofThisEdition(fillPattern(gallery.imagePattern, member));

/** A heading and a reason for a picture that did not load. An image itself never tells. */
async function whyMissing(member) {
  const response = isOnDisk ? null : await fetch(imageAddress(member)).catch(() => undefined);
  if (response === undefined) return ["Not loaded", "The server does not answer."];
  if (response === null || response.status === 404) {
    return ["Not drawn yet", "The run or the shard that makes this picture has not finished."];
  }
  return ["Not loaded", response.ok ? "The server's file is not a whole picture." : `The server answers with error ${response.status}.`];
}

/** Enlarges the pictures in `holder` without smoothing. They are as wide as what `element` gives. */
function keepSharp(holder, element) {
  if (!gallery.imagePattern.endsWith(".png")) return;
  const cell = gallery.area ? (gallery.area.width * gallery.width) / gallery.area.window.cols : Infinity;
  const observer = new ResizeObserver(() => {
    const scale = (element().clientWidth * devicePixelRatio) / gallery.width;
    holder.classList.toggle("is-enlarged", scale >= (cell <= FINE_CELL ? 1 : BLURRING_SCALE));
  });
  observer.observe(holder);
}
