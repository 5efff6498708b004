# adaline_lms: its tests, and the three sizes of tests/lms/sizes.c, routed and simulated as netlists.
LMS_RTL := $(wildcard rtl/lms/*.v rtl/primitives/*.v) $(addprefix rtl/core/adaline_,adder_tree.v decision.v narrow.v step.v)
LMS_RIG := tests/lms/script.c tests/lms/sizes.c
$(foreach flavour,$(FLAVOURS),$(eval \
    $(patsubst %.c,$(BUILD)/$(flavour)/%,$(wildcard tests/lms/test_*.c)): $(call objects,$(flavour),$(LMS_RIG))))
# Their time goes to Icarus, or to the reference.
PLAIN_ONLY_TESTS += tests/lms/test_lockstep.c tests/lms/test_convergence.c

# board    whose chip it is routed on
# goals    the options of scripts/check_lms.py
# samples  in each stretch of the netlist's script
# synth and floorplan are as in constraints/boards.mk
lms.small.board   := icebreaker
lms.small.mhz     := 48
lms.small.goals   := --least-rate 91e3 ICESTORM_LC=500 ICESTORM_RAM=3 ICESTORM_DSP=1
lms.small.samples := 12
lms.audio.board   := icebreaker
lms.audio.mhz     := 48
lms.audio.goals   := --least-rate 6e6 ICESTORM_DSP=8
lms.audio.samples := 40
lms.fast.board    := ecpix5-85f
lms.fast.mhz      := 230
lms.fast.goals    := --least-rate 230e6 MULT18X18D=60
lms.fast.samples  := 24
# Block RAM is too slow for this clock.
lms.fast.synth    := -nobram
lms.fast.floorplan := scripts/floorplan_lms.py
LMS_SIZES ?= small audio fast
LMS_SEEDS = $(or $(SEEDS),1 2 3)

LMS := $(BUILD)/lms
LMS_FAMILY = $($(lms.$*.board).family)
ice40.lms_synth = $(ice40.synth)
ecp5.lms_synth := synth_ecp5 -nodsp -nowidelut

.PHONY: route-lms $(LMS_SIZES:%=route-lms-%) $(LMS_SIZES:%=simulate-lms-%)
route-lms: ## Route three sizes of adaline_lms against their goals, and compare each netlist with the reference
	@$(INSTALL_PACKAGES) $(BUILD_PACKAGES) yosys iverilog python3
	@+$(SUBMAKE) --output-sync=target $(LMS_SIZES:%=route-lms-%) $(LMS_SIZES:%=simulate-lms-%)

$(LMS)/write_size: $(call objects,plain,tests/lms/write_size.c $(LMS_RIG) host/export/folding.c $(wildcard model/*.c host/reference/*.c))
	@mkdir -p $(@D)
	$(call link,plain)

$(LMS)/%/clocks.txt: $(LMS)/write_size mk/lms.mk
	@mkdir -p $(@D) && cd $(@D) && ../write_size $* $(lms.$*.samples) > $(@F)

# The filter is synthesised as a module of its own, so the netlist that is simulated is the one that is routed.
$(LMS)/%/netlist.json: $(LMS)/%/clocks.txt $(LMS_RTL) $(RTL_HEADERS) tests/lms/sized_lms.v tests/lms/harness.v \
    $(lms.fast.floorplan)
	@echo "SYNTH $@"
	@yosys -q -l $(@D)/yosys.log -p 'read_verilog -defer -Irtl/core $(LMS_RTL)' \
	    -p 'read_verilog -sv -I$(@D) -DLMS_FAMILY="$(LMS_FAMILY)" $(filter tests/%,$^)' \
	    -p '$($(LMS_FAMILY).lms_synth) $(lms.$*.synth) -top harness; design -save whole' \
	    -p 'hierarchy -top sized_lms; write_json $(@D)/filter.json; design -load whole; $(FLATTEN_ALL); opt_clean; write_json $@'
	@$(CHECK_BITSTREAM) netlist $@ --lanes 1
	$(if $(lms.$*.floorplan),python3 -B $(lms.$*.floorplan) $@)

$(LMS)/%/timing.txt: $(LMS)/%/netlist.json $(ice40.tools) $(ecp5.tools)
	@for seed in $(LMS_SEEDS); do \
	    echo "Placing and routing $* with seed $$seed"; \
	    (cd $(@D) && $($(LMS_FAMILY).nextpnr) $($(lms.$*.board).device) --freq $(lms.$*.mhz) --placer static --seed $$seed \
	        -q -l nextpnr.log --json netlist.json --report report.json --sdf delays.sdf) && \
	    $(CHECK_BITSTREAM) timing $(@D)/report.json --clock-hz $(lms.$*.mhz)000000 --sdf $(@D)/delays.sdf > $@ && exit 0; \
	done; exit 1

$(LMS_SIZES:%=route-lms-%): route-lms-%: $(LMS)/%/timing.txt
	@echo "$*: $$(cat $<)"
	@printf '$*: ' && python3 scripts/check_lms.py $(<D)/report.json --clocks-a-sample $$(cat $(<D)/clocks.txt) $(lms.$*.goals)
	@$(call check_published_in,$*,$(<D))

$(LMS_SIZES:%=simulate-lms-%): simulate-lms-%: $(LMS)/%/netlist.json
	@python3 tests/gatesim/ecp5_buses.py < $(<D)/filter.json > $(<D)/buses.json
	@yosys -q -p 'read_json $(<D)/buses.json; $($(LMS_FAMILY).stand_ins); $(AS_VERILOG) $(<D)/gates.v'
	@iverilog -g2012 -I$(<D) -s bench -o $(<D)/bench.vvp tests/lms/bench.v $(<D)/gates.v $($(LMS_FAMILY).cells)
	@printf '$*: ' && cd $(<D) && vvp -n bench.vvp

RTL_LINTS += lint-lms
LMS_LINTED := TAPS=1 TAPS=2048 TAPS=29,MULTIPLIERS=8,UPDATE_DELAY=4,DELAY=9,RATE=171,BLIND=1 TAPS=3,COMPLEX=1,UPDATE_DELAY=1 \
    TAPS=7,COMPLEX=1,MULTIPLIERS=56,UPDATE_DELAY=27,DECISIONS=1,BLIND=1
.PHONY: lint-lms
lint-lms: $(LMS)/small/clocks.txt
	verilator --lint-only -Wall -Irtl/core -I$(<D) --top-module harness tests/lms/harness.v tests/lms/sized_lms.v $(LMS_RTL)
	for size in $(LMS_LINTED); do \
	    verilator --lint-only -Wall -Irtl/core --top-module adaline_lms $$(echo ,$$size | sed 's/,/ -G/g') $(LMS_RTL) || exit 1; \
	done
