.DEFAULT_GOAL := help
.PHONY: help setup report test test-browser test-oldest lab bench census censuses verify mirrored lookahead deep ceilings ideas lock

PYTHON ?= python3
PIP_INSTALL := pip install --quiet --disable-pip-version-check
OLDEST_NUMBA = $(shell sed -n 's/.*"numba>=\([0-9.]*\)".*/\1/p' pyproject.toml)

# Values reach Python through the environment, unexpanded, so that neither make nor a shell reads them as code.
GIVEN := $(foreach name,$(.VARIABLES),$(if $(findstring command line,$(origin $(name))),$(name)))
PARAMETERS := WIDTH HEIGHT MINES TRIALS SEED QUICK LOGIC FIRST_CLICK RULE ONLY REDO TABLE_BYTES
PARAMETERS += $(filter-out PYTHON CC,$(GIVEN))  # A reader's notebook may have parameters of its own.
unexport $(PARAMETERS)
$(foreach name,$(PARAMETERS),$(eval export STUDY_$(name) := $$(value $(name))))
export STUDY_GIVEN := $(GIVEN)
export PYTHONPATH := $(CURDIR)/src:$(CURDIR)/notebooks:$(CURDIR)/tools
MAKEOVERRIDES :=

# An active conda environment is used if it has what environment.yml asks for.
HAS_TOOLS := import importlib.util as u; assert all(map(u.find_spec, ["numba", "papermill", "myst_nb", "mkdocs", "pysat"]))
ifeq ($(shell test -n "$$CONDA_PREFIX" && "$$CONDA_PREFIX/bin/python" -c '$(HAS_TOOLS)' 2>/dev/null && echo yes),yes)
override RUN := "$$CONDA_PREFIX/bin/python"
else
override RUN := .venv/bin/python
READY := .venv/ready
READY_TO_REPORT := .venv/ready-report
READY_FOR_LAB := .venv/ready-lab
endif

help: ## List the targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "make %-13s %s\n", $$1, $$2 }' Makefile
	@echo
	@echo "make report WIDTH=16 HEIGHT=16 MINES=40 TRIALS=1e6 SEED=1, in any combination, writes to runs/."
	@echo "So do LOGIC=, FIRST_CLICK=, RULE=, and QUICK=1, a run with few trials. ONLY=03 runs no other notebook."
	@echo "PYTHON= names the interpreter from which .venv is built."

.venv/ready-report: requirements.lock pyproject.toml
	@"$(PYTHON)" -c 'import sys; sys.exit(None if sys.version_info >= (3, 11) else "Python 3.11 or later is needed; name one with PYTHON=.")'
	"$(PYTHON)" -m venv .venv
	$(RUN) -m $(PIP_INSTALL) -c requirements.lock editables hatchling
	$(RUN) -m $(PIP_INSTALL) -c requirements.lock --no-build-isolation -e '.[report]'
	touch $@

.venv/ready-lab: .venv/ready-report
	$(RUN) -m $(PIP_INSTALL) -c requirements.lock --no-build-isolation -e '.[lab]'
	touch $@

.venv/ready: .venv/ready-report
	$(RUN) -m $(PIP_INSTALL) --no-deps -r requirements.lock
	touch .venv/ready-lab $@

setup: $(READY) ## Install everything in .venv; the other targets install what they need

report: $(READY_TO_REPORT) ## Run the notebooks that have changed, and render report/index.html; REDO=1 runs them all
	@$(RUN) -m publish.build

test: setup ## Lint, type-check and test; QUICK=1 leaves out the slow tests
	$(RUN) -m compileall -q src notebooks/study tools
	$(RUN) -m ruff check .
	$(RUN) -m ruff format --check --exclude '*.ipynb' --exclude '*.md' .
	$(RUN) -m mypy
	$(RUN) -m publish.warm_up
	$(RUN) -m pytest --numprocesses 2 --dist loadgroup $(if $(filter 1 true yes,$(value QUICK)),-m 'not slow and not browser')

test-browser: setup ## Test the playground and the report in Chromium, and the report in Firefox
	@command -v chromium chromium-browser google-chrome >/dev/null || $(RUN) -m playwright install chromium
	$(RUN) -m pytest -m browser

test-oldest: ## Check the kernels on the oldest numba allowed (needs Python 3.11 to 3.13)
	"$(PYTHON)" -m venv build/oldest
	build/oldest/bin/python -m $(PIP_INSTALL) 'numba==$(OLDEST_NUMBA)' filelock hypothesis pandas psutil pytest tqdm
	NUMBA_CACHE_DIR=build/oldest/cache build/oldest/bin/python -m pytest tests/test_seeds.py

lab: $(READY_FOR_LAB) ## Open the notebooks in JupyterLab
	$(RUN) -m jupyterlab --allow-root notebooks

bench: setup ## Time the kernels beside ms_toollib, into results/benchmark.csv
	$(RUN) tools/bench.py

census: $(READY_TO_REPORT) ## Start or resume the exact count for one logic (WIDTH, HEIGHT, MINES, LOGIC); REDO=1 counts afresh
	@$(RUN) tools/long_runs.py census

censuses: $(READY_TO_REPORT) ## The same for all six logics, into the package; TABLE_BYTES=17e9 gives a walk more memory
	@$(RUN) tools/long_runs.py censuses

verify: $(READY_TO_REPORT) ## Count again with the C program in verify/, and compare (WIDTH, HEIGHT, MINES, CC)
	@$(RUN) tools/verify_in_c.py

mirrored: $(READY_TO_REPORT) ## Check the count of 9x9/10 by a second walk from mirrored cells; REDO=1 walks afresh
	@$(RUN) tools/long_runs.py mirrored

lookahead: $(READY_TO_REPORT) ## Start or resume the long runs of lookahead; REDO=1 plays them afresh
	@$(RUN) tools/long_runs.py lookahead

deep: $(READY_TO_REPORT) ## The same for deep, our best strategy
	@$(RUN) tools/long_runs.py deep

ceilings: $(READY_TO_REPORT) ## The same for the ceilings, which no strategy can pass
	@$(RUN) tools/long_runs.py ceilings

ideas: $(READY_TO_REPORT) ## Measure what each of deep's ideas is worth, into results/deep-ideas.csv
	@$(RUN) tools/ideas.py

lock: ## Update requirements.lock from pyproject.toml (needs uv)
	uv pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate \
		--all-extras --output-file requirements.lock pyproject.toml
