import pytest
from hypothesis import given
from hypothesis import strategies as st

from halluc.text.premises.shorthand import other_spellings, spelled_like


@pytest.mark.parametrize(
    ("premise", "claim", "expected"),
    [
        ("PMH: HTN, HLD. BP 150/90.", "He has hypertension.", "PMH: hypertension, HLD. BP 150/90."),
        ("Denies SOB/CP.", "No chest pain.", "Denies SOB/chest pain."),
        ("Take 5 mg BID.", "Take it twice a day.", "Take 5 mg twice a day."),
        ("Earnings per share fell.", "EPS fell.", "EPS fell."),
        ("K 5.2, Cr 1.8.", "Potassium was 1.8.", "Potassium 5.2, Cr 1.8."),
    ],
)
def test_the_premise_takes_the_claims_spelling(premise, claim, expected):
    assert spelled_like(premise, claim) == expected


@pytest.mark.parametrize(
    ("premise", "claim"),
    [
        ("Take 5 mg TID.", "Take it twice a day."),
        ("Dx: NSTEMI, T1DM.", "He had a STEMI, and has type 2 diabetes."),
        ("Dx: non-ST-elevation myocardial infarction.", "He had a STEMI."),
        ("Her BP was low.", "She has high blood pressure."),
        ("She takes potassium.", "She takes vitamin K."),
        ("It ran 1 hr, and HRT began.", "Her heart rate rose."),
        ("The CFO spoke.", "The chief executive spoke."),
        ("It is stage IV.", "It is stage IV, and needs intravenous drugs."),
        ("The form is a 10-K.", "It mines potassium."),
    ],
)
def test_other_things_stay(premise, claim):
    assert spelled_like(premise, claim) == premise


def test_shorthand_helps_to_find_the_evidence():
    assert "NKDA" in other_spellings("She has no known drug allergies.").split()
    assert other_spellings("She has a dog.") == ""


@given(
    st.lists(st.sampled_from(["HTN", "Bid", "B\u0130D", "\u017fodium", "sodium", "K", "/", " "]))
)
def test_any_text_can_be_respelled(parts):
    text = "".join(parts)
    assert spelled_like(text, "A dog.") == text
    assert bool(spelled_like(text, text)) == bool(text)
