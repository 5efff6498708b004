/* The scripts that judge a routed design must refuse what nextpnr lets through. */
#include "tests/support/cli.h"

#include <glib.h>

#define CHECK "python3 tests/../scripts/check_bitstream.py "
#define INPUT_REGISTERS "\"A_REG\": \"1\", \"B_REG\": \"1\""
#define OUTPUTS(select) "\"TOPOUTPUT_SELECT\": \"" select "\", \"BOTOUTPUT_SELECT\": \"" select "\""

static void write_netlist(const char *type, const char *parameters) {
    g_autofree char *text = g_strdup_printf(
        "{\"modules\": {\"m\": {\"attributes\": {\"top\": 1}, \"cells\": {\"dsp\": {"
        "\"type\": \"%s\", \"parameters\": {%s},"
        "\"connections\": {\"A\": [2], \"B\": [3], \"C\": [\"0\"]}}}}}}",
        type, parameters);
    write_text("netlist.json", text);
}

static void multipliers_need_their_registers(void **state) {
    (void)state;
    write_netlist("SB_MAC16", INPUT_REGISTERS "," OUTPUTS("01"));
    run_ok(CHECK "netlist netlist.json --lanes 1");
    run_fails(1, "only 1 DSP", CHECK "netlist netlist.json --lanes 2");
    write_netlist("SB_MAC16", "\"A_REG\": \"1\"," OUTPUTS("01"));
    run_fails(1, "no register on B", CHECK "netlist netlist.json --lanes 1");
    write_netlist("SB_MAC16", INPUT_REGISTERS "," OUTPUTS("11"));
    run_fails(1, "no register on TOPOUTPUT", CHECK "netlist netlist.json --lanes 1");
    write_netlist("MULT18X18D", "\"REG_INPUTA_CLK\": \"CLK0\", \"REG_INPUTB_CLK\": \"CLK0\"");
    run_fails(1, "no register on OUTPUT", CHECK "netlist netlist.json --lanes 1");
}

/* Two paths into one flip-flop: from a DSP, and a 20 ns one from a logic cell. */
static void write_timing(int dsp_path_ps) {
    g_autofree char *sdf = g_strdup_printf(
        "(INTERCONNECT dsp/O_0 end/I0 (0:0:%d)\n(INTERCONNECT end/O end/I1 (0:0:18000)\n"
        "(CELLTYPE \"ICESTORM_DSP\")\n(INSTANCE dsp)\n(IOPATH CLK O_0 (0:0:100)\n"
        "(CELLTYPE \"ICESTORM_LC\")\n(INSTANCE end)\n(IOPATH CLK O (0:0:1000)\n"
        "(SETUPHOLD (posedge I0) (posedge CLK) (0:0:1000)\n"
        "(SETUPHOLD (posedge I1) (posedge CLK) (0:0:1000)\n",
        dsp_path_ps - 1100);
    write_text("delays.sdf", sdf);
    write_text("report.json", "{\"fmax\": {\"clk\": {\"achieved\": 50, \"constraint\": 48}}}");
}

#define TIMING CHECK "timing report.json --sdf delays.sdf --clock-hz "

static void only_paths_from_a_dsp_pay_its_delay(void **state) {
    (void)state;
    write_timing(18900);
    assert_contains(run_ok(TIMING "48000000").out, "paths from DSPs 48.08 MHz");
    write_timing(19000);
    run_fails(1, "Misses 48 MHz", TIMING "48000000");
}

static void the_slower_of_the_report_and_the_delay_file_counts(void **state) {
    (void)state;
    write_timing(1100);
    write_text("report.json", "{\"fmax\": {\"clk\": {\"achieved\": 52, \"constraint\": 51}}}");
    run_fails(1, "its delay file 50.00 MHz", TIMING "51000000");
    write_text("report.json", "{\"fmax\": {\"clk\": {\"achieved\": 49, \"constraint\": 48}}}");
    run_fails(1, "reads as 50.00 MHz", TIMING "48000000");
}

static void a_small_chip_keeps_to_its_own_cells(void **state) {
    (void)state;
    write_text("report.json", "{\"fmax\": {\"clk\": {\"achieved\": 50, \"constraint\": 48}},"
                              "\"utilization\": {\"DP16KD\": {\"used\": 33, \"available\": 56}}}");
    run_ok(CHECK "timing report.json --clock-hz 48000000 --limits DP16KD=33");
    run_fails(1, "33 DP16KD, and may have only 32",
              CHECK "timing report.json --clock-hz 48000000 --limits DP16KD=32");
}

static void write_ram_timing(int output_ps) {
    g_autofree char *sdf =
        g_strdup_printf("(INTERCONNECT ram/DOB0 end/DI (0:0:%d)\n"
                        "(CELLTYPE \"DP16KD\")\n(INSTANCE ram)\n(IOPATH CLKB DOB0 (0:0:%d)\n"
                        "(CELLTYPE \"TRELLIS_FF\")\n(INSTANCE end)\n(SETUPHOLD (posedge DI) "
                        "(posedge CLK) (0:0:0)\n",
                        6250 - output_ps, output_ps);
    write_text("delays.sdf", sdf);
    write_text("report.json", "{\"fmax\": {\"clk\": {\"achieved\": 160, \"constraint\": 150}}}");
}

static void block_ram_is_charged_at_least_its_true_delay(void **state) {
    (void)state;
    write_ram_timing(5830);
    assert_contains(run_ok(TIMING "150000000").out, "paths from block RAMs 160.00 MHz");
    write_ram_timing(1420);
    run_fails(1, "paths from block RAMs 110.01 MHz", TIMING "150000000");
}

static void the_files_must_describe_this_clock_and_this_design(void **state) {
    (void)state;
    write_timing(10000);
    run_fails(1, "PLL", TIMING "47000000");
    write_timing(25000);
    run_fails(1, "but nextpnr reported", TIMING "48000000");
}

#define PUBLISHED "python3 tests/../scripts/check_published.py page.md %s nextpnr.log"

static void write_log(int cells, int blocks, int dsps, int megahertz) {
    g_autofree char *text = g_strdup_printf(
        "ICESTORM_LC: %d/ 5280\nICESTORM_RAM: %d/ 30\nICESTORM_DSP: %d/ 8\n"
        "Max frequency for clock 'clk': 1.00 MHz\nMax frequency for clock 'clk': %d.00 MHz\n",
        cells, blocks, dsps, megahertz);
    write_text("nextpnr.log", text);
}

static void a_design_may_be_better_than_published_but_not_worse(void **state) {
    (void)state;
    write_text("page.md", "| Name | Logic | RAM blocks | DSPs | Routed limit |\n|-|-|-|-|-|\n"
                          "| `a` | 1,000 of 5,280 cells | 7 | 2 | 60.0 MHz |\n");
    write_log(500, 1, 1, 90);
    run_ok(PUBLISHED, "a");
    run_fails(1, "no size for `b`", PUBLISHED, "b");
    write_log(1031, 8, 3, 53);
    run_fails(1, "in: Logic, RAM blocks, DSPs, Routed limit", PUBLISHED, "a");
    write_log(1039, 7, 2, 53);
    write_text("timing.txt", "Meets 48 MHz: nextpnr 70.00 MHz, paths from DSPs 55.00 MHz, "
                             "the DSP itself 50.00 MHz\n");
    assert_contains(run_ok(PUBLISHED " --timing timing.txt --harness 10", "a").out, "limit 55 ");
}

#define GOALS "python3 tests/../scripts/check_lms.py report.json --clocks-a-sample 8 "

static void a_fixed_filter_keeps_to_its_goals(void **state) {
    (void)state;
    write_text("report.json", "{\"fmax\": {\"clk\": {\"constraint\": 48.001}},"
                              "\"utilization\": {\"ICESTORM_LC\": {\"used\": 500}}}");
    assert_contains(run_ok(GOALS "--least-rate 6e6 ICESTORM_LC=500").out, "6,000,000 samples/s");
    run_fails(1, "may have only 499", GOALS "ICESTORM_LC=499");
    run_fails(1, "goal of 6,000,001", GOALS "--least-rate 6000001");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(multipliers_need_their_registers),
        cmocka_unit_test(the_slower_of_the_report_and_the_delay_file_counts),
        cmocka_unit_test(a_small_chip_keeps_to_its_own_cells),
        cmocka_unit_test(only_paths_from_a_dsp_pay_its_delay),
        cmocka_unit_test(block_ram_is_charged_at_least_its_true_delay),
        cmocka_unit_test(the_files_must_describe_this_clock_and_this_design),
        cmocka_unit_test(a_design_may_be_better_than_published_but_not_worse),
        cmocka_unit_test(a_fixed_filter_keeps_to_its_goals),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
