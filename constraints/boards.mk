# One entry a board. The bitstream, the simulator and the virtual board are all built from it.
BOARDS := icebreaker icesugar ulx3s-12f ulx3s-25f ulx3s-45f ulx3s-85f ecpix5-85f

# Every board has each feature but CHECKS, whose work the driver does.
include constraints/rules.mk
EVERYTHING := RULES=$(ALL_RULES) FEATURES=15
icebreaker.core := LANES=8 PORT_LANES=1 WEIGHT_WORDS=256 INPUT_WORDS=128 MAX_DELAY=511 DEEP=0 $(EVERYTHING)
ulx3s-12f.core  := LANES=8 PORT_LANES=2 WEIGHT_WORDS=512 INPUT_WORDS=256 MAX_DELAY=1023 DEEP=1 $(EVERYTHING)
ulx3s-25f.core  := LANES=24 PORT_LANES=4 WEIGHT_WORDS=512 INPUT_WORDS=256 MAX_DELAY=2047 DEEP=1 $(EVERYTHING)
ulx3s-45f.core  := LANES=48 PORT_LANES=6 WEIGHT_WORDS=512 INPUT_WORDS=256 MAX_DELAY=4095 DEEP=1 $(EVERYTHING)
ulx3s-85f.core  := LANES=132 PORT_LANES=12 WEIGHT_WORDS=512 INPUT_WORDS=256 MAX_DELAY=4095 DEEP=1 $(EVERYTHING)
ecpix5-85f.core := $(ulx3s-85f.core)

# An iCE40 board may share its rules out among up to four images, and powers up in the first.
# BOARD/IMAGE.core overrides some of the board's parameters. Each image has its own seed.
icebreaker.images       := layers filters modems maps
icebreaker/layers.core  := RULES=$(RULES_WITH_INPUT_LAYERS) MAX_DELAY=0
icebreaker/layers.seed  := 1
icebreaker/filters.core := RULES=$(RULES_WITH_INPUT_LINE)
# A signal passes through once, so a sample store would only fill the chip.
icebreaker/filters.store := 0
icebreaker/filters.seed := 1
# Eight lanes would fill the chip, and four keep up with the line.
icebreaker/modems.core  := RULES=$(RULES_WITH_INPUT_LINES) LANES=4 WEIGHT_WORDS=512 INPUT_WORDS=256
icebreaker/modems.seed  := 1
icebreaker/maps.core    := RULES=$(RULES_WITH_INPUT_UNITS) MAX_DELAY=0
icebreaker/maps.seed    := 3
# The square root's own copy of the bits that it reads; scripts/copy_register.py says why.
icebreaker/maps.copy    := search.inverse_best rooter

# like      another board, which gives every setting and image that this one leaves out
# top       the module in rtl/boards, and the pin file in constraints/, without `adaline_`
# device    nextpnr's options for the chip; synth and pnr hold further options for Yosys and nextpnr
# floorplan a script that fixes blocks in the netlist, if nextpnr needs the help
# limits    the cells that the chip really has, where nextpnr would allow more
# memory_kb 12 KB for the link's buffers, and the rest for the sample store
# sdram     1 if the store is in the board's SDRAM instead
# baud      the line's top rate
# loader    openFPGALoader's options
# usb       the FTDI chip, and the interface that carries the UART; empty if the board is a plain serial port
# early_loader, early_usb  the same for earlier revisions that have another chip
# product   how the USB product string starts, if it tells the board from other FTDI devices
icebreaker.top           := icebreaker
icebreaker.family        := ice40
icebreaker.device        := --up5k --package sg48
icebreaker.oscillator_hz := 12000000
icebreaker.clock_hz      := 48000000
icebreaker.baud          := 6000000
icebreaker.memory_kb     := 128
icebreaker.loader        := -b ice40_generic --write-flash
icebreaker.usb           := FT2232H 1
icebreaker.product       := iCEBreaker

icesugar.like    := icebreaker
icesugar.pins    := constraints/icesugar.pcf
icesugar.loader  :=
icesugar.usb     :=
icesugar.product :=
icesugar/layers.seed := 2

ulx3s-25f.top           := ulx3s
ulx3s-25f.family        := ecp5
ulx3s-25f.device        := --25k --package CABGA381 --speed 6
ulx3s-25f.oscillator_hz := 25000000
ulx3s-25f.clock_hz      := 100000000
ulx3s-25f.baud          := 3000000
ulx3s-25f.memory_kb     := 16
ulx3s-25f.sdram         := 1
ulx3s-25f.seed          := 1
ulx3s-25f.loader        := -b ulx3s
ulx3s-25f.usb           := FT231X 0
ulx3s-25f.product       := ULX3S FPGA 25K

ulx3s-12f.like    := ulx3s-25f
ulx3s-12f.device  := --12k --package CABGA381 --speed 6
ulx3s-12f.limits  := TRELLIS_COMB=12144 TRELLIS_FF=12144 DP16KD=32 MULT18X18D=28
ulx3s-12f.product := ULX3S FPGA 12K

ulx3s-45f.like    := ulx3s-25f
ulx3s-45f.device  := --45k --package CABGA381 --speed 6
ulx3s-45f.product := ULX3S FPGA 45K

ulx3s-85f.like      := ulx3s-25f
ulx3s-85f.device    := --85k --package CABGA381 --speed 6
ulx3s-85f.floorplan := scripts/floorplan_85f.py --every-ram
ulx3s-85f.seed      := 12
ulx3s-85f.product   := ULX3S FPGA 85K

ecpix5-85f.top           := ecpix5
ecpix5-85f.family        := ecp5
ecpix5-85f.device        := --um5g-85k --package CABGA554 --speed 8
ecpix5-85f.floorplan     := scripts/floorplan_85f.py
ecpix5-85f.oscillator_hz := 100000000
ecpix5-85f.clock_hz      := 112500000
ecpix5-85f.baud          := 6000000
ecpix5-85f.memory_kb     := 88
ecpix5-85f.seed          := 11
ecpix5-85f.loader        := -c ft4232
ecpix5-85f.usb           := FT4232H 2
ecpix5-85f.early_loader  := -b ecpix5
ecpix5-85f.early_usb     := FT2232H 1
ecpix5-85f.product       :=

# $(call inherit,BOARD,VARIABLE OF THE BOARD THAT IT IS LIKE)
inherit = $(eval $(patsubst $($1.like)%,$1%,$2) ?= $$($2))
$(foreach board,$(BOARDS),$(if $($(board).like),\
    $(foreach setting,$(filter $($(board).like).% $($(board).like)/%,$(.VARIABLES)),$(call inherit,$(board),$(setting)))))
