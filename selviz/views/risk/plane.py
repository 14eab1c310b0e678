"""The former name of `RiskAxes`."""

from selviz.views.risk.axes import RiskAxes

Plane = RiskAxes
