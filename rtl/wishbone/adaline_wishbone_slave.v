// A Wishbone B4 classic slave in front of adaline_peripheral's bus. It copies each request, because
// a master may abandon a cycle but the core must finish an access. That one is then not acknowledged.
`default_nettype none
module adaline_wishbone_slave (
    input  wire        clk,
    input  wire        rst,

    input  wire        wb_cyc_i,
    input  wire        wb_stb_i,
    input  wire        wb_we_i,
    input  wire [ 5:0] wb_adr_i,
    input  wire [ 3:0] wb_sel_i,
    input  wire [31:0] wb_dat_i,
    output reg  [31:0] wb_dat_o,
    output wire        wb_ack_o,

    output wire        bus_valid,
    input  wire        bus_ready,
    output reg         bus_write,
    output reg         bus_whole,
    output reg  [ 5:0] bus_address,
    output reg  [23:0] bus_wdata,
    input  wire [31:0] bus_rdata
);
    localparam [1:0] IDLE = 0, ACCESS = 1, ACKNOWLEDGE = 2;

    reg [1:0] state;
    reg abandoned;
    wire requested = wb_cyc_i && wb_stb_i;
    wire unused = &wb_dat_i[31:24];

    assign bus_valid = state == ACCESS;
    assign wb_ack_o = state == ACKNOWLEDGE && requested && !abandoned;

    always @(posedge clk) begin
        case (state)
            IDLE:
            if (requested) begin
                {bus_write, bus_whole, bus_address} <= {wb_we_i, &wb_sel_i, wb_adr_i};
                if (wb_we_i) bus_wdata <= wb_dat_i[23:0];
                abandoned <= 0;
                state <= ACCESS;
            end
            ACCESS: begin
                if (!requested) abandoned <= 1;
                if (bus_ready) {wb_dat_o, state} <= {bus_rdata, ACKNOWLEDGE};
            end
            default: state <= IDLE;
        endcase
        if (rst) state <= IDLE;
    end
endmodule
`default_nettype wire
