"""The club's logo. Only its pixels are kept, so nothing else that a file may hide is ever served."""

import io

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

MAX_MEGABYTES = 5
MAX_BYTES = MAX_MEGABYTES * 1_000_000
MAX_MEGAPIXELS = 25
SIDE = 400  # 300 dots an inch, at 34 mm on paper
FORMATS = ("PNG", "JPEG", "GIF", "WEBP", "BMP")


def as_png(content: bytes) -> bytes:
    """The picture upright and no larger than `SIDE` each way, or `ValidationError`."""
    from PIL import Image, ImageOps

    too_large = ValidationError(
        _("This picture is too large. The limits are %(megabytes)d MB and %(megapixels)d megapixels.")
        % {"megabytes": MAX_MEGABYTES, "megapixels": MAX_MEGAPIXELS}
    )
    if len(content) > MAX_BYTES:
        raise too_large
    try:
        with Image.open(io.BytesIO(content), formats=FORMATS) as source:
            if source.width * source.height > MAX_MEGAPIXELS * 1_000_000:
                raise too_large
            source.draft(None, (SIDE, SIDE))
            picture = ImageOps.exif_transpose(source)
            if picture.mode == "I;16":  # converting would clip its greys to white
                picture = picture.point(lambda grey: grey / 256)
            picture = picture.convert("RGBA")
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        raise too_large from None
    except (OSError, SyntaxError, ValueError):
        raise ValidationError(_("This file cannot be read as a picture. Choose a PNG or a JPEG.")) from None
    picture.thumbnail((SIDE, SIDE))
    picture.info.clear()
    result = io.BytesIO()
    picture.save(result, "PNG")
    return result.getvalue()
