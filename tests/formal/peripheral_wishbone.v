// No order of accesses hangs a Wishbone master, whatever the core and the streams do. The master
// may abandon a cycle at any time, and its next one then also waits for that access to end.
`default_nettype none

module peripheral_wishbone (
    input wire clk, reset, wb_cyc_i, wb_stb_i, wb_we_i,
    input wire [5:0] wb_adr_i,
    input wire [3:0] wb_sel_i,
    input wire [31:0] wb_dat_i
);
    localparam TIMEOUT = 4, LONGEST = 2 * TIMEOUT + 4;

    reg started = 1'b0;
    wire rst = reset || !started, requested = wb_cyc_i && wb_stb_i;
    wire wb_ack_o, bus_valid, bus_ready, bus_refused, bus_write, bus_whole;
    wire [5:0] bus_address;
    wire [23:0] bus_wdata;
    wire [31:0] bus_rdata, wb_dat_o;

    adaline_wishbone_slave slave (.*);
    any_core #(TIMEOUT) behind (.*);

    reg [4:0] age;  // of the cycle
    reg ever_abandoned;
    reg was_valid, began_in_cycle;
    always @(posedge clk) begin
        started <= 1'b1;
        age <= requested && !wb_ack_o && !rst ? age + 1'b1 : 0;
        ever_abandoned <= !rst && (ever_abandoned || (age != 0 && !requested));
        was_valid <= bus_valid;
        began_in_cycle <= requested && !wb_ack_o && (began_in_cycle || (bus_valid && !was_valid));
    end

    always @*
        if (started) begin
            assert (age < (ever_abandoned ? 2 * LONGEST : LONGEST));
            // An acknowledgement answers this cycle, and never an abandoned one.
            if (wb_ack_o) assert (requested && began_in_cycle && was_valid);
            cover (age == LONGEST - 1 && !ever_abandoned);
            cover (wb_ack_o && age > LONGEST);
        end
endmodule
