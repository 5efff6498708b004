# The bare-metal driver's tests, on a Verilated adaline_wishbone.
PERIPHERAL := $(BUILD)/peripheral
PERIPHERAL_SIZE = LANES=4 PORT_LANES=2 WEIGHT_WORDS=64 INPUT_WORDS=32 MAX_DELAY=7 FRAMED=1 TIMEOUT=3000 $(WHOLE)

$(PERIPHERAL)/Vwishbone.h: $(WRAPPER_RTL) $(CORE_RTL) $(RTL_HEADERS) mk/peripheral.mk mk/verilator.mk
	$(call verilate,Vwishbone,$(SHORT_FUNCTIONS) -Irtl/core --top-module adaline_wishbone \
	    $(addprefix -G,$(PERIPHERAL_SIZE)) $(filter %.v,$^))
$(PERIPHERAL)/pins.o: $(PERIPHERAL)/Vwishbone.h tests/peripheral/pins.cpp tests/peripheral/pins.h
	$(call compile_verilated,-O1 -include tests/peripheral/pins.cpp)

$(foreach flavour,$(FLAVOURS),$(eval $(BUILD)/$(flavour)/tests/peripheral/test_driver: \
    $(BUILD)/$(flavour)/tests/peripheral/board.o $(PERIPHERAL)/pins.o))
PERIPHERAL_BOARD := $(FLAVOURS:%=$(BUILD)/%/tests/peripheral/board.o) $(BUILD)/tidy/tests/peripheral/board.c.ok
$(PERIPHERAL_BOARD): mk/peripheral.mk
$(PERIPHERAL_BOARD): FILE_FLAGS = $(addprefix -D,$(filter LANES=% WEIGHT_WORDS=% TIMEOUT=%,$(PERIPHERAL_SIZE)))
$(BUILD)/tidy/tests/peripheral/pins.cpp.ok: $(PERIPHERAL)/Vwishbone.h
$(BUILD)/tidy/tests/peripheral/pins.cpp.ok: private FILE_FLAGS = $(VERILATED_FLAGS) -isystem $(PERIPHERAL)
