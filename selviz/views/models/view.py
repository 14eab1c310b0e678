"""The Curves view: one model on the board, and its curve beside the best possible and others'."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from selviz.models.catalogue import KINDS
from selviz.models.fitting import BuiltInModel, Candidate, Fit, ModelError, OwnModel, fit_steps
from selviz.picture import Action, Download, Frame, Notice, Picture, Slider
from selviz.picture.paper_axes import as_in_paper
from selviz.scene import Scene
from selviz.scene.settings.models import LEAST_SHARE, SHARE_STEP
from selviz.views.context import RenderContext, Unfinished
from selviz.views.models.board import (
    board_of,
    candidates,
    fit_on_board,
    job_name,
    missing_class,
    one_answer_notices,
)
from selviz.views.models.chart import models_chart
from selviz.views.models.export import curves_csv, python_code, with_test_scores
from selviz.views.models.frames import Frames
from selviz.views.models.split import DataSplit, split_of
from selviz.views.models.sure import sure_steps

SENTENCE = "A model makes fewer mistakes if it says “I don't know” where it is least sure."


def models_view(scene: Scene, context: RenderContext) -> Picture:
    split = context.cached("split", split_of, scene.data)
    if notice := missing_class(split):
        return Picture(SENTENCE, board_of(split), notices=[notice])
    models = candidates(scene.settings, context.own_model)
    try:
        return _picture(scene, split, models, context)
    except ModelError as error:
        notice = Notice(str(error), alert=True)
        if isinstance(models[0], OwnModel):
            return Picture(SENTENCE, board_of(split), notices=[notice])
        picture = _picture(scene, split, models[:-1], context)
        return replace(picture, notices=[notice, *picture.notices])


def _picture(
    scene: Scene, split: DataSplit, models: Sequence[Candidate], context: RenderContext
) -> Picture:
    """The model on the board is shown first. The slider's frames and the other models follow."""
    settings, chosen, share = scene.settings, models[0], scene.settings.share_answered
    charted = models if settings.show_all_models else [chosen]
    earlier = {model: fit for model in charted if (fit := context.recall(job_name(model)))}
    fit, surface = fit_on_board(chosen, split, context)
    best = split.best_curve(context.dragging)
    sure, notices = None, one_answer_notices(chosen, split, surface)
    if settings.show_sure_regions:
        regions = split, settings.hypotheses, len(surface.signs)
        sure, notice = context.run("Finding the sure regions", sure_steps, *regions)
        notices.append(notice)
    maker = context.cached("frame maker", Frames, split, fit, surface, best, sure)
    fits = {chosen: fit}

    def picture(frames: Sequence[Frame] = ()) -> Picture:
        return Picture(
            SENTENCE,
            board_of(split, maker.board_layers),
            notices=[*notices, _basis(split, models, fits)],
            slider=Slider("share_answered", LEAST_SHARE, 1, SHARE_STEP, maker.at(share), frames),
            panels=[models_chart(fits, earlier, chosen, best, as_in_paper(settings, "models"))],
            downloads=[Download("Curves (CSV)", "models.csv", partial(curves_csv, fits, best))],
            code=partial(python_code, split, chosen, share)
            if isinstance(chosen, BuiltInModel)
            else None,
            invitation="Try the slider.",
        )

    if context.dragging:
        return picture()
    if earlier.get(chosen) is not fit and math.isfinite(context.deadline):
        # A new fit is painted at once, and does not wait for the rest of the slice.
        context = replace(context, deadline=0)
    frames: Sequence[Frame] = ()
    try:
        frames = context.run("Preparing the slider", Frames.steps, maker)
        for model in charted[1:]:
            fits[model] = context.run(job_name(model), fit_steps, model, *split.task(False))
    except Unfinished as work:
        work.picture = picture(frames)
        raise
    return picture(frames)


def _basis(split: DataSplit, models: Sequence[Candidate], fits: dict[Candidate, Fit]) -> Notice:
    """What the numbers are measured against, and what the model's confidence is."""
    chosen, actions = models[0], []
    if isinstance(chosen, BuiltInModel):
        confidence = f"The model's confidence is {KINDS[chosen.key].confidence}."
    else:
        rule = "your rule" if chosen.confidence else "its own score or probability"
        confidence = f"The board shows your model, with confidence from {rule}."
    if split.basis != "training":
        send = partial(with_test_scores, split, models, fits)
        actions.append(Action("send-scores", "Send held-out scores to Scores", send, "scores"))
    return Notice(f"{split.describe()} {confidence}", actions, alert=split.basis == "training")
