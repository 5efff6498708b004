# The LiteX example. One generated design is both simulated at its pins and built for the iCEBreaker.
LITEX := $(BUILD)/litex
LITEX_PYTHON = PYTHONDONTWRITEBYTECODE=1 PYTHONPATH=host/python $(VENV)/litex/bin/python
GATEWARE := $(LITEX)/gateware

.PHONY: example-litex simulate-litex run-litex
example-litex: simulate-litex ## Simulate a LiteX SoC whose firmware trains the core, then build it for the iCEBreaker
	@$(INSTALL_PACKAGES) nextpnr-ice40 fpga-icestorm
	@+$(SUBMAKE) $(GATEWARE)/soc.bin
	@grep -E 'ICESTORM_(LC|RAM|DSP):' $(GATEWARE)/build.log && grep 'Max frequency' $(GATEWARE)/build.log | tail -n 1
	@echo "Built $(GATEWARE)/soc.bin"

simulate-litex:
	@$(INSTALL_PACKAGES) $(BUILD_PACKAGES) gcc-riscv64-unknown-elf yosys
	@+$(SUBMAKE) run-litex

# The design reads its ROM from the current folder.
run-litex: $(LITEX)/simulate
	@cd $(GATEWARE) && $(abspath $< examples/data/wine.csv)

# Trained on one row in 15, so that the SoC has something left to learn.
$(LITEX)/wine.h: $(BUILD)/adaline
	@mkdir -p $(@D)
	@awk 'NR % 15 == 1' examples/data/wine.csv | $< train - --rule rival -o $(@D)/wine.json > /dev/null 2>&1
	@$< export $(@D)/wine.json -o $(@D) --name wine > /dev/null

$(GATEWARE)/soc.v: $(LITEX)/wine.h $(VENV)/litex/installed $(wildcard examples/litex/* driver/peripheral/* model/*) \
    $(addprefix host/python/adaline/,litex.py sources.py) $(CORE_RTL) $(WRAPPER_RTL) $(RTL_HEADERS)
	@echo "LITEX $@"
	@$(LITEX_PYTHON) examples/litex/soc.py $(LITEX) && touch $@

# LiteX's own script, which fails if the clock is not met.
$(GATEWARE)/soc.bin: $(GATEWARE)/soc.v
	@echo "Synthesising, placing and routing; the log is $(@D)/build.log"
	@cd $(@D) && bash build_soc.sh > build.log 2>&1 || { tail build.log >&2; exit 1; }

# The sources are those that LiteX gives Yosys, with Yosys's models of the iCE40's cells. Ours is the PLL.
$(LITEX)/model/Vsoc.h: $(GATEWARE)/soc.v tests/litex/SB_PLL40_PAD.v
	$(call verilate,Vsoc,$(GENERATED_VERILOG) -Wno-MODDUP -Wno-COMBDLY -Irtl/core --top-module soc tests/gatesim/yosys_cells.vlt \
	    $$(awk '/^read_verilog/ { print $$NF }' $(GATEWARE)/soc.ys) tests/litex/SB_PLL40_PAD.v \
	    -DNO_ICE40_DEFAULT_ASSIGNMENTS $(YOSYS_CELLS)/ice40/cells_sim.v)
$(LITEX)/model/pins.o: $(LITEX)/model/Vsoc.h tests/litex/pins.cpp tests/litex/pins.h
	$(call compile_verilated,-O1 -include tests/litex/pins.cpp)
$(LITEX)/simulate: $(BUILD)/plain/tests/litex/simulate.o $(LITEX)/model/pins.o $(BUILD)/plain/libadaline.a
	$(call link,plain)

LITEX_CHECKER := $(BUILD)/plain/tests/litex/simulate.o $(BUILD)/tidy/tests/litex/simulate.c.ok
$(LITEX_CHECKER): $(LITEX)/wine.h
$(LITEX_CHECKER): private FILE_FLAGS = -isystem $(LITEX)

# These need LiteX's generated files, so `make lint` and `make compilers` leave them to `lint-litex`.
NEEDS_LITEX := $(wildcard examples/litex/*.c) tests/litex/pins.cpp
LITEX_SOC = $(wildcard $(VENV)/litex/lib/*/site-packages/litex/soc)
.PHONY: lint-litex
lint-litex: ## Run clang-tidy on the LiteX example's firmware
	@$(INSTALL_PACKAGES) $(BUILD_PACKAGES) $(LINT_PACKAGES) gcc-riscv64-unknown-elf yosys
	@+$(SUBMAKE) $(NEEDS_LITEX:%=$(BUILD)/tidy/%.ok)
$(NEEDS_LITEX:%=$(BUILD)/tidy/%.ok): $(LITEX)/model/Vsoc.h
$(BUILD)/tidy/tests/litex/pins.cpp.ok: private FILE_FLAGS = $(VERILATED_FLAGS) -isystem $(LITEX)/model
$(BUILD)/tidy/examples/litex/%: private FILE_FLAGS = --target=riscv32 -ffreestanding \
    $(addprefix -isystem ,$(LITEX) $(LITEX_SOC)/cores/cpu/serv $(LITEX_SOC)/software/include)
