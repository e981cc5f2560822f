# `make compile-checks` and `make footprint`: see README.md in this folder.

.PHONY: compile-checks footprint
compile-checks:
	@sh tests/compile/check.sh $(BUILD)/compile

footprint:
	@sh tests/compile/footprint.sh $(BUILD)/footprint
