"""A stand-in for stage/backup.js: one tab's dealings with the browser's lasting storage."""

COMBINED = ("/scene", "/answers", "draft")


class Storage:
    def __init__(self, shared, loaded):
        self.shared, self.stored, self.known, self.edits = shared, dict(loaded), dict(loaded), {}

    def save(self, records):
        """Gives the events that tell the engine what it has replaced."""
        events = []
        for name, record in records.items():
            text, edit = record["text"], record["edit"]
            if record["scope"] == "tab" or text in (None, self.stored.get(name)):
                continue
            is_edit = edit is None or edit not in ("", self.edits.get(name))
            self.stored[name], self.edits[name] = text, edit
            is_others = self.shared.get(name) not in (None, self.known.get(name), text)
            if is_others and is_edit:
                events += self.news([name])
            if is_edit or not is_others:
                self.shared[name] = self.known[name] = text
        return events

    def catch_up(self):
        """On coming back to the tab."""
        return self.news([name for name in self.shared if name.startswith("work-")])

    def news(self, names):
        names = [n for n in names if n.endswith(COMBINED) and self.shared[n] != self.known.get(n)]
        events = [{"name": n, "text": self.shared[n], "known": self.known.get(n)} for n in names]
        self.known |= {name: self.shared[name] for name in names}
        return events
