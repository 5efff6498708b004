# Speed and accuracy figures. The peers' Python packages are Debian's, so they need Debian's Python.
FIGURE_PACKAGES := dataset-fashion-mnist python3-sklearn python3-pandas
TABLE_PACKAGES := r-base-core r-cran-mass r-cran-mlbench r-cran-kernlab
BENCH_PACKAGES := libliquid-dev libfann-dev time git r-cran-kohonen iverilog
ECHO_PACKAGES := libspeexdsp-dev pocketsphinx-testdata alsa-utils libcmocka-dev
LINT_PACKAGES += libliquid-dev libfann-dev libspeexdsp-dev
SYSTEM_PYTHON ?= /usr/bin/python3

$(BUILD)/plain/tests/bench/peers.o: FILE_FLAGS += -O3 -march=native -ffast-math
$(BUILD)/plain/tests/bench/workload: $(call objects,plain,tests/bench/workload.c tests/bench/peers.c) $(BUILD)/plain/libadaline.a
	$(call link,plain,-lliquid -lfloatfann)

# A later SpeexDSP may be better, which is no fault of ours.
$(BUILD)/plain/tests/bench/echo.o: FILE_FLAGS += $(shell pkg-config --atleast-version=1.2.2 speexdsp && echo -DLATER_SPEEX)
$(BUILD)/plain/tests/bench/echo: %: %.o $(BUILD)/plain/libsupport.a $(BUILD)/plain/libadaline.a
	$(call link,plain,-lspeexdsp -lcmocka)

$(addprefix $(BUILD)/plain/tests/bench/,store limits governor_limits): %: %.o $(BUILD)/plain/libsupport.a $(BUILD)/plain/libadaline.a
	$(call link,plain,-lcmocka)

$(BUILD)/plain/tests/bench/modem: %: %.o $(BUILD)/plain/libsupport.a $(BUILD)/plain/libadaline.a
	$(call link,plain,-lliquid -lcmocka)

# The first release, built from the project's history, for the figures that are measured beside it.
FIRST_RELEASE := f6da84b
RELEASED ?= $(BUILD)/released/build/adaline
$(BUILD)/released/build/adaline:
	mkdir -p $(BUILD)/released
	git archive $(FIRST_RELEASE) | tar -x -C $(BUILD)/released
	$(MAKE) -C $(BUILD)/released BUILD=build SIM_BOARDS=icebreaker build/adaline

.PHONY: bench bench-echo bench-modem bench-limits bench-software bench-learn bench-store accuracy
bench: ## Run cycles and every bench- target; it goes on after a missed goal, and then fails
	@+status=0; for part in cycles $(addprefix bench-,echo modem limits software learn python interfaces store); do \
	    $(MAKE) --no-print-directory $$part || status=1; done; exit $$status

bench-echo: ## Cancel echoes and noise beside SpeexDSP, in simulated rooms
	@$(INSTALL_PACKAGES) $(BUILD_PACKAGES) $(ECHO_PACKAGES)
	@+$(SUBMAKE) $(BUILD)/plain/tests/bench/echo
	@$(BUILD)/plain/tests/bench/echo

bench-modem: ## Equalise seeded channels beside liquid-dsp, and time both
	@$(INSTALL_PACKAGES) $(BUILD_PACKAGES) libliquid-dev libcmocka-dev
	@+$(SUBMAKE) $(BUILD)/plain/tests/bench/modem
	@$(BUILD)/plain/tests/bench/modem

bench-limits: ## Check the limits that the manual gives for the governor, equalisers, noise control and rescaling
	@$(INSTALL_PACKAGES) $(BUILD_PACKAGES) libcmocka-dev alsa-utils
	@+$(SUBMAKE) $(addprefix $(BUILD)/plain/tests/bench/,limits governor_limits)
	@$(BUILD)/plain/tests/bench/limits && $(BUILD)/plain/tests/bench/governor_limits

bench-software: ## Time the reference and the command beside their peers; ONLY names sections
	@$(INSTALL_PACKAGES) $(BUILD_PACKAGES) $(FIGURE_PACKAGES) $(BENCH_PACKAGES)
	@+$(SUBMAKE) $(BUILD)/adaline $(BUILD)/plain/tests/bench/workload $(RELEASED)
	@RELEASED=$(RELEASED) OPENBLAS_NUM_THREADS=1 $(SYSTEM_PYTHON) -B tests/bench/software.py $(BUILD) $(ONLY)

bench-learn: ## Follow steady and changing streams beside scikit-learn's partial_fit, and time it
	@$(INSTALL_PACKAGES) $(BUILD_PACKAGES) $(FIGURE_PACKAGES) $(TABLE_PACKAGES) time
	@+$(SUBMAKE) $(BUILD)/adaline
	@OPENBLAS_NUM_THREADS=1 $(SYSTEM_PYTHON) -B tests/bench/streams.py $(BUILD) $(ONLY)

bench-store: ## Train on Fashion-MNIST from the ULX3S 85F's simulated SDRAM, and time it
	@$(INSTALL_PACKAGES) $(BUILD_PACKAGES) libcmocka-dev dataset-fashion-mnist
	@+$(SUBMAKE) SIM_BOARDS="$(sort $(SIM_BOARDS) ulx3s-85f)" $(BUILD)/plain/tests/bench/store
	@$(BUILD)/plain/tests/bench/store

accuracy: ## Measure accuracy on real data, and compare a Fashion-MNIST epoch in the simulator
	@$(INSTALL_PACKAGES) $(BUILD_PACKAGES) $(FIGURE_PACKAGES) $(TABLE_PACKAGES)
	@+$(SUBMAKE) $(BUILD)/adaline $(VENV)/minisom/installed
	@PYTHONPATH=$$(echo $(VENV)/minisom/lib/*/site-packages) OPENBLAS_NUM_THREADS=1 \
	    $(SYSTEM_PYTHON) -B tests/bench/accuracy.py $(BUILD) $(ONLY)
