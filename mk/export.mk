# `adaline export` carries its templates inside the program. Its tests simulate with Icarus.
SCALING_RTL := $(wildcard rtl/scaling/*.v)
TEST_PACKAGES += iverilog
# Its time goes to Icarus.
PLAIN_ONLY_TESTS += tests/export/test_vectors.c
$(foreach flavour,$(FLAVOURS) fuzz,$(BUILD)/$(flavour)/host/export/bundle.o): $(wildcard host/export/templates/* host/reference/*/*.h)

RTL_LINTS += lint-scaling
lint-scaling:
	$(foreach file,$(SCALING_RTL),verilator --lint-only -Wall -Irtl/core -Irtl/scaling -Irtl/primitives $(file) &&) true

# The programs that the tests compile need an exported header to be checked against.
table.training := train examples/data/wine.csv --regress --epochs 1
filter.training := filter --input examples/filters/sunspots.csv --ahead 1 --taps 4
vector.training := filter $(addsuffix examples/filters/sunspots.csv,--input= --desired=) --taps 4 --update-delay 1
$(BUILD)/export/%/model.h: $(BUILD)/adaline
	@mkdir -p $(@D)
	@$< $($*.training) -o $(@D)/model.json > /dev/null 2>&1 && $< export $(@D)/model.json -o $(@D) > /dev/null
$(foreach kind,table filter vector,\
    $(eval $(BUILD)/tidy/tests/export/run_$(kind).c.ok: $(BUILD)/export/$(kind)/model.h)\
    $(eval $(BUILD)/tidy/tests/export/run_$(kind).c.ok: private FILE_FLAGS = -isystem $(BUILD)/export/$(kind)))
