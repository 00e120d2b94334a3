import shutil

import pytest
from playwright.sync_api import sync_playwright


@pytest.fixture(scope="package")
def browser():
    """The Chromium on PATH, else the one from `playwright install chromium`."""
    found = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    with sync_playwright() as playwright:
        if not found and not shutil.which(playwright.chromium.executable_path):
            pytest.skip("there is no Chromium; install one, or run `playwright install chromium`")
        yield playwright.chromium.launch(executable_path=found)


@pytest.fixture
def visit(browser):
    """Open files in tabs of one offline browser profile. A script error or any other request fails the test."""
    context = browser.new_context(offline=True, viewport={"width": 1280, "height": 800})
    context.set_default_timeout(15_000)
    faults, opened = [], set()
    context.on("weberror", lambda error: faults.append(error.error.stack))
    context.on("request", lambda request: request.url in opened or faults.append(request.url))

    def open_file(path):
        opened.add(path.as_uri())
        page = context.new_page()
        page.on("filechooser", lambda _: None)  # playwright needs a moment before it catches the first one
        page.goto(path.as_uri())
        return page

    yield open_file
    context.close()
    assert faults == []


@pytest.fixture(scope="package")
def firefox(tmp_path_factory):
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    if not program:
        pytest.skip("there is no Firefox; install Debian's firefox-esr")
    pytest.importorskip("marionette_driver")
    from firefox import Firefox

    started = Firefox(program, tmp_path_factory.mktemp("firefox"))
    yield started
    started.quit()


@pytest.fixture(params=["chromium", "firefox"])
def visit_in_each_browser(request):
    """As `visit`, once in Chromium and once in Firefox, whose tabs have only the calls in `tests/firefox.py`."""
    if request.param == "chromium":
        yield request.getfixturevalue("visit")
        return
    started = request.getfixturevalue("firefox")
    yield started.open
    started.close_tabs()
