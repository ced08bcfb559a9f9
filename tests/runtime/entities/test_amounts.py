import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from halluc.entities.matches import amount_comparison, dates
from halluc.entities.matches.amounts import find_amounts
from halluc.entities.matches.matcher import Matcher, SourceIndex
from halluc.text.spans import Span
from halluc.text.words import Words


def is_supported(source, summary):
    """The figure is in [brackets]."""
    span = Span(summary.index("["), summary.index("]") - 1, "QUANTITY")
    summary = summary.replace("[", "").replace("]", "")
    return Matcher(SourceIndex(source), summary).match(span).overlap


@pytest.mark.parametrize(
    ("source", "summary"),
    [
        ("Take 75 mcg.", "Take [75 mg]."),
        ("Take 75 μg.", "Take [75 mg]."),
        ("It costs 500 yen.", "It costs [500 yuan]."),
        ("It costs 500 zloty.", "It costs [500] forints."),
        ("It costs 500 zloty.", "It costs [$500]."),
        ("It costs 500 CAD.", "It costs [500 US dollars]."),
        ("Rust was found in 36 hangers.", "Rust was found in [36%]."),
        ("Rust was found in 36% of them.", "Rust was found in [36] hangers."),
        ("It rose 4%.", "It rose [4 percentage points]."),
        ("It rose 40 basis points.", "It rose [40%]."),
        ("It went at 60 mph.", "It went [60 miles]."),
        ("It went at 60 miles an hour.", "It went [60 km/h]."),
        ("It is 15 fathoms.", "It is [15] furlongs."),
        ("It holds 25 MB.", "It holds [25 GB]."),
        ("It made 40 kWh.", "It made [40 kW]."),
        ("It was 40°C.", "It was [40°F]."),
        ("It was 14 mg/dL.", "It was [14 mmol/L]."),
        ("Give 15 mg/kg.", "Give [15 mg]."),
        ("It covers 40 square miles.", "It runs [40 miles]."),
        ("It costs $800 a month.", "It costs [$800] a year."),
        ("It has an annual fee of $800.", "It costs [$800] monthly."),
        ("It takes 600 requests per minute.", "It takes [600] requests/s."),
        ("It takes 600 requests per minute.", "It takes [600] requests per second."),
        ("It has an annual fee.", "It runs for [one year]."),
        ("Take 40 mg PO BID.", "Take [40 mg] once a day."),
        ("Take 40 mg q8h.", "Take [40 mg] every 12 hours."),
        ("It lent 1.4 million books.", "It lent over [two million] books."),
        ("It lent 1.4 million books.", "It lent under [a million] books."),
        ("It lent 600 books.", "It lent nearly [1,000] books."),
        ("It has 190 rooms.", "It has over [100] staff."),
        ("We meet at half past two.", "They meet at [2:15 pm]."),
        ("We meet at three o'clock in the morning.", "They meet at [3 pm]."),
        ("Monday: 9:0-21:0.", "It shuts at [8 pm]."),
        ("It is 9 September. We are on the 23rd floor.", "It ships on [September 23]."),
        ("It is 9 September. We ship on the 23rd.", "It ships on [October 23]."),
        ("In March first prize was shared.", "It was on [March 1]."),
        ("We took two twenty-minute breaks.", "We took [220] breaks."),
        ("He had two fifty pound notes.", "He had [250] pounds."),
        ("They hired nineteen twenty-year-olds.", "It was in [1920]."),
    ],
)
def test_not_supported(source, summary):
    assert not is_supported(source, summary)


@pytest.mark.parametrize(
    ("source", "summary"),
    [
        ("Take 75 μg.", "Take [75 micrograms]."),
        ("Take 500 mcg.", "Take [0.5 mg]."),
        ("It costs ¥500.", "It costs [500 yuan]."),
        ("It costs USD 5 million.", "It costs [$5MM]."),
        ("It costs 500 zloty.", "It costs [500] zlotys."),
        ("It has 40 employees.", "It has [40] staff."),
        ("It has 40 nurses.", "It has [40] people."),
        ("Rust was found in 36 steel hangers.", "Rust was found in [36] hangers."),
        ("Week 10 was won.", "Week [10] has been won."),
        ("Price: 214.", "It costs [$214]."),
        ("It rose 270 bps.", "It rose [2.7 percentage points]."),
        ("It rose 14 percentage points.", "It rose [14] points."),
        ("Change: -8.3%.", "It fell [8.3%]."),
        ("It went at 60 mph.", "It went at [60 miles per hour]."),
        ("Bake at 350°F.", "Bake at [350 degrees]."),
        ("It was 14 mg/dL.", "It was [14 milligrams per deciliter]."),
        ("Pay within 30 business days.", "Pay within [30 days]."),
        ("It runs three more years.", "It runs [36 months]."),
        ("Give ninety (90) days' notice.", "Give [90 days] of notice."),
        ("It has an annual fee of $800.", "It costs [$800] a year."),
        ("It has an annual fee of $800.", "It costs $800 [a year]."),
        ("It costs $800 a month.", "It costs [$800]."),
        ("Its monthly bill was $800.", "It was [$800] a year earlier."),
        ("Take 40 mg PO BID.", "Take [40 mg] twice a day."),
        ("Take 40 mg q8h.", "Take [40 mg] three times daily."),
        ("It lent 1.4 million books.", "It lent over [a million] books."),
        ("It has 190 rooms.", "It has over [100] rooms."),
        ("It fell 33%.", "It fell by [a third]."),
        ("It is 2021. We ship on 3 May.", "It ships on [3 May 2021]."),
        ("It rose 3.2%.", "It rose less than [4%]."),
        ("We finish in twenty twenty eight.", "They finish in [2028]."),
        ("The hall holds six fifty, but it is dear.", "The hall holds [650]."),
        ("It opened in nineteen oh five.", "It opened in [1905]."),
        ("It is three point four million dollars.", "It is [$3.4 million]."),
        ("We meet at half past two.", "They meet at [2:30 pm]."),
        ("We meet at quarter to five.", "They meet at [16:45]."),
        ("We meet at two thirty.", "They meet at [2:30 pm]."),
        ("We meet at three o'clock.", "They meet at [3 pm]."),
        ("We meet at ten am.", "They meet at [10:00]."),
        ("We meet at noon.", "They meet at [12 pm]."),
        ("Monday: 9:0-21:0.", "It shuts at [9 pm]."),
        ("Monday: 9:0-21:00.", "It is open [9 to 9 pm]."),
        ("Friday: 17:0-0:0.", "It shuts at [midnight]."),
        ("It is 9 September. We ship on the 23rd.", "It ships on [September 23]."),
        ("OK so we ship on september twenty third.", "It ships on [23 September]."),
    ],
)
def test_supported(source, summary):
    assert is_supported(source, summary)


COMPARISONS = [
    (amount_comparison, "compare"),
    (amount_comparison, "periods_differ"),
    (dates, "compare"),
]


def comparisons_for(numbers, monkeypatch):
    text = f"It lists {', '.join(numbers)}."
    matcher, calls = Matcher(SourceIndex(text), text), []
    with monkeypatch.context() as patch:
        for module, name in COMPARISONS:
            real = getattr(module, name)
            patch.setattr(module, name, lambda *a, f=real: calls.append(a) or f(*a))
        for value in matcher.claimed.dates or matcher.claimed.amounts:
            assert matcher.match(matcher.summary.span(value.words)).overlap
    return len(calls)


@pytest.mark.parametrize(
    "number", [lambda n: str(5000 + n), lambda n: "7 crates", lambda n: f"3 May {1500 + n}"]
)
def test_work_is_linear_in_the_count_of_numbers(number, monkeypatch):
    few, many = (comparisons_for(map(number, range(n)), monkeypatch) for n in (150, 450))
    assert many < 3.5 * few


BITS = "a half past quarter to twenty oh five per day mg / ( ) 90 9:0 pm every times $ m ° C q 0"


@settings(derandomize=True)
@given(st.lists(st.sampled_from(BITS.split()), min_size=1), st.sampled_from([" ", "", "-"]))
def test_amounts_are_in_order_and_apart(bits, joint):
    words = Words(joint.join(bits))
    covered = [index for amount in find_amounts(words) for index in amount.words]
    assert covered == sorted(set(covered))
    assert set(covered) <= set(range(len(words.all)))
