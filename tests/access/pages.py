"""Reads a reply as a browser would: its elements, its forms and its text."""

import zipfile
from dataclasses import dataclass, field
from html.parser import HTMLParser
from io import BytesIO

from tests.printing.reading import pages


@dataclass
class Control:
    name: str
    kind: str  # an input's type, "select" or "submit"
    values: list  # those on offer
    chosen: list  # those that are sent if nobody touches it


@dataclass
class Form:
    attributes: dict
    controls: list = field(default_factory=list)

    @property
    def address(self):
        return next(filter(None, map(self.attributes.get, ("data-write", "data-live", "action"))), "")

    @property
    def posts(self):
        return self.attributes.get("method") == "post" or bool(
            {"data-write", "data-live"} & {*self.attributes}
        )


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.elements, self.forms = [], []
        self.loose = self._form = Form({})  # a live form is redrawn without its own element
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        attributes = {name: value or "" for name, value in attrs}
        self.elements.append((tag, attributes))
        value, controls = attributes.get("value", ""), self._form.controls
        name = attributes.get("name") or ""
        if tag == "form":
            self._form = Form(attributes)
            self.forms.append(self._form)
        elif tag == "option" and controls and controls[-1].kind == "select":
            controls[-1].values.append(value)
            if "selected" in attributes or not controls[-1].chosen:
                controls[-1].chosen = [value]
        elif tag == "select":
            controls.append(Control(name, "select", [], []))
        elif tag == "button" and "formaction" in attributes:
            self.forms.append(Form(self._form.attributes | {"action": attributes["formaction"]}, controls))
        elif tag in ("input", "textarea", "button") and name:
            kind = "submit" if tag == "button" else attributes.get("type", "text")
            ticked = kind in ("radio", "checkbox")
            value = attributes.get("value", "on") if ticked else value
            chosen = [value] if "checked" in attributes or not (ticked or kind in ("submit", "file")) else []
            same = [each for each in controls if ticked and (each.name, each.kind) == (name, kind)]
            if same:
                same[0].values.append(value)
                same[0].chosen += chosen
            else:
                controls.append(Control(name, kind, [value], chosen))

    def handle_endtag(self, tag):
        if tag == "form":
            self._form = self.loose


def is_a(response, kind):
    return kind in response.get("Content-Type", "")


def html_of(response):
    """A page, a fragment, or the fragments inside an answer to the outbox."""
    if is_a(response, "html"):
        return response.text
    if is_a(response, "json") and "saved" in (answer := response.json()):
        return "".join(answer.get(part) or "" for part in ("pad", "choice"))
    return ""


def everything_in(response):
    """All that can be read from a reply, whatever its kind."""
    content = response.getvalue()
    parts = [str(response.headers), str(response.cookies), content.decode(errors="replace")]
    if is_a(response, "pdf"):
        parts += pages(content)
    if is_a(response, "spreadsheet"):
        with zipfile.ZipFile(BytesIO(content)) as workbook:
            parts += [workbook.read(name).decode() for name in workbook.namelist()]
    return "\n".join(parts)
