# `make compile-checks`, `own-code`, `footprint` and `reload`: see README.md in this folder.

RELOAD = $(BUILD)/reload

.PHONY: compile-checks own-code footprint reload
compile-checks:
	@sh tests/compile/check.sh $(BUILD)/compile

own-code:
	@sh tests/compile/own_code.sh $(BUILD)/own-code

footprint:
	@bash tests/compile/footprint.sh $(BUILD)/footprint

reload: $(RELOAD)/run
	@$<

$(RELOAD)/run: tests/compile/reload.c tests/support/main.c tests/support/test.h $(RELOAD)/first.so
	@cp $(RELOAD)/first.so $(RELOAD)/second.so
	@$(CC) $(TEST_FLAGS) '-DSUITES=SUITE(reload)' '-DFIRST_COPY="$(RELOAD)/first.so"' \
	    '-DSECOND_COPY="$(RELOAD)/second.so"' $(filter %.c,$^) -ldl $(LDLIBS) -o $@

$(RELOAD)/first.so: tests/compile/library.c collide.h
	@mkdir -p $(@D)
	@$(CC) -std=c99 $(WARNINGS) -shared -fPIC -I. $< $(LDLIBS) -o $@
