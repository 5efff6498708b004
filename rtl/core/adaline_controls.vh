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
// Those of maps and ART hold for a whole pass.
`define ADALINE_LANE_USE_DIFFERENCE 9
`define ADALINE_LANE_BEGIN_ROW 10
`define ADALINE_LANE_GATE 11
`define ADALINE_LANE_STORE 12
`define ADALINE_LANE_CONTROLS 13

// Which lanes of an input word are written, from adaline_input_writer. A shift stores the word just
// read, moved up one lane.
`define ADALINE_X_ONE_LANE 0
`define ADALINE_X_ONE_BEAT 1
`define ADALINE_X_EVERY_LANE 2
`define ADALINE_X_SHIFT 3
`define ADALINE_X_CONTROLS 4

// The passes of maps and ART, one-hot: see docs/unsupervised-arithmetic.md.
`define ADALINE_MAP_DISTANCE 0
`define ADALINE_MAP_DOT 1
`define ADALINE_MAP_SQUARE 2
`define ADALINE_MAP_PULL 3
`define ADALINE_MAP_LOAD 4
`define ADALINE_MAP_SCALE 5
`define ADALINE_MAP_GATE 6
`define ADALINE_MAP_STORE 7
`define ADALINE_MAP_PASSES 8

// Their steps, one-hot: see adaline_map_sequencer.
`define ADALINE_STEP_IDLE 0
`define ADALINE_STEP_LOAD 1         // the work row
`define ADALINE_STEP_MEASURE 2      // the square of a row's length
`define ADALINE_STEP_SCALE 3
`define ADALINE_STEP_SIEVE 4        // gates the inputs by the work row
`define ADALINE_STEP_STORE 5        // the work row as the inputs
`define ADALINE_STEP_COUNT 6        // the clusters in use
`define ADALINE_STEP_PREPARE 7      // takes the count's result
`define ADALINE_STEP_SEARCH 8       // for the nearest unit
`define ADALINE_STEP_SPREAD 9       // pulls the neighbourhood, and takes the distance's root
`define ADALINE_STEP_ROOT 10
`define ADALINE_STEP_OVERLAP 11     // the ones that a cluster shares with the sample
`define ADALINE_STEP_MATCH 12
`define ADALINE_STEP_SIZE 13        // the cluster's own ones
`define ADALINE_STEP_CHOOSE 14
`define ADALINE_STEP_RANK 15
`define ADALINE_STEP_UNUSED 16      // an unused unit's choice
`define ADALINE_STEP_CHALLENGE 17   // which is set against the winner's
`define ADALINE_STEP_JUDGE 18
`define ADALINE_STEP_GATE 19        // the inputs by the winner
`define ADALINE_STEP_PULL 20        // the winner, or a new cluster
`define ADALINE_STEP_REPORT 21
`define ADALINE_MAP_STEPS 22

`endif
