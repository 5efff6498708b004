// Simulated beside an exported filter's testbench, this prints the clocks that scaling its first sample takes.
`default_nettype none
module latency;
    integer clocks = 0;
    always @(posedge model_testbench.clk) begin
        if (model_testbench.top.sample_valid) begin
            $display("%0d", clocks);
            $finish;
        end
        if (clocks != 0 || (model_testbench.s_valid && model_testbench.s_ready)) clocks <= clocks + 1;
    end
endmodule
`default_nettype wire
