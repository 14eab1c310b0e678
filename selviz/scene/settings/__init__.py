"""The table of settings: one section a page, joined into one immutable value."""

from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from typing import Any

import msgspec

from selviz.sample import InputError
from selviz.scene.settings.agreement import AgreementSettings
from selviz.scene.settings.board import BoardSettings
from selviz.scene.settings.boosting import BoostingSettings
from selviz.scene.settings.guarantees import GuaranteeSettings
from selviz.scene.settings.models import ModelSettings
from selviz.scene.settings.risk import RiskSettings
from selviz.scene.settings.scores import ScoreSettings
from selviz.scene.settings.table import Setting
from selviz.scene.settings.weak_learners import WeakLearnerSettings


@dataclass(frozen=True)
class Settings(
    BoardSettings,
    AgreementSettings,
    RiskSettings,
    ModelSettings,
    BoostingSettings,
    WeakLearnerSettings,
    GuaranteeSettings,
    ScoreSettings,
):
    def changed(self, changes: Mapping[str, Any]) -> "Settings":
        """These settings with some replaced, each checked against its declaration."""
        return replace(self, **{name: _checked(name, value) for name, value in changes.items()})

    def chosen(self) -> dict[str, Any]:
        """Those that differ from their defaults."""
        return {name: value for name, value in vars(self).items() if value != DEFAULTS[name]}


TABLE: dict[str, Setting] = {field.name: field.metadata["setting"] for field in fields(Settings)}
TYPES = {field.name: field.type for field in fields(Settings)}
DEFAULTS = vars(Settings())


def _checked(name: str, value: Any) -> Any:
    if name not in TABLE:
        raise InputError(f"There is no setting named {name!r:.40}.")
    try:
        value = msgspec.convert(value, TYPES[name])
    except msgspec.ValidationError as error:
        raise InputError(f"“{TABLE[name].label}” has the wrong kind of value: {error}.") from None
    TABLE[name].check(value)
    return value
