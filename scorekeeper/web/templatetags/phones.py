from django import template
from django.template.context import RequestContext
from django.utils.safestring import SafeString

from scorekeeper.web import addresses, qr

register = template.Library()


@register.simple_tag(takes_context=True)
def phone_url(context: RequestContext, path: str = "") -> str:
    return addresses.phone_url(context.request, path)


@register.simple_tag
def qr_code(url: str, label: str = "") -> SafeString:
    return qr.svg(url, label)
