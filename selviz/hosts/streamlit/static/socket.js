// The stage's transport in the Streamlit app: a WebSocket beside Streamlit's own.

const FIRST_WAIT_MS = 250;
const LONGEST_WAIT_MS = 30_000;
// A connection that is back by this attempt is not worth a message.
const QUIET_ATTEMPTS = 2;
const UNKNOWN_SESSION = 4404;
const BAD_MESSAGE = 4400;
const STATE = "data-test-connection-state";

export class Socket {
  root = new URL("../../../../", import.meta.url);
  address = new URL("selviz-stage", this.root.href.replace("http", "ws"));
  // The run of the page's script that the picture has to catch up with, and the last one it has.
  run = 0;
  caughtUp = 0;
  rerunning = false;
  // The link that the page was loaded with. It opens once.
  query = location.search;
  // Since the last answer.
  failures = 0;

  // `tell` is given messages, such as why there is no connection, and "" when one is over.
  constructor(tell) {
    this.tell = tell;
    // Without this attribute of Streamlit's, a returning server is just noticed later.
    const app = document.querySelector(`[${STATE}]`);
    this.online = () => (app?.getAttribute(STATE) ?? "CONNECTED") === "CONNECTED";
    if (!app) return;
    new MutationObserver(() => {
      if (!this.online() || !this.session) return;
      // Streamlit may be back with a new session, which exists only once its script has run.
      this.rerun();
      this.open();
    }).observe(app, { attributeFilter: [STATE] });
  }

  send = (text) => this.socket?.readyState === WebSocket.OPEN && this.socket.send(text);
  busy = () => this.rerunning || this.caughtUp < this.run;

  // Called on each run of the page's script.
  attach(channel, { session, run }, rerun) {
    this.channel = channel;
    this.rerun = rerun;
    this.run = run;
    if (session === this.session) return;
    this.session = session;
    this.open();
  }

  open() {
    this.close();
    this.socket = Object.assign(
      new WebSocket(`${this.address}?root=${encodeURIComponent(this.root.href)}`),
      {
        binaryType: "arraybuffer",
        onopen: () => {
          this.send(this.session);
          this.channel.connect(this.query);
        },
        onmessage: ({ data }) => this.receive(JSON.parse(new TextDecoder().decode(data))),
        onclose: ({ code }) => this.retry(code),
      },
    );
  }

  // The server's refusal of an upload stays until the next click.
  dismiss() {
    if (this.refused) this.tell("");
    this.refused = false;
  }

  receive({ answer, run, rerun, text, waiting }) {
    if (!answer) {
      this.refused = Boolean(text) && !waiting;
      this.tell(text, waiting);
      return;
    }
    [this.caughtUp, this.rerunning, this.query] = [run, rerun, ""];
    if (rerun && this.online()) this.rerun();
    this.channel.receive(answer);
    if (this.failures) this.tell("");
    this.failures = 0;
    dropLink();
  }

  close() {
    clearTimeout(this.timer);
    if (this.socket) Object.assign(this.socket, { onmessage: null, onclose: null }).close();
    this.socket = null;
    this.caughtUp = 0;
    this.channel.disconnect();
  }

  retry(code) {
    this.close();
    // Sent again, the same events would be refused for ever.
    if (code === BAD_MESSAGE) this.channel.queue = this.channel.queue.filter(({ sent }) => !sent);
    if (code === UNKNOWN_SESSION && this.online()) this.rerun();
    const wait = Math.min(LONGEST_WAIT_MS, FIRST_WAIT_MS * 2 ** this.failures++);
    if (this.failures > QUIET_ATTEMPTS) this.tell(this.reason(code));
    this.timer = setTimeout(() => (this.online() ? this.open() : this.retry(code)), wait);
  }

  reason(code) {
    if (code === BAD_MESSAGE) return "The server cannot read what the board sent. Reload the page.";
    if (code === UNKNOWN_SESSION) {
      return (
        "The board reached a selviz process that does not know this tab. " +
        "A proxy must send all of a browser's requests to the same process."
      );
    }
    if (!this.online()) {
      return "The server cannot be reached. What you draw now is sent once it is back.";
    }
    return (
      `The board cannot connect to ${this.address}, and keeps trying. ` +
      "If selviz is running, a proxy may not be passing WebSockets to that address."
    );
  }
}

// A link leaves the address once it is open, or a reload would undo whatever is drawn next. A host
// that frames the app, as Community Cloud does, has the same link in its own address.
function dropLink() {
  const own = new URLSearchParams(location.search);
  for (const name of ["scene", "lesson"].filter((name) => own.has(name))) {
    for (const frame of [window, parent]) {
      try {
        const address = new URL(frame.location.href);
        if (address.searchParams.get(name) !== own.get(name)) continue;
        address.searchParams.delete(name);
        frame.history.replaceState(frame.history.state, "", address);
      } catch {
        // Another origin's address cannot be read.
      }
    }
  }
}
