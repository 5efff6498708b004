// Runs the default core's six rules on it and, through DPI-C, on the reference. After every sample it compares
// the outputs, the verdict, every weight and the count of saturations.
`include "adaline_registers.vh"
module adaline_lockstep #(
    parameter int LANES = 3,
    parameter int SAMPLES = 200
);
    import adaline_reference::*;
    localparam int INPUTS = 7, CLASSES = 3, PATIENCE = 10000;

    logic clk = 0, rst = 1, bus_valid = 0, bus_write = 0, s_valid = 0;
    logic [5:0] bus_address = 0;
    logic [23:0] bus_wdata = 0;
    logic [15:0] s_data = 0;
    logic [16:0] s_user = 0;
    logic bus_ready, s_ready, m_valid, m_last, unused_busy;
    logic [31:0] bus_rdata, m_data;
    initial forever #1 clk = !clk;

    adaline_core #(.LANES(LANES)) core (
        .clk, .rst, .busy(unused_busy), .bus_valid, .bus_ready, .bus_write, .bus_address, .bus_wdata, .bus_rdata,
        .s_axis_tvalid(s_valid), .s_axis_tready(s_ready), .s_axis_tdata(s_data), .s_axis_tuser(s_user),
        .m_axis_tvalid(m_valid), .m_axis_tready(1'b1), .m_axis_tdata(m_data), .m_axis_tlast(m_last)
    );

    int waited = 0;
    always @(posedge clk) begin
        waited <= bus_ready ? 0 : waited + 1;
        if (waited > PATIENCE) $fatal(1, "the core has stopped answering");
    end

    chandle model;
    int weights[MAX_WEIGHTS];
    int places[$];  // each weight's value of WEIGHT_SEEK
    int words, changes;
    logic [31:0] reply;

    function automatic void check(string what, int got, int wanted);
        if (got !== wanted) $fatal(1, "%s: the core has %0d, and the reference %0d", what, got, wanted);
    endfunction

    // Signals change and are read at falling edges, away from the core's own.
    task automatic access(logic write, logic [5:0] address, logic [23:0] value);
        {bus_valid, bus_write, bus_address, bus_wdata} = {1'b1, write, address, value};
        while (!bus_ready) @(negedge clk);
        reply = bus_rdata;
        @(negedge clk) bus_valid = 0;
    endtask

    task automatic set(logic [5:0] address, int value);
        access(1, address, 24'(value));
        if (adaline_ref_write(model, int'(address), value, null) != 0)
            $fatal(1, "the reference refuses %0d in register %0d", value, address);
    endtask

    // "Where weights live" in docs/ports.md.
    function automatic void place_rows(int rows, int length, bit filter);
        int row_words = (length + LANES - 1) / LANES;
        int first = filter ? row_words * LANES - length : 0;
        for (int row = 0; row < rows; row++) begin
            for (int i = first; i < first + length; i++) places.push_back((words + i / LANES) * 256 + i % LANES);
            words += row_words;
        end
    endfunction

    task automatic configure(logic [2:0] rule);
        bit filter = rule >= `ADALINE_RULE_LMS;
        int group = rule == `ADALINE_RULE_MADALINE ? 2 : 1;
        int hidden = rule == `ADALINE_RULE_BACKPROP ? 5 : 0;
        int neurons = filter ? 1 : hidden > 0 ? hidden : CLASSES * group;
        set(`ADALINE_REG_RULE, int'(rule));
        set(`ADALINE_REG_TARGETS, filter ? int'(`ADALINE_TARGETS_VALUE) : int'(`ADALINE_TARGETS_CLASS));
        set(`ADALINE_REG_LAYERS, hidden > 0 ? 2 : 1);
        set(`ADALINE_REG_INPUTS, INPUTS);
        set(`ADALINE_REG_NEURONS0, neurons);
        set(`ADALINE_REG_NEURONS1, CLASSES);
        set(`ADALINE_REG_GROUP, group);
        set(`ADALINE_REG_HIDDEN_ACTIVATION, int'(`ADALINE_ACTIVATION_TANH));
        set(`ADALINE_REG_RATE, 150);
        set(`ADALINE_REG_RATE_SHIFT, rule == `ADALINE_RULE_NLMS ? 4 : 16);
        set(`ADALINE_REG_RESTART, 0);

        places.delete();
        words = 0;
        place_rows(neurons, filter ? INPUTS : INPUTS + 1, filter);
        if (hidden > 0) place_rows(CLASSES, hidden + 1, 0);
        for (int i = 0; i < places.size(); i++) begin
            weights[i] = $random % (1 << 19);
            access(1, `ADALINE_REG_WEIGHT_SEEK, 24'(places[i]));
            access(1, `ADALINE_REG_WEIGHT_DATA, 24'(weights[i]));
        end
        adaline_ref_write_weights(model, weights);
    endtask

    task automatic run_sample(bit filter);
        shortint inputs[MAX_VALUES], outputs[MAX_VALUES], verdict;
        shortint target = filter ? 16'($random % 4096) : 16'($urandom % CLASSES);
        bit learn = $urandom % 8 != 0, last = 0;
        int range = $urandom % 16 == 0 ? 32768 : 4096;  // some samples saturate
        for (int i = 0; i < (filter ? 1 : INPUTS); i++) begin
            inputs[i] = 16'($random % range);
            {s_valid, s_data, s_user} = {1'b1, inputs[i], learn, target};
            while (!s_ready) @(negedge clk);
            @(negedge clk) s_valid = 0;
        end
        verdict = adaline_ref_step(model, inputs, target, learn, outputs);
        for (int n = 0; !last; n++) begin
            while (!m_valid) @(negedge clk);
            last = m_last;
            check("an output", int'($signed(m_data[15:0])), int'(outputs[n]));
            if (last) check("the verdict", int'($signed(m_data[31:16])), int'(verdict));
            @(negedge clk);
        end
    endtask

    task automatic compare_state();
        int first_before = weights[0];
        adaline_ref_read_weights(model, weights);
        if (weights[0] != first_before) changes++;
        for (int i = 0; i < places.size(); i++) begin
            access(1, `ADALINE_REG_WEIGHT_SEEK, 24'(places[i]));
            access(0, `ADALINE_REG_WEIGHT_DATA, 0);
            check("a weight", int'($signed(reply[23:0])), weights[i]);
        end
        access(0, `ADALINE_REG_SATURATIONS, 0);
        check("saturations", reply, int'(adaline_ref_saturations(model)));
    endtask

    initial begin
        model = adaline_ref_create();
        repeat (4) @(negedge clk);
        rst = 0;
        for (logic [2:0] rule = 0; rule <= `ADALINE_RULE_NLMS; rule++) begin
            configure(rule);
            changes = 0;
            for (int sample = 0; sample < SAMPLES; sample++) begin
                run_sample(rule >= `ADALINE_RULE_LMS);
                compare_state();
            end
            if (changes == 0) $fatal(1, "rule %0d learned nothing", rule);
        end
        $display("PASS: %0d samples of each rule, with %0d saturations", SAMPLES, reply);
        adaline_ref_destroy(model);
        $finish;
    end
endmodule
