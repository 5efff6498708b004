# The design as an entry like those of constraints/boards.mk, for `make flash BOARD=icebreaker-audio`.
icebreaker-audio.board    := icebreaker
icebreaker-audio.clock_hz := 48000000
icebreaker-audio.module   := audio
icebreaker-audio.sources  := examples/audio/audio.v examples/audio/i2s.v examples/canceller/canceller.v $(CORE_RTL)
icebreaker-audio.pins     := examples/audio/audio.pcf
icebreaker-audio.core     := LANES=8
icebreaker-audio.seed     := 1
$(foreach name,family device oscillator_hz loader usb,$(eval icebreaker-audio.$(name) := $(icebreaker.$(name))))
