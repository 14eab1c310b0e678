"""Distributions of points, and rules that label them."""

from selviz.sources.arcs import TwoArcs
from selviz.sources.gaussian import GaussianMixture
from selviz.sources.sampling import labelled, uniforms
from selviz.sources.source import Source
from selviz.sources.truths import Arrangement, Disc
from selviz.sources.two_classes import TwoClasses
from selviz.sources.uniform import Uniform

__all__ = [
    "Arrangement",
    "Disc",
    "GaussianMixture",
    "Source",
    "TwoArcs",
    "TwoClasses",
    "Uniform",
    "labelled",
    "uniforms",
]
