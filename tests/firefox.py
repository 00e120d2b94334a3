"""Debian's Firefox behind the few calls of Playwright's `Page` that the storage and import tests make.

Playwright drives only its own build of Firefox, so this goes through Marionette, Firefox's own protocol.
"""

import gc
import json
import shutil
from types import SimpleNamespace

from marionette_driver import Wait
from marionette_driver.keys import Keys
from marionette_driver.marionette import Marionette

_KEYS = {
    "Control": Keys.CONTROL,
    "Shift": Keys.SHIFT,
    "Enter": Keys.RETURN,
    "Escape": Keys.ESCAPE,
    "Delete": Keys.DELETE,
    "Home": Keys.HOME,
    "End": Keys.END,
}


class Firefox:
    """One headless browser, with a profile and a downloads folder under `folder`."""

    def __init__(self, program, folder):
        self.downloads = folder / "downloads"
        self.downloads.mkdir()
        preferences = {
            "browser.download.folderList": 2,
            "browser.download.dir": str(self.downloads),
            "browser.download.alwaysOpenPanel": False,
        }
        self.driver = Marionette(
            bin=program,
            port=0,
            headless=True,
            prefs=preferences,
            workspace=str(folder),
            gecko_log=str(folder / "gecko.log"),
        )
        self.driver.start_session({"strictFileInteractability": False})
        self._first_tab = self.driver.current_window_handle

    def open(self, path):
        self.driver.switch_to_window(self._first_tab, focus=False)
        tab = FirefoxTab(self, self.driver.open("tab", focus=True)["handle"])
        tab.driver.navigate(path.as_uri())
        return tab

    def close_tabs(self):
        for handle in set(self.driver.window_handles) - {self._first_tab}:
            self.driver.switch_to_window(handle, focus=False)
            self.driver.close()
        self.driver.switch_to_window(self._first_tab)

    def quit(self):
        self.driver.quit(clean=True, in_app=False)
        self.driver.cleanup()
        # Marionette's profiles tidy up when they are collected, which fails if that is left to Python's exit.
        del self.driver
        gc.collect()


class FirefoxTab:
    """A tab, which comes to the front whenever it is used."""

    def __init__(self, firefox, handle):
        self._firefox, self._handle = firefox, handle
        self.keyboard = SimpleNamespace(
            press=self._press, insert_text=lambda text: self._keys().send_keys(text).perform()
        )

    @property
    def driver(self):
        if self._firefox.driver.window != self._handle:
            self._firefox.driver.switch_to_window(self._handle)
        return self._firefox.driver

    def _keys(self):
        return self.driver.actions.sequence("key", "keyboard")

    def _press(self, chord):
        keys = [_KEYS.get(key, key) for key in chord.split("+")]
        actions = self._keys()
        for key in keys:
            actions.key_down(key)
        for key in reversed(keys):
            actions.key_up(key)
        actions.perform()

    def evaluate(self, expression):
        return self.driver.execute_script(f"return window.eval({json.dumps(expression)})", sandbox=None)

    def wait_for_function(self, expression):
        Wait(self.driver, timeout=15, interval=0.02).until(lambda _: self.evaluate(expression), message=expression)

    def click(self, selector):
        self.driver.find_element("css selector", selector).click()

    def set_input_files(self, selector, path):
        self.driver.find_element("css selector", selector).send_keys(str(path))

    def reload(self):
        self.driver.refresh()

    def download(self, start):
        """The file that the browser saves after `start()`. It is empty until it is complete."""
        folder = self._firefox.downloads
        shutil.rmtree(folder)
        folder.mkdir()
        start()
        return Wait(self.driver, timeout=15, interval=0.02).until(
            lambda _: next((path for path in folder.glob("*.csv") if path.stat().st_size), None)
        )
