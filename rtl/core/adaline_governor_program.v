// Generated from spec/governor.asm by `make generate`.
`default_nettype none
module adaline_governor_program (
    input  wire        clk,
    input  wire        read,
    input  wire [ 8:0] address,
    output reg  [15:0] word
);
    (* rom_style = "block" *)
    reg [15:0] words[0:511];
    always @(posedge clk) if (read) word <= words[address];

    initial begin
        // restart:
        words[0] = 16'h08c0;  // load 3
        words[1] = 16'h8540;  // store emphasis
        words[2] = 16'h0900;  // load 256
        words[3] = 16'h8643;  // store unrest | floor 3
        words[4] = 16'h8380;  // store fade
        words[5] = 16'h11e3;  // load INPUTS | log
        words[6] = 16'h1280;  // load NET_SHIFT
        words[7] = 16'h84c0;  // store shift
        words[8] = 16'h12c0;  // load GUARD
        words[9] = 16'h83c0;  // store caution
        words[10] = 16'h1180;  // load LOGARITHM
        words[11] = 16'h8800;  // store log_taps
        // sample:
        words[12] = 16'h9024;  // await sample
        words[13] = 16'h9000;  // idle
        words[14] = 16'h04c0;  // load shift
        words[15] = 16'h9140;  // store SHIFT
        words[16] = 16'h0540;  // load emphasis
        words[17] = 16'h9080;  // store PLACES
        words[18] = 16'h015f;  // load rebuilt_input | round PLACES
        words[19] = 16'he140;  // decrease rebuilt_input
        words[20] = 16'h1000;  // load INPUT
        words[21] = 16'h4100;  // sub last_input
        words[22] = 16'h86c0;  // store u
        words[23] = 16'ha100;  // increase last_input
        words[24] = 16'h4580;  // sub input_offset
        words[25] = 16'h4140;  // sub rebuilt_input
        words[26] = 16'h2940;  // add 2^12
        words[27] = 16'h9065;  // store WHOLE | lanes
        words[28] = 16'h91c0;  // run FIRST_DOT steady
        words[29] = 16'h0280;  // load estimate
        words[30] = 16'h875f;  // store n | round PLACES
        words[31] = 16'he280;  // decrease estimate
        words[32] = 16'h1080;  // load WHOLE
        words[33] = 16'ha140;  // increase rebuilt_input
        words[34] = 16'h019f;  // load last_target | round PLACES
        words[35] = 16'he180;  // decrease last_target
        words[36] = 16'h1040;  // load TARGET
        words[37] = 16'h42c0;  // sub target_offset
        words[38] = 16'h4180;  // sub last_target
        words[39] = 16'h8700;  // store v
        words[40] = 16'ha180;  // increase last_target
        words[41] = 16'h0000;  // load age
        words[42] = 16'h2980;  // add 1
        words[43] = 16'h49e1;  // sub 16512 | min 0
        words[44] = 16'h29c0;  // add 16512
        words[45] = 16'h8023;  // store age | log
        words[46] = 16'h0722;  // load v | abs
        words[47] = 16'h2940;  // add 2^12
        words[48] = 16'h4256;  // sub white_level | round 6
        words[49] = 16'ha240;  // increase white_level
        words[50] = 16'h1180;  // load LOGARITHM
        words[51] = 16'h90c0;  // store OCTAVES
        words[52] = 16'h87c0;  // store log_age
        words[53] = 16'h0100;  // load last_input
        words[54] = 16'h405f;  // sub input_mean | round PLACES
        words[55] = 16'ha040;  // increase input_mean
        words[56] = 16'h6122;  // from last_input | abs
        words[57] = 16'h2a00;  // add 0
        words[58] = 16'h409f;  // sub spread | round PLACES
        words[59] = 16'ha080;  // increase spread
        words[60] = 16'h1040;  // load TARGET
        words[61] = 16'h45df;  // sub target_mean | round PLACES
        words[62] = 16'ha5c0;  // increase target_mean
        words[63] = 16'h06e2;  // load u | abs
        words[64] = 16'h86c0;  // store u
        words[65] = 16'h40df;  // sub roughness | round PLACES
        words[66] = 16'ha0c0;  // increase roughness
        words[67] = 16'h06c0;  // load u
        words[68] = 16'h2a40;  // add -7*2^25
        words[69] = 16'hc44a;  // jump input_fits if negative
        words[70] = 16'h0600;  // load overflows
        words[71] = 16'h4aa1;  // sub 448 | min 0
        words[72] = 16'h2ac0;  // add 512
        words[73] = 16'h8600;  // store overflows
        // input_fits:
        words[74] = 16'h9025;  // await lanes
        words[75] = 16'h0700;  // load v
        words[76] = 16'h5100;  // sub NET
        words[77] = 16'h9600;  // run DOT bold
        words[78] = 16'h87a2;  // store error | abs
        words[79] = 16'h2940;  // add 2^12
        words[80] = 16'h41d6;  // sub steady_level | round 6
        words[81] = 16'ha1c0;  // increase steady_level
        words[82] = 16'h0700;  // load v
        words[83] = 16'h4780;  // sub error
        words[84] = 16'h2280;  // add estimate
        words[85] = 16'h2b20;  // add 2^28 | max 0
        words[86] = 16'h4b61;  // sub 2^29-1 | min 0
        words[87] = 16'h2b80;  // add 2^28-1
        words[88] = 16'h8280;  // store estimate
        words[89] = 16'h4762;  // sub n | abs
        words[90] = 16'h2a40;  // add -7*2^25
        words[91] = 16'hc460;  // jump estimate_fits if negative
        words[92] = 16'h0600;  // load overflows
        words[93] = 16'h4aa1;  // sub 448 | min 0
        words[94] = 16'h2ac0;  // add 512
        words[95] = 16'h8600;  // store overflows
        // estimate_fits:
        words[96] = 16'h0180;  // load last_target
        words[97] = 16'h42a2;  // sub estimate | abs
        words[98] = 16'h8680;  // store t
        words[99] = 16'h4355;  // sub residue_level | round 5
        words[100] = 16'ha340;  // increase residue_level
        words[101] = 16'h01a2;  // load last_target | abs
        words[102] = 16'h86d2;  // store u | round 2
        words[103] = 16'h6680;  // from t
        words[104] = 16'h46c0;  // sub u
        words[105] = 16'h231a;  // add target_level | round 10
        words[106] = 16'he300;  // decrease target_level
        words[107] = 16'h04c0;  // load shift
        words[108] = 16'h9080;  // store PLACES
        words[109] = 16'hcaa0;  // jump step unless learning
        words[110] = 16'h0800;  // load log_taps
        words[111] = 16'h4bc0;  // sub 7296
        words[112] = 16'h3240;  // add OCTAVES
        words[113] = 16'h3240;  // add OCTAVES
        words[114] = 16'h8840;  // store least_guard
        words[115] = 16'h07a2;  // load error | abs
        words[116] = 16'h2a01;  // add 0 | floor 1
        words[117] = 16'h21c1;  // add steady_level | floor 1
        words[118] = 16'h2363;  // add residue_level | log
        words[119] = 16'h03c8;  // load caution | floor 8
        words[120] = 16'h2a08;  // add 0 | floor 8
        words[121] = 16'h2840;  // add least_guard
        words[122] = 16'h3180;  // add LOGARITHM
        words[123] = 16'h3180;  // add LOGARITHM
        words[124] = 16'h5140;  // sub ENERGY
        words[125] = 16'h86a2;  // store t | abs
        words[126] = 16'h2a02;  // add 0 | floor 2
        words[127] = 16'h6c20;  // from 128 | max 0
        words[128] = 16'h86c0;  // store u
        words[129] = 16'h06a0;  // load t | max 0
        words[130] = 16'h26c0;  // add u
        words[131] = 16'h8680;  // store t
        words[132] = 16'h3140;  // add ENERGY
        words[133] = 16'h7240;  // from OCTAVES
        words[134] = 16'h9100;  // store GAIN
        words[135] = 16'h0c40;  // load 384
        words[136] = 16'h4680;  // sub t
        words[137] = 16'h8740;  // store n
        words[138] = 16'hc2a0;  // jump step unless negative
        words[139] = 16'h0b02;  // load 2^28 | floor 2
        words[140] = 16'h63c0;  // from caution
        words[141] = 16'hc4a0;  // jump step if negative
        words[142] = 16'h01c2;  // load steady_level | floor 2
        words[143] = 16'h4940;  // sub 2^12
        words[144] = 16'hc49d;  // jump from_residue if negative
        words[145] = 16'h0083;  // load spread | floor 3
        words[146] = 16'h60c0;  // from roughness
        words[147] = 16'hc297;  // jump if_too_strong unless negative
        words[148] = 16'h0244;  // load white_level | floor 4
        words[149] = 16'h6340;  // from residue_level
        words[150] = 16'hc49d;  // jump from_residue if negative
        // if_too_strong:
        words[151] = 16'h0081;  // load spread | floor 1
        words[152] = 16'h40c0;  // sub roughness
        words[153] = 16'hc2a0;  // jump step unless negative
        words[154] = 16'h0a41;  // load -7*2^25 | floor 1
        words[155] = 16'h23c0;  // add caution
        words[156] = 16'hc2a0;  // jump step unless negative
        // from_residue:
        words[157] = 16'h0180;  // load last_target
        words[158] = 16'hc6a1;  // jump narrow_error
        words[159] = 16'h4280;  // sub estimate
        // step:
        words[160] = 16'h0780;  // load error
        // narrow_error:
        words[161] = 16'h2940;  // add 2^12
        words[162] = 16'hcaa5;  // jump follow_bold unless learning
        words[163] = 16'h9065;  // store WHOLE | lanes
        words[164] = 16'h9240;  // run LEARN steady
        // follow_bold:
        words[165] = 16'h0700;  // load v
        words[166] = 16'h5100;  // sub NET
        words[167] = 16'h87a2;  // store error | abs
        words[168] = 16'h2940;  // add 2^12
        words[169] = 16'h4216;  // sub bold_level | round 6
        words[170] = 16'ha200;  // increase bold_level
        words[171] = 16'hcacb;  // jump output unless learning
        words[172] = 16'h0223;  // load bold_level | log
        words[173] = 16'h0840;  // load least_guard
        words[174] = 16'h3180;  // add LOGARITHM
        words[175] = 16'h3180;  // add LOGARITHM
        words[176] = 16'h5140;  // sub ENERGY
        words[177] = 16'h88a2;  // store bold_guard | abs
        words[178] = 16'h2a02;  // add 0 | floor 2
        words[179] = 16'h6c20;  // from 128 | max 0
        words[180] = 16'h86c0;  // store u
        words[181] = 16'h08a0;  // load bold_guard | max 0
        words[182] = 16'h26c0;  // add u
        words[183] = 16'h3140;  // add ENERGY
        words[184] = 16'h7240;  // from OCTAVES
        words[185] = 16'h9100;  // store GAIN
        words[186] = 16'h0780;  // load error
        words[187] = 16'h2940;  // add 2^12
        words[188] = 16'h9065;  // store WHOLE | lanes
        words[189] = 16'hdac0;  // jump in_range unless saturated
        words[190] = 16'h0980;  // load 1
        words[191] = 16'h8400;  // store clamped
        // in_range:
        words[192] = 16'h0a00;  // load 0
        words[193] = 16'h4480;  // sub streak
        words[194] = 16'hc2ca;  // jump teach_bold unless negative
        words[195] = 16'h0640;  // load unrest
        words[196] = 16'hc2cb;  // jump output unless negative
        words[197] = 16'h0243;  // load white_level | floor 3
        words[198] = 16'h2240;  // add white_level
        words[199] = 16'h41c0;  // sub steady_level
        words[200] = 16'hc2cb;  // jump output unless negative
        words[201] = 16'h9000;  // idle
        // teach_bold:
        words[202] = 16'h9640;  // run LEARN bold
        // output:
        words[203] = 16'h0240;  // load white_level
        words[204] = 16'h41e1;  // sub steady_level | min 0
        words[205] = 16'h8700;  // store v
        words[206] = 16'h0a41;  // load -7*2^25 | floor 1
        words[207] = 16'h23c0;  // add caution
        words[208] = 16'hc4d6;  // jump add_half if negative
        words[209] = 16'h0241;  // load white_level | floor 1
        words[210] = 16'ha700;  // increase v
        words[211] = 16'h01a2;  // load last_target | abs
        words[212] = 16'h2a1d;  // add 0 | round 13
        words[213] = 16'ha300;  // increase target_level
        // add_half:
        words[214] = 16'h0241;  // load white_level | floor 1
        words[215] = 16'ha700;  // increase v
        words[216] = 16'hc4dd;  // jump louder if negative
        words[217] = 16'h0300;  // load target_level
        words[218] = 16'hc4dd;  // jump louder if negative
        words[219] = 16'h0c82;  // load 8 | floor 2
        words[220] = 16'ha380;  // increase fade
        // louder:
        words[221] = 16'h0280;  // load estimate
        words[222] = 16'h2940;  // add 2^12
        words[223] = 16'h9040;  // store WHOLE
        words[224] = 16'h0980;  // load 1
        words[225] = 16'h63a0;  // from fade | max 0
        words[226] = 16'h4ce1;  // sub 32 | min 0
        words[227] = 16'h2cc0;  // add 32
        words[228] = 16'h9080;  // store PLACES
        words[229] = 16'h8380;  // store fade
        words[230] = 16'h9000;  // idle
        words[231] = 16'h10c1;  // load WHOLE_IF_ODD | floor 1
        words[232] = 16'h30c1;  // add WHOLE_IF_ODD | floor 1
        words[233] = 16'h30c1;  // add WHOLE_IF_ODD | floor 1
        words[234] = 16'h30c1;  // add WHOLE_IF_ODD | floor 1
        words[235] = 16'h30c1;  // add WHOLE_IF_ODD | floor 1
        words[236] = 16'h30c0;  // add WHOLE_IF_ODD
        words[237] = 16'h2940;  // add 2^12
        words[238] = 16'h9040;  // store WHOLE
        words[239] = 16'h9180;  // store RESULT
        words[240] = 16'h07c0;  // load log_age
        words[241] = 16'h4d21;  // sub 10*2^7 | min 0
        words[242] = 16'h2d00;  // add 10*2^7
        words[243] = 16'h90c0;  // store OCTAVES
        words[244] = 16'h0086;  // load spread | floor 6
        words[245] = 16'h60c0;  // from roughness
        words[246] = 16'hc4fb;  // jump offset_stays if negative
        words[247] = 16'h9000;  // idle
        words[248] = 16'h0180;  // load last_target
        words[249] = 16'h509f;  // sub WHOLE | round PLACES
        words[250] = 16'ha2c0;  // increase target_offset
        // offset_stays:
        words[251] = 16'hca0c;  // jump sample unless learning
        words[252] = 16'h0a00;  // load 0
        words[253] = 16'h5140;  // sub ENERGY
        words[254] = 16'hc331;  // jump next_phase unless negative
        words[255] = 16'h0640;  // load unrest
        words[256] = 16'hc305;  // jump discount unless negative
        words[257] = 16'h0b02;  // load 2^28 | floor 2
        words[258] = 16'h63c0;  // from caution
        words[259] = 16'hc506;  // jump size_growth if negative
        words[260] = 16'h0d42;  // load -352 | floor 2
        // discount:
        words[261] = 16'h0742;  // load n | floor 2
        // size_growth:
        words[262] = 16'h6740;  // from n
        words[263] = 16'h4800;  // sub log_taps
        words[264] = 16'h4da1;  // sub 447 | min 0
        words[265] = 16'h2dc0;  // add 23*2^7-1
        words[266] = 16'h9100;  // store GAIN
        words[267] = 16'hc531;  // jump next_phase if negative
        words[268] = 16'h6dc0;  // from 23*2^7-1
        words[269] = 16'h90c0;  // store OCTAVES
        words[270] = 16'h120f;  // load MANTISSA | floor PLACES
        words[271] = 16'h8680;  // store t
        words[272] = 16'h0245;  // load white_level | floor 5
        words[273] = 16'h6340;  // from residue_level
        words[274] = 16'hc32c;  // jump grow unless negative
        words[275] = 16'h0200;  // load bold_level
        words[276] = 16'h41c0;  // sub steady_level
        words[277] = 16'hc31a;  // jump if_small unless negative
        words[278] = 16'h0740;  // load n
        words[279] = 16'h4c40;  // sub 384
        words[280] = 16'hc51e;  // jump lags if negative
        words[281] = 16'h0e00;  // load -1
        // if_small:
        words[282] = 16'hc32c;  // jump grow unless negative
        words[283] = 16'h00c0;  // load roughness
        words[284] = 16'h4080;  // sub spread
        words[285] = 16'hc32c;  // jump grow unless negative
        // lags:
        words[286] = 16'h034b;  // load residue_level | floor 11
        words[287] = 16'h4540;  // sub emphasis
        words[288] = 16'hc526;  // jump if_ample if negative
        words[289] = 16'h0e40;  // load 18*2^23
        words[290] = 16'h0640;  // load unrest
        words[291] = 16'hc526;  // jump if_ample if negative
        words[292] = 16'h0b01;  // load 2^28 | floor 1
        words[293] = 16'h0e81;  // load 24*2^23 | floor 1
        // if_ample:
        words[294] = 16'h43c0;  // sub caution
        words[295] = 16'hc32c;  // jump grow unless negative
        words[296] = 16'h0a00;  // load 0
        words[297] = 16'h4680;  // sub t
        words[298] = 16'h4680;  // sub t
        words[299] = 16'h8680;  // store t
        // grow:
        words[300] = 16'h03c0;  // load caution
        words[301] = 16'h2680;  // add t
        words[302] = 16'h4ea1;  // sub 24*2^23 | min 0
        words[303] = 16'h2e80;  // add 24*2^23
        words[304] = 16'h83c0;  // store caution
        // next_phase:
        words[305] = 16'h0980;  // load 1
        words[306] = 16'ha440;  // increase phase
        words[307] = 16'h4c00;  // sub 128
        words[308] = 16'hc5f8;  // jump decay if negative
        words[309] = 16'h11c1;  // load INPUTS | floor 1
        words[310] = 16'h2900;  // add 256
        words[311] = 16'h90c0;  // store OCTAVES
        words[312] = 16'h024f;  // load white_level | floor PLACES
        words[313] = 16'h6700;  // from v
        words[314] = 16'hc340;  // jump judge_rows unless negative
        words[315] = 16'h01c0;  // load steady_level
        words[316] = 16'h4200;  // sub bold_level
        words[317] = 16'hc340;  // jump judge_rows unless negative
        words[318] = 16'h9025;  // await lanes
        words[319] = 16'h92c0;  // run HALVE steady
        // judge_rows:
        words[320] = 16'h01e3;  // load steady_level | log
        words[321] = 16'h0a00;  // load 0
        words[322] = 16'h8440;  // store phase
        words[323] = 16'h5180;  // sub LOGARITHM
        words[324] = 16'h86c0;  // store u
        words[325] = 16'h0223;  // load bold_level | log
        words[326] = 16'h06c0;  // load u
        words[327] = 16'h3180;  // add LOGARITHM
        words[328] = 16'h86c0;  // store u
        words[329] = 16'h0243;  // load white_level | floor 3
        words[330] = 16'h2240;  // add white_level
        words[331] = 16'h41c0;  // sub steady_level
        words[332] = 16'hc553;  // jump harm if negative
        words[333] = 16'h0a00;  // load 0
        words[334] = 16'h4480;  // sub streak
        words[335] = 16'hc357;  // jump weigh_lead unless negative
        words[336] = 16'h0c00;  // load 128
        words[337] = 16'hc757;  // jump weigh_lead
        words[338] = 16'h0c01;  // load 128 | floor 1
        // harm:
        words[339] = 16'h0640;  // load unrest
        words[340] = 16'hc357;  // jump weigh_lead unless negative
        words[341] = 16'h0a25;  // load 0 | lanes
        words[342] = 16'h96c0;  // run HALVE bold
        // weigh_lead:
        words[343] = 16'h26c0;  // add u
        words[344] = 16'hc565;  // jump leads if negative
        words[345] = 16'h0c00;  // load 128
        words[346] = 16'h46c0;  // sub u
        words[347] = 16'hc38a;  // jump no_streak unless negative
        words[348] = 16'h9000;  // idle
        words[349] = 16'h04a1;  // load streak | min 0
        words[350] = 16'h4980;  // sub 1
        words[351] = 16'h8480;  // store streak
        words[352] = 16'h2ec0;  // add 4
        words[353] = 16'hc38c;  // jump widen unless negative
        words[354] = 16'h9025;  // await lanes
        words[355] = 16'hc78a;  // jump no_streak
        words[356] = 16'h9300;  // run COPY steady
        // leads:
        words[357] = 16'h0640;  // load unrest
        words[358] = 16'hc56a;  // jump if_no_voice if negative
        words[359] = 16'h0a41;  // load -7*2^25 | floor 1
        words[360] = 16'h23c0;  // add caution
        words[361] = 16'hc56d;  // jump doubt if negative
        // if_no_voice:
        words[362] = 16'h0241;  // load white_level | floor 1
        words[363] = 16'h6340;  // from residue_level
        words[364] = 16'hc370;  // jump count_lead unless negative
        // doubt:
        words[365] = 16'h0b07;  // load 2^28 | floor 7
        words[366] = 16'h63e0;  // from caution | max 0
        words[367] = 16'h83c0;  // store caution
        // count_lead:
        words[368] = 16'h04a0;  // load streak | max 0
        words[369] = 16'h2980;  // add 1
        words[370] = 16'h8480;  // store streak
        words[371] = 16'h6ec0;  // from 4
        words[372] = 16'hc38c;  // jump widen unless negative
        words[373] = 16'h2c80;  // add 8
        words[374] = 16'hc581;  // jump wins if negative
        words[375] = 16'h0b02;  // load 2^28 | floor 2
        words[376] = 16'h63c0;  // from caution
        words[377] = 16'hc581;  // jump wins if negative
        words[378] = 16'h0342;  // load residue_level | floor 2
        words[379] = 16'h6240;  // from white_level
        words[380] = 16'hc58c;  // jump widen if negative
        words[381] = 16'h0244;  // load white_level | floor 4
        words[382] = 16'h6240;  // from white_level
        words[383] = 16'h61c0;  // from steady_level
        words[384] = 16'hc58c;  // jump widen if negative
        // wins:
        words[385] = 16'h0880;  // load bold_guard
        words[386] = 16'h2c61;  // add 384 | min 0
        words[387] = 16'h6f00;  // from -1*2^17
        words[388] = 16'h86a5;  // store t | lanes
        words[389] = 16'h9700;  // run COPY bold
        // double:
        words[390] = 16'hc586;  // jump double if negative
        words[391] = 16'ha680;  // increase t
        words[392] = 16'h43e1;  // sub caution | min 0
        words[393] = 16'ha3c0;  // increase caution
        // no_streak:
        words[394] = 16'h0a00;  // load 0
        words[395] = 16'h8480;  // store streak
        // widen:
        words[396] = 16'h0a00;  // load 0
        words[397] = 16'h4400;  // sub clamped
        words[398] = 16'hc398;  // jump judge_emphasis unless negative
        words[399] = 16'ha400;  // increase clamped
        words[400] = 16'h0c80;  // load 8
        words[401] = 16'h44c0;  // sub shift
        words[402] = 16'hc398;  // jump judge_emphasis unless negative
        words[403] = 16'h0980;  // load 1
        words[404] = 16'he4e5;  // decrease shift | lanes
        words[405] = 16'h92c0;  // run HALVE steady
        words[406] = 16'h9025;  // await lanes
        words[407] = 16'h96c0;  // run HALVE bold
        // judge_emphasis:
        words[408] = 16'h00a3;  // load spread | log
        words[409] = 16'h0080;  // load spread
        words[410] = 16'h4520;  // sub peak_spread | max 0
        words[411] = 16'ha500;  // increase peak_spread
        words[412] = 16'h1180;  // load LOGARITHM
        words[413] = 16'h86c0;  // store u
        words[414] = 16'h00e3;  // load roughness | log
        words[415] = 16'h06c0;  // load u
        words[416] = 16'h5180;  // sub LOGARITHM
        words[417] = 16'h8740;  // store n
        words[418] = 16'h1140;  // load ENERGY
        words[419] = 16'h4800;  // sub log_taps
        words[420] = 16'h46c0;  // sub u
        words[421] = 16'h5181;  // sub LOGARITHM | floor 1
        words[422] = 16'h2f62;  // add 1664 | abs
        words[423] = 16'h2f80;  // add -256
        words[424] = 16'hc3ac;  // jump set_unrest unless negative
        words[425] = 16'h0900;  // load 256
        words[426] = 16'h0660;  // load unrest | max 0
        words[427] = 16'h4980;  // sub 1
        // set_unrest:
        words[428] = 16'h8640;  // store unrest
        words[429] = 16'h0600;  // load overflows
        words[430] = 16'h49a0;  // sub 1 | max 0
        words[431] = 16'h8600;  // store overflows
        words[432] = 16'h6900;  // from 256
        words[433] = 16'hc5ca;  // jump no_emphasis if negative
        words[434] = 16'h4900;  // sub 256
        words[435] = 16'hc5cc;  // jump judge_offsets if negative
        words[436] = 16'h0501;  // load peak_spread | floor 1
        words[437] = 16'h4080;  // sub spread
        words[438] = 16'hc3cc;  // jump judge_offsets unless negative
        words[439] = 16'h0007;  // load age | floor 7
        words[440] = 16'h4561;  // sub emphasis | min 0
        words[441] = 16'h2541;  // add emphasis | floor 1
        words[442] = 16'h8680;  // store t
        words[443] = 16'h0740;  // load n
        words[444] = 16'h4c62;  // sub 384 | abs
        words[445] = 16'h2d46;  // add -352 | floor 6
        words[446] = 16'h4680;  // sub t
        words[447] = 16'hc3ca;  // jump no_emphasis unless negative
        words[448] = 16'h0b02;  // load 2^28 | floor 2
        words[449] = 16'h63c0;  // from caution
        words[450] = 16'hc5c6;  // jump choose_strength if negative
        words[451] = 16'h0a00;  // load 0
        words[452] = 16'h4540;  // sub emphasis
        words[453] = 16'hc5cc;  // jump judge_offsets if negative
        // choose_strength:
        words[454] = 16'h0740;  // load n
        words[455] = 16'h4c0e;  // sub 128 | floor 14
        words[456] = 16'hc7cb;  // jump set_emphasis
        words[457] = 16'h28c0;  // add 3
        // no_emphasis:
        words[458] = 16'h0a00;  // load 0
        // set_emphasis:
        words[459] = 16'h8540;  // store emphasis
        // judge_offsets:
        words[460] = 16'h07c0;  // load log_age
        words[461] = 16'h90c0;  // store OCTAVES
        words[462] = 16'h0740;  // load n
        words[463] = 16'h4ae1;  // sub 512 | min 0
        words[464] = 16'ha6c0;  // increase u
        words[465] = 16'h1241;  // load OCTAVES | floor 1
        words[466] = 16'h2fc0;  // add 704
        words[467] = 16'h66e0;  // from u | max 0
        words[468] = 16'h2f40;  // add 1664
        words[469] = 16'h86c0;  // store u
        words[470] = 16'h0000;  // load age
        words[471] = 16'h4c20;  // sub 128 | max 0
        words[472] = 16'h2a23;  // add 0 | log
        words[473] = 16'h1240;  // load OCTAVES
        words[474] = 16'h7180;  // from LOGARITHM
        words[475] = 16'hc5e6;  // jump doubled if negative
        words[476] = 16'h0040;  // load input_mean
        words[477] = 16'h45a2;  // sub input_offset | abs
        words[478] = 16'h2a23;  // add 0 | log
        words[479] = 16'h06c0;  // load u
        words[480] = 16'h2c00;  // add 128
        words[481] = 16'h5180;  // sub LOGARITHM
        words[482] = 16'hc3f8;  // jump decay unless negative
        words[483] = 16'h0a00;  // load 0
        words[484] = 16'hc7f8;  // jump decay
        words[485] = 16'h8000;  // store age
        // doubled:
        words[486] = 16'h0062;  // load input_mean | abs
        words[487] = 16'h2a23;  // add 0 | log
        words[488] = 16'h06c0;  // load u
        words[489] = 16'h5180;  // sub LOGARITHM
        words[490] = 16'hc5f5;  // jump stands_out if negative
        words[491] = 16'h0040;  // load input_mean
        words[492] = 16'h05a2;  // load input_offset | abs
        words[493] = 16'h2e00;  // add -1
        words[494] = 16'hc3f2;  // jump no_offsets unless negative
        words[495] = 16'h0086;  // load spread | floor 6
        words[496] = 16'h60c0;  // from roughness
        words[497] = 16'hc3f8;  // jump decay unless negative
        // no_offsets:
        words[498] = 16'h0a00;  // load 0
        words[499] = 16'hc7f7;  // jump set_target_offset
        words[500] = 16'h8580;  // store input_offset
        // stands_out:
        words[501] = 16'h8580;  // store input_offset
        words[502] = 16'h05c0;  // load target_mean
        // set_target_offset:
        words[503] = 16'h82c0;  // store target_offset
        // decay:
        words[504] = 16'hd20c;  // jump sample unless decay_due
        words[505] = 16'h9000;  // idle
        words[506] = 16'h9025;  // await lanes
        words[507] = 16'h9280;  // run DECAY steady
        words[508] = 16'h9025;  // await lanes
        words[509] = 16'h9680;  // run DECAY bold
        words[510] = 16'hc60c;  // jump sample
        words[511] = 16'h9000;  // idle
    end
endmodule
`default_nettype wire
