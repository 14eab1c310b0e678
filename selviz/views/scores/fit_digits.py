"""Makes digits.npz: `python -m selviz.views.scores.fit_digits`.

The file holds two models' held-out predictions, so that the page needs no scikit-learn and no
time to fit. The images are "Optical Recognition of Handwritten Digits" by E. Alpaydin and
C. Kaynak (1998), from the UCI Machine Learning Repository, as scikit-learn ships them.
"""

import numpy as np

from selviz.sources import uniforms
from selviz.views.scores.builtin import DIGITS_FILE, HELD_OUT


def fitted() -> dict[str, np.ndarray]:
    """The held-out images (n, 64) and labels (n,), and each model's answers and confidences."""
    from sklearn.datasets import load_digits
    from sklearn.ensemble import RandomForestClassifier
    from sklearn.linear_model import LogisticRegression

    images, labels = load_digits(return_X_y=True)
    held_out, training = np.split(np.argsort(uniforms(0, len(labels))), [HELD_OUT])
    models = {
        "logistic regression": LogisticRegression(solver="newton-cholesky", tol=1e-10),
        "random forest": RandomForestClassifier(random_state=0),
    }
    probabilities = np.array(
        [
            model.fit(images[training] / 16, labels[training]).predict_proba(images[held_out] / 16)
            for model in models.values()
        ]
    )
    return {
        "images": images[held_out].astype(np.uint8),
        "labels": labels[held_out].astype(np.uint8),
        "names": np.array(list(models)),
        "answers": probabilities.argmax(axis=2).astype(np.uint8),
        "confidences": probabilities.max(axis=2).round(6),
    }


if __name__ == "__main__":
    np.savez_compressed(DIGITS_FILE, allow_pickle=False, **fitted())
