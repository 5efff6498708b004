# The governor's program, which `make generate` assembles into rtl/core. Its numbered comments are the
# steps of docs/arithmetic.md, "The governor", and docs/architecture.md describes the machine.
#
# There is one 32-bit accumulator, `a`. An operand is a variable, a number, or a port in capitals.
#
#   load x      a = x              store x      x = a
#   add x       a = a + x          increase x   x = a = x + a
#   sub x       a = a - x          decrease x   x = a = x - a
#   from x      a = x - a
#
# Any of those may end with one of these, which acts on `a` afterwards:
#
#   | floor n   | round n    shifts right by n, which is 1 to 14, or PLACES
#   | max 0     | min 0      | abs
#   | log                    leaves log(a) in LOGARITHM, and spoils `a`
#
#   jump label [if|unless negative|learning|decay_due|saturated]
#   meanwhile ...            follows a jump, and runs whether or not it is taken, as does an `await
#                            lanes` straight after it
#   await sample|lanes
#   run pass row             begins a pass of the lanes, which must be idle, and does not wait for it
#
# The assembler adds the idle instructions that the pipeline needs.

scratch t u v n error log_age log_taps least_guard bold_guard

macro follow variable memory
    sub variable | round memory; increase variable
end
macro carry variable  # PLACES is the emphasis
    load variable | round PLACES; decrease variable
end
macro at_most limit
    sub limit | min 0; add limit
end
macro narrow  # WHOLE = narrow(a, 13, 16)
    add 2^12; store WHOLE
end
macro guard  # adds that of the level whose logarithm was taken last
    add LOGARITHM; add LOGARITHM
end
macro compare_level  # negative if the input is level
    load spread | floor 6; from roughness
end
macro compare_settling  # negative unless the caution is 8 * 2^23 or more
    load 2^28 | floor 2; from caution
end
macro compare_settled  # negative unless the caution is 14 * 2^23 or more
    load -7*2^25 | floor 1; add caution
end
macro compare_harm  # negative if the steady row does harm
    load white_level | floor 3; add white_level; sub steady_level
end
macro count_overflow label  # from the size of a change in `a`
    add -7*2^25; jump label if negative
    load overflows; sub 448 | min 0; add 512; store overflows
end
macro logsum_over_energy difference  # a = logsum(a, ENERGY) - ENERGY, keeping a - ENERGY
    sub ENERGY; store difference | abs; add 0 | floor 2; from 128 | max 0; store u
    load difference | max 0; add u
end

# The memory has zeroed the variables.
restart:
    load 3; store emphasis
    load 256; store unrest | floor 3; store fade
    load INPUTS | log
    load NET_SHIFT; store shift
    load GUARD; store caution
    load LOGARITHM; store log_taps

# Every sample. Its steps, and those of a learning sample, are ordered to keep the lanes busy.
sample:
    await sample
    load shift; store SHIFT
    load emphasis; store PLACES

    # 3. The emphasised input enters the line.
    carry rebuilt_input
    load INPUT; sub last_input; store u; increase last_input
    sub input_offset; sub rebuilt_input; narrow
    await lanes; run FIRST_DOT steady

    # 4. The emphasised target, with the end of step 3 and the carry of step 7.
    load estimate; store n | round PLACES; decrease estimate
    load WHOLE; increase rebuilt_input
    carry last_target
    load TARGET; sub target_offset; sub last_target; store v; increase last_target

    # 1. The age. Step 6 for the target gives its logarithm time.
    load age; add 1; at_most 16512; store age | log
    load v | abs; add 2^12; follow white_level 6
    load LOGARITHM; store OCTAVES; store log_age

    # 2. The signals' statistics.
    load last_input; follow input_mean PLACES
    from last_input | abs; add 0; follow spread PLACES
    load TARGET; follow target_mean PLACES
    load u | abs; store u; follow roughness PLACES
    load u; count_overflow input_fits
input_fits:

    # 5 and 6. The steady row's error and level.
    await lanes; load v; sub NET; run DOT bold
    store error | abs; add 2^12; follow steady_level 6

    # 7. The estimate.
    load v; sub error; add estimate
    add 2^28 | max 0; sub 2^29-1 | min 0; add 2^28-1; store estimate
    sub n | abs; count_overflow estimate_fits
estimate_fits:

    # 8. The residue, and the loudness with and without the estimate.
    load last_target; sub estimate | abs; store t; follow residue_level 5
    load last_target | abs; store u | round 2; from t; sub u
    add target_level | round 10; decrease target_level

    # Learning, 1. The steady row. Its share, plus 384, stays in `n` for step 3, and the shift in
    # PLACES for step 2.
    load shift; store PLACES; jump step unless learning
    load log_taps; sub 7296; add OCTAVES; add OCTAVES; store least_guard
    load error | abs; add 0 | floor 1; add steady_level | floor 1; add residue_level | log
    load caution | floor 8; add 0 | floor 8; add least_guard; guard
    logsum_over_energy t; store t
    add ENERGY; from OCTAVES; store GAIN
    load 384; sub t; store n; jump step unless negative
    compare_settling; jump step if negative
    load steady_level | floor 2; sub 2^12; jump from_residue if negative
    load spread | floor 3; from roughness; jump if_too_strong unless negative
    load white_level | floor 4; from residue_level; jump from_residue if negative
if_too_strong:
    load spread | floor 1; sub roughness; jump step unless negative
    compare_settled; jump step unless negative
from_residue:
    load last_target; sub estimate; jump narrow_error
step:
    load error
narrow_error:
    add 2^12; jump follow_bold unless learning; meanwhile store WHOLE; await lanes  # NET needs it too
    run LEARN steady

    # 5 and 6. The bold row's error and level. An update leaves NET as it was.
follow_bold:
    load v; sub NET; store error | abs; add 2^12; follow bold_level 6

    # Learning, 2. The bold row.
    jump output unless learning
    load bold_level | log; load least_guard; guard
    logsum_over_energy bold_guard
    add ENERGY; from OCTAVES; store GAIN
    load error; narrow
    await lanes; jump in_range unless saturated
    load 1; store clamped
in_range:
    load 0; sub streak; jump teach_bold unless negative
    load unrest; jump output unless negative
    compare_harm; jump output unless negative
teach_bold:
    run LEARN bold

    # 9. The fade. `v` is left negative if the error is past the bearable, which might not fit.
output:
    load white_level; sub steady_level | min 0; store v
    compare_settled; jump add_half if negative
    load white_level | floor 1; increase v
    load last_target | abs; add 0 | round 13; increase target_level
add_half:
    load white_level | floor 1; increase v; jump louder if negative
    load target_level; jump louder if negative
    load 8 | floor 2; increase fade  # by 2, and then it falls by 1 in either case
louder:
    load estimate; narrow  # for step 10
    load 1; from fade | max 0; at_most 32
    store PLACES; store fade

    # 10. The output: a multiplication by the fade, one bit at a time. The scalar unit subtracts it.
    load WHOLE_IF_ODD | floor 1; add WHOLE_IF_ODD | floor 1; add WHOLE_IF_ODD | floor 1
    add WHOLE_IF_ODD | floor 1; add WHOLE_IF_ODD | floor 1; add WHOLE_IF_ODD
    narrow; store RESULT

    # 11. The target's offset.
    load log_age; at_most 10*2^7; store OCTAVES
    compare_level; jump offset_stays if negative
    load last_target; sub WHOLE | round PLACES; increase target_offset
offset_stays:
    jump sample unless learning

    # Learning, 3. The caution. The exponential is MANTISSA shifted right by 22 less its octaves.
    load 0; sub ENERGY; jump next_phase unless negative
    load unrest; jump discount unless negative
    compare_settling; jump size_growth if negative; meanwhile load -352 | floor 2
discount:
    load n | floor 2
size_growth:
    from n; sub log_taps; sub 447 | min 0; add 23*2^7-1
    store GAIN; jump next_phase if negative
    from 23*2^7-1; store OCTAVES
    load MANTISSA | floor PLACES; store t
    load white_level | floor 5; from residue_level; jump grow unless negative
    load bold_level; sub steady_level; jump if_small unless negative; meanwhile load n
    sub 384; jump lags if negative; meanwhile load -1  # the size of the steps then has no say
if_small:
    jump grow unless negative
    load roughness; sub spread; jump grow unless negative
lags:
    load residue_level | floor 11; sub emphasis; jump if_ample if negative; meanwhile load 18*2^23
    load unrest; jump if_ample if negative; meanwhile load 2^28 | floor 1
    load 24*2^23 | floor 1
if_ample:
    sub caution; jump grow unless negative
    load 0; sub t; sub t; store t
grow:
    load caution; add t; at_most 24*2^23; store caution

    # Learning, 4. The phase, which returns to 0 in step 2 of the review.
next_phase:
    load 1; increase phase; sub 128; jump decay if negative

# A review.

    # 1. Taps that do harm, from what step 9 left in `v`.
    load INPUTS | floor 1; add 256; store OCTAVES
    load white_level | floor PLACES; from v; jump judge_rows unless negative
    load steady_level; sub bold_level; jump judge_rows unless negative
    await lanes; run HALVE steady

    # 2 and 3. The bold row's lead, and the verdict of a streak. `u` is minus the lead.
judge_rows:
    load steady_level | log; load 0; store phase; sub LOGARITHM; store u
    load bold_level | log; load u; add LOGARITHM; store u
    compare_harm; jump harm if negative
    load 0; sub streak; jump weigh_lead unless negative; meanwhile load 128
    jump weigh_lead; meanwhile load 128 | floor 1
harm:  # the rest of step 1
    load unrest; jump weigh_lead unless negative; meanwhile load 0; await lanes
    run HALVE bold
weigh_lead:
    add u; jump leads if negative
    load 128; sub u; jump no_streak unless negative
    load streak | min 0; sub 1; store streak
    add 4; jump widen unless negative; await lanes
    jump no_streak; meanwhile run COPY steady
leads:
    load unrest; jump if_no_voice if negative
    compare_settled; jump doubt if negative
if_no_voice:
    load white_level | floor 1; from residue_level; jump count_lead unless negative
doubt:
    load 2^28 | floor 7; from caution | max 0; store caution
count_lead:
    load streak | max 0; add 1; store streak
    from 4; jump widen unless negative
    add 8; jump wins if negative
    compare_settling; jump wins if negative
    load residue_level | floor 2; from white_level; jump widen if negative
    load white_level | floor 4; from white_level; from steady_level; jump widen if negative
wins:
    load bold_guard; add 384 | min 0; from -1*2^17; store t  # negative until the 15th doubling
    await lanes; run COPY bold
double:
    jump double if negative; meanwhile increase t
    sub caution | min 0; increase caution
no_streak:
    load 0; store streak

    # 4. The taps' range.
widen:
    load 0; sub clamped; jump judge_emphasis unless negative; meanwhile increase clamped
    load 8; sub shift; jump judge_emphasis unless negative
    load 1; decrease shift
    await lanes; run HALVE steady
    await lanes; run HALVE bold

    # 5 and 6. The unrest and the emphasis. The logarithm of the spread stays in `u` for step 7.
judge_emphasis:
    load spread | log; load spread; sub peak_spread | max 0; increase peak_spread
    load LOGARITHM; store u
    load roughness | log; load u; sub LOGARITHM; store n
    load ENERGY; sub log_taps; sub u; sub LOGARITHM | floor 1; add 1664 | abs; add -256
    jump set_unrest unless negative; meanwhile load 256
    load unrest | max 0; sub 1
set_unrest:
    store unrest
    load overflows; sub 1 | max 0; store overflows
    from 256; jump no_emphasis if negative
    sub 256; jump judge_offsets if negative
    load peak_spread | floor 1; sub spread; jump judge_offsets unless negative
    load age | floor 7; sub emphasis | min 0; add emphasis | floor 1; store t
    load n; sub 384 | abs; add -352 | floor 6; sub t; jump no_emphasis unless negative
    compare_settling; jump choose_strength if negative
    load 0; sub emphasis; jump judge_offsets if negative
choose_strength:
    load n; sub 128 | floor 14; add 3; jump set_emphasis  # the shift leaves -1 or 0
no_emphasis:
    load 0
set_emphasis:
    store emphasis

    # 7. The offsets.
judge_offsets:
    load log_age; store OCTAVES
    load n; sub 512 | min 0; increase u
    load OCTAVES | floor 1; add 704; from u | max 0; add 1664; store u  # 704 is 1664 - 512 - 448
    load age; sub 128 | max 0; add 0 | log; load OCTAVES; from LOGARITHM; jump doubled if negative
    load input_mean; sub input_offset | abs; add 0 | log
    load u; add 128; sub LOGARITHM; jump decay unless negative
    load 0; store age; jump decay
doubled:
    load input_mean | abs; add 0 | log; load u; sub LOGARITHM
    jump stands_out if negative; meanwhile load input_mean
    load input_offset | abs; add -1; jump no_offsets unless negative
    compare_level; jump decay unless negative
no_offsets:
    load 0; store input_offset; jump set_target_offset
stands_out:
    store input_offset; load target_mean
set_target_offset:
    store target_offset

    # Learning, 5. The decay.
decay:
    jump sample unless decay_due
    await lanes; run DECAY steady
    await lanes; run DECAY bold
    jump sample
