// The files that the user has given, by name. The address has only their names, so the browser's own
// storage keeps the latest for a reload.

const STORE = "files";
const MOST_STORED = 16;

/** Each has a `name`, an `id`, its `content`, the `time` when it came, and a template's `values`. */
const files = new Map();

const finished = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

async function openDatabase() {
  const request = indexedDB.open("triomino-explorer");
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
for (const [age, file] of stored.sort((a, b) => b.time - a.time).entries()) {
  if (age < MOST_STORED) files.set(file.name, file);
  else inStorage((store) => store.delete(file.name));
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

export const fileNamed = (name) => files.get(name);

/** Those that an encoded state names, or its own template does, in whatever folder. */
export function filesOf(state) {
  const values = new URLSearchParams(state);
  const ofTemplate = Object.values(fileNamed(values.get("template"))?.values ?? {});
  const names = [...values.values(), ...ofTemplate.map((path) => path.replace(/^.*[/\\]/, ""))];
  return [...new Set(names)].map(fileNamed).filter(Boolean);
}
