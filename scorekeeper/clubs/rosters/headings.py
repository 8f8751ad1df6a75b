"""Column headings in English, French, Polish, German, Spanish, Italian, Czech and Dutch."""

import re
from enum import StrEnum, auto
from functools import lru_cache

from scorekeeper.web.collation import fold


class Heading(StrEnum):
    FIRST = auto()
    MIDDLE = auto()  # the Dutch "van der", which has a column of its own
    LAST = auto()
    WHOLE = auto()
    LAST_FIRST = auto()  # the whole name, surname first
    NAME = auto()  # the whole name, or whichever of first name and surname has no column of its own
    PERSON = auto()  # "Player" may also be a title, or stand over numbers
    TEAM = auto()
    OTHER = auto()  # known to hold no names


# The words of a heading, without case or accents. Each becomes its key, tried in this order so that
# "first name" goes before "name". The last are words that change nothing.
WORDS = {
    "F": r"(first|1st|given|christian|fore) ?names?|first|fname|prenoms?|pren|imie|imiona|vornamen?|rufname"
    r"|nombre de pila|krestni( jmeno)?|voorna(am|men)|roepnaam",
    "L": r"(last|family|sur) ?names?|last|lname|noms? (de famille|d usage)|patronyme|nazwisk[oa]|nazw"
    r"|(nach|familien|zu)namen?|((primer|segundo|1er|1o|2o) )?apellidos?( [mp]aterno)?|cognom[ei]"
    r"|prijmeni|(achter|familie)naam",
    "N": r"(full ?|display ?|player|spieler|teilnehmer)?namen?|names|noms?|identite|nazwa|nombres?"
    r"|nom[ei]|nominativo|jmen[oa]|nazev|(spelers)?naam",
    "P": r"(player|member|participante?|entrant|attendee|competitor|person|joueur|joueuse|membre|adherent"
    r"|personne|inscrit|licencie|jugadora?|jugadore|soci[oa]|speler|deelnemer)s?|gracz[aey]?|osoba"
    r"|(zawodni|uczestni)(k|ka|cy|kow)|czlon(ek|ka|kowie|kow)|mitglied(er)?"
    r"|(spieler|teilnehmer)(s| ?in|innen|liste)?"
    r"|giocat(ore|ori|rice)|partecipant[ei]|iscritt[oi]|hrac[ei]?|ucastni(k|ka|ci)|clen|lid|leden",
    "T": r"team ?(name|naam)?s?|equip[eo]s?|druzyn[ay]|mannschaft(en)?|squadr[ae]|tymu?|druzstvo|ploeg",
    "": r"and|of|the|s|your|what|is|please|enter|required|real|et|e|se|du|de|des|la|le|l|votre|complet"
    r"|quel|est|indiquez|i|twoje|pelne|podaj|wpisz|swoje|und|vollstandiger|y|del|della|completo|a|cele"
    r"|en|van|volledige|der|list[ae]?|dein|ihr|[ts]us?|il|tuo|je|jouw|uw|vase|tvoje|\d",
}
PATTERNS = {key: re.compile(rf"\b(?:{words})\b") for key, words in WORDS.items()}
MEANINGS = {
    "F": Heading.FIRST,
    "L": Heading.LAST,
    "N": Heading.NAME,
    "": Heading.PERSON,
    **dict.fromkeys(("T", "TN", "NT"), Heading.TEAM),
    **dict.fromkeys(("FL", "FN", "NL", "NFL"), Heading.WHOLE),
    **dict.fromkeys(("LF", "NF", "LN", "NLF", "NNF"), Heading.LAST_FIRST),
}
OTHER = re.compile(
    r"n[or]?|l ?p|id|num(ber|ero|er|mer)?|cislo|ran[kg]|place|miejsce|seed|table|stol|score|points|punkt[ye]"
    r"|elo|(nom du |nazwa )?(club|klubu?)( name)?|verein|circolo|oddil|vereniging|town|city|ville|miasto"
    r"|miejscowosc|(wohn)?ort|ciudad|citta|mesto|(woon)?plaats|add?ress?e?|(adres(se)? )?e? ?mail( address)?"
    r"|courriel|correo|tel|(tele)?phone( number)?|telefo+no?|mobile|portable|dat[ea]|datum|fecha|timestamp"
    r"|horodateur|age|wiek|paid|paye|wpisowe|notes?|remarques?|comment(aire)?s?|uwagi|licen[cs]e|licencja"
    r"|statu[st]|title|civilite|sexe?|gender|plec|country|pays|kraj|[ck]ategor(y|ie|ia)|middle names?"
    r"|drugie imie|nickname|pseudo(nim)?|sygnatura czasowa|zeitstempel|marca temporal|casova znacka"
    r"|informazioni cronologiche|tijdstempel"
)


@lru_cache(maxsize=1024)
def heading(cell: str) -> Heading | None:
    """What a cell would mean as a heading, if anything."""
    # "Surname / Nom" says one thing in two languages, but "Nom / Prénom" says two things.
    halves = {_meaning(part) for part in cell.split("/")}
    if halves in ({Heading.FIRST}, {Heading.LAST}, {Heading.NAME}, {Heading.LAST, Heading.NAME}):
        return Heading.LAST if Heading.LAST in halves else halves.pop()
    before, _, hint = cell.partition("(")
    if _meaning(before) is Heading.NAME and _meaning(hint) not in (None, Heading.OTHER):
        return _meaning(hint)  # "Name (first)"
    return _meaning(cell) or _meaning(before)


def may_be_a_name(cell: str) -> bool:
    """Whether it is a word such as "Elo" or "Last", which alone does not make a row of headings."""
    if not (len(cell) > 2 and cell.isalpha() and cell.istitle()):
        return False
    return cell in ("First", "Last") or heading(cell) is Heading.OTHER


def _meaning(text: str) -> Heading | None:
    # German and Dutch shorten "Vorname und Nachname" to "Vor- und Nachname".
    folded = re.sub(r"^voo?r (?=und |en )", "first ", fold(text))
    folded = re.sub(r"(?<=[a-z])\d$", "", folded)  # "Player1"
    if OTHER.fullmatch(folded):
        return Heading.OTHER
    if re.fullmatch(r"(tussen|voor)voegsels?|tussenv|tv", folded):
        return Heading.MIDDLE
    for key, pattern in PATTERNS.items():
        folded = pattern.sub(key, folded)
    keys = folded.replace(" ", "")
    return MEANINGS.get(keys.replace("P", "")) if keys else None
