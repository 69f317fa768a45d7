"""Uses the page as an analyst does: by what things are called."""

import csv
from contextlib import contextmanager
from urllib.parse import urlsplit

from axe_playwright_python.sync_playwright import Axe
from openpyxl import load_workbook
from playwright.sync_api import expect

PATIENCE_MS = 180_000
PHONE_IN_THE_DARK = {"viewport": {"width": 360, "height": 740}, "color_scheme": "dark"}


def names(rows):
    return [row["author"]["name"] for row in rows]


class Visitor:
    def __init__(self, page):
        self.page, self.main, self.errors = page, page.get_by_role("main"), []
        page.set_default_timeout(PATIENCE_MS)
        page.on("console", lambda message: message.type == "error" and self.errors.append(message.text))
        page.on("pageerror", lambda error: self.errors.append(error.stack))

    def follow(self, name):
        self.page.get_by_role("link", name=name, exact=True).first.click()

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).last.click()

    def field(self, label):
        return self.page.get_by_label(label, exact=True).first

    def card(self, title):
        return self.page.locator("section", has=self.page.get_by_role("heading", name=title))

    def pick(self, label, name):
        self.field(label).fill(name)
        self.field(label).press("Enter")

    def double_click(self, name):
        self.page.get_by_role("button", name=name, exact=True).last.dblclick(delay=40)

    def give_key(self, key):
        self.field("API key").fill(key)
        self.press("Continue")

    def sent(self, method):
        """A list that fills with the paths of the requests of this method."""
        paths = []
        self.page.on("request", lambda one: one.method == method and paths.append(urlsplit(one.url).path))
        return paths

    def drop(self, path, on="Drop files or folders here"):
        """Drag a file or folder from the desktop onto some text."""
        target = self.page.get_by_text(on).first
        target.scroll_into_view_if_needed()
        box = target.bounding_box()
        dragged = {
            "x": box["x"],
            "y": box["y"],
            "data": {"items": [], "files": [str(path)], "dragOperationsMask": 1},
        }
        devtools = self.page.context.new_cdp_session(self.page)
        for step in ("dragEnter", "dragOver", "drop"):
            devtools.send("Input.dispatchDragEvent", {"type": step, **dragged})

    def sees(self, text):
        expect(self.page.locator("body")).to_contain_text(text)

    def sees_names(self, card, names):
        expect(self.card(card).locator("a.name")).to_have_text(names)

    def download(self, button):
        with self.page.expect_download() as started:
            self.page.get_by_role("button", name=button, exact=True).first.click()
        return started.value.path()

    def exported_rows(self):
        with self.download("CSV").open(encoding="utf-8-sig", newline="") as file:
            return list(csv.DictReader(file))

    def exported_sheets(self, button="Excel"):
        """The workbook that a button saves, as {sheet: rows}."""
        with self.download(button).open("rb") as file:
            workbook = load_workbook(file)
        return {
            sheet.title: [["" if cell is None else cell for cell in row] for row in sheet.values]
            for sheet in workbook
        }

    @contextmanager
    def refused(self):
        """Chromium logs every answer of 400 and above as an error."""
        yield
        self.errors[:] = [error for error in self.errors if not error.startswith("Failed to load resource")]

    def audit(self):
        """The view has settled, fits the window's width and has no serious accessibility finding."""
        expect(self.page.locator("[aria-busy=true]")).to_have_count(0)
        assert self.page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        found = Axe().run(self.page).response["violations"]
        serious = [one for one in found if one["impact"] in ("serious", "critical")]
        assert [(one["id"], [node["html"] for node in one["nodes"]]) for one in serious] == []
