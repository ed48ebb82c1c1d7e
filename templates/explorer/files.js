// The files that the user has given, by name. The address has only their names, so the browser's own
// storage keeps the latest for a reload.

const STORE = "files";
const MOST_STORED = 16;

/** Each has a `name`, an `id`, its `content`, the `time` of its last use, and a template's `values`. */
const files = new Map();

const finished = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

async function openDatabase() {
  const request = indexedDB.open(`triomino ${new URL(".", location)}`);
  request.onupgradeneeded = () => request.result.createObjectStore(STORE, { keyPath: "name" });
  return finished(request);
}

const database = openDatabase();

/** Where a browser allows no storage, the files last as long as the page. */
function inStorage(action) {
  const store = (opened) => opened.transaction(STORE, "readwrite").objectStore(STORE);
  return database.then((opened) => finished(action(store(opened)))).catch(() => null);
}

const stored = (await inStorage((store) => store.getAll())) ?? [];
for (const file of stored) files.set(file.name, file);
// Those that are in use count as new.
for (const file of filesOf(location.hash.slice(1))) keepFile(Object.assign(file, { time: Date.now() }));
for (const { name } of stored.sort((a, b) => b.time - a.time).slice(MOST_STORED)) {
  files.delete(name);
  inStorage((store) => store.delete(name));
}

/** A copy of a file from the disk, which later changes there do not spoil. */
export async function copyOf(file) {
  const id = crypto.getRandomValues(new Uint32Array(4)).join("-");
  return { name: file.name, id, content: new Blob([await file.arrayBuffer()]), time: Date.now() };
}

/** It replaces any other of its name. */
export function keepFile(file) {
  files.set(file.name, file);
  return inStorage((store) => store.put(file));
}

export function forgetFiles() {
  files.clear();
  inStorage((store) => store.clear());
}

/** Leaves a stored file out of this visit. */
export function ignoreFile(name) {
  files.delete(name);
}

/** The value of an option that repeats is one text, with a blank line between its items. */
export function listOf(items) {
  return items.join("\n\n");
}

export function itemsOf(list) {
  return list ? list.split("\n\n") : [];
}

export function fileNamed(name) {
  return files.get(name);
}

/** Those that an encoded state names, or its own template does, in whatever folder. */
export function filesOf(state) {
  const values = new URLSearchParams(state);
  const ofTemplate = Object.values(fileNamed(values.get("template"))?.values ?? {}).flatMap(itemsOf);
  const names = [...[...values.values()].flatMap(itemsOf), ...ofTemplate.map((path) => path.replace(/^.*[/\\]/, ""))];
  return [...new Set(names)].map(fileNamed).filter(Boolean);
}
