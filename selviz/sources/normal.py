"""Quantiles of the standard normal, by Wichura's algorithm AS 241 (1988).

scipy has them, but in a browser it would be a large download for the sake of one preset.
"""

import numpy as np

from selviz.sample import Floats

# The coefficients of a numerator and of a denominator, highest power first.
MIDDLE = (
    "2509.0809287301227 33430.57558358813 67265.7709270087 45921.95393154987 "
    "13731.69376550946 1971.5909503065513 133.14166789178438 3.3871328727963665",
    "5226.495278852854 28729.085735721943 39307.89580009271 21213.794301586597 "
    "5394.196021424751 687.1870074920579 42.31333070160091 1.0",
)
TAIL = (
    "0.0007745450142783414 0.022723844989269184 0.2417807251774506 1.2704582524523684 "
    "3.6478483247632045 5.769497221460691 4.630337846156546 1.4234371107496835",
    "1.0507500716444169e-09 0.0005475938084995345 0.015198666563616457 0.14810397642748008 "
    "0.6897673349851 1.6763848301838038 2.053191626637759 1.0",
)
FAR_TAIL = (
    "2.0103343992922881e-07 2.7115555687434876e-05 0.0012426609473880784 0.026532189526576124 "
    "0.29656057182850487 1.7848265399172913 5.463784911164114 6.657904643501103",
    "2.0442631033899397e-15 1.421511758316446e-07 1.8463183175100548e-05 0.0007868691311456133 "
    "0.014875361290850615 0.1369298809227358 0.599832206555888 1.0",
)


def normal_quantiles(p: Floats) -> Floats:
    """Good to about 16 digits, for each p (n,) strictly between 0 and 1."""
    centred = p - 0.5
    z = centred * _ratio(MIDDLE, 0.180625 - centred**2)
    tails = np.flatnonzero(np.abs(centred) > 0.425)
    depth = np.sqrt(-np.log(np.minimum(p[tails], 1 - p[tails])))
    size = np.where(depth <= 5, _ratio(TAIL, depth - 1.6), _ratio(FAR_TAIL, depth - 5))
    z[tails] = np.copysign(size, centred[tails])
    return z


def _ratio(coefficients: tuple[str, str], x: Floats) -> Floats:
    above, below = (np.polyval(np.array(row.split(), float), x) for row in coefficients)
    return above / below
