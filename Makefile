# The everyday tasks. `make setup` comes first, and CONTRIBUTING.md says what else each needs.
BIN ?= .venv/bin
WEB = dipxl/page/web
SITE = dipxl/publishing/site/web
NODE = $(CURDIR)/$(WEB)/node_modules/.bin

.PHONY: quick test coverage lint format renew stock template tables types pictures setup

quick:  ## The tests that need no browser or office program, and are not slow
	$(BIN)/pytest -q -n auto -m "not slow and not browser and not office"

test:  ## All the tests
	$(BIN)/pytest -n auto

coverage:  ## The lines and branches that no test reaches
	$(BIN)/pytest -q -n auto -m "not browser" --cov=dipxl --cov-branch --cov-report=term-missing:skip-covered

lint: $(WEB)/node_modules  ## The linters, the type checkers and the rules on imports
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	cd $(WEB) && npm run --silent lint && npm run --silent types
	cd $(SITE) && $(NODE)/biome ci . && $(NODE)/tsc

format: $(WEB)/node_modules  ## Formats the Python and the scripts
	$(BIN)/ruff check --quiet --fix-only .
	$(BIN)/ruff format .
	cd $(WEB) && $(NODE)/biome check --write .
	cd $(SITE) && $(NODE)/biome check --write .

renew: template tables types  ## Every committed file that follows from the code, but for the pictures

stock:  ## The workbook that sheets are copied from
	$(BIN)/python -m dipxl.workbook.stock.drawing.stock

template: stock  ## The two workbooks in workbooks/
	rm -f workbooks/template.xlsx workbooks/empty.xlsx
	$(BIN)/python -m dipxl new workbooks/template.xlsx --for club
	$(BIN)/python -m dipxl new workbooks/empty.xlsx --for club --empty

tables:  ## The manual's tables of sheets, columns and settings
	$(BIN)/python -m docs.tables

types:  ## The page's TypeScript types
	$(BIN)/python -m dipxl.page.typescript

pictures: template  ## The manual's pictures of the workbook
	$(BIN)/python -m docs.pictures

setup:  ## A virtual environment with the tested versions and all the tools
	python3 -m venv .venv
	.venv/bin/pip install -q -c install/constraints.txt -e ".[lint,test]"

$(WEB)/node_modules: $(WEB)/package-lock.json
	cd $(WEB) && npm ci --silent --ignore-scripts --no-audit --no-fund
	touch $@
