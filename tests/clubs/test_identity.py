import io

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from scorekeeper.clubs import logos
from scorekeeper.clubs.models import Club

pytestmark = pytest.mark.django_db

PAGE = "/organiser/name-and-logo/"


def picture(format="PNG", mode="RGB", size=(800, 400), colour=0, **options):
    file = io.BytesIO()
    Image.new(mode, size, colour).save(file, format, **options)
    return file.getvalue()


def upload(organiser, content, name="Les Atouts"):
    return organiser.post(PAGE, {"name": name, "logo": SimpleUploadedFile("logo.png", content)})


def stored():
    return Image.open(io.BytesIO(Club.current().logo_png))


def test_the_name_and_logo_are_on_everyones_pages(client, organiser):
    assert client.post(PAGE, {"name": "Mine"}).url.startswith("/organiser/sign-in/")
    upload(organiser, picture() + b"<script>", "Kings & <b>Queens")
    address, page = Club.current().logo_url, client.get("/").text
    assert address in page
    assert "Kings &amp; &lt;b&gt;Queens" in page
    served = client.get(address)
    assert (served["Content-Type"], b"<script>" in served.content) == ("image/png", False)
    organiser.post(PAGE, {"name": "Aces"})
    assert Club.current().logo_url == address
    organiser.post(PAGE, {"name": "Aces", "remove": "on"})
    assert (Club.current().logo_png, client.get(address).status_code) == (None, 404)


@pytest.mark.parametrize(
    ("format", "mode"), [("JPEG", "CMYK"), ("JPEG", "L"), ("GIF", "P"), ("WEBP", "RGBA"), ("BMP", "1")]
)
def test_any_ordinary_picture_becomes_a_small_png(organiser, format, mode):
    upload(organiser, picture(format, mode))
    assert (stored().format, stored().mode, stored().size) == ("PNG", "RGBA", (400, 200))


def test_sixteen_bit_grey_stays_grey(organiser):
    upload(organiser, picture(mode="I;16", colour=0x8000))
    assert stored().getpixel((0, 0)) == (128, 128, 128, 255)


def test_a_phones_photo_is_turned_upright_and_loses_its_notes(organiser):
    exif = Image.Exif()
    exif.update({0x0112: 6, 0x013B: "Olga"})
    upload(organiser, picture("JPEG", exif=exif))
    assert (stored().size, b"Olga" in Club.current().logo_png) == ((200, 400), False)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b'<svg xmlns="http://www.w3.org/2000/svg"/>', "cannot be read"),
        (lambda: picture("JPEG")[:700], "cannot be read"),
        (lambda: picture("TIFF"), "cannot be read"),
        (lambda: picture(mode="1", size=(6000, 6000)), "too large"),
        (lambda: picture() + bytes(logos.MAX_BYTES), "too large"),
    ],
)
def test_a_bad_file_is_refused_and_the_logo_stays(organiser, make, cause):
    upload(organiser, picture())
    before = Club.current().logo_png
    assert cause in upload(organiser, make()).text
    assert Club.current().logo_png == before
