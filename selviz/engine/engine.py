"""The engine: it applies a message's events, and answers with what has changed on screen."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from msgspec import json

from selviz.engine import messages, parts
from selviz.engine.answers import Answer, Stale, Status
from selviz.engine.controls import on_show
from selviz.engine.diff import DiffSender
from selviz.engine.events import apply_event
from selviz.engine.opening import open_tab
from selviz.engine.rendering import Renderer, ViewId
from selviz.engine.tab import Tab
from selviz.engine.workspace import OpenScene
from selviz.picture import Picture, wire

# The largest message brings back all that a browser has kept.
MAX_MESSAGE_LETTERS = 12_000_000
MOST_CLIENTS = 20

read_message = json.Decoder(messages.Message).decode


@dataclass(eq=False)
class Engine(Tab):
    """One person's. A missing package is raised as it is, and the message can then be repeated."""

    # False until the browser has said what it kept. Set it to pass over the backup and the link.
    is_open: bool = False
    _early: list[Callable[[], None]] = field(default_factory=list)
    _applied: dict[str, int] = field(default_factory=dict)
    _diff: DiffSender = field(default_factory=DiffSender)
    _shown_view: ViewId | None = None
    # The last of the user's own scenes that was on screen.
    _last_own: OpenScene | None = None

    def answer(self, message: messages.Message | None = None) -> bytes:
        """As JSON. Without a message, it tells of whatever the host has changed."""
        if message:
            self._apply_message(message)
        self._carry_axes()
        self._go_on_saving()
        picture = self.renderer.render(self.state)
        content, stale = self._content(picture)
        # Frames can be megabytes, so they are sent once the browser has nothing to report.
        idle = message is not None and not message.events and not message.opening
        frames_follow = (
            not idle and "frames" in content and not self._diff.has("frames", content["frames"])
        )
        if frames_follow:
            content["frames"] = []
        status = self._status(picture, stale, frames_follow)
        # After the status, as a panel may finish the work that this picture still waits for.
        if not self.state.stroke:
            content = {name: part for name, part in content.items() if "backup:" not in name}
            content |= self._surroundings()
        changes = self._diff.changes(content)
        effects, self.effects[:] = [*self.effects], []
        client = message.client if message else None
        return wire.encode(Answer(status, list(content), changes, self._applied, client, effects))

    def do(self, change: Callable[[], None]) -> None:
        """A change by the host. One made before the backup arrives is made again on top of it."""
        with self.state.attempt():
            self.state.end_stroke()
            change()
        if not self.is_open:
            self._early.append(change)

    def release(self) -> None:
        """Free what can be made again, once no browser is connected."""
        self.renderer, self._diff = Renderer(), DiffSender()
        self.saving = None

    def _apply_message(self, message: messages.Message) -> None:
        if message.opening:
            self._diff = DiffSender()
        if message.opening and not self.is_open:
            records, query = message.opening.records, message.opening.query.removeprefix("?")
            open_tab(self.state, records, query, self.options.launch, self.options.lesson_of)
            self.is_open = True
            while self._early:
                self.do(self._early.pop(0))
        self._applied = dict(list(self._applied.items())[-MOST_CLIENTS:])
        for event in message.events:
            if event.number > self._applied.get(message.client, 0):
                apply_event(self, event)
                self._applied[message.client] = event.number

    def _go_on_saving(self) -> None:
        if (saving := self.saving) and not self.state.stroke:
            if page := saving.advance(self.renderer.slice_seconds):
                self.save(page)
            self.saving = saving if saving.progress else None

    def _carry_axes(self) -> None:
        """The switch “as in the paper” goes with the user from page to page."""
        if self.state.lesson:
            return
        left, opened = self._last_own, self.state.opened
        self._last_own, axes = opened, left and left.scene.settings.paper_axes
        if (
            left
            and left.name != opened.name
            and axes not in (None, opened.scene.settings.paper_axes)
        ):
            opened.show(opened.scene.with_settings(paper_axes=axes))

    def _content(self, picture: Picture) -> tuple[dict[str, Any], Stale]:
        """What a drag or unfinished work leaves out stays as it was, marked as stale."""
        state, renderer = self.state, self.renderer
        stale: Stale = None
        content = parts.picture_parts(state, picture)
        waits = renderer.is_placeholder and not renderer.has_stopped(state)
        if state.stroke or (waits and renderer.view_id == self._shown_view):
            stale = "all" if renderer.is_placeholder else None if picture.panels else "panels"
            content = self._diff.parts | content
            # An earlier slider carries readouts and layers, which nothing would mark as stale.
            if stale != "all" and not picture.slider:
                content.pop("slider", None)
        self._shown_view = renderer.view_id
        return content, stale

    def _status(self, picture: Picture, stale: Stale, frames_follow: bool) -> Status:
        state, renderer, opened = self.state, self.renderer, self.state.opened
        dragging, stopped = state.stroke is not None, renderer.has_stopped(state)
        working = renderer.progress is not None and not stopped
        saving = self.saving.progress if self.saving else None
        return Status(
            page=state.page,
            view_id=repr(tuple(renderer.view_id)),
            can_undo=opened.latest(state.page, opened.past) is not None,
            can_redo=opened.latest(state.page, opened.future) is not None,
            dragging=dragging,
            lifted=parts.lifted(state, picture.board),
            progress=None if dragging else saving or renderer.progress,
            stopped=stopped and not saving,
            more=not dragging and (working or frames_follow or bool(saving)),
            stale=stale,
        )

    def _surroundings(self) -> dict[str, Any]:
        state, content = self.state, dict[str, Any]()
        if self.options.sends_backup:
            records = state.backup.records(state.own, state.lesson)
            content |= {f"backup:{name}": record for name, record in records.items()}
        if self.options.sends_controls:
            formula = state.view.formula(state.scene) if state.view.formula else ""
            content["controls"] = wire.controls(
                on_show(self), formula, self.options.most_file_bytes
            )
        return content
