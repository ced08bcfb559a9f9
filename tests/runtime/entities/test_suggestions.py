from types import SimpleNamespace

import pytest

from halluc.entities.check import Observer
from halluc.entities.suggestions import is_clearly_better, suggest
from halluc.results import Suggestion
from halluc.text.documents import as_documents
from halluc.text.prepared_pair import prepare
from halluc.text.sources import Sources
from halluc.text.spans import Span

TYPES = {
    "GPE": "Dundee,Swindon,Aberdeen,Glasgow,Scotland,France,Spain,Texas,Ohio,Britain,"
    "Perthshire,Kent",
    "PERSON": "Ada Quill,Bram Oake,Cleo Quill",
    "ORG": "Velmont Civil,Harwick Foods,Customer",
}


def recognize(texts):
    for text in texts:
        named = ((name, kind) for kind, names in TYPES.items() for name in names.split(","))
        found = [Span(text.index(n), text.index(n) + len(n), k) for n, k in named if n in text]
        yield sorted(found, key=lambda span: span.start)


@pytest.fixture
def suggested(detector):
    observer = Observer(detector.observer.scorer, SimpleNamespace(recognize=recognize))

    def run(source, marked):
        """The entity is in [brackets]."""
        span = Span(marked.index("["), marked.index("]") - 1)
        summary = marked.replace("[", "").replace("]", "")
        seen = observer.observe(prepare(Sources(as_documents(source)), summary), [span])
        return [suggestion.text for suggestion in next(suggest(seen, observer))]

    return run


@pytest.mark.parametrize(
    ("source", "summary", "right"),
    [
        ("Velmont Civil is based in Dundee, Scotland.", "It is based in [Aberdeen].", "Dundee"),
        ("It is based in Dundee, Scotland.", "It is based in [France].", "Scotland"),
        ("Ada Quill of Velmont Civil spoke in Dundee.", "[Bram Oake] spoke.", "Ada Quill"),
        ("Bram Oake spoke to Ada Quill.", "[Cleo] Quill spoke.", "Ada"),
        ("Velmont Civil grew 4% in Q3.", "It grew in [Q2].", "Q3"),
        ("It grew in the third quarter, its second rise.", "It grew in [Q2].", "Q3"),
        ("It grew in Q3 of FY24.", "It grew in the [second] quarter.", "third"),
        ("It grew in Q3 of FY24.", "It grew in [FY25].", "FY24"),
        ("It opened on Monday, in 2021, in May.", "It opened on [Friday].", "Monday"),
        ("It opened on 3 May 2021, not in June.", "It opened on [4 May 2020].", "3 May 2021"),
        ("It opened on 05/27/2025.", "It opened on [May 28].", "May 27"),
        ("It opened on 3 May 2021 with 40 staff.", "It opened in [2019].", "2021"),
        ("It cost £2.4 million, 5% more, for 40 staff.", "It cost [£4.7 million].", "£2.4 million"),
        ("Repairs start in 9 days. " * 8 + "They paid £2m.", "Repairs are [£4m].", "£2m"),
        ("It is 3 km long, weighs 9 kg and took 5 days.", "It is [7 miles] long.", "3 km"),
        ("She takes apixaban in Dundee.", "She takes [warfarin].", "apixaban"),
        ("the firm is based in swindon.", "the firm is based in [aberdeen].", "swindon"),
    ],
)
def test_only_the_rival_of_the_same_kind_is_suggested(suggested, source, summary, right):
    assert suggested(source, summary) == [right]


@pytest.mark.parametrize(
    ("source", "summary"),
    [
        ("It is based in Scotland.", "It is based in [Dundee]."),
        ("It is based in Texas, Kent and Perthshire.", "It is based in [Dundee]."),
        ("It is based in Dundee.", "It is based in [Scotland]."),
        ("It is based in Britain.", "It is based in [Scotland]."),
        ("It is based in Spain.", "It is based in [Ohio]."),
        ("It opened in 2021.", "It opened on [Friday]."),
        ("It opened in May 2021.", "It opened on [4 May 2021]."),
        ("It sells in Glasgow.", "It sells in Glasgow and [Dundee]."),
        ("In all, 850 came.", "At least [50] came."),
        ('Harwick Foods (the "Customer") buys. The Customer pays.', "[Harwick Foods] pays."),
    ],
)
def test_what_does_not_contradict_is_not_suggested(suggested, source, summary):
    assert suggested(source, summary) == []


def test_there_are_three_at_most(suggested):
    assert (
        len(suggested("They were 11, 23, 35, 47, 59 and 61 staff.", "They were [90] staff.")) == 3
    )


def test_an_untried_suggestion_must_be_likely_and_much_likelier():
    assert is_clearly_better(Suggestion("Dundee", 0.5), log_posterior=-5)
    assert not is_clearly_better(Suggestion("Dundee", 0.5), log_posterior=-1)
    assert not is_clearly_better(Suggestion("Dundee", 0.001), log_posterior=-50)
