// Through a reload the tab keeps its picture, and the events that Python has not yet applied.
// Those of homework outlast the tab. Storage can be blocked or full, and the backup says so.

const NOT_REPEATED = new Set(["hover", "savepage"]);

const navigation = () => /** @type {any} */ (performance.getEntriesByType("navigation")[0])?.type;

export function keepThroughReload(owner, python, startPage) {
  const { channel } = python.stage;
  const kept = () => {
    const events = channel.queue.filter(({ type }) => !NOT_REPEATED.has(type));
    const { query, homework } = python;
    return { href: location.href, page: startPage(), query, homework, events };
  };
  addEventListener("pagehide", () => {
    const { parts, status } = channel;
    const light = Object.entries(parts).filter(([name]) => !/^(backup:|frames)/.test(name));
    const shown = !python.pictures.picture && { status, parts: Object.fromEntries(light) };
    try {
      sessionStorage.setItem(`${owner}.reload`, JSON.stringify({ ...kept(), shown }));
    } catch {}
  });
  // A tab can end with no warning, so this is done at each change.
  let key = null;
  python.onChange = () => {
    const waits = python.state !== "live" && python.homework;
    if (!waits && !(key && python.state === "live")) return;
    try {
      if (key) localStorage.removeItem(key);
      key = waits ? waitingKey(owner) : null;
      if (channel.queue.length && key) localStorage.setItem(key, JSON.stringify(kept()));
    } catch {}
  };
}

export function keptThroughReload(owner) {
  try {
    const kept = JSON.parse(sessionStorage.getItem(`${owner}.reload`));
    sessionStorage.removeItem(`${owner}.reload`);
    const isSame =
      kept?.href === location.href && (navigation() !== "navigate" || !location.search);
    if (isSame) return kept;
    // An address with no query leads back to any homework that waits.
    const wanted = waitingKey(owner);
    const key = location.search
      ? wanted
      : Object.keys(localStorage).find((one) => one.startsWith(wanted));
    return JSON.parse(localStorage.getItem(key ?? wanted));
  } catch {
    return null;
  }
}

const waitingKey = (owner) => `${owner}.waiting ${location.search}`;

// A host may cache a page for longer than it keeps the files that the page names.
export function reloadIfOutdated() {
  if (navigation() !== "reload") location.reload();
}
