"""Every panel of the sidebar, in the order shown."""

from selviz.engine.panels.glossary import GLOSSARY, SYMBOLS
from selviz.engine.panels.homework import HOMEWORK
from selviz.engine.panels.marking import MARKING
from selviz.engine.panels.points import POINTS
from selviz.engine.panels.scores import SCORES
from selviz.engine.panels.share import OWN_LESSON, SHARE

PANELS = (POINTS, SCORES, OWN_LESSON, SHARE, HOMEWORK, MARKING, GLOSSARY, SYMBOLS)
