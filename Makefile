PYTHON ?= python3
export PATH := $(CURDIR)/.venv/bin:$(PATH)
SOURCES := $(shell find static/js static/css static/icon.svg -type f)

.PHONY: run test bundle lint format bench pictures pins

run: .venv/installed
	@echo "For the mazetrace command in another terminal: . $(CURDIR)/.venv/bin/activate"
	.venv/bin/mazetrace $(ARGS)

# With ARGS, only pytest runs, and with those arguments.
test: bundle $(if $(ARGS),,lint)
	.venv/bin/pytest $(or $(ARGS),--numprocesses 3 --dist worksteal)

bundle: .venv/installed-dev
	npm run --silent build

lint: .venv/installed-dev
	.venv/bin/ruff check .
	.venv/bin/ruff format --check .
	.venv/bin/mypy
	.venv/bin/lint-imports
	.venv/bin/djlint templates --lint
	npx biome ci --error-on-warnings .
	node node_modules/typescript/bin/tsc
	node tests/compatibility.js

format: .venv/installed-dev
	.venv/bin/ruff check --fix --exit-zero --quiet .
	.venv/bin/ruff format .
	npx biome check --write .

# mazelib is a peer in one benchmark. It runs on this Python, though its metadata stops at 3.13.
bench: bundle
	.venv/bin/python -m pip install --quiet --ignore-requires-python mazelib==0.9.16
	.venv/bin/python -m benchmarks $(ARGS)

pictures: bundle
	.venv/bin/python -m docs.pictures.take

COMPILE = .venv/bin/uv pip compile --quiet --universal --python-version 3.14 --no-header --no-annotate
pins: .venv/installed-dev
	rm requirements.txt requirements-dev.txt
	$(COMPILE) pyproject.toml -o requirements.txt
	$(COMPILE) --group dev -c requirements.txt -o requirements-dev.txt
	echo '-e .' >> requirements.txt

# Installing bundles the scripts and styles, so it is done again when they change.
.venv/installed: requirements.txt pyproject.toml package-lock.json bundle.js browsers.js $(SOURCES)
	test -d .venv || $(PYTHON) -m venv .venv
	.venv/bin/python -m pip install --quiet -r requirements.txt
	touch $@

.venv/installed-dev: requirements.txt requirements-dev.txt package-lock.json
	$(MAKE) .venv/installed
	.venv/bin/python -m pip install --quiet -r requirements-dev.txt
	npm ci --no-audit --no-fund
	command -v chromium || .venv/bin/playwright install --with-deps chromium
	touch $@
