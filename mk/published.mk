# The sizes and routed limits in docs/figures.md hold for this project's tools and parameters. A
# user's build may have others, so only targets that are meant as checks compare with the page.
# $(call check_published,NAME,NEXTPNR'S LOG) takes further options after it.
check_published = python3 scripts/check_published.py docs/figures.md $1 $2
# $(call check_published_in,NAME,FOLDER), where check_bitstream.py has left its verdict.
check_published_in = $(call check_published,$1,$2/nextpnr.log) --timing $2/timing.txt

.PHONY: check-size check-litex-size
check-size: bitstream ## Build BOARD's bitstream; fails if it is larger or slower than published
	@status=0; $(foreach image,$(IMAGES),$(call check_published_in,$(image),$(BUILD)/$(image)) || status=1;) exit $$status

check-litex-size: example-litex ## The same for the LiteX example
	@$(call check_published,litex,$(GATEWARE)/build.log)
