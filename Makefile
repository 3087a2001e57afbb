PYTHON ?= python3
BIN := .venv/bin
# Much of a test is waiting, so there are more workers than a small machine has cores.
WORKERS ?= 4
# Hundreds of commands start. Each module is compiled when it is first used, and only then.
unexport PYTHONDONTWRITEBYTECODE
PYTEST = $(BIN)/pytest -n $(WORKERS) --dist loadgroup --no-loadscope-reorder
# In a user namespace, anyone can give each test a loopback of its own. Root needs none, and some kernels refuse it.
UNSHARE := unshare --map-current-user --keep-caps --net
ISOLATED = $(shell [ "$$(id -u)" != 0 ] && $(UNSHARE) true 2>/dev/null && echo $(UNSHARE))

.PHONY: demo offline test test-lab test-all lint test-engines bench docs translations screenshots animation snapshots

demo: .venv/.run ## The wizard on a simulated cluster
	$(BIN)/pdwizard demo

offline: .venv/.offline ## A bundle in dist/ that installs with no network. ARCH=x86_64|aarch64; see docs/install.md
	$(BIN)/python offline/build.py --arch '$(ARCH)' --pythons '$(PYTHONS)' --glibc '$(GLIBC)'

# A passed test's files are removed at once. A later run would take long to remove them all.
test: .venv/.dev ## Needs no root and no system package; see docs/testing.md
	$(ISOLATED) $(PYTEST) -o tmp_path_retention_policy=failed $(ARGS)

test-lab: .venv/.dev ## Real sshd, containers and playbooks. Needs root, and installs the system packages that it lacks
	$(BIN)/python tests/support/system.py
	$(PYTEST) -o testpaths=tests/lab $(ARGS)

# From one queue, the lab's waiting overlaps with the others' work, and short tests fill the end.
test-all: WORKERS = 5
test-all: .venv/.dev ## Both of those, in less time than one after the other
	$(BIN)/python tests/support/system.py
	$(PYTEST) -o norecursedirs='.*' -o tmp_path_retention_policy=failed $(ARGS)

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

test-engines: .venv/.dev ## Real engines on the CPU. Needs root, and installs about 12 GB once.
	PYTHON=$(PYTHON) bash tests/real_engines/setup.sh
	$(BIN)/pytest -m engines -s $(ARGS)

bench: .venv/.dev ## Needs root and the git history. About an hour
	$(BIN)/python tests/benchmarks/startup.py
	$(BIN)/python tests/benchmarks/planning.py
	$(BIN)/python tests/benchmarks/failures.py
	$(BIN)/python tests/benchmarks/stopping.py
	$(BIN)/python tests/benchmarks/probe.py
	$(BIN)/python tests/benchmarks/scale.py
	$(BIN)/python tests/benchmarks/changes.py
	$(BIN)/python tests/benchmarks/healing.py
	$(BIN)/python tests/benchmarks/staging.py
	$(BIN)/python tests/benchmarks/load_client.py
	$(BIN)/python tests/benchmarks/capacity.py
	$(BIN)/python tests/benchmarks/dashboard.py
	$(BIN)/python tests/benchmarks/long_lines.py
	$(BIN)/python tests/benchmarks/diagnose.py $(ARGS)

docs: .venv/.dev ## The pages that are generated from the source
	$(BIN)/python tests/generated_docs.py

translations: .venv/.dev ## Bring the Chinese catalogs up to date with the source, and compile them
	$(BIN)/python tests/translations.py

screenshots: .venv/.dev
	$(BIN)/python tests/screenshots.py screenshots
	$(BIN)/python tests/screenshots.py screenshots 80x24 zh

animation: .venv/.dev ## Record the demo for the README
	$(BIN)/python tests/animation.py screenshots/demo.gif

snapshots: .venv/.dev ## Accept the screens as they are now
	$(BIN)/pytest tests/ui/test_snapshots.py tests/lab/test_other_snapshots.py --snapshot-update

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 10) and "Python 3.10 or later is needed: make PYTHON=python3.10")'
	$(PYTHON) -m venv .venv

.venv/.run: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable .
	touch $@

.venv/.offline: | $(BIN)/pip
	$(BIN)/pip install --quiet 'uv>=0.8'
	touch $@

.venv/.dev: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --no-compile --editable '.[dev]'
	touch $@ .venv/.run
