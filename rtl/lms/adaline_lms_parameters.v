// Refuses a filter that cannot be built, as adaline_parameters does a core.
`include "adaline_registers.vh"
`default_nettype none
module adaline_lms_parameters #(
    parameter TAPS = 1,
    parameter COMPLEX = 0,
    parameter MULTIPLIERS = 1,
    parameter UPDATE_DELAY = 0,
    parameter DELAY = 0,
    parameter NET_SHIFT = 12,
    parameter RATE = 128,
    parameter RATE_SHIFT = 20,
    parameter DECISIONS = 0,
    parameter integer SYMBOLS = 0,
    parameter BLIND = 0,
    parameter THRESHOLD = 4096,
    parameter START_TAPS = 48'd0
) ();
    genvar i;
    generate
        if (TAPS < 1 || TAPS * (1 + COMPLEX) > 2048) begin : bad_taps
            TAPS_must_be_1_to_2048_or_to_1024_if_COMPLEX error ();
        end
        if ((COMPLEX | DECISIONS | BLIND) >> 1 != 0) begin : bad_switch
            COMPLEX_DECISIONS_and_BLIND_must_be_0_or_1 error ();
        end
        if (MULTIPLIERS < 1) begin : bad_multipliers
            MULTIPLIERS_must_be_at_least_1 error ();
        end
        if (UPDATE_DELAY < 0 || UPDATE_DELAY > 63) begin : bad_update_delay
            UPDATE_DELAY_must_be_0_to_63 error ();
        end
        if (DELAY < 0 || DELAY > 65535) begin : bad_delay
            DELAY_must_be_0_to_65535 error ();
        end
        if (NET_SHIFT < 0 || NET_SHIFT > 15) begin : bad_net_shift
            NET_SHIFT_must_be_0_to_15 error ();
        end
        if (RATE < 0 || RATE > 255 || RATE_SHIFT < 0 || RATE_SHIFT > 63) begin : bad_rate
            RATE_must_be_0_to_255_and_RATE_SHIFT_0_to_63 error ();
        end
        if (SYMBOLS < 0 || SYMBOLS > `ADALINE_SYMBOLS_QAM64) begin : bad_symbols
            SYMBOLS_must_be_0_to_4_for_BPSK_PAM4_QPSK_QAM16_or_QAM64 error ();
        end
        if (THRESHOLD < 0 || THRESHOLD > 32767) begin : bad_threshold
            THRESHOLD_must_be_0_to_32767 error ();
        end
        for (i = 0; COMPLEX == 1 && i < 2 * TAPS; i = i + 1) begin : weights
            if (START_TAPS[24*i+23] != START_TAPS[24*i+22]) begin : bad_weight
                START_TAPS_must_fit_23_bits_each_if_COMPLEX error ();
            end
        end
    endgenerate
endmodule
`default_nettype wire
