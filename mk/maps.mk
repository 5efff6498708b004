.PHONY: example-machine
example-machine: ## Learn a simulated pump's normal readings, and flag a fault
	@$(INSTALL_PACKAGES) $(BUILD_PACKAGES)
	@+$(SUBMAKE) $(BUILD)/adaline
	@mkdir -p $(BUILD)/examples
	@cd $(BUILD)/examples && PATH="$(abspath $(BUILD)):$$PATH" "$(CURDIR)/examples/maps/watch.sh" $(ARGS)

# The worked examples run on the virtual board too.
$(FLAVOURS:%=$(BUILD)/%/tests/cli/test_units.run): $(BUILD)/%/tests/cli/test_units.run: $(BUILD)/%/adaline-virtual-board
