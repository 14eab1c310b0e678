"""The pages, and which open scene each one shows."""

from typing import NamedTuple


class Page(NamedTuple):
    title: str
    # Pages that name the same scene share it: one pair wants separable points, the other does not.
    scene: str
    # The setting that holds the key of its open view. The gallery of lessons has none.
    view_setting: str = ""
    # Pages of one section share an entry in the navigation.
    section: str = ""


PAGES = {
    "agreement": Page("Agreement", "selective", "agreement_view"),
    "risk-coverage": Page("Risk-coverage", "selective", "risk_view"),
    "models": Page("Models", "models", "models_view"),
    "boosting": Page("Boosting", "boosting", "boosting_view"),
    "scores": Page("Scores", "scores", "scores_view"),
    "lessons": Page("Lessons", "lessons"),
    "weak-learners": Page("Weak learners", "boosting", "weak_view", "Theory"),
    "guarantees": Page("Guarantees", "guarantees", "guarantees_view", "Theory"),
}
HOME = "agreement"

# Each scene with a board, and the page whose points it can copy.
OTHER_BOARD = {"selective": "boosting", "boosting": "agreement", "models": "agreement"}


def path(page: str) -> str:
    return "" if page == HOME else page
