// The governor's variables, scratch words and constants, in 16-bit halves. Between samples the bus
// has the variables, through GOVERNOR_SEEK and GOVERNOR_DATA. A restart borrows its pointer to zero
// them, which would take a word of the program for each.
`include "adaline_registers.vh"
`include "adaline_governor.vh"
`default_nettype none
module adaline_governor_memory #(
    /* verilator lint_off UNUSEDPARAM */
    parameter IN_LOGIC = 0  // and not in block RAM
    /* verilator lint_on UNUSEDPARAM */
) (
    input  wire        clk,
    input  wire        wipe,
    output reg         wiping = 0,
    // The program.
    input  wire        idle,
    input  wire        read,
    input  wire [ 6:0] read_address,
    output reg  [15:0] read_data,
    input  wire        write,
    input  wire [ 6:0] write_address,
    input  wire [15:0] write_data,
    // The bus: see adaline_bus.
    input  wire        bus_active,
    input  wire        bus_write_now,
    input  wire        bus_ready,
    input  wire [ 5:0] bus_address,
    input  wire [15:0] bus_wdata,
    output wire [15:0] bus_rdata       // zero for any other register
);
    localparam HALVES = 128;
    localparam [16*HALVES-1:0] POWER_UP = `ADALINE_GOVERNOR_MEMORY;

    (* no_rw_check, ram_style = IN_LOGIC ? "distributed" : "block" *) reg [15:0] halves[0:HALVES-1];
    integer i;
    initial for (i = 0; i < HALVES; i = i + 1) halves[i] = POWER_UP[16*i+:16];

    reg [5:0] pointer = 0;
    reg is_seek, is_data, bus_stores = 0;
    wire at_variable = pointer[5:1] < `ADALINE_GOVERNOR_VARIABLES;
    wire by_pointer = idle || wiping;
    assign bus_rdata = is_data ? read_data : 16'd0;

    always @(posedge clk) begin
        is_seek <= bus_address == `ADALINE_REG_GOVERNOR_SEEK;
        is_data <= bus_address == `ADALINE_REG_GOVERNOR_DATA;
        bus_stores <= bus_write_now && is_data && at_variable;
        if (wipe) wiping <= 1;
        else if (!at_variable) wiping <= 0;
        if (wipe) pointer <= 0;
        else if (bus_write_now && is_seek) pointer <= {bus_wdata[4:0], 1'b0};
        else if (wiping || (bus_ready && is_data)) pointer <= pointer + 1'b1;

        if (write || bus_stores || wiping)
            halves[by_pointer ? {1'b0, pointer} : write_address] <= wiping ? 16'd0 : idle ? bus_wdata : write_data;
        if (idle ? bus_active : read) read_data <= halves[idle ? {1'b0, pointer} : read_address];
    end
endmodule
`default_nettype wire
