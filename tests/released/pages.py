"""Uses a running Scorekeeper through its pages, and reads the names and figures off them.

All that these tests know about markup is here. When a page is redesigned, change this file.
"""

import csv
import html
import json
import re
import secrets
from html.parser import HTMLParser
from urllib.parse import urljoin, urlsplit

from tests.commands import Visitor


def plain(markup):
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", markup)).split())


def number(written):
    return int(re.sub(r"[^\d-]", "", written.replace("−", "-")))


class Forms(HTMLParser):
    """Each form's address and what it would send. A choice that must be made gets its first answer."""

    def __init__(self, markup):
        super().__init__()
        self.found, self.fields, self.select = [], {}, None
        self.feed(markup)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        name, value = attrs.get("name"), attrs.get("value") or ""
        if tag == "form":
            self.fields = {}
            self.found.append((attrs.get("action", ""), self.fields))
        elif tag == "select":
            self.select = name, "required" in attrs
        elif tag == "option":
            name, required = self.select
            if "selected" in attrs or name not in self.fields or (required and not self.fields[name]):
                self.fields[name] = value
        elif tag == "input" and name:
            is_choice = attrs.get("type") in ("radio", "checkbox")
            if not is_choice or "checked" in attrs or ("required" in attrs and name not in self.fields):
                self.fields[name] = value


class Browser:
    def __init__(self, site):
        self.site, self.visitor = site, Visitor()

    def get(self, address):
        return self._checked(self.visitor.get(urljoin(self.site, address)))

    def text(self, address):
        return plain(self.get(address).text)

    def json(self, address):
        return json.loads(self.get(address).body)

    def rows(self, address):
        return list(csv.DictReader(self.get(address).body.decode("utf-8-sig").splitlines()))

    def submit(self, page, which, **typed):
        """Send the page's form that has `which` in its address or among its fields."""
        action, fields = self._form(page, which)
        return self._checked(self.visitor.post(action, **fields | typed))

    def upload(self, address, field, content):
        action, fields = self._form(self.get(address), field)
        parts = [(f'name="{name}"', value.encode()) for name, value in fields.items() if name != field]
        parts.append((f'name="{field}"; filename="saved.json"', content))
        body = b"".join(
            f"--edge\r\nContent-Disposition: form-data; {head}\r\n\r\n".encode() + value + b"\r\n"
            for head, value in parts
        )
        headers = {"Content-Type": "multipart/form-data; boundary=edge"}
        return self._checked(self.visitor.get(action, headers, body + b"--edge--\r\n"))

    def sign_in(self, name, password):
        self.submit(self.get("/organiser/sign-in/"), "password", username=name, password=password)

    def join(self, code):
        """Type a table's short code. Gives the address that it leads to."""
        return path(self.submit(self.get("/join/"), "code", code=code))

    def score(self, table):
        """A table's totals, and the points of each deal, the latest first."""
        # Without `hands`, a freezeout's table that has stopped recording them shows only the clock.
        page = self.get(f"{table}?hands&shown=2000").text
        totals = re.findall(r'class="name[^"]*" title="(.*?)".*?class="total">(.*?)<', page, re.DOTALL)
        deals = re.findall(r'id="deal-\d+">.*?</summary>(.*?)</details>', page, re.DOTALL)
        return {
            "totals": [[plain(name), number(total)] for name, total in totals],
            "deals": [_scores(deal) for deal in reversed(deals)],
        }

    def history(self, table):
        """For each change, the latest first: its points, its typed reason, and whether it was undone."""
        changes = re.split(r"<li(?=[^>]*>\s*<p><b>)", self.get(f"{table}history/").text)[1:]
        return [
            {
                "points": _points("".join(re.findall(r'class="tally">(.*?)</p>', change))),
                "reason": plain("".join(re.findall(r"<p>Reason: (.*?)</p>", change))),
                "undone": change.startswith(' class="undone"'),
            }
            for change in changes
        ]

    def enter_deal(self, table, points):
        """Type each seat's points on the table's pad, which at stud also has a mode for counting."""
        typed = {f"points-{seat}": each for seat, each in enumerate(points)}
        self._write(self.get(table), _drawn="points", mode="points", **typed)

    def undo(self, table):
        page = self.get(table)
        self._write(page, _undo=re.search(r'name="_undo" value="(\d+)"', page.text)[1])

    def _write(self, page, **typed):
        answer = self.submit(page, "_deal", _write=secrets.token_hex(8), **typed)
        assert json.loads(answer.body)["saved"], answer.text

    def _form(self, page, which):
        forms = [form for form in Forms(page.text).found if which in form[0] or which in form[1]]
        assert forms, f"{page.url} has no form for {which}: {plain(page.text)}"
        action, fields = forms[0]
        return urljoin(page.url, action), fields

    def _checked(self, page):
        assert page.status == 200, f"{page.url}: {plain(page.text)}"
        return page


def path(page):
    return urlsplit(page.url).path


def public_link(desk):
    return re.search(r"/e/[\w-]+/", desk.text)[0]


def _scores(deal):
    found = re.findall(
        r'class="score">\s*<div><span><span.*?</span>(.*?)</span><span class="number.*?>(.*?)<', deal
    )
    return [[plain(name), number(points)] for name, points in found]


def _points(tally):
    return [
        [plain(name), number(points)] for name, points in re.findall(r"<span>(.*?)<b\b.*?>(.*?)</b>", tally)
    ]
