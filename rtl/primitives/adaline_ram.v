// A RAM with one write port and one read port, in the form that maps to block RAM with no logic.
// Read latency 1 + OUTPUT_REGISTER. A word read while it is being written is undefined.
`default_nettype none
module adaline_ram #(
    parameter ADDRESS_BITS = 8,
    parameter PART_BITS = 16,
    parameter PARTS = 1,  // separately written parts of a word
    parameter OUTPUT_REGISTER = 0,
    parameter [PARTS*PART_BITS-1:0] INIT_WORD = 0,
    parameter INIT_FILE = "",
    parameter LAST_COUNT = 0,  // so many words at the end start as LAST_WORDS, the lowest first, unless that is 0
    parameter LAST_WORDS = 0
) (
    input  wire                       clk,
    input  wire [          PARTS-1:0] write,
    input  wire [   ADDRESS_BITS-1:0] write_address,
    input  wire [PARTS*PART_BITS-1:0] write_data,
    input  wire                       read,
    input  wire [   ADDRESS_BITS-1:0] read_address,
    output wire [PARTS*PART_BITS-1:0] read_data
);
    (* no_rw_check *) reg [PARTS*PART_BITS-1:0] words[0:(1<<ADDRESS_BITS)-1];
    reg [PARTS*PART_BITS-1:0] word;

    genvar part;
    generate
        if (LAST_WORDS != 0) begin : listed
            integer i;
            initial
                for (i = 0; i < LAST_COUNT; i = i + 1)
                    words[(1<<ADDRESS_BITS)-LAST_COUNT+i] = LAST_WORDS[i*PARTS*PART_BITS+:PARTS*PART_BITS];
        end else if (INIT_FILE == "") begin : filled
            integer address;
            initial
                for (address = 0; address < 1 << ADDRESS_BITS; address = address + 1)
                    words[address] = INIT_WORD;
        end else begin : loaded
            initial $readmemh(INIT_FILE, words);
        end

        for (part = 0; part < PARTS; part = part + 1) begin : parts
            always @(posedge clk)
                if (write[part])
                    words[write_address][part*PART_BITS+:PART_BITS] <=
                        write_data[part*PART_BITS+:PART_BITS];
        end
    endgenerate

    always @(posedge clk) if (read) word <= words[read_address];

    adaline_delay #(PARTS * PART_BITS, OUTPUT_REGISTER) output_stage (clk, word, read_data);
endmodule
`default_nettype wire
