import pytest

from halluc.text.premises.definitions import Definitions

OPENING = 'It is between Orrin Quay Ltd (the "Customer") and Vell & Roe LLC ("Provider").'
DEFINITIONS = Definitions([OPENING])


@pytest.mark.parametrize(
    ("premise", "claim", "expected"),
    [
        ("The Customer pays Provider.", "Orrin pays Vell.", "Orrin Quay Ltd pays Vell & Roe LLC."),
        ("The Customer pays Provider.", "Orrin pays.", "Orrin Quay Ltd pays Provider."),
        ("It needs the Customer's consent.", "Orrin agrees.", "It needs Orrin Quay Ltd's consent."),
    ],
)
def test_a_name_that_the_claim_uses_takes_its_terms_place(premise, claim, expected):
    assert DEFINITIONS.with_names(premise, claim) == expected


@pytest.mark.parametrize(
    ("premise", "claim"),
    [
        (OPENING, "Orrin pays Vell."),
        ("Provider keeps Customer Data.", "Orrin has data."),
        ("Customers and any customer may leave.", "Orrin may leave."),
        ("The Customer pays.", "The customer, Orrin, pays."),
        ("The Customer pays.", "Somebody pays."),
    ],
)
def test_look_alikes_stay(premise, claim):
    assert DEFINITIONS.with_names(premise, claim) == premise


def test_a_term_that_the_claim_uses_alone_is_explained():
    assert DEFINITIONS.notes("The customer pays.") == " The Customer is Orrin Quay Ltd."
    assert DEFINITIONS.notes("The customer, Orrin, pays.") == ""
