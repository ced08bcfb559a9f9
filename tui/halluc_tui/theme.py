"""The shared view's colours, as the current Textual theme has them."""

from halluc.labels import Label
from halluc.view import LOOKS

THEME_COLOURS = {
    "green": "$text-success",
    "yellow": "$text-warning",
    "red": "$text-error",
    "magenta": "#d070e0",
}


def colour_of(label: Label) -> str:
    return THEME_COLOURS[LOOKS[label].colour]
