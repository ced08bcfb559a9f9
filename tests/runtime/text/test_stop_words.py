import subprocess
import sys

from spacy.lang.en import stop_words

from halluc.text.stop_words import STOP_WORDS


def test_they_are_spacys():
    assert frozenset(stop_words.STOP_WORDS) == STOP_WORDS


def test_spacy_is_not_imported_until_entities_are_checked():
    program = "import sys, halluc.detector, halluc.verdicts.judge; print('spacy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "False"
