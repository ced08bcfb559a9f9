"""Tell English from other languages. Only text that is clearly in another is refused."""

import re

from halluc.text.stop_words import STOP_WORDS

_LONGEST_WORD = 40
# Not a unit after its number, nor part of an address.
_WORD = re.compile(rf"(?<![\w/@.'])[^\W\d_]{{1,{_LONGEST_WORD}}}")
_RUNNING_WORD = re.compile(r"(?<=[^\W\d_] )[^\W\d_A-Z]{2}")
_NAME_PARTICLES = re.compile(
    r"\b[A-Z]\w{1,20}(?: (?:de[lnr]?|la|v[ao]n|d[aiu]|dos)){1,2} (?=[A-Z])"
)
_OTHER_SCRIPT = re.compile(r"[^\x00-\u024f\u1e00-\u1eff]")
# The commonest words of languages in Latin script, but for those that English or its notes use.
_FOREIGN_WORD = re.compile(
    "der|das|und|ist|nicht|ein|eine[mnr]?|mit|von|den|dem|auf|zu|im|wird|wurde|sich|sind"
    "|le|les|la|des|du|un|une|et|est|dans|pour|que|qui|sur|pas|au|aux|sont|avec|el|los|las|del|de"
    "|en|una|por|con|para|se|es|il|di|che|della|nel|gli|sono|ha|da|dos|uma|em|com|foi|het|een|van"
    "|niet|zijn|voor|heeft|och|att|og|er|det|til|som|har|af|av|ja|ei|oli|nie|jest|na|je|ze|az|egy"
    "|ve|bir|bu|yang|dan|ini|itu|untuk|ang|ng|mga|ya|wa|kwa|yn|din|pe|cu"
)
_SAMPLED_CHARACTERS = 800
_SAMPLES = 5
# Shares of the letters. Other languages in Latin script share many short words with English.
_ENOUGH_FUNCTION_WORDS = 0.25
_MOST_IN_OTHER_SCRIPTS = 0.5
# Of the words.
_ENOUGH_FOREIGN_WORDS = 0.1
_FEWEST_RUNNING_WORDS = 7


def is_english(prose: str) -> bool:
    """A list of names, drugs or figures is in no language, and passes."""
    sample = _sample(prose.lower() if prose.isupper() else prose)
    words = _WORD.findall(_NAME_PARTICLES.sub(" ", sample))
    letters = "".join(words)
    if len(_OTHER_SCRIPT.findall(letters)) > _MOST_IN_OTHER_SCRIPTS * len(letters):
        return False
    if words[1:] and words[1].islower():
        words[0] = words[0].lower()
    # Names make English look foreign.
    plain = [word for word in words if len(word) > 1 and not word[0].isupper()]
    english = [word for word in plain if word in STOP_WORDS]
    foreign = [word for word in plain if _FOREIGN_WORD.fullmatch(word) or not word.isascii()]
    is_mostly_english = len("".join(english)) >= _ENOUGH_FUNCTION_WORDS * len("".join(plain))
    if is_mostly_english and len(english) >= len(foreign):
        return True
    has_foreign_words = len(foreign) > max(len(english) / 2, _ENOUGH_FOREIGN_WORDS * len(plain))
    # One accent may be a borrowed word's.
    is_clear = plain[2:] and (foreign[1:] or any(word.isascii() for word in foreign))
    running = len(_RUNNING_WORD.findall(sample))
    is_unknown_prose = running >= max(_FEWEST_RUNNING_WORDS, len(words) / 2, 10 * len(english))
    if not (has_foreign_words and is_clear) and not is_unknown_prose:
        return True
    # Slow to load and often wrong on short texts, so it is asked only in doubt, and twice.
    import py3langid

    return "en" in (py3langid.classify(text)[0] for text in (" ".join(plain), sample.lower()))


def _sample(prose: str) -> str:
    step = max(_SAMPLED_CHARACTERS, len(prose) // _SAMPLES)
    return " ".join(prose[at : at + _SAMPLED_CHARACTERS] for at in range(0, len(prose), step))
