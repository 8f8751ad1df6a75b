from typing import Any

from django import forms
from django.contrib.auth import password_validation
from django.contrib.auth.forms import AuthenticationForm, UsernameField
from django.contrib.auth.models import User
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from scorekeeper.clubs import organisers
from scorekeeper.clubs.models import NAME_LENGTH
from scorekeeper.web.forms import Form

NAME = pgettext_lazy("organiser's account", "Name")


class SignInForm(AuthenticationForm):
    error_messages = {
        **AuthenticationForm.error_messages,
        "invalid_login": _("That name and password do not match."),
    }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.label_suffix = ""
        self.fields["username"].label = NAME

    def clean_username(self) -> str:
        name: str = self.cleaned_data["username"]
        known = organisers.named(name)
        return known.username if known else name


class PasswordForm(Form):
    password = forms.CharField(
        label=_("New password"),
        help_text=_("At least 8 characters."),
        strip=False,
        max_length=200,
        validators=[password_validation.validate_password],
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )
    again = forms.CharField(
        label=_("The same password again"),
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )

    def clean_again(self) -> str:
        again: str = self.cleaned_data["again"]
        if self.cleaned_data.get("password", again) != again:
            raise forms.ValidationError(_("The two passwords are not the same."))
        return again

    def set_for(self, user: User) -> None:
        user.set_password(self.cleaned_data["password"])
        user.save()


class OrganiserForm(PasswordForm):
    name = UsernameField(label=NAME, max_length=NAME_LENGTH)

    field_order = ["name"]

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        known = organisers.named(name)
        if known and known.is_active:
            raise forms.ValidationError(_("There is already an organiser of that name."))
        return name

    def save(self) -> User:
        """Add the organiser, or take back one who was removed."""
        name = self.cleaned_data["name"]
        user = organisers.named(name) or User(username=name)
        user.is_active = True
        self.set_for(user)
        return user
