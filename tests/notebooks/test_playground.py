"""The playground's panels, without a browser."""

import datetime
import re
import threading
import tomllib
from types import SimpleNamespace

import pytest
from traitlets import Bunch

import safeprobe as sp
from study import playground
from study.intervals import pct
from study.playground import chances
from study.playground.controls import in_the_panels_words
from study.playground.reading import read
from study.playground.sampler import Sampler
from study.playground.stepper import Stepper
from study.playground.workbench import Workbench
from study.settings import FOR_THE_REPORT, ROOT, Settings
from study.stepping import Walkthrough


@pytest.mark.parametrize(
    ("given", "total", "kind"),
    [
        ("4x3:0,0,u001", "", sp.Game),
        ("01F\n011", "", sp.Game),
        ("01F\n011", "1", sp.Game),
        ("3x2x1\n01H\n011", "", sp.Game),
        ("01xx\n01xx", "2", sp.Position),
        ("01H\n01H", "unknown", sp.Position),
    ],
)
def test_a_finished_grid_is_not_taken_for_a_position(given, total, kind):
    assert isinstance(read(given, total=total).thing, kind)


@pytest.mark.parametrize(
    ("given", "total", "named"),
    [
        ("1H\nHH", "", "in Total mines"),
        ("1H\nHH", "few", "Total mines must be"),
        ("2 mines\n1HH\nHHH", "3", "but Total mines says 3"),
        ("1HF\n1HH\nHHM", "2", "in Legend: “m = covered”"),
        ("9x9n10#123", "", "copy it after the first click"),
        ("01*H\n012H\n001H", "1", "say so in Legend"),
        ("01F\n011\n000", "40", "Total mines says 40; clear it"),
        ("1FHF\n11HH", "1", "type 3 in Total mines"),
    ],
)
def test_errors_speak_of_the_panels_controls(given, total, named):
    with pytest.raises(ValueError) as error:
        read(given, total=total)
    assert named in in_the_panels_words(error.value)
    assert not any(word in in_the_panels_words(error.value) for word in ("mines=", "legend=", "parse_"))


def test_a_long_reason_is_shown_whole():
    bench = Workbench()
    bench.source.text.value = "F" + "1H" * 30
    bench.source.total.value = "unknown"
    bench.click((0, 60))
    assert bench.screen.value.count("<li>") == 30 and ".steps" not in bench.screen.value


def paint(bench, mode, *cells):
    bench.mode.value = mode
    for cell in cells:
        bench.click(cell)


def type_into(control, keys):
    for key in keys:
        control.value += key


def backspace(control, times):
    for _ in range(times):
        control.value = control.value[:-1]


def load(bench, name, content):
    now = datetime.datetime.now(datetime.UTC)
    file = {"name": name, "type": "", "size": len(content), "content": memoryview(content), "last_modified": now}
    bench.upload.value = [Bunch(file)]


def is_in_step(bench):
    given = bench.source.given()
    return read(given.text, total=given.total, legend=given.legend).thing == bench.thing


def test_a_position_built_by_clicks_takes_a_total_and_outlives_read():
    bench = Workbench()
    paint(bench, "writes 1", (0, 0), (8, 8))
    built = bench.thing.cells
    assert is_in_step(bench)
    for typed in "1", "12":
        bench.source.total.value = typed
    assert bench.thing == sp.Position(cells=built, mines=12)
    assert bench.mode.value == "writes 1"
    bench.read()
    assert bench.thing == sp.Position(cells=built, mines=12) and is_in_step(bench)
    bench.source.total.value = "unknown"
    paint(bench, "covers the cell", (8, 8))
    assert bench.thing.mines is None and bench.thing.cells[8, 8] == sp.COVERED and is_in_step(bench)


def test_a_new_board_with_its_own_total_takes_the_place_of_the_typed_one():
    bench = Workbench()
    bench.source.total.value = "3"
    for text, total in ("00", "3"), ("1HH\nHHH", "3"), ("2 mines\n1FH\nHHH", ""):
        bench.source.text.value = text
        assert bench.source.total.value == total
    assert bench.thing.mines == 2
    bench.source.total.value = "3"
    load(bench, "game.mbf", bytes([3, 2, 0, 1, 2, 1]))
    assert bench.source.given()[:2] == ("...\n..*", "")


def test_a_legend_applies_at_once_and_goes_with_the_symbols_that_it_named():
    bench = Workbench()
    bench.source.text.value = "3 mines\n1FH\n2FF\nFFF"
    bench.source.legend.value = "F = covered, H = flag"
    assert str(bench.thing) == "3x3x3\n1HF\n2HH\nHHH"
    paint(bench, "writes 1", (2, 2))
    assert bench.source.legend.value == "" and is_in_step(bench)


@pytest.mark.parametrize(("control", "value"), [("text", "1H\nHHH"), ("text", ""), ("total", "few"), ("legend", "x")])
def test_a_failed_read_leaves_the_board_as_it_was(control, value):
    bench = Workbench()
    paint(bench, "writes 1", (0, 0))
    thing, picture = bench.thing, bench.board.svg
    getattr(bench.source, control).value = value
    bench.read()
    assert 'role="alert"' in bench.account.value
    assert (bench.thing, bench.board.svg) == (thing, picture)


def test_a_typed_total_changes_only_the_number_in_the_text():
    bench = Workbench()
    bench.source.text.value = "My board:\n2 mines\n1 x ?\n2 ? ?\n? ? ?"
    bench.source.total.value = "3"
    bench.source.legend.value = "x = flag"
    assert bench.source.text.value == "My board:\n3 mines\n1 x ?\n2 ? ?\n? ? ?"
    bench.source.legend.value = "x = covered, ? = covered"
    assert str(bench.thing) == "3x3x3\n1HH\n2HH\nHHH"


def test_clearing_the_typed_total_brings_back_the_texts_own():
    bench = Workbench()
    before = (bench.source.text.value, bench.thing)
    type_into(bench.source.total, "12")
    assert bench.thing.mines == 12
    backspace(bench.source.total, times=2)
    assert (bench.source.text.value, bench.thing) == before


def test_a_total_that_makes_the_position_a_won_one_goes_into_the_text_too():
    bench = Workbench()
    bench.source.text.value = "2 mines\n1H\n11"
    bench.source.total.value = "1"
    assert bench.source.text.value == "1 mines\n1H\n11"
    assert bench.thing.layout.tolist() == [[False, True], [False, False]]


def test_a_position_that_clicks_have_won_stays_a_position():
    bench = Workbench()
    bench.source.text.value = "1 mine\n1H\n1H"
    paint(bench, "writes 1", (1, 1))
    for action in bench.read, lambda: (bench.go_back(1), bench.go_back(-1)):
        action()
        assert str(bench.thing) == "2x2x1\n1H\n11"


def test_undo_and_redo_go_through_clicks_typing_and_files():
    bench = Workbench()
    seen = [(bench.source.given(), bench.board.svg)]

    for action in [
        lambda: paint(bench, "writes 1", (0, 0)),
        lambda: setattr(bench.source.text, "value", ""),
        lambda: type_into(bench.source.text, "3 mines\n121\n###\n###"),
        lambda: backspace(bench.source.text, times=4),
        lambda: setattr(bench.source.text, "value", "4x3:0,0,u003"),
        lambda: setattr(bench.source.kind, "value", "a finished game"),
        lambda: setattr(bench.source.kind, "value", "whichever fits"),
        lambda: setattr(bench.source.text, "value", "3 mines\n121\n###\n###"),
        lambda: paint(bench, "puts a flag or mine", (1, 0)),
        lambda: load(bench, "game.mbf", bytes([3, 2, 0, 1, 2, 1])),
        lambda: paint(bench, "sets the first click", (0, 0)),
    ]:
        action()
        seen.append((bench.source.given(), bench.board.svg))
    for steps, states in (1, seen[-2::-1]), (-1, seen[1:]):
        for state in states:
            bench.go_back(steps)
            assert (bench.source.given(), bench.board.svg) == state


def test_a_file_waits_in_the_text_for_its_total():
    bench = Workbench()
    load(bench, "stuck.csv", "1,2,1\r\nx,x,x\r\nx,x,x".encode("utf-16"))
    assert "Total mines" in bench.account.value
    bench.source.total.value = "3"
    assert str(bench.thing) == "3x3x3\n121\nHHH\nHHH" and is_in_step(bench)


def test_a_file_that_counts_the_mines_that_remain_can_be_given_its_total():
    bench = Workbench()
    load(bench, "stuck.txt", b"1 mine\n1FHF\n11HH")
    assert "type 3 in Total mines" in bench.account.value
    bench.source.total.value = "3"
    assert str(bench.thing) == "4x2x3\n1FHF\n11HH"


def test_a_file_that_is_refused_changes_nothing():
    bench = Workbench()
    given = bench.source.given()
    load(bench, "photo.png", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR")
    assert "photo.png: This is a picture" in bench.account.value
    assert bench.source.given() == given


@pytest.mark.parametrize("text", ["4x3:0,0,u003", "..*.\n....\n..**"])
def test_a_legend_that_is_left_over_does_not_stop_a_game(text):
    assert isinstance(read(text, legend="x = flag").thing, sp.Game)


def test_an_edited_game_keeps_its_first_click():
    bench = Workbench()
    bench.source.text.value = "4x3:0,1,u003"
    paint(bench, "puts a flag or mine", (0, 2))
    bench.read()
    assert bench.source.text.value == "..*.\n....\n..**"
    assert bench.thing.first_click == (1, 0)


@pytest.mark.parametrize("mode", ["writes 2", "covers the cell"])
def test_only_the_mines_of_a_finished_game_can_be_edited(mode):
    bench = Workbench()
    bench.source.text.value = "4x3:0,0,u003"
    game = bench.thing
    paint(bench, mode, (2, 3))
    assert bench.thing is game and "choose “puts a flag or mine”" in bench.account.value
    paint(bench, "puts a flag or mine", (2, 3))
    assert bench.thing.layout.sum() == 1 and "Took the mine off (2, 3)" in bench.account.value


@pytest.mark.parametrize(
    ("text", "idle"),
    [
        ("Any ideas?\n3 mines\n121\n###\n###", lambda bench: paint(bench, "writes 2", (0, 1))),
        ("4x3:0,0,u003", lambda bench: paint(bench, "sets the first click", (0, 0))),
        ("...\n..*", lambda bench: load(bench, "game.mbf", bytes([3, 2, 0, 1, 2, 1]))),
    ],
)
def test_what_changes_nothing_is_no_step_to_undo(text, idle):
    bench = Workbench()
    first = bench.source.text.value
    bench.source.text.value = text
    idle(bench)
    assert bench.source.text.value == text
    bench.go_back(1)
    assert bench.source.text.value == first


def test_a_panel_says_that_it_is_coming_before_it_compiles(monkeypatch):
    events = []

    def display(content, display_id):
        events.append(content.data)
        return SimpleNamespace(update=events.append)

    def workbench():
        events.append("made")
        return Workbench()

    monkeypatch.setattr(playground, "display", display)
    monkeypatch.setattr(playground, "Workbench", workbench)
    playground.show_panel("workbench")
    message, made, widget = events
    assert "compiling" in message and made == "made" and widget.children


def test_a_panel_starts_from_the_notebooks_parameters(monkeypatch):
    shown = []
    monkeypatch.setattr(playground, "display", lambda *_, **__: SimpleNamespace(update=shown.append))
    board = sp.Board(width=7, height=5, mines=6)
    playground.show_panel("stepper", board, logic="subset", first_click="1, 2", rule="opening", seed=3)
    [widget] = shown
    for words in "The first click is (1, 2)", "width=7, height=5, mines=6", "subset", "opening", "seed=3":
        assert words in widget.children[-1].value
    with pytest.raises(ValueError, match="logic"):
        playground.show_panel("sampler", board, logic="clever")


@pytest.mark.parametrize("trials", ["1", "20,000"])
def test_a_run_ends_with_its_chart(trials):
    sampler = Sampler(Settings(sp.BEGINNER, seed=0))
    finished = threading.Event()
    sampler.screen.observe(lambda change: "Finished" in change.new and finished.set(), "value")
    sampler.trials.value = trials
    sampler.start()
    assert finished.wait(timeout=300)
    assert bytes(sampler.plot.value).startswith(b"\x89PNG")


def wait_for(screen, text, action):
    shown = threading.Event()
    screen.observe(lambda change: text in change.new and shown.set(), "value")
    action()
    assert shown.wait(timeout=300)


def test_win_chances_are_those_of_the_best_few_clicks(monkeypatch):
    monkeypatch.setattr(chances, "GAMES", 300)
    bench = Workbench()
    wait_for(bench.chances.screen, "Finished", bench.chances.start)
    clicks = chances.best_clicks(bench.position)
    assert clicks[0] == sp.advise(bench.position).cell
    assert len(set(clicks)) == chances.CLICKS
    for click in clicks:
        won = sp.estimate(bench.position, strategy="deep", first_click=click, trials=300)
        assert re.search(rf"{re.escape(str(click))}[^(]*{re.escape(pct(won))}", bench.chances.screen.value)


def test_beside_a_proved_safe_cell_no_guess_is_tried():
    assert chances.best_clicks(sp.parse_position("121\nHHH\nHHH", mines=3)) == [(1, 1)]


def test_win_chances_can_be_stopped_and_go_with_their_position(monkeypatch):
    monkeypatch.setattr(chances, "GAMES", 10**12)
    bench = Workbench()
    screen = bench.chances.screen
    wait_for(screen, "Running", bench.chances.start)
    wait_for(screen, "Stopped", bench.chances.run.stop)
    bench.click((0, 0))  # Asking why changes no position.
    assert "Stopped" in screen.value
    wait_for(screen, "Running", bench.chances.start)
    paint(bench, "writes 1", (4, 4))
    assert screen.value == ""


def test_win_chances_say_what_they_lack():
    bench = Workbench()
    bench.source.text.value = "3x1x1\n3HH"
    wait_for(bench.chances.screen, "No layout fits", bench.chances.start)
    bench.source.text.value = "1HH\nHHH"
    bench.source.total.value = "unknown"
    with pytest.raises(ValueError, match="Total mines"):
        bench.chances.start()


def test_a_walkthrough_tells_how_it_begins_and_holds_every_step_for_the_report():
    layout = sp.parse_layout(["...", "...", "*.."]).layout
    shown = Walkthrough({"Short": layout}, first_click=(0, 0), logic="single")._repr_mimebundle_()
    assert "1. The first click is (0, 0)." in shown["text/markdown"]
    assert shown["text/markdown"].endswith("2. Won: every safe cell is open.")
    [game] = shown[FOR_THE_REPORT]["games"]
    assert game["name"] == "Short" and game["steps"][-1]["ending"] == "won"
    assert shown[FOR_THE_REPORT]["logic"] == "single"


def test_a_wrong_total_does_not_turn_a_loaded_game_into_a_position():
    bench = Workbench()
    load(bench, "game.evf", (ROOT / "tests" / "samples" / "game.evf").read_bytes())
    type_into(bench.source.total, "3")
    assert "Total mines says 3; clear it" in bench.account.value
    backspace(bench.source.total, times=1)
    assert bench.thing.first_click == (1, 2)


@pytest.mark.parametrize("name", ["seed", "width", "first_click", "number"])
def test_a_typo_in_the_stepper_loses_no_step(name):
    stepper = Stepper(Settings(sp.BEGINNER, seed=0, logic="single", rule="opening"))
    stepper.number.value = "3"
    stepper.step()
    shown = stepper.screen.value
    control = stepper.number if name == "number" else getattr(stepper.conditions, name)
    type_into(control, "x")
    assert 'role="alert"' in stepper.screen.value
    backspace(control, times=1)
    assert stepper.screen.value == shown


def test_going_back_to_a_seed_brings_back_its_games():
    stepper = Stepper(Settings(sp.BEGINNER, seed=0))
    seen = []
    for seed in "5", "6", "5":
        stepper.conditions.seed.value = seed
        first = stepper.game.layout.tolist()
        stepper.next_game()
        seen.append((first, stepper.game.layout.tolist()))
    assert seen[0] == seen[2] != seen[1]
    assert seen[0][0] != seen[0][1]


@pytest.mark.parametrize("first_click", ["random", "2, 3"])
def test_the_steppers_code_finds_its_game(first_click):
    stepper = Stepper(Settings(sp.BEGINNER, seed=3))
    stepper.conditions.first_click.value = first_click
    stepper.conditions.rule.value = "opening"
    stepper.number.value = "1,234"
    while not stepper.game.latest.ending:
        stepper.step()
    assert "This is game 1234" in stepper.screen.value
    replayed = eval(stepper.replay_call())
    assert (replayed.position.cells.clip(min=-1) == stepper.game.position.cells.clip(min=-1)).all()


def test_the_lab_extra_has_what_the_page_needs_for_a_replay():
    extras = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["optional-dependencies"]
    assert set(extras["replays"]) <= set(extras["lab"])
