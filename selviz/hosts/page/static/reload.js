// Through a reload the tab keeps its picture, and the events that Python has not yet applied.

const NOT_REPEATED = new Set(["hover", "savepage"]);

// Storage can be blocked or full. The backup says so.
export function keepThroughReload(owner, python, startPage) {
  addEventListener("pagehide", () => {
    const { queue, parts, status } = python.stage.channel;
    const events = queue.filter(({ type }) => !NOT_REPEATED.has(type));
    const light = Object.entries(parts).filter(([name]) => !/^(backup:|frames)/.test(name));
    const shown = !python.pictures.picture && { status, parts: Object.fromEntries(light) };
    const kept = { href: location.href, page: startPage(), query: python.query, events, shown };
    try {
      sessionStorage.setItem(`${owner}.reload`, JSON.stringify(kept));
    } catch {}
  });
}

export function keptThroughReload(owner) {
  try {
    const kept = JSON.parse(sessionStorage.getItem(`${owner}.reload`));
    sessionStorage.removeItem(`${owner}.reload`);
    const [{ type }] = /** @type {any} */ (performance.getEntriesByType("navigation"));
    return kept?.href === location.href && (type !== "navigate" || !location.search) ? kept : null;
  } catch {
    return null;
  }
}
