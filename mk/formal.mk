# Each tests/formal/NAME.v is one proof, with top module NAME. It may use any module of the core, its
# wrappers or the link. Every assertion is proved for all time, and every cover must be reached.
PROOFS := $(basename $(notdir $(wildcard tests/formal/*.v)))
PROOF_RTL := $(addprefix tests/formal/support/,bus_master.v any_core.v checked_queue.v) $(SYSTEM_RTL) $(WRAPPER_RTL)

.PHONY: formal run-formal
formal: ## Prove the properties in tests/formal, without a depth bound
	@$(INSTALL_PACKAGES) yosys
	@+$(SUBMAKE) --output-sync=target run-formal

run-formal: $(PROOFS:%=$(BUILD)/formal/%.proved)
$(BUILD)/formal/%.proved: tests/formal/%.v $(wildcard tests/formal/support/*) $(PROOF_RTL) $(RTL_HEADERS) tests/formal/prove.sh
	@mkdir -p $(@D)
	@tests/formal/prove.sh $(@D) $* $(SYSTEM_INCLUDES) $< $(PROOF_RTL)
	@touch $@

RTL_LINTS += $(PROOFS:%=lint-proof-%)
lint-proof-%:
	verilator --lint-only -Wall -Wno-UNUSEDSIGNAL -Wno-UNDRIVEN -Wno-PINCONNECTEMPTY $(SYSTEM_INCLUDES) \
	    --top-module $* tests/formal/$*.v $(PROOF_RTL)
