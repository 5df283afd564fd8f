"""A wide font and a narrow one, since a layout must fit whichever a device has."""

import base64
from pathlib import Path

import font_source_sans_pro
import pytest

WIDE, NARROW = "DejaVu Sans", "Source Sans Pro"
ADD_FONT = """async ([family, file]) => {
  const bytes = Uint8Array.from(atob(file), (letter) => letter.charCodeAt(0));
  document.fonts.add(await new FontFace(family, bytes).load());
}"""
HAS_FONT = "family => new FontFace(family, `local('${family}')`).load().then(() => true, () => false)"
USE_FONT = "family => document.querySelectorAll('body, h1').forEach((each) => (each.style.fontFamily = family))"


def each_font(page):
    """Yields each font's name while the page is set in it."""
    narrow = Path(font_source_sans_pro.font_files_otf["SourceSansPro"]).read_bytes()
    page.evaluate(ADD_FONT, [NARROW, base64.b64encode(narrow).decode()])
    page.evaluate(USE_FONT, NARROW)
    yield NARROW
    if not page.evaluate(HAS_FONT, WIDE):
        pytest.skip("DejaVu Sans is missing. On Debian or Ubuntu: sudo apt-get install fonts-dejavu-core")
    page.evaluate(USE_FONT, WIDE)
    yield WIDE
