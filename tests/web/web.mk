# `make check-web` plays the page in a headless Chromium: the one on the PATH, or CHROMIUM=path.
# `make lint-web` checks the format, ESLint's rules and the page's types; `make format-web` formats.
# They need Node 20 and npm, and install the packages of package-lock.json in $(BUILD).

WEB_TOOLS = $(BUILD)/web-tools
WEB_MODULES = $(abspath $(WEB_TOOLS))/node_modules
WEB_TOOLS_READY = $(WEB_TOOLS)/node_modules/.package-lock.json
CHROMIUM ?= chromium

ALL_SCRIPTS = $(sort $(shell find tests examples -name '*.js'))
PRETTIER = $(WEB_MODULES)/.bin/prettier --config tests/web/prettier.json --log-level warn \
    $(ALL_SCRIPTS) $(wildcard examples/web/*.html examples/web/*.css tests/web/*.json)

.PHONY: check-web lint-web format-web
check-web: built-web built-examples $(WEB_TOOLS_READY)
	@NODE_PATH=$(WEB_MODULES) BUILD=$(abspath $(BUILD)) CC='$(CC)' \
	    CHROMIUM="$$(command -v '$(CHROMIUM)')" \
	    node --test --test-concurrency=1 --test-reporter=spec $(wildcard tests/web/$(ONLY)*test.js)

lint-web: $(WEB_TOOLS_READY)
	@$(PRETTIER) --check
	@NODE_PATH=$(WEB_MODULES) $(WEB_MODULES)/.bin/eslint --config tests/web/eslint.config.js \
	    --max-warnings 0 $(ALL_SCRIPTS)
	@$(WEB_MODULES)/.bin/tsc --project tests/web

format-web: $(WEB_TOOLS_READY)
	@$(PRETTIER) --write

$(WEB_TOOLS_READY): tests/web/package.json tests/web/package-lock.json
	@mkdir -p $(WEB_TOOLS)
	@cp $^ $(WEB_TOOLS)
	@cd $(WEB_TOOLS) && npm ci --ignore-scripts --no-audit --no-fund --loglevel=error
