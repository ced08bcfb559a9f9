"""spaCy's English function words, read without importing spaCy, which takes most of a second."""

import runpy
from importlib.metadata import distribution

_MODULE = distribution("spacy").locate_file("spacy/lang/en/stop_words.py")
STOP_WORDS: frozenset[str] = frozenset(runpy.run_path(str(_MODULE))["STOP_WORDS"])
