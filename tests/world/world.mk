# The headers here serve the tests of saving and of scale, and the loader's fuzzer.

SANDBOX_HEADERS = $(wildcard tests/world/*.h)
$(filter $(addprefix $(BUILD)/tests/world/,save% scaled%),$(TEST_OBJECTS)): $(SANDBOX_HEADERS)
