"""“Save as one page” is long work like any other."""

from selviz.engine import Engine, HostOptions, messages
from selviz.engine.one_page import SavingPage
from selviz.hosts.page.single import single_page_steps
from selviz.scene.presets import PRESETS


def saving(make_page):
    engine = Engine(options=HostOptions(make_page=make_page), is_open=True)
    engine.renderer.slice_seconds = 0
    asked = messages.SavePage(1, "boosting", "Title", "", lesson=False)
    engine.state.open_scene("boosting", PRESETS["Moons"]().with_settings(rounds=5))
    engine.saving = SavingPage(engine.state, asked, make_page)
    return engine


def test_it_shows_its_progress_and_ends_with_the_file():
    engine, answers = saving(single_page_steps), []
    while engine.saving:
        answers.append(engine.answer(messages.Message("")))
    assert len(answers) > 1 and all(b"Saving the page" in one for one in answers[:-1])
    assert b"<!doctype html>" in answers[-1]


def test_endless_work_goes_on_only_when_asked_and_ends_at_stop():
    def endless(*_):
        while True:
            steps.append(1)
            yield 0.5

    engine, steps = saving(endless), []
    engine.answer(messages.Message(""))
    engine.stop()
    assert b"Saving the page" not in engine.answer(messages.Message(""))
    assert steps == [1]


def test_forgetting_everything_ends_it():
    engine = saving(single_page_steps)
    engine.forget()
    assert b"Saving the page" not in engine.answer(messages.Message(""))
