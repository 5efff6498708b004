# The bare core, Verilated at each size that tests/core drives at its ports.
CORES := lanes1 lanes3 lanes8 lanes32 deep3 filter1 filters5 layers4 maps2 deep24 deep132
WHOLE := RULES=$(ALL_RULES) FEATURES=31
lanes1.size  := LANES=1 PORT_LANES=1 WEIGHT_WORDS=512 INPUT_WORDS=256 MAX_DELAY=3 $(WHOLE)
lanes3.size  := LANES=3 PORT_LANES=3 WEIGHT_WORDS=128 INPUT_WORDS=128 MAX_DELAY=15 FRAMED=1 $(WHOLE)
lanes8.size  := $(icebreaker.core)
lanes32.size := LANES=32 PORT_LANES=2 WEIGHT_WORDS=128 INPUT_WORDS=64 MAX_DELAY=63 $(WHOLE)
deep3.size   := LANES=3 PORT_LANES=1 WEIGHT_WORDS=256 INPUT_WORDS=64 MAX_DELAY=7 DEEP=1 FRAMED=1 $(WHOLE)
filter1.size := LANES=1 PORT_LANES=1 WEIGHT_WORDS=256 INPUT_WORDS=256 MAX_DELAY=0 RULES=16 FEATURES=0
filters5.size := LANES=5 PORT_LANES=1 WEIGHT_WORDS=64 INPUT_WORDS=32 MAX_DELAY=3 RULES=544 FEATURES=24
layers4.size := LANES=4 PORT_LANES=1 WEIGHT_WORDS=64 INPUT_WORDS=32 RULES=71 FEATURES=31
maps2.size   := LANES=2 PORT_LANES=1 WEIGHT_WORDS=64 INPUT_WORDS=32 RULES=$(RULES_WITH_INPUT_UNITS) FEATURES=24
deep24.size  := $(ulx3s-25f.core)
deep132.size := $(ulx3s-85f.core)

RIG_SOURCES := $(addprefix tests/core/,rig.c lockstep.c corners.c flags.c cycles.c governor.c maps.c checks.c)
# $(call core_model_flags,FOLDER,NAME,SIZE)
core_model_flags = -isystem $1 -DMODEL=Vcore_$2 -DMODEL_HEADER='"Vcore_$2.h"' -DMODEL_NAME='"$2"' \
    -D$(filter PORT_LANES=%,$3) -D$(or $(filter FRAMED=%,$3),FRAMED=0)

# $(call core_model_rules,FOLDER,NAME,SIZE,VERILATOR OPTIONS AND SOURCES) make FOLDER/model.o.
define core_model_rules
$1/Vcore_$2.h: $(filter %.v,$4) $(RTL_HEADERS) constraints/boards.mk mk/core.mk mk/verilator.mk
	$$(call verilate,Vcore_$2,$4)
$1/model.o: $1/Vcore_$2.h tests/core/model.cpp tests/core/model.h
	$$(call compile_verilated,-O1 $(call core_model_flags,$1,$2,$3) -include tests/core/model.cpp)
endef
$(foreach core,$(CORES),\
    $(eval $(call core_model_rules,$(BUILD)/cores/$(core),$(core),$($(core).size),$(call core_options,$($(core).size)))))
CORE_MODELS := $(CORES:%=$(BUILD)/cores/%/model.o)

$(foreach flavour,$(FLAVOURS),$(eval \
    $(patsubst %.c,$(BUILD)/$(flavour)/%,$(wildcard tests/core/test_*.c)): \
    $(call objects,$(flavour),$(RIG_SOURCES)) $(CORE_MODELS)))

# Any set of models links with these into a program.
RIG_PARTS := $(call objects,plain,$(RIG_SOURCES)) $(BUILD)/plain/libsupport.a $(BUILD)/plain/libadaline.a
$(BUILD)/cycle_table: $(BUILD)/plain/tests/core/cycle_table.o $(CORE_MODELS) $(RIG_PARTS)
	$(call link,plain)
$(BUILD)/estimates: $(BUILD)/plain/tests/core/estimates.o $(patsubst %,$(BUILD)/cores/%/model.o,lanes3 lanes8 deep24) $(RIG_PARTS)
	$(call link,plain,-lcmocka)

# $(call board_core,BOARD): the model of that board's size.
board_core = $(firstword $(foreach core,$(CORES),$(if $(call same_words,$($(core).size),$($1.core)),$(core))))

# One board of each size and clock that has such a model.
CYCLE_BOARDS := icebreaker ulx3s-25f ulx3s-85f ecpix5-85f

.PHONY: cycles soak
cycles: ## Simulate what each rule costs on the iCEBreaker's, the 25F's and the 85F's cores, and check the manual's estimates
	@$(INSTALL_PACKAGES) $(BUILD_PACKAGES) $(TEST_PACKAGES)
	@+$(SUBMAKE) $(BUILD)/cycle_table $(BUILD)/estimates >&2
	@$(foreach board,$(CYCLE_BOARDS),$(BUILD)/cycle_table $(board) $(call board_core,$(board)) $($(board).clock_hz) $($(board).baud) &&) true
	@$(BUILD)/estimates >&2

# The widest core makes updates fastest; the iCEBreaker's has the other pipeline. The number of cases
# and their length each grow as the root of the soak's.
SOAK_SEED ?= 1
SOAK_UPDATES ?= 1e10
# $(call soak,MODEL,SHARE OF THE UPDATES,A LONG CASE'S CLOCKS FOR EACH ROOT UPDATE)
soak = $< $1 $(SOAK_SEED) 1000000 $(shell awk 'BEGIN { printf "%.0f %g", $3 * sqrt($(SOAK_UPDATES)), $2 * $(SOAK_UPDATES) }')
.PHONY: soak-lanes8 soak-deep132 soak-lms
soak: ## Compare SOAK_UPDATES (1e10) weight updates over all rules, and adaline_lms, with the reference
	@$(INSTALL_PACKAGES) $(BUILD_PACKAGES) $(TEST_PACKAGES) iverilog
	@+$(SUBMAKE) --output-sync=target soak-deep132 soak-lanes8 soak-lms

$(BUILD)/cores/%/soak: $(BUILD)/plain/tests/core/soak.o $(BUILD)/cores/%/model.o $(RIG_PARTS)
	$(call link,plain)
soak-lanes8: $(BUILD)/cores/lanes8/soak
	$(call soak,lanes8,0.05,10)
soak-deep132: $(BUILD)/cores/deep132/soak
	$(call soak,deep132,0.95,400)
SOAK_FOLDINGS ?= 300
soak-lms: $(BUILD)/plain/tests/lms/test_lockstep
	LMS_CASES=$(SOAK_FOLDINGS) ADALINE_BUILD=$(abspath $(BUILD))/plain $<

$(BUILD)/tidy/tests/core/model.cpp.ok: $(BUILD)/cores/lanes8/Vcore_lanes8.h
$(BUILD)/tidy/tests/core/model.cpp.ok: FILE_FLAGS = $(VERILATED_FLAGS) \
    $(call core_model_flags,$(BUILD)/cores/lanes8,lanes8,$(lanes8.size))

RTL_LINTS += $(CORES:%=lint-core-%)
lint-core-%:
	verilator --lint-only -Wall $(call core_options,$($*.size))
