// The fields of the control words that go to the array of lanes.
`ifndef ADALINE_CONTROLS_VH
`define ADALINE_CONTROLS_VH

// For the lanes, from adaline_lane_control. Each is at the stage where adaline_lane uses it.
`define ADALINE_LANE_USE_SCALAR 0
`define ADALINE_LANE_USE_WEIGHT 1
`define ADALINE_LANE_FINE 2
`define ADALINE_LANE_ADD_NOTHING 3
`define ADALINE_LANE_LOAD 4
`define ADALINE_LANE_BEGIN_SUM 5
`define ADALINE_LANE_CARRY_SUM 6
`define ADALINE_LANE_WRITE 7
`define ADALINE_LANE_NARROW 8
`define ADALINE_LANE_CONTROLS 9

// Which lanes of an input word are written, from adaline_input_writer. A shift stores the word just
// read, moved up one lane.
`define ADALINE_X_ONE_LANE 0
`define ADALINE_X_ONE_BEAT 1
`define ADALINE_X_EVERY_LANE 2
`define ADALINE_X_SHIFT 3
`define ADALINE_X_CONTROLS 4

`endif
