"""Settings of the guarantees page.

Each knob's keyword has a setting `experiment_KEYWORD`. Results differ in the values they offer, so
one that is unset, or not on offer, stands for the chosen result's own default.
"""

from dataclasses import dataclass

from selviz.experiments.catalogue import CATALOGUE, PAPERS
from selviz.experiments.entry import Value
from selviz.scene.settings.table import setting

MAX_SEED = 10**9


@dataclass(frozen=True)
class GuaranteeSettings:
    guarantees_view: str = setting("result", "View")
    result: str = setting(
        "finite-coverage",
        "Result",
        options={
            entry.key: f"{entry.title} · {paper}"
            for paper, entries in PAPERS.items()
            for entry in entries
        },
    )
    experiment_seed: int = setting(0, "Seed of the experiment", least=0, most=MAX_SEED)
    experiment_m: int | None = setting(
        None, "Sample size m", "How many labelled points the learner sees."
    )
    experiment_delta: float | None = setting(
        None,
        "Tolerance δ",
        "A guarantee may fail on this share of all samples. A limit on what is possible is reached "
        "on at least this share, and needs δ to be at most 1/4.",
    )
    experiment_class_size: int | None = setting(
        None, "Class size |F|", "How many rules the learner chooses among."
    )
    experiment_vc_dimension: int | None = setting(
        None, "VC dimension v", "The most points that the class can label in every possible way."
    )
    experiment_mixing: float | None = setting(
        None, "Chance of guessing α", "The chance of answering where the rules that fit disagree."
    )
    experiment_hypotheses: str | None = setting(
        None, "Class", "The kind of rule that labels the points, and that the learner assumes."
    )
    experiment_dimension: int | None = setting(
        None, "Dimension d", "How many coordinates each point has."
    )
    experiment_components: int | None = setting(
        None, "Gaussians", "How many Gaussians are mixed to make the points."
    )
    experiment_trials: int | None = setting(
        None, "Samples", "How many independent samples are averaged."
    )
    experiment_theta: float | None = setting(
        None, "Margin θ", "A margin is the vote for the right label less the vote against it."
    )
    experiment_target: str | None = setting(
        None, "Shape of the + region", "Where the true label is +."
    )
    experiment_voters: int | None = setting(
        None, "Voters N", "How many weak learners are drawn at random to stand for the vote."
    )
    experiment_slack: float | None = setting(
        None, "Slack s", "The fast rate pays 1 + s times the cost on the training points."
    )

    def knob_values(self) -> dict[str, Value]:
        """The value of each knob of the chosen result, by keyword."""
        entry = CATALOGUE[self.result]
        chosen = {knob: getattr(self, knob_setting(knob.keyword)) for knob in entry.knobs}
        offered = {knob.keyword: value for knob, value in chosen.items() if value in knob.values}
        return entry.defaults | offered


def knob_setting(keyword: str) -> str:
    return f"experiment_{keyword}"
