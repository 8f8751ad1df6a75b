"""Everyone who is signed in is an organiser: players and spectators have no accounts."""

from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec

from django.conf import settings
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils.cache import patch_cache_control

P = ParamSpec("P")


def is_organiser(request: HttpRequest) -> bool:
    return request.user.is_authenticated


def organiser_required(
    view: Callable[Concatenate[HttpRequest, P], HttpResponseBase],
) -> Callable[Concatenate[HttpRequest, P], HttpResponseBase]:
    """Send anyone else to sign in."""

    @wraps(view)
    def guarded(request: HttpRequest, /, *args: P.args, **kwargs: P.kwargs) -> HttpResponseBase:
        if is_organiser(request):
            response = view(request, *args, **kwargs)
            patch_cache_control(response, private=True, no_store=True)
            return response
        if "HX-Request" in request.headers:
            # htmx would follow a redirect, and put the sign-in page inside the fragment.
            return HttpResponse(status=403, headers={"HX-Redirect": str(settings.LOGIN_URL)})
        # An address that takes a POST has no page to come back to.
        return redirect_to_login(request.get_full_path() if request.method == "GET" else "/")

    return guarded
