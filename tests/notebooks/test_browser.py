"""`make test-browser`: the playground in real JupyterLab, and the committed notebooks as a report."""

import json
import os
import re
import shutil
import subprocess
import sys
import time
from urllib.parse import quote

import psutil
import pytest
import websocket
from playwright.sync_api import expect, sync_playwright

from publish.build import NOTEBOOKS, compile_kernels
from publish.render import render
from study.settings import ROOT

pytestmark = pytest.mark.browser
expect.set_options(timeout=60_000)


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
            page = browser.new_page(viewport={"width": 1300, "height": 4200})
            page.goto(f"{server['url']}lab/tree/notebooks/11-playground.ipynb?token={server['token']}")
            expect(page.get_by_text(re.compile(r"Python 3.*\| Idle"))).to_be_visible()
            expect(page.locator(".jp-RenderedImage img")).to_have_count(2)  # Shown, though the notebook isn't trusted.
            command(page, "notebook:run-all-cells")
            expect(page.locator(".sampler")).to_be_visible()
            page.lab = psutil.Process(lab.pid)
            yield page
        finally:
            lab.terminate()


def command(page, name):
    page.evaluate(f"void window.jupyterapp.commands.execute('{name}')")


def press(panel, label):
    panel.locator("button.jupyter-button", has_text=label).click()


def says(panel, text):
    expect(panel.locator(".widget-html p", has_text=text)).to_be_visible()


def fill(panel, **values):
    for label, value in values.items():
        control = panel.get_by_label(label.replace("_", " "), exact=True)
        if control.evaluate("element => element.tagName") == "SELECT":
            control.select_option(label=value)
        else:
            control.fill(value)


def click_cell(panel, row, column):
    panel.locator("svg[role=img]").click(position={"x": 34 + 28 * column, "y": 34 + 28 * row})


def test_no_still_picture_lies_under_a_live_panel(playground):
    expect(playground.locator(".jp-RenderedImage img")).to_have_count(0)


def test_a_run_follows_the_controls_and_can_be_stopped(playground):
    panel = playground.locator(".sampler")
    fill(panel, Logic="complete+count", Trials="200,000")
    press(panel, "Run")
    says(panel, re.compile(r"Finished: 5[45]\.\d+%.*200,000 games.*complete\+count"))
    expect(panel.locator("img.widget-image")).to_be_visible()
    fill(panel, Trials="1e13")
    for stop in lambda: press(panel, "Stop"), lambda: command(playground, "notebook:interrupt-kernel"):
        press(panel, "Run")
        says(panel, "Running")
        stop()
        says(panel, "Stopped")
    press(panel, "Run")
    says(panel, "Running")
    fill(panel, Trials="0")
    press(panel, "Run")
    says(panel, "Trials must be a whole number")
    running = panel.locator(".widget-html p", has_text="Running")
    expect(running).not_to_have_text(running.inner_text())  # The run in progress goes on,
    says(panel, "Trials must be a whole number")  # and doesn't write over the refusal.
    press(panel, "Stop")
    says(panel, "Stopped")


def test_run_all_ends_a_run(playground):
    panel = playground.locator(".sampler")
    fill(panel, Trials="1e13")
    press(panel, "Run")
    says(panel, "Running")
    command(playground, "notebook:run-all-cells")
    expect(panel.get_by_label("Trials")).to_have_value("10,000,000")
    [kernel] = playground.lab.children()
    assert any(kernel.cpu_percent(1) < 10 for _ in range(20))


def test_a_stuck_game_goes_on_under_a_stronger_logic(playground):
    panel = playground.locator(".stepper")
    fill(panel, Width="3", Height="3", Mines="1", Rule="opening", Logic="single")
    sentence = panel.locator(".widget-html p")
    for number in range(1, 40):
        press(panel, "New game")
        expect(panel).to_contain_text(f"This is game {number}:")
        says(panel, "The first click is (0, 0)")
        press(panel, "Next step")
        expect(sentence).not_to_contain_text("The first click")
        if "A stronger logic could go on" in sentence.inner_text():
            break
    fill(panel, Logic="subset")
    says(panel, "is safe, by subset logic")


def test_going_back_to_a_seed_brings_back_its_game(playground):
    panel = playground.locator(".stepper")
    fill(panel, Width="9", Height="9", Mines="10", Rule="opening")
    pictures = []
    for seed in 7, 8, 7:
        fill(panel, Seed=str(seed))
        expect(panel.locator("code")).to_contain_text(re.compile(rf"game=0, .*seed={seed}\)"))
        press(panel, "New game")
        expect(panel.locator("code")).to_contain_text("game=1,")
        pictures.append(panel.locator("svg[role=img]").inner_html())
    assert pictures[0] == pictures[2] != pictures[1]


def test_work_done_by_clicking_is_kept(playground):
    panel = playground.locator(".workbench")
    text = panel.get_by_label("Board", exact=True)
    fill(panel, Board="3x3x1\nHHH\nHHH\nHHH")
    says(panel, "3×3, with 1 mine.")
    fill(panel, A_click="writes 1")
    click_cell(panel, 0, 0)
    expect(text).to_have_value("3x3x1\n1HH\nHHH\nHHH")
    expect(text).to_be_editable()
    panel.get_by_label("Total mines").press_sequentially("3")
    says(panel, "3×3, with 3 mines.")
    press(panel, "Read")
    expect(text).to_have_value("3x3x3\n1HH\nHHH\nHHH")
    says(panel, "wins with chance 7/15")
    fill(panel, Board="1HH\nHH")
    says(panel, "The board below is as it was.")
    says(panel, "wins with chance 7/15")
    for total in 3, 1:
        press(panel, "Undo")
        expect(text).to_have_value(f"3x3x{total}\n1HH\nHHH\nHHH")
    expect(panel.get_by_label("Total mines")).to_have_value("")


def test_a_position_is_read_asked_about_and_edited(playground):
    panel = playground.locator(".workbench")
    fill(panel, Board="Any ideas?\n3 mines\n121\nHHH\nHHH")
    press(panel, "Read")
    says(panel, "Skipped line 1 as a remark: Any ideas?")
    says(panel, "Click (1, 1): it is proved safe")
    click_cell(panel, 2, 0)
    says(panel, "exactly 1/3")
    fill(panel, A_click="writes 1")
    click_cell(panel, 0, 1)
    says(panel, re.compile(r"Click \(1, [02]\): it is proved safe"))
    fill(panel, Or_type_a_cell="b4")
    press(panel, "Click it")
    says(panel, "Type the cell as its row")


def test_errors_are_text_and_name_the_controls(playground):
    panel = playground.locator(".workbench")
    fill(panel, Board="1,H\n<b>x</b>,H\nH,H")
    press(panel, "Read")
    says(panel, "unknown symbol '<b>x</b>'. Say what it is in Legend")
    fill(panel, Legend="<b>x</b> = covered")
    says(panel, "in Total mines")
    fill(panel, Legend="")


def test_a_finished_game_from_text_and_from_a_file(playground):
    panel = playground.locator(".workbench")
    fill(panel, Board="01F\n011\n000")
    says(panel, "Click the cell that was opened first")
    click_cell(panel, 1, 1)
    says(panel, "From (1, 1), this game needed a guess")
    with playground.expect_file_chooser() as chooser:
        press(panel, "Load a file")
    chooser.value.set_files(ROOT / "tests" / "samples" / "game.evf")
    says(panel, "from a .evf replay")
    says(panel, "From (1, 2), this game needed no guess")


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    folder = tmp_path_factory.mktemp("rendered") / "report"
    render(NOTEBOOKS, [ROOT], folder)
    return folder


FAULTS = """(() => {
    const article = document.querySelector("article"), prose = article.cloneNode(true);
    prose.querySelectorAll("pre, code, mjx-container").forEach(element => element.remove());
    return [
        document.documentElement.scrollWidth > innerWidth && "the page scrolls sideways",
        [...article.querySelectorAll("img")].some(image => !image.naturalWidth || !image.alt) && "a picture is missing",
        [...article.querySelectorAll(".math")].some(math => !math.querySelector("mjx-math")) && "maths is not set",
        article.querySelector("mjx-merror") && "maths is wrong",
        /\\$|\\\\[a-z]{3}|\\*\\*/.test(prose.textContent) && "markup shows",
    ].filter(Boolean);
})()"""


def faults_once_set(evaluate):
    for _ in range(100):
        faults = evaluate(FAULTS)
        if not faults:
            break
        time.sleep(0.1)
    return faults


def pages_of(report):
    return [report / "index.html", *report.glob("[0-9]*.html"), *report.glob("docs/*.html")]


@pytest.mark.parametrize("width", [1280, 360])
def test_the_report_reads_offline(browser, report, width):
    page = browser.new_page(viewport={"width": width, "height": 640}, offline=True)
    fetched = []
    page.on("request", lambda request: fetched.append(request.url))
    for path in pages_of(report):
        page.goto(path.as_uri())
        assert faults_once_set(page.evaluate) == [], path.name
    assert fetched and all(url.startswith("file:") for url in fetched)
    page.goto((report / "index.html").as_uri())
    expect(page.locator("article strong", has_text="36.186%")).to_be_in_viewport(ratio=1)


def test_the_final_table_stays_a_table_on_a_phone(browser, report):
    page = browser.new_page(viewport={"width": 360, "height": 640}, offline=True)
    page.goto((report / "05-the-final-table.html").as_uri())
    frames = page.locator(".scrolls").all()[:3]  # The rules that are counted.
    assert len(frames) == 3
    for frame in frames:
        boxes = [cell.bounding_box() for cell in frame.locator("td").all()]
        assert len({box["y"] for box in boxes}) == 6 and len({box["x"] for box in boxes}) == 4
        assert frame.evaluate("frame => frame.scrollWidth <= frame.clientWidth")


@pytest.mark.parametrize(
    ("query", "title", "marked"),
    [
        ("50/50", "When is a 50/50 really one?", "50/50"),
        ("Fingerprinting", "Could two positions be mistaken", "fingerprint"),
        ("31.719%", "The answer", "31.719%"),
        ("atomically locked", "Records", "atomically"),
    ],
)
def test_a_search_from_disk_quotes_the_text_and_leads_to_it(browser, report, query, title, marked):
    page = browser.new_page(viewport={"width": 360, "height": 640}, offline=True)
    page.goto(f"{(report / 'search.html').as_uri()}?q={quote(query)}")
    result = page.locator("ul.search li", has_text=title).first
    expect(result.locator("p .highlighted").first).to_have_text(marked)
    result.locator("a").click()
    expect(page.locator(f"section{page.evaluate('location.hash')} .highlighted").first).to_be_in_viewport()


def test_a_query_stays_text(browser, report):
    page = browser.new_page(offline=True)
    page.goto(f"{(report / 'search.html').as_uri()}?q={quote('<b>zzz(</b>')}")
    expect(page.locator(".search-summary")).to_have_text("No sections have “<b>zzz(</b>”.")


def test_the_map_can_be_switched(browser, report):
    page = browser.new_page(offline=True)
    page.goto((report / "03-the-first-click.html").as_uri())
    shown = page.locator(".frame:visible")
    expect(shown).to_contain_text("54.5")
    page.locator("select[name=logic]").select_option("single")
    page.locator("select[name=rule]").select_option("opening")
    expect(shown).to_contain_text("logic single, rule opening")


@pytest.mark.parametrize(("game", "ending"), [("One that is won", "Won:"), ("One that sticks", "Stuck: no logic")])
def test_the_reports_stepper_goes_on_from_where_a_weaker_logic_stuck(browser, report, game, ending):
    page = browser.new_page(offline=True)
    page.goto((report / "11-playground.html").as_uri())
    shown = page.locator(".frame:visible")
    logic = page.locator("select[name=logic]")

    def step_to_the_end():
        button = page.get_by_role("button", name="Next step")
        while button.is_enabled():
            button.click()

    page.locator("select[name=game]").select_option(game)
    logic.select_option("single")
    step_to_the_end()
    expect(shown).to_contain_text("A stronger logic could go on")
    stuck_at = shown.locator(".count").inner_text()
    assert stuck_at != "Step 1."
    logic.select_option("complete+count")
    expect(shown).to_contain_text(re.compile(rf"{stuck_at} .* is (safe|a mine), by"))
    step_to_the_end()
    expect(shown).to_contain_text(ending)
    page.get_by_role("button", name="Back").click()
    before = shown.inner_text()
    logic.select_option("single")
    assert shown.inner_text() == before and ending not in before


def test_the_report_in_firefox(report, tmp_path):
    binary = shutil.which("firefox-esr") or shutil.which("firefox")
    if not binary:
        pytest.skip("Firefox is not installed.")
    options = ["--headless", "--offline", "--profile", tmp_path, "--remote-debugging-port", "0"]
    with subprocess.Popen([binary, *options], stderr=subprocess.PIPE, text=True) as firefox:
        try:
            address = next(line.split()[-1] for line in firefox.stderr if "WebDriver BiDi listening" in line)
            link = websocket.create_connection(f"{address}/session", suppress_origin=True, timeout=60)

            def ask(method, **parameters):
                link.send(json.dumps({"id": 1, "method": method, "params": parameters}))
                return json.loads(link.recv())["result"]

            def evaluate(script):
                answer = ask("script.evaluate", expression=f"JSON.stringify({script})", target=tab, awaitPromise=False)
                return json.loads(answer["result"]["value"])

            ask("session.new", capabilities={})
            tab = {"context": ask("browsingContext.create", type="tab")["context"]}
            for width in 1280, 360:
                ask("browsingContext.setViewport", **tab, viewport={"width": width, "height": 640})
                for path in pages_of(report):
                    ask("browsingContext.navigate", **tab, url=path.as_uri(), wait="complete")
                    assert faults_once_set(evaluate) == [], path.name
        finally:
            firefox.terminate()
