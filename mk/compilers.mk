# `make compilers` builds the programs, and compiles the C of every test, with GCC and with Clang.
# The drivers of exported headers are left to the tests, which write those headers, and the LiteX
# firmware to its cross-compiler.
EVERY_SOURCE := $(filter-out tests/export/run_% examples/litex/%,$(call sources,tests examples,*.c))

.PHONY: compilers every-object
every-object: programs $(call objects,plain,$(EVERY_SOURCE))

# Clang's warnings do not depend on optimising, and one board's simulator has all of our C++ in it.
compilers: ## Build everything, tests too, with GCC and with Clang; any warning fails
	@$(INSTALL_PACKAGES) $(BUILD_PACKAGES) $(TEST_PACKAGES) $(LINT_PACKAGES) clang
	@+$(SUBMAKE) every-object
	@+$(SUBMAKE) every-object BUILD=$(BUILD)/clang CC=clang CXX=clang++ CFLAGS=-O0 CXXFLAGS=-O0 \
	    SIM_BOARDS=icebreaker SIM_OPTIMISE=-O0
