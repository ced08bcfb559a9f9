import pytest

from halluc.text.premises.marks import marks_in_words


@pytest.mark.parametrize(
    ("premise", "expected"),
    [
        ("Smoker: [ ] Yes [x] No. Diabetes: ☑ Yes ☐ No.", "Smoker: No. Diabetes: Yes ."),
        ("☒ Takes aspirin. ☐ Pregnant", "Takes aspirin: yes. Pregnant: no"),
        ("Paid by: ☐ cash, ☑ card.", "Paid by: cash: no, card: yes."),
        ("Audit log; Basic: ✗; Plus: —; Max: ✓.", "Audit log; Basic: no; Plus: none; Max: yes."),
        ("Asthma: Y. Latex allergy: N.", "Asthma: yes. Latex allergy: no."),
        ("ROS: (+) cough, (-) fever.", "ROS: positive for cough, negative for fever."),
    ],
)
def test_marks_become_words(premise, expected):
    assert marks_in_words(premise).split() == expected.split()


@pytest.mark.parametrize(
    "premise",
    [
        "Author: N. Okafor wrote it.",
        "Read items[x] first.",
        "Join the red (+) lead to the battery.",
        "He said: — never again.",
        "Axis: Y position.",
    ],
)
def test_look_alikes_stay(premise):
    assert marks_in_words(premise) == premise
