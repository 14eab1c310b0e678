PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test lint bench soak picture browser

run: .venv/.app
	$(BIN)/selviz

test: .venv/.dev browser
	$(BIN)/pytest -q -n 2 --dist worksteal

# Only this needs Node.
lint: .venv/.dev node_modules/.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npx biome check --error-on-warnings
	npx tsc

# `make bench ONLY="agreement pages"` runs some of them.
bench: .venv/.dev browser
	$(BIN)/python -m benchmarks $(ONLY)

soak: .venv/.dev
	$(BIN)/python -m benchmarks soak

picture: .venv/.dev browser
	$(BIN)/python -m docs.record

# A Chromium on PATH if there is one; else Debian's where apt may be used; else Playwright's own.
# nginx is for the test of the proxy configuration, which is skipped without it.
browser: .venv/.dev
	@if [ "$$(id -u)" = 0 ] && command -v apt-get >/dev/null; then \
		missing="$$($(FIND_CHROMIUM) || echo chromium) $$(command -v nginx >/dev/null || echo nginx-light)"; \
		[ "$$missing" = " " ] || { apt-get update -qq; DEBIAN_FRONTEND=noninteractive apt-get install -y -qq $$missing; }; \
	fi
	@$(FIND_CHROMIUM) || $(BIN)/playwright install chromium

FIND_CHROMIUM = { command -v chromium || command -v chromium-browser || command -v google-chrome; } >/dev/null

node_modules/.installed: package.json
	npm install --silent --no-package-lock
	@touch $@

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.app: pyproject.toml requirements.txt | $(BIN)/python
	$(BIN)/pip install -q -e .
	@touch $@

.venv/.dev: pyproject.toml requirements.txt | $(BIN)/python
	$(BIN)/pip install -q -e ".[dev]"
	@touch $@ .venv/.app
