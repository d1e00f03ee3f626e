"""Which language a text is in."""

import re
from typing import Any

import cachetools.func

from pedagogy.languages.language import LANGUAGES, Language, language_for, words_of
from pedagogy.languages.scripts import is_unspaced

LONGEST_SAMPLE = 600
MATHS = re.compile(r"\d+[a-z]{0,2}\b|\d|(?<![\w'])[A-Za-zπ](?![\w'])")
# A few words say little, so the identifier's odds are weighted toward what is expected.
ODDS_OF_THE_USUAL = 6
ODDS_OF_A_FILE = 2
ODDS_OF_A_KNOWN_WORD = 4


def language_of(text: str, usual: str = "en") -> Language:
    """`usual` is the language to expect, such as the problem's. A text of bare maths is taken to be in it."""
    sample = text[-LONGEST_SAMPLE:]
    words = words_of(MATHS.sub(" ", sample))
    if not words:
        return language_for(usual)
    known = {code: [word for word in words if word in each.vocabulary] for code, each in LANGUAGES.items()}
    best = max(known, key=lambda code: (len(known[code]), code == usual))
    # A stretch of Japanese between two words that Chinese shares is many unknown words, not one.
    share = len(known[best]) / sum(len(word) if is_unspaced(word) and word not in known[best] else 1 for word in words)
    if usual in LANGUAGES:
        is_clear = share > 0.5 or (best == usual and share >= 0.4 and len(set(known[best])) > 5)
    else:
        is_clear = share > 0.75 and len(known[best]) > 1
    if is_clear:
        return LANGUAGES[best]
    odds = likelihoods(sample)
    if usual not in LANGUAGES:
        # Reading Dutch by the English cues would mark "168 is fout" right, so it takes more to switch to a file.
        odds[usual] = odds.get(usual, 0) * ODDS_OF_THE_USUAL**2
    else:
        odds[usual] = odds.get(usual, 0) * ODDS_OF_THE_USUAL
        for code, found in known.items():
            odds[code] = odds.get(code, 0) * ODDS_OF_A_FILE * ODDS_OF_A_KNOWN_WORD ** min(len(found), 2)
    return language_for(max(odds, key=odds.__getitem__))


def likelihoods(text: str) -> dict[str, float]:
    """How likely each language is, by the text's letters alone.

    Those with no two-letter code are left out. Most are regional, and would draw short texts away from a near language.
    """
    letters = "".join(" " if char.isascii() and not char.isalpha() and char != "'" else char for char in text.lower())
    ranked = _identifier().rank(" ".join(letters.split()))
    return {code: odds for code, odds in reversed(ranked) if len(code) == 2}


@cachetools.func.lru_cache(maxsize=None)
def _identifier() -> Any:
    # It takes half a second and 100 MB to load, so it waits for a text that the files' own words do not settle.
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
