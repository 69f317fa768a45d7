"""Tells English from other languages by their commonest words and their script."""

import re
from collections.abc import Callable

from loaders.identity.name_lists import word_set

ENGLISH = word_set(
    "a about above across after against all along also although among amongst an and another any are around as at "
    "be because been before being below between beyond both but by can cannot could did do does during each either "
    "etc for from further had has have he her here his how however i ie eg if in into is it its itself many may "
    "might more most much must neither no nor not of on once only onto or other our out over per several shall she "
    "should since so some such than that the their them then there therefore these they this those through "
    "throughout thus to too toward towards under until up upon us very via was we were what when where whether "
    "which while who whom whose why will with within without would you your"
)
_OTHERS = {
    "Portuguese": word_set(
        "ao aos as com como da das de do dos e em entre na nas no nos não o os ou "
        "para pela pelo por que se sobre são um uma é"
    ),
    "Spanish": word_set(
        "al como con de del el en entre es la las los o para por que se sobre son su sus un una y"
    ),
    "French": word_set(
        "au aux avec ces chez dans de des du en est et l la le les leur ou par pour que qui sont sur un une à"
    ),
    "German": word_set(
        "auf aus bei das dem den der des die ein eine einer für im ist mit nicht oder sind und von werden zu zum zur"
    ),
    "Italian": word_set(
        "che con dei del dell della delle degli di e gli il la le nei nel nella per sono su sui sulla tra un una è"
    ),
    "Dutch": word_set("aan bij dat de een en het met naar niet op te van voor worden zijn"),
}
UNNAMED = "another language"
ENOUGH_WORDS = 30
SURE_WORDS = 4  # so many of a language's words outweigh the likes of "de novo" and "La Tène"


def language_of(text: str, known_share: Callable[[str], float]) -> str:
    """`known_share` gives the share of a text's words that the loaded papers use, which settles close cases."""
    letters = re.findall(r"[^\W\d_]", text)
    if 2 * sum(letter > "ɏ" for letter in letters) > len(letters):  # past the Latin alphabets
        return UNNAMED
    words = re.findall(r"[^\W\d_]+", text.lower())
    english = sum(word in ENGLISH for word in words)
    others = {name: sum(word in common for word in words) for name, common in _OTHERS.items()}
    likeliest = max(others, key=lambda name: others[name])
    if others[likeliest] > english and (others[likeliest] >= SURE_WORDS or known_share(text) < 0.5):
        return likeliest
    has_english_grammar = sum(word in ENGLISH and len(word) > 2 for word in words) > 0.02 * len(words)
    return UNNAMED if len(words) >= 12 and not has_english_grammar and known_share(text) < 0.3 else "English"


def english_part(text: str, known_share: Callable[[str], float]) -> str:
    """The text without its sentences in other languages, as where an abstract is given in two.

    Of a text that is mostly not English, only sentences that plainly are stay, and only if they say enough.
    """
    is_english = language_of(text, known_share) == "English"

    def kept(sentence: re.Match[str]) -> str:
        words = re.findall(r"[^\W\d_]{3,}", sentence[0].lower())
        is_plain = is_english or sum(word in ENGLISH for word in words) > 1
        return sentence[0] if is_plain and language_of(sentence[0], lambda _: 1) == "English" else ""

    part = re.sub(r"[^.!?\n]+[.!?]*", kept, text)
    return part if is_english or len(part.split()) >= ENOUGH_WORDS else ""
