// The stage's transport in a notebook: the widget's custom messages.

// Jupyter's server holds a reply until TCP has acknowledged its "busy" message, which can take
// 40 ms. An empty message carries that acknowledgement at once.
const NUDGES_MS = [6, 14, 26];
const SILENCE_MS = 3000;

export class Transport {
  // What is to happen unless the answer comes first.
  timers = [];

  constructor(model, el, onSilence) {
    this.model = model;
    this.el = el;
    this.onSilence = onSilence;
  }

  send = (message) => {
    this.answered();
    const nudges = this.el.closest(".jp-OutputArea") ? NUDGES_MS : [];
    this.timers = nudges.map((wait) => setTimeout(() => this.say({}), wait));
    this.timers.push(setTimeout(this.onSilence, SILENCE_MS));
    this.say({ message });
  };

  answered() {
    for (const timer of this.timers) clearTimeout(timer);
  }

  say(content) {
    try {
      this.model.send(content);
    } catch {
      // The kernel has gone.
      this.onSilence();
    }
  }
}
