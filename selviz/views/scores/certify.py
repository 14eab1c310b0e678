"""A threshold with a guarantee, or how many rows one would take."""

from collections.abc import Sequence

from selviz.picture import Notice, Picture, Readout, Table, charts
from selviz.picture.numbers import format_fraction
from selviz.picture.palette import FOCUS
from selviz.scene import Scene
from selviz.selective.curve import Certificate
from selviz.steps import Steps
from selviz.views.context import RenderContext
from selviz.views.scores.chart import chosen_point, reaching, with_traces
from selviz.views.scores.downloads import downloads, reading_code
from selviz.views.scores.examples import examples_steps
from selviz.views.scores.models import Scored, model_columns, scored_models
from selviz.views.scores.words import promise, shortfall

SENTENCE = "A certified threshold leaves room for luck."


def certify_view(scene: Scene, context: RenderContext) -> Picture:
    models = scored_models(scene, context)
    everyone, chosen = models.everyone, models.chosen
    risk, delta = scene.settings.target_risk, scene.settings.certificate_delta
    examples = context.run(
        "Finding examples", examples_steps, chosen, scene.settings.scores_columns
    )
    certificates = context.run("Certifying", _certificates, everyone, risk, delta)
    points = {each: _point(each, certificate) for each, certificate in certificates.items()}
    certificate, point = certificates[chosen], points[chosen]
    traces = [charts.curve([0, 1], [risk, risk], "target risk", FOCUS, width=1.5, id="target-risk")]
    if certificate and point is not None:
        place = {"x": [certificate.coverage], "y": [certificate.risk]}
        traces.append(chosen_point("certified", "certified") | place)
        sentence = f"{SENTENCE} {chosen.result(point)}"
        # Rounding the target down would make a promise that the certificate does not.
        shown = format_fraction(risk) if round(risk, 3) == risk else f"{risk:g}"
        bound = Readout("Bound", shown, "on the chance that a new answer is wrong", id="bound")
        readouts = [*chosen.readouts(point), bound]
        verdict = Notice(
            f"{promise(certificate)} Assumption: {certificate.assumption} To pick the best of "
            "several models or targets, divide δ by their number."
        )
    else:
        needed = context.cached("rows needed", chosen.curve.rows_needed, risk, delta)
        sentence = SENTENCE
        readouts = [Readout("Threshold", "none", "nothing can be certified", id="threshold")]
        verdict = Notice(shortfall(chosen.curve, risk, needed), alert=True)
    columns = model_columns(everyone, [each.readouts(points[each]) for each in everyone])
    return Picture(
        sentence,
        readouts=readouts,
        notices=[verdict] * (not chosen.curve.is_backwards) + models.notices,
        panels=[
            with_traces(reaching(models.chart, risk), *traces),
            *examples.panels(point),
            Table("Each model's own certificate", columns, wide=True, id="model-own-certificate"),
        ],
        downloads=downloads(chosen),
        code=lambda: _code(chosen, risk, delta, certified=certificate is not None),
    )


def _certificates(
    everyone: Sequence[Scored], risk: float, delta: float
) -> Steps[dict[Scored, Certificate | None]]:
    found: dict[Scored, Certificate | None] = {}
    for each in everyone:
        yield len(found) / len(everyone)
        found[each] = each.certificate(risk, delta)
    return found


def _point(scored: Scored, certificate: Certificate | None) -> int | None:
    return scored.curve.point_at(certificate.coverage) if certificate else None


def _code(scored: Scored, risk: float, delta: float, certified: bool) -> str:
    if not certified:
        return f'{reading_code(scored)}print("Rows needed", curve.rows_needed({risk}, {delta}))'
    return (
        f"{reading_code(scored)}certificate = curve.certify({risk}, {delta})\n"
        'print("Threshold", certificate.threshold)\n'
        'print("Coverage", certificate.coverage)\n'
        'print("Risk", certificate.risk)\n'
        'print("Bound", certificate.bound)'
    )
