// Download and Copy.
//
// A browser lets a page on disk show the files beside it, but neither read nor save them. So the
// page of a small gallery carries a copy of each, and that of a large one opens the file instead.

const hasCopies = gallery.copySizes !== null && "DecompressionStream" in window;
const canSave = !isOnDisk || hasCopies;

/** The board whose file the button saves, if any. */
let offered = null;
/** The promise of all copies, one after the other, once they have been asked for. */
let copies = null;

function setUpActions() {
  const download = byId("download");
  if (canSave) {
    download.download = "";
  } else {
    Object.assign(download, { textContent: "Open file", target: "_blank" });
    byId("saving").hidden = false;
  }
  onPress("download", event => {
    if (!isOnDisk || !hasCopies) return;
    event.preventDefault();
    saveCopy(offered);
  });
  onPress("copy", copyCommand);
  const files = gallery.neededFiles;
  byId("needs").hidden = files.length === 0;
  byId("needs").textContent = `Run it in a folder that has ${new Intl.ListFormat("en").format(files)}.`;
}

/** Points the button at the file of a member, which has that `index` in the gallery, or at none. */
function offerFile(member, index) {
  offered = { member, index };
  const download = byId("download");
  setEnabled(download, member !== null);
  if (member !== null) download.href = fileAddress(member);
  else download.removeAttribute("href");
}

function unpackCopies() {
  const packed = Uint8Array.from(atob(byId("copies").textContent), char => char.charCodeAt(0));
  return new Response(new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate"))).blob();
}

async function saveCopy(board) {
  copies ??= unpackCopies();
  const index = Number(board.index);
  const start = gallery.copySizes.slice(0, index).reduce((sum, size) => sum + size, 0);
  const file = (await copies).slice(start, start + gallery.copySizes[index], "application/octet-stream");
  Object.assign(createElement("a"), { href: URL.createObjectURL(file), download: fileName(board.member) }).click();
}

/** `member` is null if there is no such board. */
function showCommand(member) {
  const hasCommand = member !== null;
  const isWindows = navigator.userAgent.includes("Windows");
  setEnabled(byId("copy"), hasCommand);
  byId("copy").textContent = "Copy command";
  if (!hasCommand) return byId("command").replaceChildren("There is nothing to draw.");
  const parts = [
    "triomino render",
    ...(isWindows ? gallery.powerShellBoardArguments : gallery.boardArguments),
    memberArgument(member),
    ...(isWindows ? gallery.powerShellArguments : gallery.arguments),
    `-o ${fileName(member)}`,
  ];
  const spans = parts.map(part => Object.assign(createElement("span"), { textContent: part }));
  byId("command").replaceChildren(...spans.flatMap(span => [" ", span]).slice(1));
}

async function copyCommand() {
  let isCopied = true;
  try {
    await navigator.clipboard.writeText(byId("command").textContent);
  } catch {
    // A page that came over plain HTTP has no `navigator.clipboard`.
    getSelection().selectAllChildren(byId("command"));
    isCopied = document.execCommand("copy");
  }
  byId("copy").textContent = isCopied ? "Copied" : "Press Ctrl+C";
}
