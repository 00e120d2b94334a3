"""Working a review page as an editor does."""

import csv
import json
from pathlib import Path

MARKUP = '</script><img src=x onerror="document.title=1"><!-- {{ 7*7 }} &amp;'


def press(page, keys):
    for key in keys.split():
        page.keyboard.press(key)


def answer(page, text):
    press(page, "Control+a")
    page.keyboard.insert_text(text)
    press(page, "Enter")


def export(page):
    """The file that the key E saves."""
    if hasattr(page, "download"):  # A tab of Firefox.
        return page.download(lambda: press(page, "e"))
    page.wait_for_timeout(120)  # Chromium drops the downloads of a page that starts more than ten in a second.
    with page.expect_download() as download:
        press(page, "e")
    return Path(download.value.path())


def exported_rows(page):
    with export(page).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def texts(page, selector):
    return page.evaluate(f"[...document.querySelectorAll({json.dumps(selector)})].map((node) => node.textContent)")


def wait_for_text(page, selector, text):
    page.wait_for_function(f"document.querySelector({json.dumps(selector)})?.textContent.includes({json.dumps(text)})")


def import_file(page, path):
    """Give the page's file field a file, and return what the page says about it."""
    page.evaluate("document.getElementById('status').replaceChildren()")
    page.set_input_files("#file", path)
    wait_for_text(page, "#status", "mported")
    return texts(page, "#status")[0]


def overflows_sideways(page):
    return page.evaluate("document.documentElement.scrollWidth > innerWidth")


def overflowing_buttons(page):
    """The labels that do not fit their buttons, or whose buttons do not fit the window."""
    return page.evaluate("""[...document.querySelectorAll("button")]
      .filter((button) => button.scrollWidth > button.clientWidth || button.getBoundingClientRect().right > innerWidth)
      .map((button) => button.textContent)""")


# The lowest WCAG contrast of any visible text against the nearest background behind it.
_CONTRAST = """() => {
  const pixel = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  const rgba = (colour) => {
    pixel.clearRect(0, 0, 1, 1);
    pixel.fillStyle = colour;
    pixel.fillRect(0, 0, 1, 1);
    return [...pixel.getImageData(0, 0, 1, 1).data];
  };
  const linear = (value) => (value <= 10 ? value / 3294 : ((value / 255 + 0.055) / 1.055) ** 2.4);
  const light = ([r, g, b]) => 0.05 + 0.2126 * linear(r) + 0.7152 * linear(g) + 0.0722 * linear(b);
  const behind = (node) => {
    const colour = rgba(getComputedStyle(node).backgroundColor);
    return colour[3] ? colour : behind(node.parentElement);
  };
  const written = [...document.body.querySelectorAll("*")].filter(
    (node) => node.checkVisibility() && [...node.childNodes].some((child) => child.data?.trim()),
  );
  const ratios = written.map((node) => light(rgba(getComputedStyle(node).color)) / light(behind(node)));
  return [Math.min(...ratios.map((ratio) => Math.max(ratio, 1 / ratio))), light(behind(document.body)) < 0.5];
}"""


def is_readable_in(page, scheme):
    page.emulate_media(color_scheme=scheme)
    contrast, is_dark = page.evaluate(_CONTRAST)
    return contrast >= 4.5 and is_dark == (scheme == "dark")
