import re
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

import tiny_models
from halluc.models.bart.clozes import ClozeMaker, posterior_query
from halluc.models.bart.passages import passages_of
from halluc.models.bart.tokenizer import Tokenizer
from halluc.models.bundle.profiles import PROFILES
from halluc.text.spans import Span

TOKENIZER = Tokenizer(tiny_models.make_tokenizer().to_str())
DEFAULT = PROFILES["default"]
WORDS = ["Ada", "library", "staff.", "Oslo.", "Łódź", "40%.", "🚰", "<mask>", "x" * 300]
BY_PASSAGES = replace(DEFAULT, premise_words=None)
prose = st.lists(st.sampled_from(WORDS), min_size=1, max_size=60).map(" ".join)


@given(prose)
def test_passages_hold_the_whole_source(source):
    every = passages_of(source, TOKENIZER, replace(BY_PASSAGES, passages_per_entity=10_000))("", "")
    assert sum(every, ()) == TOKENIZER.encode(source).ids
    assert max(map(len, every)) <= DEFAULT.passage_tokens


@given(prose, prose, st.sampled_from(list(PROFILES.values())), st.data())
def test_clozes_cover_the_span_and_fit_the_model(source, summary, profile, data):
    start = data.draw(st.sampled_from([i for i, c in enumerate(summary) if c != " "]))
    end = data.draw(st.integers(start + 1, len(summary)))
    maker = ClozeMaker(passages_of(source, TOKENIZER, profile), summary, TOKENIZER, profile)
    clozes = maker.clozes(Span(start, end))
    covered = {i for c in clozes for s in c.answer_spans for i in range(s.start, s.end)}
    assert all(i in covered or summary[i] == " " for i in range(start, end))
    for cloze in clozes:
        query = posterior_query(cloze, TOKENIZER, profile)
        assert query.target
        assert len(query.context) <= 1024
        assert query.sources or profile.joint_encoding
        assert all(len(source) <= 1024 for source in query.sources)
        assert query.context.count(TOKENIZER.mask) == 1


@pytest.mark.parametrize("profile", [DEFAULT, BY_PASSAGES])
@pytest.mark.parametrize("position", [0, 150, 300])
def test_the_sentence_that_mentions_the_entity_is_read_wherever_it_is(position, profile):
    sentences = ["The staff opened the library."] * 300
    sentences.insert(position, "Zed Quito came.")
    passages = passages_of(" ".join(sentences), TOKENIZER, profile)
    chosen = passages("Quito", "The staff opened the library in Quito.")
    assert len(chosen) <= profile.passages_per_entity
    assert "Zed Quito" in "".join(map(TOKENIZER.text_of, sum(chosen, ())))


def test_the_entities_of_a_very_long_sentence_share_a_few_premises():
    summary = " ".join(f"room {number} and" for number in range(100))
    source = " ".join(f"Room {number} is open." for number in range(100))
    maker = ClozeMaker(passages_of(source, TOKENIZER, DEFAULT), summary, TOKENIZER, DEFAULT)
    clozes = [maker.clozes(Span(*found.span()))[0] for found in re.finditer(r"\d+", summary)]
    assert len({cloze.passages for cloze in clozes}) < len(clozes) / 4
    for number, cloze in enumerate(clozes):
        assert f"Room {number} is" in "".join(map(TOKENIZER.text_of, sum(cloze.passages, ())))
