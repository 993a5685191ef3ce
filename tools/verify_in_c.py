"""`make verify`: build the C program in verify/, and hold its counts against the package's census."""

import csv
import os
import platform
import shlex
import shutil
import subprocess
import tempfile
from collections.abc import Generator
from contextlib import closing
from pathlib import Path

import safeprobe as sp
from make_command import from_make, run_command
from safeprobe.exact.rates import known_census
from safeprobe.game.files import write_atomically
from study.records import census_in, census_path, file_stem
from study.settings import RESULTS, ROOT
from study.tables import as_csv

SOURCE = ROOT / "verify" / "count.c"
LOGIC = "complete+count"


def verified_path(board: sp.Board, folder: Path = RESULTS) -> Path:
    return folder / f"{file_stem('verify', board)}.csv"


def find_compiler() -> list[str] | None:
    """The command in the variable CC, or else the first of the usual ones that is installed."""
    named = shlex.split(os.environ.get("CC", ""))
    candidates = [named] if named else [["cc"], ["gcc"], ["clang"]]
    for command in candidates:
        if shutil.which(command[0]):
            return command
    return None


def compile_counter(folder: Path) -> Path:
    compiler = find_compiler()
    if compiler is None:
        missing = f"{os.environ['CC']} was not found" if os.environ.get("CC") else "none was found"
        raise ValueError(f"make verify needs a C compiler, and {missing}. Install gcc or clang, or name one with CC=.")
    program = folder / "count"
    options = ["-O2"]
    if platform.machine() == "x86_64":
        options.append("-mpopcnt")  # Without it, bits are counted by a slow library call.
    built = subprocess.run([*compiler, *options, SOURCE, "-o", program], capture_output=True, text=True)
    if built.returncode:
        raise ValueError(f"The C compiler {compiler[0]} could not build {SOURCE.name}:\n{built.stderr}")
    return program


def counted_rows(program: Path, board: sp.Board) -> Generator[dict[str, str], None, None]:
    """A row for each unlike first click, as soon as it is counted. The program's progress goes to the terminal."""
    command = [str(program), str(board.width), str(board.height), str(board.mines)]
    # Large pages for its table nearly halve the time. C libraries other than GNU's ignore this.
    environment = {"GLIBC_TUNABLES": "glibc.malloc.hugetlb=1", **os.environ}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as counter:
        assert counter.stdout is not None
        try:
            yield from csv.DictReader(counter.stdout)
            counter.wait()
        finally:
            counter.kill()
    if counter.returncode:
        raise ValueError(f"The C program stopped before it had counted {board}, so nothing is verified.")


def verify(census: sp.Census, program: Path) -> list[dict[str, str]]:
    """The program's table, with the census beside it. The first count that differs ends the run."""
    table = []
    with closing(counted_rows(program, census.board)) as rows:
        for row in rows:
            cell = int(row["row"]), int(row["column"])
            won = int(row["won"])
            recorded = int(census.wins[cell])
            if won != recorded:
                raise ValueError(
                    f"The counts differ: from {cell} on {census.board}, the C program finds {won:,} layouts won, "
                    f"and the census has {recorded:,}."
                )
            print(f"From {cell}: {won:,} won and {int(row['stuck']):,} stuck; the census agrees.", flush=True)
            table.append(row | {"won in the census": str(recorded)})
    return table


def _census_of(board: sp.Board) -> sp.Census:
    """A count that is on record comes first. One that must be made, and takes long, is recorded as by `make census`."""
    record = census_path(board, LOGIC)
    return census_in(record, LOGIC) or known_census(board, LOGIC) or sp.census(board, logic=LOGIC, record=record)


def main() -> None:
    board = from_make().board
    with tempfile.TemporaryDirectory() as folder:
        program = compile_counter(Path(folder))
        census = _census_of(board)
        print(f"Counting {board} again, with {SOURCE.relative_to(ROOT)}.", flush=True)
        table = verify(census, program)
    print(f"The two counts agree from every unlike first click, {len(table)} in all.")
    if census_path(board, LOGIC).exists():
        write_atomically(verified_path(board), as_csv(table).encode())
        print(f"The table is in {verified_path(board).relative_to(ROOT)}.")


if __name__ == "__main__":
    run_command(main)
