// An AXI4-Lite slave in front of adaline_peripheral's bus. Register r is the word at byte 4 * r.
// It does one access at a time, and takes turns when a read and a write are both waiting.
// No output depends on an input without a register between them.
`default_nettype none
module adaline_axi_lite (
    input  wire        clk,
    input  wire        rst,

    input  wire        s_axil_awvalid,
    output wire        s_axil_awready,
    input  wire [ 7:0] s_axil_awaddr,
    input  wire        s_axil_wvalid,
    output wire        s_axil_wready,
    input  wire [31:0] s_axil_wdata,
    input  wire [ 3:0] s_axil_wstrb,
    output wire        s_axil_bvalid,
    input  wire        s_axil_bready,
    output wire [ 1:0] s_axil_bresp,
    input  wire        s_axil_arvalid,
    output wire        s_axil_arready,
    input  wire [ 7:0] s_axil_araddr,
    output wire        s_axil_rvalid,
    input  wire        s_axil_rready,
    output reg  [31:0] s_axil_rdata,
    output wire [ 1:0] s_axil_rresp,

    output wire        bus_valid,
    input  wire        bus_ready,
    input  wire        bus_refused,
    output reg         bus_write,
    output reg         bus_whole,
    output reg  [ 5:0] bus_address,
    output reg  [23:0] bus_wdata,
    input  wire [31:0] bus_rdata
);
    localparam [1:0] IDLE = 0, ACCEPT = 1, ACCESS = 2, RESPOND = 3;
    localparam [1:0] OKAY = 0, SLVERR = 2;

    reg [1:0] state;
    reg refused;
    wire write_waits = s_axil_awvalid && s_axil_wvalid;
    wire unused = &{s_axil_awaddr[1:0], s_axil_araddr[1:0], s_axil_wdata[31:24]};

    assign {s_axil_awready, s_axil_wready} = {2{state == ACCEPT && bus_write}};
    assign s_axil_arready = state == ACCEPT && !bus_write;
    assign bus_valid = state == ACCESS;
    assign s_axil_bvalid = state == RESPOND && bus_write;
    assign s_axil_rvalid = state == RESPOND && !bus_write;
    assign s_axil_bresp = refused ? SLVERR : OKAY;
    assign s_axil_rresp = s_axil_bresp;

    always @(posedge clk) begin
        case (state)
            IDLE:
            if (write_waits || s_axil_arvalid) begin
                bus_write <= write_waits && !(s_axil_arvalid && bus_write);
                state <= ACCEPT;
            end
            ACCEPT: begin
                bus_address <= bus_write ? s_axil_awaddr[7:2] : s_axil_araddr[7:2];
                if (bus_write) bus_wdata <= s_axil_wdata[23:0];
                bus_whole <= &s_axil_wstrb;
                state <= ACCESS;
            end
            ACCESS: if (bus_ready) {s_axil_rdata, refused, state} <= {bus_rdata, bus_refused, RESPOND};
            RESPOND: if (bus_write ? s_axil_bready : s_axil_rready) state <= IDLE;
        endcase
        if (rst) {state, bus_write} <= 0;
    end
endmodule
`default_nettype wire
