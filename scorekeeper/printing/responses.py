"""What every view that sends a PDF needs."""

from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.utils.cache import add_never_cache_headers
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from scorekeeper.printing.paper import Paper, usual_paper


def paper_for(request: HttpRequest) -> Paper:
    if not (asked := request.GET.get("paper", "").lower()):
        return usual_paper(request.headers.get("Accept-Language", ""))
    try:
        return Paper(asked)
    except ValueError:
        raise BadRequest from None


def pdf_response(content: bytes, name: str) -> HttpResponse:
    """A download, since a strict security policy can blank a browser's viewer. Any text will do as `name`."""
    filename = f"{slugify(name, allow_unicode=True)[:60].strip('-') or 'scorekeeper'}.pdf"
    response = HttpResponse(content, content_type="application/pdf")
    response["Content-Disposition"] = str(content_disposition_header(True, filename))
    add_never_cache_headers(response)
    return response
