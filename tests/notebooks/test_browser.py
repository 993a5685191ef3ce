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

from publish.pages import Page
from publish.render import render
from publish.sources import code_cells, parts_of, sources_in
from publish.warm_up import HALVES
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
    HALVES["playing"]()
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


def test_win_chances_come_in_and_can_be_stopped(playground):
    panel = playground.locator(".workbench")
    fill(panel, Board="30x16x99\n1" + "H" * 29 + ("\n" + "H" * 30) * 15)
    says(panel, "Odds on 30×16/99")
    press(panel, "Win chances")
    says(panel, "Running")
    expect(panel.locator("tbody tr")).to_have_count(4)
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
    sources = sources_in(ROOT / "notebooks")
    pages = []
    for source, part in zip(sources, parts_of(sources), strict=True):
        outputs = [output for cell in code_cells(source.notebook) for output in cell.outputs]
        names = [name for output in outputs for name in output.get("metadata", {}).get("files", [])]
        pages.append(Page(source.name, part, source.notebook, {name: (ROOT / name).read_bytes() for name in names}))
    render(pages, folder)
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
        ("Fingerprinting", "Could two positions be mistaken", re.compile("fingerprint")),
        ("31.719%", "The answer", "31.719"),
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


def found(page, report, query):
    page.goto(f"{(report / 'search.html').as_uri()}?q={quote(query)}")
    expect(page.locator(".search-summary")).to_contain_text(re.compile(r"^\d+ sections? ha(s|ve) “"))
    return page.locator("ul.search li a").all_inner_texts()


@pytest.mark.parametrize(
    ("spellings", "first"),
    [
        (["corner", "corner?", "Corners"], "The first click › "),
        (["centre", "center"], "The first click › "),
        (["50/50", "50-50", "50:50", "fifty-fifty"], "Bayes at the board › When is a 50/50"),
        (["cite", "citation"], "How to check and cite"),
        (["edges are safer"], "edge"),
        (["16×16", "16x16", "16 X 16"], ""),
        (["30×16", "16x30"], ""),
        (["36", "36%"], "The answer"),
        (["9×9", "9x9", "9 by 9"], ""),
        (["no guess", "no-guess"], "No-guess boards"),
        (["how to install", "setup"], "Installation"),
    ],
)
def test_search_matches_words_as_people_type_them(browser, report, spellings, first):
    page = browser.new_page(offline=True)
    ours, *others = (found(page, report, spelling) for spelling in spellings)
    assert first in ours[0] and len(ours) >= 3 and all(other == ours for other in others)


def test_search_quotes_prose_before_code(browser, report):
    page = browser.new_page(offline=True)
    found(page, report, "corner")
    assert not any("=" in text for text in page.locator("ul.search .context").all_inner_texts()[:10])
    assert any(title.startswith("Guessing") for title in found(page, report, "fatal_guesses"))


@pytest.mark.parametrize(
    ("name", "file"),
    [
        ("index", "notebooks/00-the-answer.ipynb"),
        ("index", "figures/answer.svg"),
        ("index", "figures/answer.png"),
        ("index", "figures/answer.csv"),
        ("07-with-a-sat-solver", "figures/one-two-one.png"),
        ("09-how-to-check-and-cite", "verify/count.c"),
    ],
)
def test_a_download_from_disk_saves_the_file(browser, report, name, file):
    page = browser.new_page(offline=True)
    address = (report / f"{name}.html").as_uri()
    page.goto(address)
    original = ROOT / file
    with page.expect_download() as download:
        page.locator(f'article a[download][href$="/{original.name}"]').first.click()
    assert download.value.suggested_filename == original.name and page.url == address
    assert download.value.path().read_bytes() == original.read_bytes()


FAULTS_ON_A_PHONE = """(() => {
    const article = document.querySelector("article"), faults = [];
    const words = document.createTreeWalker(article, NodeFilter.SHOW_TEXT), range = new Range();
    while (words.nextNode()) {
        if (!words.currentNode.parentElement.closest("table")) continue;
        for (const word of words.currentNode.data.matchAll(/[A-Za-z]{2,}/g)) {
            range.setStart(words.currentNode, word.index);
            range.setEnd(words.currentNode, word.index + word[0].length);
            if (range.getClientRects().length > 1 && words.currentNode.length < 40) faults.push(`${word} is broken`);
        }
    }
    for (const part of article.querySelectorAll("table, div.math mjx-math, .map, .boards figure > svg")) {
        if (part.getBoundingClientRect().right <= article.getBoundingClientRect().right) continue;
        const box = part.closest(".scrolls, .pst-scrollable-table-container, div.math, .boards");
        if (!box.previousElementSibling?.matches(".scroll-sign")) faults.push(`${part.tagName} is cut off`);
    }
    const sizes = ["h1", "h2", "h3"].map(tag => article.querySelector(tag)).filter(Boolean)
        .map(heading => parseFloat(getComputedStyle(heading).fontSize));
    if (sizes.some((size, place) => size >= sizes[place - 1])) faults.push("a heading is too large");
    return faults;
})()"""


def test_on_a_phone_no_name_is_broken_and_nothing_is_cut_off_without_a_sign(browser, report):
    page = browser.new_page(viewport={"width": 360, "height": 640}, offline=True)
    signs = 0
    for path in pages_of(report):
        page.goto(path.as_uri())
        page.evaluate("window.MathJax?.startup?.promise")
        assert page.evaluate(FAULTS_ON_A_PHONE) == [], path.name
        signs += page.locator(".scroll-sign").count()
    assert 0 < signs < 10


def test_a_tapped_chart_opens_larger(browser, report):
    page = browser.new_page(viewport={"width": 360, "height": 640}, offline=True, is_mobile=True, has_touch=True)
    page.goto((report / "index.html").as_uri())
    chart = page.locator("img.chart")
    chart.tap()
    assert page.locator("dialog.enlarged img").bounding_box()["width"] > 1.5 * chart.bounding_box()["width"]
    page.get_by_role("button", name="tap to close").tap()
    expect(page.locator("dialog.enlarged")).to_have_count(0)


def test_the_contents_close_on_the_section_that_is_picked(browser, report):
    page = browser.new_page(viewport={"width": 360, "height": 640}, offline=True)
    page.goto((report / "03-the-first-click.html").as_uri())
    page.locator("button.secondary-toggle:visible").click()
    page.locator("dialog[open]").get_by_role("link", name="Things to try").click()
    expect(page.locator("dialog[open]")).to_have_count(0)
    expect(page.locator("#things-to-try h2")).to_be_in_viewport()


def test_a_query_stays_text(browser, report):
    page = browser.new_page(offline=True)
    page.goto(f"{(report / 'search.html').as_uri()}?q={quote('<samp>zzz(</samp>')}")
    expect(page.locator(".search-summary")).to_have_text("No sections have “<samp>zzz(</samp>”.")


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
