"""Thresholds, results and certificates in words, for the page and for `selviz certify`."""

from selviz.picture.numbers import counted, format_percent
from selviz.selective.curve import BACKWARDS, Certificate, Curve


def result(curve: Curve, coverage: float, risk: float) -> str:
    """What answering this share of the rows does to the share of answers that are wrong."""
    before, after = format_percent(curve.random_risk), format_percent(risk)
    if coverage == 1:
        return f"Answering every row leaves errors at {before}."
    start = f"Answering the surest {format_percent(coverage)}"
    if before == after:
        return f"{start} leaves errors at {before}."
    verb = "cuts" if risk < curve.random_risk else "raises"
    return f"{start} {verb} errors from {before} to {after}."


def promise(certificate: Certificate) -> str:
    return (
        f"With probability at least {1 - certificate.delta:.10g}, the true risk at this threshold "
        f"(the chance that a new answer is wrong) is at most {certificate.bound:g}."
    )


def shortfall(curve: Curve, risk: float, rows_needed: int | None) -> str:
    if curve.is_backwards:
        return BACKWARDS
    start = f"A risk of {risk:g} cannot be certified from {counted(curve.rows, 'row')}."
    if rows_needed is None:
        return f"{start} No threshold is under it even on these, so more are unlikely to help."
    return f"{start} If more rows gave the same curve, it would take roughly {rows_needed:,}."
