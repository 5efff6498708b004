// No order of accesses hangs an AXI4-Lite master, whatever the core and the streams do. A read or a
// write gets its response after at most one of the other kind. Clocks in which the master itself
// leaves a response waiting do not count.
`default_nettype none

module peripheral_axi (
    input wire clk, reset, offers_address, offers_data, offers_read, s_axil_bready, s_axil_rready,
    input wire [7:0] s_axil_awaddr, s_axil_araddr,
    input wire [3:0] s_axil_wstrb,
    input wire [31:0] s_axil_wdata
);
    localparam TIMEOUT = 4, LONGEST = 2 * TIMEOUT + 5;

    reg started = 1'b0, s_axil_awvalid, s_axil_wvalid, s_axil_arvalid;
    wire rst = reset || !started;
    wire s_axil_awready, s_axil_wready, s_axil_arready, s_axil_bvalid, s_axil_rvalid;
    wire bus_valid, bus_ready, bus_refused, bus_write, bus_whole;
    wire [1:0] s_axil_bresp, s_axil_rresp;
    wire [5:0] bus_address;
    wire [23:0] bus_wdata;
    wire [31:0] bus_rdata, s_axil_rdata;

    adaline_axi_lite slave (.*);
    any_core #(TIMEOUT) behind (.*);

    wire written = s_axil_bvalid && s_axil_bready, read = s_axil_rvalid && s_axil_rready;
    wire master_dawdles = (s_axil_bvalid && !written) || (s_axil_rvalid && !read);
    reg write_owed, read_owed;
    reg [4:0] write_age, read_age;
    always @(posedge clk) begin
        started <= 1'b1;
        // The master's one rule: what it has offered stays until it is taken.
        if (!s_axil_awvalid || s_axil_awready) s_axil_awvalid <= offers_address;
        if (!s_axil_wvalid || s_axil_wready) s_axil_wvalid <= offers_data;
        if (!s_axil_arvalid || s_axil_arready) s_axil_arvalid <= offers_read;

        write_owed <= s_axil_awready || (write_owed && !written);
        read_owed <= s_axil_arready || (read_owed && !read);
        if (!master_dawdles) begin
            write_age <= (write_owed || (s_axil_awvalid && s_axil_wvalid)) && !written ? write_age + 1'b1 : 0;
            read_age <= (read_owed || s_axil_arvalid) && !read ? read_age + 1'b1 : 0;
        end
        if (rst) {s_axil_awvalid, s_axil_wvalid, s_axil_arvalid, write_owed, read_owed, write_age, read_age} <= 0;
    end

    always @*
        if (started) begin
            assert (write_age < 2 * LONGEST && read_age < 2 * LONGEST);
            // One response for each request that was taken.
            if (s_axil_awready || s_axil_wready) assert (s_axil_awvalid && s_axil_wvalid && !write_owed);
            if (s_axil_arready) assert (s_axil_arvalid && !read_owed);
            assert ((!s_axil_bvalid || write_owed) && (!s_axil_rvalid || read_owed));
            cover (read_age == 2 * LONGEST - 1);
            cover (written && s_axil_bresp != 0);
        end
endmodule
