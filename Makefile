NEW_ENOUGH = import sys; assert sys.version_info >= (3, 11)
# macOS's own python3 is too old, so a newer one beside it is looked for.
PYTHON ?= $(shell for name in python3 python3.14 python3.13 python3.12 python3.11; do \
	$$name -c '$(NEW_ENOUGH)' 2>/dev/null && echo $$name && exit; done; echo python3)
BIN := .venv/bin

.PHONY: run test lint bench soak picture browser constraints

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

# The newest versions that suit every supported Python and system. Run the tests afterwards.
constraints: .venv/.dev
	$(BIN)/uv pip compile -q pyproject.toml --extra dev --universal --python-version 3.11 \
		--upgrade --no-annotate --no-header -o constraints.txt

# A Chromium on PATH if there is one; else Debian's where apt may be used; else Playwright's own.
# The tests of proxies, Firefox and WebKit are skipped without their programs, except in CI.
browser: .venv/.dev
	@if [ "$$(id -u)" = 0 ] && command -v apt-get >/dev/null; then \
		missing="$$($(FIND_CHROMIUM) || echo chromium)"; \
		for pair in $(PROGRAMS); do command -v $${pair%:*} >/dev/null || missing="$$missing $${pair#*:}"; done; \
		[ -z "$$missing" ] || { apt-get update -qq; \
			DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $$missing; }; \
	fi
	@$(FIND_CHROMIUM) || $(BIN)/playwright install chromium

# Each is a program and its Debian package.
PROGRAMS = nginx:nginx-light $(if $(CI),firefox-esr:firefox-esr pdflatex:texlive-latex-base pdffonts:poppler-utils WebKitWebDriver:webkit2gtk-driver Xvfb:xvfb)
FIND_CHROMIUM = { command -v chromium || command -v chromium-browser || command -v google-chrome; } >/dev/null

node_modules/.installed: package.json
	npm install --silent --no-package-lock
	@touch $@

# A .venv that is half made, or of too old a Python, is made again.
MAKE_VENV = $(BIN)/python -c '$(NEW_ENOUGH); import pip' 2>/dev/null || { \
		$(PYTHON) -c '$(NEW_ENOUGH)' 2>/dev/null || { \
			echo "selviz needs Python 3.11 or later, and $(PYTHON) is $$($(PYTHON) -V 2>/dev/null || echo missing)."; \
			echo "Install one from python.org, or name it: make run PYTHON=python3.13"; exit 1; }; \
		$(PYTHON) -m venv --clear .venv; }

.venv/.app: pyproject.toml requirements.txt constraints.txt
	@$(MAKE_VENV)
	$(BIN)/pip install -q -c constraints.txt -e .
	@touch $@

.venv/.dev: pyproject.toml requirements.txt constraints.txt
	@$(MAKE_VENV)
	$(BIN)/pip install -q -c constraints.txt -e ".[dev]"
	@touch $@ .venv/.app
