// The stage's transport in the Streamlit app: a WebSocket beside Streamlit's own.

const RETRY_MS = 1000;

export class Socket {
  // The run of the page's script that the picture has to catch up with, and the last one it has.
  run = 0;
  caughtUp = 0;
  rerunning = false;
  // The link that the page was loaded with. It opens once.
  query = location.search;

  constructor() {
    const app = document.querySelector("[data-test-connection-state]");
    this.online = () => app.getAttribute("data-test-connection-state") === "CONNECTED";
    // Streamlit may reconnect to a new session, which exists only once its script has run.
    new MutationObserver(() => this.reconnect()).observe(app, {
      attributeFilter: ["data-test-connection-state"],
    });
  }

  send = (text) => this.socket?.readyState === WebSocket.OPEN && this.socket.send(text);
  busy = () => this.rerunning || this.caughtUp < this.run;

  // Called on each run of the page's script.
  attach(channel, { session, run }, rerun) {
    this.channel = channel;
    this.rerun = rerun;
    this.run = run;
    if (session !== this.session) this.close();
    this.session = session;
    this.socket ??= this.open();
  }

  open() {
    const address = new URL("../../../../selviz-stage", import.meta.url.replace("http", "ws"));
    const socket = new WebSocket(address);
    socket.binaryType = "arraybuffer";
    socket.onopen = () => {
      socket.send(this.session);
      this.channel.connect(this.query);
    };
    socket.onmessage = ({ data }) => this.receive(JSON.parse(new TextDecoder().decode(data)));
    socket.onclose = () => setTimeout(() => this.socket === socket && this.reconnect(), RETRY_MS);
    return socket;
  }

  receive({ answer, run, rerun }) {
    [this.caughtUp, this.rerunning, this.query] = [run, rerun, ""];
    if (rerun && this.online()) this.rerun();
    this.channel.receive(answer);
    dropLink();
  }

  close() {
    if (this.socket) this.socket.onmessage = null;
    this.socket?.close();
    this.socket = null;
    this.caughtUp = 0;
    this.channel?.disconnect();
  }

  reconnect() {
    this.close();
    if (this.online()) this.rerun();
  }
}

// A link leaves the address once it is open, or a reload would undo whatever is drawn next.
function dropLink() {
  const address = new URL(location.href);
  if (!["scene", "lesson"].some((name) => address.searchParams.has(name))) return;
  address.searchParams.delete("scene");
  address.searchParams.delete("lesson");
  history.replaceState(history.state, "", address);
}
