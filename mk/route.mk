# Designs that are no board's, each routed in a harness on a UP5K at 48 MHz.
ROUTE_HARNESS := tests/route/adaline_route_harness.v

# $(call route_harness,FOLDER,YOSYS COMMANDS THAT READ THE HARNESS,LANES,NAME). Yosys runs in the folder.
# A design that docs/figures.md lists is given its NAME there, and is held to that row.
define route_harness
cd $1 && yosys -q -p "$2; $(ice40.synth) -top adaline_route_harness; $(FLATTEN_ALL); write_json netlist.json; \
    tee -q -o harness.txt select -list w:inputs w:captured %u %a %ci1:+[Q] t:SB_DFF* %i"
@$(CHECK_BITSTREAM) netlist $1/netlist.json --lanes $3
cd $1 && $(ice40.nextpnr) $(icebreaker.device) --freq 48 --placer static -q -l nextpnr.log \
    --json netlist.json --report report.json --sdf delays.sdf
@grep -E 'ICESTORM_(LC|RAM|DSP): ' $1/nextpnr.log
@echo "The harness's flip-flops hold $$(wc -l < $1/harness.txt) of those logic cells."
@$(CHECK_BITSTREAM) timing $1/report.json --clock-hz 48000000 --sdf $1/delays.sdf > $1/timing.txt && cat $1/timing.txt
@$(if $4,$(call check_published_in,$4,$1) --harness $$(wc -l < $1/harness.txt))
endef

# The bare core, at one of the sizes in mk/core.mk: by default the smallest useful one. Two more
# sizes show what lanes and weight decay add to it.
CORE ?= filter1
PUBLISHED_CORES := filter1 filter4 leaky4
filter4.size = LANES=4 $(filter-out LANES=%,$(filter1.size))
leaky4.size = FEATURES=1 $(filter-out FEATURES=%,$(filter4.size))
.PHONY: route-core run-route-core
route-core: ## Route the bare core of size CORE on a UP5K at 48 MHz, and give its size
	@$(INSTALL_PACKAGES) yosys python3
	@+$(SUBMAKE) run-route-core

run-route-core: $(ice40.tools)
	@mkdir -p $(BUILD)/route/$(CORE) && ln -sfn $(CURDIR)/rtl $(CURDIR)/tests -t $(BUILD)/route/$(CORE)
	$(call route_harness,$(BUILD)/route/$(CORE),$(call read_core,$($(CORE).size),$(ROUTE_HARNESS),adaline_route_harness),$(call size_value,LANES,$($(CORE).size)),$(filter $(CORE),$(PUBLISHED_CORES)))

# Exports. Each is also synthesised alone, to show that its netlist starts up trained, even when
# it is given a sample before its block RAM is ready.
SUNSPOTS := --input $(CURDIR)/examples/filters/sunspots.csv
wine.makes := train $(CURDIR)/examples/data/wine.csv
wine.vectors := --data few.csv
wine.rows := head -n 9 $(CURDIR)/examples/data/wine.csv
wine.ports := DATA_BITS=32 USER_BITS=18
offsets.vectors := $(SUNSPOTS) $(subst input,desired,$(SUNSPOTS))
offsets.makes := filter $(offsets.vectors) --delay -1 --taps 12 --offsets remove --guard 4
offsets.ports := DATA_BITS=64 USER_BITS=1 OUTPUT_BITS=133
changes.makes := filter $(SUNSPOTS) --ahead 3 --taps 12 --changes yes
changes.vectors := $(SUNSPOTS)
changes.ports := DATA_BITS=32 USER_BITS=1 OUTPUT_BITS=133
# The rest are only simulated.
governed.makes := filter $(offsets.vectors) --delay -1 --taps 12 --offsets remove --leak 1e-5
governed.vectors := --input few.csv --desired few.csv
governed.rows := head -n 9 $(CURDIR)/examples/filters/sunspots.csv
# These two have scales and a lag that are large enough to go into block RAM.
scales.makes := $(wine.makes) --products --epochs 1
scales.vectors := --data few.csv
scales.rows := head -n 2 $(CURDIR)/examples/data/wine.csv
lag.makes := filter $(SUNSPOTS) --ahead 24 --taps 4 --changes yes
lag.vectors := --input few.csv
lag.rows := head -n 31 $(CURDIR)/examples/filters/sunspots.csv
ROUTED_EXPORTS := $(addprefix route-export-,wine offsets changes)
SIMULATED_EXPORTS := $(ROUTED_EXPORTS:route-%=simulate-%) simulate-export-scales simulate-export-lag simulate-export-governed
EXPORT_LANES := 2

.PHONY: route-exports $(ROUTED_EXPORTS) $(SIMULATED_EXPORTS)
route-exports: ## Simulate six exports' netlists from power-up, and route three on a UP5K at 48 MHz
	@$(INSTALL_PACKAGES) $(BUILD_PACKAGES) yosys iverilog python3
	@+$(SUBMAKE) --output-sync=target $(ROUTED_EXPORTS) $(SIMULATED_EXPORTS)

EXPORTED = $(BUILD)/route/$*
$(SIMULATED_EXPORTS): simulate-export-%: $(BUILD)/adaline
	@mkdir -p $(EXPORTED) && ln -sfn $(CURDIR)/rtl $(CURDIR)/tests -t $(EXPORTED)
	@cd $(EXPORTED) && $(if $($*.rows),$($*.rows) > few.csv &&) \
	    $(abspath $<) $($*.makes) -o model.json > /dev/null && \
	    $(abspath $<) export model.json -o . --lanes $(EXPORT_LANES) $($*.vectors) > /dev/null
	@cd $(EXPORTED) && yosys -q -p '$(call read_core,FAMILY="ice40",$(SCALING_RTL) model_top.v,model_top)' \
	    -p '$(ice40.synth) -top model_top; $(ice40.stand_ins); $(AS_VERILOG) gates.v'
	@cd $(EXPORTED) && iverilog -g2012 -s model_testbench model_testbench.v gates.v $(ice40.cells) && vvp -n a.out

$(ROUTED_EXPORTS): route-export-%: simulate-export-% $(ice40.tools)
	@$(call route_harness,$(EXPORTED),verilog_defines -DEXPORTED $(if $(filter OUTPUT_BITS=%,$($*.ports)),-DWIDE_OUTPUT); \
	    $(call read_core,$($*.ports),$(SCALING_RTL) model_top.v $(ROUTE_HARNESS),adaline_route_harness),$(EXPORT_LANES),$*)

RTL_LINTS += lint-route-harness
.PHONY: lint-route-harness
lint-route-harness:
	verilator --lint-only -Wall -Irtl/core --top-module adaline_route_harness -GFAMILY='"generic"' $(ROUTE_HARNESS) $(CORE_RTL)
