PYTHON ?= python3
export PATH := $(CURDIR)/.venv/bin:$(PATH)

.PHONY: run test lint format bench pins

run: .venv/installed
	.venv/bin/mazetrace $(ARGS)

# With ARGS, only pytest runs, and with those arguments.
test: .venv/installed-dev $(if $(ARGS),,lint)
	.venv/bin/pytest $(or $(ARGS),--numprocesses 2)

lint: .venv/installed-dev
	.venv/bin/ruff check .
	.venv/bin/ruff format --check .
	.venv/bin/mypy
	.venv/bin/lint-imports
	.venv/bin/djlint templates --lint
	.venv/bin/npx biome ci --error-on-warnings .
	.venv/bin/npx tsc

format: .venv/installed-dev
	.venv/bin/ruff check --fix --exit-zero --quiet .
	.venv/bin/ruff format .
	.venv/bin/npx biome check --write .

bench: .venv/installed-dev
	.venv/bin/python -m benchmarks $(ARGS)

COMPILE = .venv/bin/uv pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate
pins: .venv/installed-dev
	rm requirements.txt requirements-dev.txt
	$(COMPILE) pyproject.toml -o requirements.txt
	$(COMPILE) --group dev -c requirements.txt -o requirements-dev.txt
	echo '-e .' >> requirements.txt

.venv/installed: requirements.txt pyproject.toml package-lock.json
	test -d .venv || $(PYTHON) -m venv .venv
	.venv/bin/python -m pip install --quiet -r requirements.txt
	touch $@

.venv/installed-dev: .venv/installed requirements-dev.txt
	.venv/bin/python -m pip install --quiet -r requirements-dev.txt
	.venv/bin/npm ci --no-audit --no-fund
	command -v chromium || .venv/bin/playwright install --with-deps chromium
	touch $@
