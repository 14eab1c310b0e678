// The line to the engine. One message is in flight at a time, so moves never pile up, and each
// event stays in the queue until the engine has applied it, so none is lost with a connection.

const LATEST_WINS = new Set(["move", "handle", "tap", "hover", "slide"]);
const BACKUP = "backup:";

export class Channel {
  client = Math.random().toString(36).slice(2);
  /** @type {Record<string, any>} */
  parts = {};
  /** @type {any} */
  status = {};
  queue = [];
  counter = 0;
  // How many of the events were more than the pointer passing by.
  edits = 0;
  connected = false;
  inFlight = false;
  // Said first on each connection, and then cleared.
  opening = null;
  // Whether the engine has seen the backup. Until then its records must not replace it.
  opened = false;

  constructor(transport, backup, onAnswer) {
    this.transport = transport;
    this.backup = backup;
    this.onAnswer = onAnswer;
  }

  get busy() {
    return Boolean(this.queue.length || this.status.more || this.transport.busy?.());
  }

  // The host calls this whenever its transport becomes ready. `query` holds any link to open.
  async connect(query = "") {
    this.disconnect();
    const records = (await this.backup?.load()) ?? {};
    Object.assign(this, { opening: { records, query }, connected: true, inFlight: false });
    this.flush();
  }

  disconnect() {
    this.connected = this.opened = false;
  }

  // Returns the event's number.
  push(event, page = this.status.page) {
    const last = this.queue.at(-1);
    if (last && !last.sent && last.type === event.type && LATEST_WINS.has(event.type)) {
      this.queue.pop();
    }
    this.queue.push({ ...event, page, sent: false, number: ++this.counter });
    if (event.type !== "hover") this.edits++;
    const queued = this.queue.at(-1);
    queueMicrotask(() => (this.connected ? this.flush() : this.transport.waiting?.(queued)));
    return this.counter;
  }

  waitsFor = (number) => this.queue.some((event) => event.number === number);

  // The host calls this with each answer, which names every part and holds those that changed.
  receive({ status, names, parts, applied, repliesTo, effects }) {
    const ours = repliesTo === this.client;
    this.status = status;
    this.parts = Object.fromEntries(names.map((name) => [name, parts[name] ?? this.parts[name]]));
    this.queue = this.queue.filter((event) => event.number > (applied[this.client] ?? 0));
    if (ours) Object.assign(this, { inFlight: false, opened: true });
    this.flush();
    this.onAnswer(ours || !repliesTo ? effects : []);
  }

  // The backup's records by name.
  get records() {
    const entries = Object.entries(this.parts).filter(([name]) => name.startsWith(BACKUP));
    return Object.fromEntries(entries.map(([name, record]) => [name.slice(BACKUP.length), record]));
  }

  flush() {
    const { client, queue, opening } = this;
    if (!this.connected || this.inFlight || !(queue.length || this.status.more || opening)) return;
    Object.assign(this, { inFlight: true, opening: null });
    for (const event of queue) event.sent = true;
    this.transport.send(JSON.stringify({ client, events: queue, opening }));
  }
}
