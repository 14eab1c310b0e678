"""A threshold with a guarantee, or how many rows one would take."""

from selviz.scene import Scene
from selviz.selective.curve import Certificate, Curve
from selviz.views import charts
from selviz.views.context import RenderContext
from selviz.views.numbers import counted
from selviz.views.palette import FOCUS
from selviz.views.picture import Notice, Picture, Readout
from selviz.views.scores.chart import marker, reaching, with_traces
from selviz.views.scores.models import READING_CODE, Scored, comparison, digits

SENTENCE = (
    "A threshold read off the curve often overshoots on new data. A certified one leaves room "
    "for luck."
)


def certify_view(scene: Scene, context: RenderContext) -> Picture:
    models = comparison(scene, context)
    chosen, risk, delta = (
        models.chosen,
        scene.settings.target_risk,
        scene.settings.certificate_delta,
    )
    certificates = {each: each.curve.certify(risk, delta) for each in models.everyone}
    traces = [charts.curve([0, 1], [risk, risk], "target", FOCUS, width=1.5)]
    if certificate := certificates[chosen]:
        traces.append(marker([certificate.coverage], [certificate.risk], "certified"))
        readouts, verdict = _readouts(chosen, certificate), Notice(_promise(certificate))
    else:
        needed = context.cached("rows needed", chosen.curve.rows_needed, risk, delta)
        readouts = [Readout("Threshold", "none", "nothing can be certified")]
        verdict = Notice(_shortfall(chosen.curve, risk, needed), alert=True)

    def cells(each: Scored) -> list[str]:
        found = certificates[each]
        return (
            [readout.value for readout in _readouts(each, found)[:3]] if found else ["none", "", ""]
        )

    return Picture(
        SENTENCE,
        readouts=readouts,
        notices=[verdict, *models.notices],
        panels=[
            with_traces(reaching(models.chart, risk), *traces),
            models.table("Each model on its own", ["Threshold", "Coverage", "Risk"], cells),
        ],
        downloads=chosen.downloads(),
        code=lambda: _code(chosen, risk, delta, certified=certificate is not None),
    )


def _readouts(scored: Scored, certificate: Certificate) -> list[Readout]:
    return [
        Readout("Threshold", scored.rule(certificate.threshold), "answer at these scores"),
        Readout("Coverage", digits(certificate.coverage), "share of these rows answered"),
        Readout("Risk", digits(certificate.risk), "share of those answers wrong"),
        Readout("Bound", f"{certificate.bound:g}", "on the chance that a new answer is wrong"),
    ]


def _promise(certificate: Certificate) -> str:
    return (
        f"With probability at least {1 - certificate.delta:.10g}, the true risk at this threshold "
        f"is at most {certificate.bound:g}. Assumption: {certificate.assumption} To pick the best "
        "of several models or targets, divide delta by their number."
    )


def _shortfall(curve: Curve, risk: float, needed: int | None) -> str:
    start = f"A risk of {risk:g} cannot be certified from {counted(curve.rows, 'row')}."
    if needed is None:
        return f"{start} No threshold is under it even on these, so more are unlikely to help."
    return f"{start} If more rows gave the same curve, it would take roughly {needed:,}."


def _code(scored: Scored, risk: float, delta: float, certified: bool) -> str:
    if not certified:
        return f'{READING_CODE}print("Rows needed", curve.rows_needed({risk}, {delta}))'
    sign = "-" if scored.model.lower_is_surer else ""
    return (
        f"{READING_CODE}certificate = curve.certify({risk}, {delta})\n"
        f'print("Threshold", {sign}certificate.threshold)\n'
        'print("Coverage", certificate.coverage)\n'
        'print("Risk", certificate.risk)\n'
        'print("Bound", certificate.bound)'
    )
