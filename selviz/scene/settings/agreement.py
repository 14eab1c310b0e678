"""Settings of the agreement page."""

from dataclasses import dataclass

from selviz.sample import MAX_SWEEP_POINTS
from selviz.scene.settings.table import setting
from selviz.selective.spaces import CLASSES

MAX_STREAM = 200


@dataclass(frozen=True)
class AgreementSettings:
    agreement_view: str = setting("regions", "View")
    hypotheses: str = setting(
        "lines",
        "Hypothesis class",
        "The kind of rule that is assumed to have labelled the points. Conics are ellipses, "
        "parabolas and hyperbolas.",
        options={name: name.capitalize() for name in CLASSES},
    )
    mistakes: int = setting(
        0, "Mistakes allowed", least=0, most=MAX_SWEEP_POINTS, follows_points=True
    )
    show_truth: bool = setting(
        False, "Show the true line", "The rule that labels the points. Drag it by its handles."
    )
    show_fan: bool = setting(
        True, "Show some that fit", "A few of the rules that get every point right."
    )
    probe: tuple[float, float] | None = setting(None, "Probe", follows_points=True)
    preview: int = setting(
        0,
        "Try the probe as a point",
        "The regions as they would be with the probe added to the sample.",
        options={0: "Off", 1: "As +", -1: "As −"},
    )
    seen: int = setting(20, "Points seen", least=0, most=MAX_STREAM)
