"""A form that stays open in a browser's window while the evening goes on."""

from collections import defaultdict

from tests.access.pages import Page


class Window:
    """It sends what the page's own form holds, with whatever is typed over it."""

    def __init__(self, client, address, holding):
        """`holding` names a field of the form that is meant."""
        self.client, self.address, self.holding = client, address, holding
        self._read(client.get(address))

    def send(self, typed=None, **more):
        """If the answer is the form again, the window shows that."""
        answer = self.client.post(self.action, self.fields | (typed or {}) | more)
        if answer.status_code != 302:
            self._read(answer)
        return answer

    def save(self, typed=None, **more):
        """Whether it was taken."""
        return self.send(typed, **more).status_code == 302

    def _read(self, answer):
        page = Page(answer.text)
        for form in [*page.forms, page.loose]:
            if any(control.name == self.holding for control in form.controls):
                self.action, self.fields = form.address.partition("#")[0] or self.address, defaultdict(list)
                for control in form.controls:
                    self.fields[control.name] += control.chosen
                return
