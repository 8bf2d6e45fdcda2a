// What this seat keeps on the device, as JSON. With storage turned off or full, it is simply forgotten.

const PATH = location.pathname;

function attempt(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}

/** Values of one sort, each under an id of its own, so that two tabs cannot overwrite each other's. */
export function stored(sort) {
  const prefix = `${sort} ${PATH} `;
  const read = (key) => attempt((storage) => JSON.parse(storage.getItem(key)));
  return {
    get: (id = "") => read(prefix + id),
    set: (value, id = "") => attempt((storage) => storage.setItem(prefix + id, JSON.stringify(value))),
    remove: (id = "") => attempt((storage) => storage.removeItem(prefix + id)),
    all: () => (attempt(Object.keys) ?? []).filter((key) => key.startsWith(prefix)).map(read).filter(Boolean),
  };
}
