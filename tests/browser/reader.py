"""Someone who reads one language, and finds things by what the screen says in it."""

import re
from functools import cache

from tests.browser.table import check_as_it_is, settle
from tests.test_translations import catalogue

PLACEHOLDER = r"%\(\w+\)[sd]|\{\w+\}"
WORDING = """() => {
    const own = (element) => !element.closest("script, noscript, .address, .code, #currency, body [lang]");
    const all = [...document.body.querySelectorAll("*")].filter(own);
    const texts = all.flatMap((element) => [...element.childNodes].filter((node) => node.nodeType === 3));
    const names = ["aria-label", "placeholder", "alt", "title"];
    const labels = all.flatMap((element) => names.map((name) => element.getAttribute(name)));
    return [document.title, ...texts.map((node) => node.data), ...labels].filter(Boolean).join("\\n");
}"""


def words(text):
    return set(re.findall(r"[^\W\d_]{3,}", re.sub(PLACEHOLDER + r"|http\S+|<.*?>", " ", text).lower()))


def forms(entry):
    return list(entry.msgstr_plural.values()) or [entry.msgstr]


@cache
def only_english(language):
    """The words of the English texts that the translation never uses."""
    entries = catalogue(language).values()
    english = words(" ".join(f"{entry.msgid} {entry.msgid_plural}" for entry in entries))
    return english - words(" ".join(form for entry in entries for form in forms(entry))) - {"scorekeeper"}


@cache
def wording(language, english):
    """A pattern for the English text as that language has it, with anything for its placeholders."""
    entries = [
        entry
        for entry in catalogue("fr" if language == "en" else language).values()
        if entry.msgid == english
    ]
    assert entries, f"no text reads {english!r}"
    texts = [english] if language == "en" else [form for entry in entries for form in forms(entry)]
    patterns = [r"\s".join(map(re.escape, re.split(r"\s", re.sub(PLACEHOLDER, "@", text)))) for text in texts]
    return re.compile(rf"^\W*({'|'.join(patterns).replace('@', '.+')})\W*$")


class Reader:
    def __init__(self, page, language):
        self.page, self.language = page, language

    def find(self, english, *roles):
        name = wording(self.language, english)
        first, *others = (self.page.get_by_role(role, name=name) for role in roles or ("button", "link"))
        for other in others:
            first = first.or_(other)
        return first.first

    def press(self, english):
        self.find(english, "button", "radio").click()
        settle(self.page)

    def go(self, english):
        with self.page.expect_navigation():
            self.find(english).click()
        settle(self.page)

    def look(self, name):
        """No axe findings, no English, French spacing in French, and no sideways scrolling on a phone."""
        settle(self.page)
        self.look_at_once(name)

    def look_at_once(self, name):
        check_as_it_is(self.page, f"{self.language}-{name}")
        assert self.page.get_attribute("html", "lang") == self.language
        if self.language != "en":
            english = words(self.page.evaluate(WORDING)) & only_english(self.language)
            assert not english, english
        if self.language == "fr":
            unspaced = re.findall(r".*(?<![\u00a0\u202f])[:;?!](?=\s|$)", self.page.evaluate(WORDING))
            assert not unspaced, unspaced
        size = self.page.viewport_size
        self.page.set_viewport_size({"width": 360, "height": 640})
        assert self.page.evaluate("document.documentElement.scrollWidth") <= 360
        self.page.set_viewport_size(size)
