// Stores the engine's records: each tab's own in sessionStorage, and in IndexedDB those that
// outlast it. A tab's record that is too large for the first is a reference to the second.

const FIRST_RELEASE = "selviz.mirror";
// All that is loaded goes to the engine in one message, which has a limit.
const MOST_LETTERS = 11_000_000;
// Homework is kept once for the whole origin, so that a republished page finds it.
const ORIGIN = "selviz";
const isHomework = (name) => name.startsWith("work-");
const homeworkNames = () => IDBKeyRange.bound("work-", "work.");
// The records that the engine combines with another tab's.
const COMBINED = /(\/scene|\/answers|^draft)$/;

const reference = (text) => `#${text?.slice(-24)}`;

// Any use of storage may throw: it can be blocked or full.
function attempt(work) {
  try {
    return work();
  } catch {
    return undefined;
  }
}

export class Backup {
  // The latest texts by name, which a restarted server gets back even if storage is blocked.
  texts = null;
  databases = {};
  inTab = {};
  // The engine's texts and edits when they were last stored, and what IndexedDB was known to hold.
  inBrowser = {};
  edits = {};
  known = {};
  persisting = null;
  // The titles of records that a reload, or closing the tab, would lose.
  lostOnReload = new Map();
  lostOnClosing = new Map();
  blocked = !attempt(() => sessionStorage);

  // Those with different owners keep their records apart.
  constructor(owner = ORIGIN) {
    this.owner = owner;
    this.prefix = `${owner}:`;
    addEventListener("focus", () => this.catchUp());
  }

  async transaction(owner, mode, work) {
    this.databases[owner] ??= new Promise((resolve, reject) => {
      const request = indexedDB.open(owner);
      request.onupgradeneeded = () => request.result.createObjectStore("records");
      request.onsuccess = () => resolve(request.result);
      request.onerror = reject;
    });
    const transaction = (await this.databases[owner]).transaction("records", mode);
    const request = work(transaction.objectStore("records"));
    return new Promise((resolve, reject) => {
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = reject;
    });
  }

  rows = (owner, names) =>
    this.transaction(owner, "readonly", (store) => store.getAll(names?.())).catch(() => []);

  // A new tab gets all that outlasted earlier ones. A reloaded one gets its own, and homework.
  async load() {
    if (!this.texts) {
      const rows = [...(await this.rows(this.owner)), ...(await this.rows(ORIGIN, homeworkNames))];
      const shared = Object.fromEntries(rows);
      const own = Object.entries(attempt(() => ({ ...sessionStorage })) ?? {})
        .filter(([key]) => key.startsWith(this.prefix) || key === FIRST_RELEASE)
        .map(([key, text]) => [
          key === FIRST_RELEASE ? "mirror" : key.slice(this.prefix.length),
          text,
        ]);
      this.inTab = Object.fromEntries(own);
      const resolved = own.map(([name, text]) => {
        if (!text.startsWith("#")) return [name, text];
        return [name, shared[name] && text === reference(shared[name]) ? shared[name] : null];
      });
      const work = rows.filter(([name]) => isHomework(name));
      this.texts = Object.fromEntries(own.length ? [...resolved, ...work] : rows);
      this.inBrowser = "mirror" in this.texts ? {} : { ...this.texts };
      this.known = { ...this.texts };
    }
    let letters = 0;
    const within = (text) => {
      letters += text?.length ?? 0;
      return letters <= MOST_LETTERS ? text : null;
    };
    return Object.fromEntries(
      Object.entries(this.texts).map(([name, text]) => [name, within(text)]),
    );
  }

  // Homework that was done in another tab meanwhile is to be handed in from this one too.
  async catchUp() {
    if (!this.send) return;
    for (const [name, text] of await this.rows(ORIGIN, homeworkNames)) {
      if (text === this.known[name] || !COMBINED.test(name)) continue;
      this.send({ type: "kept", name, text, known: this.known[name] });
      this.known[name] = text;
    }
  }

  // Takes every record, and stores those that have changed. `send` reports to the engine.
  async save(records, send) {
    this.send = send;
    for (const name of Object.keys(this.inTab).filter((name) => !records[name])) {
      attempt(() =>
        sessionStorage.removeItem(name === "mirror" ? FIRST_RELEASE : this.prefix + name),
      );
      delete this.inTab[name];
    }
    for (const lost of [this.lostOnReload, this.lostOnClosing]) {
      for (const name of lost.keys()) if (!records[name]) lost.delete(name);
    }
    const entries = Object.entries(records);
    this.texts = Object.fromEntries(entries.map(([name, { text }]) => [name, text]));
    // Small records go first, so that a large one cannot take their room.
    entries.sort(([, a], [, b]) => (a.text?.length ?? 0) - (b.text?.length ?? 0));
    await Promise.all(entries.map(([name, record]) => this.store(name, record)));
  }

  async store(name, { title, text, scope, edit }) {
    const forTab = scope !== "browser" && this.inTab[name] !== text;
    const forBrowser = scope !== "tab" && this.inBrowser[name] !== text;
    if (!forTab && !forBrowser) return;
    const inTab = scope !== "browser" && this.storeInTab(name, text);
    let inBrowser = scope !== "tab" && text !== null;
    if (inBrowser && forBrowser) {
      const isEdit = edit === null || (edit !== "" && edit !== this.edits[name]);
      [this.inBrowser[name], this.edits[name]] = [text, edit];
      inBrowser = await this.storeInBrowser(name, text, isEdit).catch(() => false);
    }
    this.lostOnReload.delete(name);
    this.lostOnClosing.delete(name);
    if (!inTab && !inBrowser) this.lostOnReload.set(name, title);
    else if (!inBrowser && scope !== "tab") this.lostOnClosing.set(name, title);
  }

  // Only an edit replaces what another tab has written, and the engine then keeps that in Undo.
  async storeInBrowser(name, text, isEdit) {
    // Safari erases other storage after seven days without a visit.
    if (isHomework(name)) this.persisting ??= navigator.storage?.persist?.().catch(() => {});
    await this.transaction(isHomework(name) ? ORIGIN : this.owner, "readwrite", (store) => {
      const request = store.get(name);
      request.onsuccess = () => {
        const [found, known] = [request.result?.[1], this.known[name]];
        const isOthers = ![undefined, known, text].includes(found);
        if (isOthers && !isEdit) return;
        store.put([name, text], name);
        this.known[name] = text;
        if (isOthers && COMBINED.test(name))
          this.send?.({ type: "kept", name, text: found, known });
      };
      return request;
    });
    return true;
  }

  storeInTab(name, text) {
    const set = (value) => attempt(() => sessionStorage.setItem(this.prefix + name, value) ?? true);
    this.inTab[name] = text;
    if (text !== null && set(text)) return true;
    // The room may be held by the largest record, which is then the one to lose.
    const [largest, held] = Object.entries(attempt(() => ({ ...sessionStorage })) ?? {})
      .filter(([key]) => key.startsWith(this.prefix))
      .reduce((a, b) => (b[1].length > a[1].length ? b : a), ["", ""]);
    if (text !== null && held.length > text.length) {
      sessionStorage.setItem(largest, reference(held));
      delete this.inTab[largest.slice(this.prefix.length)];
      return this.storeInTab(name, text);
    }
    set(reference(text));
    return false;
  }

  async erase() {
    [this.inBrowser, this.known] = [{}, {}];
    await Promise.allSettled([
      this.transaction(this.owner, "readwrite", (store) => store.clear()),
      this.transaction(ORIGIN, "readwrite", (store) => store.delete(homeworkNames())),
    ]);
  }

  // A notice of what cannot be kept, if anything.
  get notices() {
    const listed = (lost) => [...new Set(lost.values())].join(" or ");
    const advice = "Save a scene file from “Share and save”.";
    if (this.blocked) {
      return [{ text: `This browser blocks storage, so it cannot keep anything. ${advice}` }];
    }
    if (this.lostOnReload.size) {
      const text = `The browser has no room to keep ${listed(this.lostOnReload)} through a reload.`;
      return [{ text: `${text} ${advice}`, alert: true }];
    }
    if (!this.lostOnClosing.size) return [];
    const text = `The browser cannot keep ${listed(this.lostOnClosing)} once this tab is closed.`;
    return [{ text: `${text} ${advice}` }];
  }

  // The tab's own switches, such as presenting.
  flag = (name) => Boolean(attempt(() => sessionStorage.getItem(`selviz.${name}`)));
  setFlag = (name, on) => attempt(() => sessionStorage.setItem(`selviz.${name}`, on ? "on" : ""));
}
