"""The club's name, logo and currency."""

import hashlib

from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from games.messages import Text
from scorekeeper.clubs import logos
from scorekeeper.clubs.editor import change_settings
from scorekeeper.clubs.models import NAME_LENGTH, Club
from scorekeeper.web.access import organiser_required
from scorekeeper.web.forms import Form, LineField
from scorekeeper.web.money import CurrencyField
from scorekeeper.web.uploads import takes_file

CHANGED = Text("action.identity", "Changed the club’s name or logo.")
CURRENCY_CHANGED = Text("action.currency", "Changed the club’s currency to {currency}.")


class IdentityForm(Form):
    name = LineField(
        label=_("The club’s name"), max_length=NAME_LENGTH, required=False, show_hidden_initial=True
    )
    logo = forms.FileField(
        label=_("A new logo"),
        help_text=_("A PNG or a JPEG. A square one looks best."),
        required=False,
        widget=forms.FileInput({"accept": "image/png,image/jpeg,image/gif,image/webp,image/bmp"}),
    )
    remove = forms.BooleanField(label=_("Remove the logo"), required=False)
    currency = CurrencyField(
        help_text=_("Tournaments that already have fees or prizes keep theirs."),
        required=False,
        show_hidden_initial=True,
    )

    def clean_logo(self) -> bytes:
        upload = self.cleaned_data["logo"]
        return logos.as_png(upload.read(logos.MAX_BYTES + 1)) if upload else b""


@takes_file(logos.MAX_BYTES)
@organiser_required
def edit(request: HttpRequest) -> HttpResponse:
    club = Club.current()
    form = IdentityForm.of(request, initial={"name": club.name, "currency": club.currency})
    if not club.currency:
        del form.fields["currency"]
    if not club.logo_stamp:
        del form.fields["remove"]
    if not form.is_valid():
        return render(request, "clubs/identity.html", {"form": form})
    changes = {"name": form.cleaned_data["name"]} if "name" in form.changed_data else {}
    if (png := form.cleaned_data["logo"]) or form.cleaned_data.get("remove"):
        changes |= {"logo": png, "logo_stamp": hashlib.sha256(png).hexdigest()[:16] if png else ""}
    logged = CHANGED()
    if "currency" in form.changed_data and (currency := form.cleaned_data["currency"]):
        logged = logged if changes else CURRENCY_CHANGED(currency=currency)
        changes["currency"] = currency
    change_settings(request, logged, **changes)
    return redirect("club")


@require_safe
def logo(request: HttpRequest, stamp: str) -> HttpResponse:
    """The logo's address changes with the picture, so a phone fetches each one once."""
    png = Club.objects.filter(logo_stamp=stamp).values_list("logo", flat=True).first()
    if png is None:
        raise Http404
    return HttpResponse(bytes(png), "image/png", headers={"Cache-Control": "max-age=31536000, immutable"})
