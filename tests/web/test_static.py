import gzip

from django.templatetags.static import static


def test_static_files_are_compressed_and_kept_by_phones(client):
    response = client.get(static("django_htmx/htmx-2.min.js"), headers={"Accept-Encoding": "gzip"})
    packed = response.getvalue()
    assert len(packed) < len(gzip.decompress(packed)) / 2
    assert "immutable" in response["Cache-Control"]


def test_a_file_asked_for_without_its_version_is_not_kept_for_good(client):
    assert "immutable" not in client.get("/static/django_htmx/htmx-2.min.js")["Cache-Control"]
