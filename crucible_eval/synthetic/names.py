"""Made-up names, each a function of a number."""

_SYLLABLES = [consonant + vowel for consonant in "bdfgklmnprstvz" for vowel in "aeiou"]
_DRUG_ENDINGS = ("tib", "lex", "dane", "pril", "mod", "zole", "vant")
# Coprime to the number of syllables, so that stepping by it visits every word once, and neighbours look unalike.
_STRIDE = 1_038_745_219


def _word(number: int, length: int) -> str:
    base = len(_SYLLABLES)
    code = (number + 1) * _STRIDE % base**length
    return "".join(_SYLLABLES[code // base**place % base] for place in range(length))


def drug_name(number: int) -> str:
    return _word(number, 4) + _DRUG_ENDINGS[number % len(_DRUG_ENDINGS)]


def disease_name(number: int) -> str:
    return f"fictional {_word(number, 3).title()} syndrome"


def protein_name(number: int) -> str:
    return f"{_word(number, 2).upper()}{number % 9 + 1}"
