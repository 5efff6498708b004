// The queue neither loses, repeats nor reorders words, and a stalled word holds still: with 16 slots
// behind a RAM that answers in 5 clocks, and with 32 behind an SDRAM that takes up to 13.
`default_nettype none

module link_queue (input wire clk, reset, fetch, pick, m_ready, input wire [1:0] s_data);
    checked_queue #(.SLOT_BITS(4)) behind_ram (.*);
    checked_queue #(.SLOT_BITS(5)) behind_sdram (.*);
endmodule
