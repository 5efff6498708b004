// adaline_lms with the parameters of lms_size.vh. It has none of its own, so that a netlist can stand for it.
`include "lms_size.vh"
`default_nettype none
(* keep_hierarchy *)
module sized_lms (
    input  wire                         clk, rst,
    input  wire                         s_axis_tvalid, m_axis_tready, tap_valid,
    input  wire [   `LMS_DATA_BITS-1:0] s_axis_tdata,
    input  wire [                  2:0] s_axis_tuser,
    input  wire [`LMS_ADDRESS_BITS-1:0] tap_address,
    output wire                         s_axis_tready, m_axis_tvalid, tap_ready, saturated,
    output wire [   `LMS_DATA_BITS-1:0] m_axis_tdata,
    output wire [                 23:0] tap_data
);
`ifndef LMS_FAMILY
    `define LMS_FAMILY "generic"
`endif
    adaline_lms #(.FAMILY(`LMS_FAMILY), `LMS_PARAMETERS) filter (.*);
endmodule
`default_nettype wire
