"""`make test-browser`: the playground in real JupyterLab, and the committed notebooks as a report."""

import json
import os
import re
import shutil
import subprocess
import sys
import time

import pytest
from playwright.sync_api import expect, sync_playwright

from study.build import NOTEBOOKS, compile_kernels
from study.render import render
from study.settings import ROOT

pytestmark = pytest.mark.browser
expect.set_options(timeout=120_000)


@pytest.fixture(scope="module")
def browser():
    installed = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=installed)


@pytest.fixture(scope="module")
def playground(browser, tmp_path_factory):
    compile_kernels()
    folder = tmp_path_factory.mktemp("lab")
    shutil.copytree(ROOT / "notebooks", folder / "notebooks")
    private = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR")
    options = ["--no-browser", "--allow-root", "--ip=127.0.0.1", "--expose-app-in-browser", "--LabApp.news_url=None"]
    options.append("--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate")
    environment = os.environ | dict.fromkeys(private, str(folder))
    with subprocess.Popen([sys.executable, "-m", "jupyterlab", *options], cwd=folder, env=environment) as lab:
        try:
            while not list(folder.glob("jpserver-*-open.html")):
                assert lab.poll() is None
                time.sleep(0.2)
            server = json.loads(next(folder.glob("jpserver-*.json")).read_text())
            page = browser.new_page(viewport={"width": 1300, "height": 3600})
            page.goto(f"{server['url']}lab/tree/notebooks/08-playground.ipynb?token={server['token']}")
            expect(page.get_by_text(re.compile(r"Python 3.*\| Idle"))).to_be_visible()
            page.evaluate("void window.jupyterapp.commands.execute('notebook:run-all-cells')")
            expect(page.get_by_role("button", name="Show odds")).to_be_visible()
            yield page
        finally:
            lab.terminate()


def press(page, label):
    page.locator("button.jupyter-button", has_text=label).click()


def status(page, text):
    return page.locator(".widget-html p", has_text=text)


def test_a_run_follows_the_controls_and_can_be_stopped(playground):
    playground.get_by_label("Logic", exact=True).select_option(label="complete+count")
    playground.get_by_label("Trials").fill("2e5")
    press(playground, "Run")
    expect(status(playground, "Finished")).to_contain_text(re.compile(r"5[45]\.\d+%.*200,000 games.*complete\+count"))
    expect(playground.locator("img.widget-image")).to_be_visible()
    playground.get_by_label("Trials").fill("1e13")
    press(playground, "Run")
    expect(status(playground, "Running")).to_be_visible()
    press(playground, "Stop")
    expect(status(playground, "Stopped")).to_be_visible()
    playground.get_by_label("Trials").fill("0")
    press(playground, "Run")
    expect(status(playground, "trials must be a whole number")).to_be_visible()


def test_stepping_explains_each_move(playground):
    playground.get_by_label("Rule", exact=True).select_option(label="opening")
    press(playground, "New game")
    expect(status(playground, "The first click is (0, 0)")).to_be_visible()
    press(playground, "Next step")
    expect(status(playground, re.compile(r"by \S+ logic|Stuck: "))).to_be_visible()


def test_pasted_positions_good_and_bad(playground):
    playground.get_by_label("Position", exact=True).fill("3x3x3\n121\nHHH\nHHH")
    playground.get_by_label("Cell", exact=True).fill("2, 0")
    press(playground, "Show odds")
    expect(status(playground, "1 cell proved safe, 2 mines proved")).to_be_visible()
    expect(status(playground, "exactly 1/3")).to_be_visible()
    playground.get_by_label("Position", exact=True).fill("1,H\n<b>x</b>,H\nH,H")
    press(playground, "Show odds")
    expect(status(playground, "unknown symbol '<b>x</b>'")).to_be_visible()


@pytest.mark.parametrize("width", [1280, 375])
def test_the_report_reads_offline(browser, tmp_path, width):
    render(NOTEBOOKS, tmp_path)
    page, fetched = browser.new_page(viewport={"width": width, "height": 800}, offline=True), []
    page.on("request", lambda request: fetched.append(request.url))
    for path in tmp_path.glob("*.html"):
        page.goto(path.as_uri())
        assert page.evaluate("document.documentElement.scrollWidth") <= width, path.name
        assert page.evaluate("[...document.images].every(image => image.naturalWidth && image.alt)"), path.name
        clipped = "[...document.querySelectorAll('.table')].some(table => table.scrollWidth > table.clientWidth)"
        assert not page.evaluate(clipped), path.name
        assert not re.search(r"\$|\\[a-z]{3}|\*\*", page.inner_text("main").replace("**2", "")), path.name
    assert fetched and all(url.startswith("file:") for url in fetched)
