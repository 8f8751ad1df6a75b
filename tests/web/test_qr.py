from xml.etree import ElementTree

from scorekeeper.web import qr


def test_a_code_is_labelled_svg_that_the_policy_allows():
    drawing = ElementTree.fromstring(qr.svg("http://192.168.1.2:8000/", 'Table "<1>"'))
    assert drawing.get("aria-label") == 'Table "<1>"'
    assert drawing.get("viewBox")
    assert not any("style" in element.attrib for element in drawing.iter())
