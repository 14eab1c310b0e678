"""The models that the page shows until the user adds their own."""

from functools import cache
from pathlib import Path

import numpy as np

from selviz.scene.data import Model
from selviz.sources import uniforms

DIGITS_FILE = Path(__file__).with_name("digits.npz")
HELD_OUT = 1_200
DESCRIPTIONS = {
    "digits": (
        f"Two real models read {HELD_OUT:,} handwritten digits that they were not trained on "
        "(data: Alpaydin and Kaynak, UCI)."
    ),
    "simulated": (
        "These scores are simulated: two made-up models with the same mistakes, one of which knows "
        "better when it is wrong."
    ),
}


@cache
def digits_file() -> dict[str, np.ndarray]:
    """What `fit_digits.fitted` returned."""
    with np.load(DIGITS_FILE) as file:
        return dict(file)


@cache
def digits_models() -> tuple[Model, ...]:
    file = digits_file()
    labels = list(map(str, file["labels"].tolist()))
    return tuple(
        Model(
            str(name),
            confidence,
            answers == file["labels"],
            other_columns={"truth": labels, "answer": list(map(str, answers.tolist()))},
            pairing="digits",
        )
        for name, confidence, answers in zip(
            file["names"], file["confidences"], file["answers"], strict=True
        )
    )


@cache
def simulated_models() -> tuple[Model, ...]:
    """Calibrated confidences, and the same blurred by noise and rounded into ties."""
    from statistics import NormalDist

    ease, luck, noise = uniforms(0, (3, 5000))
    normal = np.vectorize(NormalDist().inv_cdf)
    log_odds = np.abs(2.6 + 2.6 * normal(ease))
    sharp, blurred = 1 / (1 + np.exp(-np.abs([log_odds, log_odds + 2.2 * normal(noise)])))
    correct = luck < sharp
    return (
        Model("simulated, sharp", sharp.round(5), correct),
        Model("simulated, blurred", blurred.round(3), correct),
    )


BUILT_IN = {"digits": digits_models, "simulated": simulated_models}
