"""What one cell's words are: a person's name, and which way round, or something else."""

import re
import unicodedata

from games.limits import MAX_NAME
from scorekeeper.clubs.rosters.given_names import GIVEN_NAMES

MAX_WORDS = 7
PARTICLES = re.compile(r"d[aeiou]s?|del|dell[ae]|de[nr]|l[ae]s?|v[ao]n|te[nr]|vel|[ae]l|b[ei]n|zu|y|e")
UNACCENTED = str.maketrans({"ł": "l", "œ": "oe", "æ": "ae", "ø": "o"})
APOSTROPHES = str.maketrans("’‘ʼ´`", "'''''")

MARKER = re.compile(
    r"""^(?:
        (?:n[°ºor]\.?\ ?|[#(\[])?\d{1,4}(?:\ ?[.):/\]°–—-]+\ ?|\ )   # 1.  2)  (3)  #4  5 -
        | [a-z]\)\ | \[[\ x]?\]\ ?                                   # a)  [x]
        | [-–—*+>•◦‣⁃·∙●○▪■□▫►▶➢➤→✓✔✅☐☑\uf0a7\uf0b7]\ufe0f?\ ?       # bullets, with those of Word's fonts
    )+""",
    re.VERBOSE | re.IGNORECASE,
)
CONTACT = re.compile(r"[ ,:–—-]+[(<]?(?:[^\s@]+@[^\s@]+|\+?\d(?:[ .-]?\d){8,})[)>]?$")
EMPHASIS = re.compile(r"(\*\*?)(\w[^*]*?\S)\1")  # as chat apps mark bold
QUOTED = re.compile(r"""=?["'“„«] ?([^"“„«]+?) ?["'”»]""")
TICKS = re.compile("[ ✓✔✅☑👍\ufe0f\U0001f3fb-\U0001f3ff]+$")
COURTESY = re.compile(r"(?:(mr|mrs|ms|miss|mme|mlle|monsieur|madame|pani)|m|pan)\.? (.+ .+)", re.IGNORECASE)
# UTF-8 that was read as something older, or a letter that the older encoding did not have.
GARBLED = re.compile(r"[ÃÄÅĂĹ][^\w '.-]|[a-z][ÃÄÅĂĹ]|\?[^\W\d]|\ufffd")
WORD_DASH = re.compile(r"(?<=\w)[‐‑‒–—](?=\w)")
NEVER_IN_A_NAME = re.compile(r"[{}\[\]=@\\;:|]|^\W*\d")
USUAL = re.compile(r"(?:[^\W\d_¹²³¼½¾ªºµ]|[ .'\u0300-\u036f]|(?<! )-)+")
SUFFIX = re.compile(r"(jr|sr|junior|senior|ii|iii|iv|fils|père)\.?", re.IGNORECASE)
TOTAL = re.compile(
    r"(grand |sub |sous )?(total|totals|totaux|subtotal|razem|suma(?! [a-z])|ogolem|lacznie)\b"
)
CAPTION = re.compile(
    r"""\b(?:tournament|tournoi|turniej\w*|championship|championnat|concours|mistrzostw\w*|league|ligue
    |liste|lista|roster|club|klub\w*|players|joueurs|joueuses|gracze|graczy|members|membres|czlonkow\w*
    |participants|uczestni(?:cy|kow)|zawodni(?:cy|kow)|inscrits|inscriptions|adherents|entrants|attendees
    |names|people|personnes|osob|evening|night|soiree|wieczor|season|saison|sezon|export\w*|generated
    |printed|updated|imprime|wydruk\w*|mise\ a\ jour|waiting\ list|(?:page|strona|table|stol)\ \d+
    |rummy|remik[aiu]?|briscan|poker|freezeout)\b
    |^(?:rows|records|entries|lignes|wierszy|rekordow|ladies|gentlemen|men|women|guests|reserves|juniors
    |seniors|dames|messieurs|femmes|hommes|invites|remplacants|panie|panowie|goscie|rezerwowi)$""",
    re.VERBOSE,
)


def fold(text: str) -> str:
    """Small letters without accents, and single spaces for all that is not a letter or a digit."""
    letters = unicodedata.normalize("NFKD", text.casefold().translate(UNACCENTED))
    return " ".join(re.findall(r"[^\W_]+", "".join(c for c in letters if not unicodedata.combining(c))))


def strip_extras(cell: str) -> str:
    """Without quotes, a number, bullet or "Mrs" before it, or an address, telephone or tick after it."""
    text = TICKS.sub("", CONTACT.sub("", MARKER.sub("", EMPHASIS.sub(r"\2", cell)))).strip(" ,;")
    text = WORD_DASH.sub("-", text.translate(APOSTROPHES))
    if quoted := QUOTED.fullmatch(text):
        text = quoted[1]
    # "M." may be an initial and "Pan" a surname, unless a whole name follows.
    found = COURTESY.fullmatch(text)
    if found and (found[1] or starts_with_given_name(found[2]) or turn_if_marked(found[2])):
        return found[2]
    return text


def is_name(text: str) -> bool:
    """Whether it could be anyone's name or nickname."""
    words = text.split()
    sentence = _small_words(text) > (4 if text.islower() else 2)
    return (
        len(text) <= MAX_NAME
        and len(words) <= MAX_WORDS
        and any(character.isalpha() for character in text)
        and not sentence
        and not NEVER_IN_A_NAME.search(text)
    )


def is_usual(name: str) -> bool:
    return bool(USUAL.fullmatch(name)) and (name.islower() or not _small_words(name))


def is_total(cell: str) -> bool:
    return bool(TOTAL.match(fold(cell))) and not ends_with_given_name(cell)


def is_caption(text: str) -> bool:
    """A title, a subheading or a footer."""
    if text.endswith(":") or is_total(text):
        return True
    folded = fold(text)
    return bool(CAPTION.search(folded)) and not (len(folded.split()) < 4 and starts_with_given_name(text))


def starts_with_given_name(text: str) -> bool:
    return fold(text).partition(" ")[0] in GIVEN_NAMES


def ends_with_given_name(text: str) -> bool:
    return starts_with_given_name(text.rpartition(" ")[2])


def turn_if_marked(name: str) -> str | None:
    """First name first, where "Nowak, Jan" or "LE GALL Anne" shows that it is not."""
    if name.count(",") == 1:
        surname, given = (part.strip() for part in name.split(","))
        if SUFFIX.fullmatch(given) or _is_full_name(surname, given):
            return name
        return f"{given} {surname}"
    words = name.split()
    # Initials, as in "JP Morgan" or "J.-P. Roy", are no surname.
    capitals = [index for index, word in enumerate(words) if _is_upper(word) and re.search(r"\w{3}", word)]
    if not capitals or _is_upper(words[-1]) or any(word.istitle() for word in words[: capitals[0]]):
        return None
    surname, given = " ".join(words[: capitals[-1] + 1]), " ".join(words[capitals[-1] + 1 :])
    return f"{given} {surname}"


def turn(name: str) -> str:
    """First name first, for a name known to start with its surname."""
    words = name.split()
    start = len(words) - 1
    # "Nowak Anna Maria" has two first names, but in "Le Jean Anne" the short word is a particle.
    while start > 1 and starts_with_given_name(words[start - 1]) and len(words[start - 2]) > 3:
        start -= 1
    return " ".join(words[start:] + words[:start])


def _is_upper(word: str) -> bool:
    return word.rpartition("'")[2].isupper()


def _is_full_name(before_comma: str, after: str) -> bool:
    """As in "Jan Nowak, captain"."""
    return " " in before_comma and starts_with_given_name(before_comma) and not starts_with_given_name(after)


def _small_words(text: str) -> int:
    return sum(word.islower() and not PARTICLES.fullmatch(word) for word in text.split())
