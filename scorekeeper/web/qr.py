import segno
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe


def svg(url: str, label: str = "") -> SafeString:
    """A QR code that fills its box, black on white in any theme because cameras need that."""
    drawing = segno.make_qr(url, error="m").svg_inline(
        omitsize=True, light="#fff", border=4, svgclass=None, lineclass=None
    )
    return format_html(
        '<svg class="qr" role="img" aria-label="{}" shape-rendering="crispEdges"{}',
        label or url,
        mark_safe(drawing.removeprefix("<svg")),
    )
