/* `adaline filter` on the files and pipes that people have. */
#include "tests/support/cli.h"
#include "tests/support/signals.h"

#include <math.h>

#define FILTER "adaline filter --taps 8 "
#define WAVS FILTER "--input x.wav --desired d.wav "

enum { COUNT = 4000 };

static int make_signals(void **state) {
    if (scratch_enter(state))
        return -1;
    run_ok("sox -R -n -r 8000 -b 16 x.wav synth 0.5 whitenoise fade 0.2 vol 0.4 &&"
           "sox -R x.wav d.wav fir 0 0 0.9 -0.5 0.3 &&"
           "for s in x d; do for t in s16 f32 f64 flac; do sox $s.wav $s.$t; done;"
           "od -An -v -td2 -w2 $s.s16 | awk '{printf \"%%.17g\\n\", $1 / 32768}' > $s.csv; done &&"
           "sox -M x.wav d.wav both.wav && " WAVS "--error e.f64 --output y.f64");
    run_ok(FILTER "--input x.f64 --desired d.f64 --error scaled.f64");
    return 0;
}

/* The core takes 16-bit audio as it is, and the host scales any other pair of signals. */
static void every_format_file_or_pipe_gives_the_same_bits(void **state) {
    (void)state;
    static const char *const commands[][2] = {
        {FILTER "--input x.flac --desired d.s16", "e"},
        {FILTER "--input x.flac --desired d.f32", "scaled"},
        {FILTER "--input x.s16 --desired d.csv --block 7", "scaled"},
        {"gzip -k x.csv && " FILTER "--input x.csv.gz --desired d.f64", "scaled"},
        {"(echo level; cat x.csv) | " FILTER "--input - --format table --desired d.wav", "scaled"},
        {"cat x.s16 | " FILTER "--input - --format s16 --desired d.wav --block 1", "e"},
        {"cat d.wav | " FILTER "--input x.wav --desired -", "e"},
        {"sox both.wav -t f32 - | " FILTER "--input - --desired - --format f32", "scaled"},
        {"cat both.wav | " FILTER "--input - --desired -", "e"},
        {FILTER "--input both.wav --input-channel 1 --desired both.wav --desired-channel 2", "e"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
        run_ok("%s --error again.f64 && cmp %s.f64 again.f64 && rm again.f64", commands[i][0],
               commands[i][1]);
    run_ok("cat x.f64 | " FILTER
           "--input - --format f64 --desired d.f64 --error - | cmp - scaled.f64");
}

static void output_and_error_add_up_to_the_desired_signal(void **state) {
    (void)state;
    g_autofree double *d = read_f64("d.f64", COUNT), *e = read_f64("e.f64", COUNT);
    g_autofree double *y = read_f64("y.f64", COUNT);
    for (size_t i = 0; i < COUNT; i++)
        assert_true(y[i] + e[i] == d[i]);
    assert_true(energy(e + COUNT / 2, COUNT / 2) < 1e-6 * energy(d + COUNT / 2, COUNT / 2));
}

/* A filter frozen at zero passes the desired signal to the error. */
static void outputs_keep_the_units_and_format(void **state) {
    (void)state;
    run_ok(WAVS "--freeze 0 --error same.wav --output silence.flac && cmp d.wav same.wav");
    assert_string_equal(run_ok("soxi -r silence.flac; soxi -s silence.flac").out, "8000\n4000\n");
    run_ok("sox d.wav -b 24 deep.wav vol 0.7 && " FILTER "--input x.wav --desired deep.wav "
           "--freeze 0 --error same.wav && sox deep.wav a.s32 && sox same.wav b.s32 && "
           "cmp a.s32 b.s32 && test $(soxi -b same.wav) = 24");
    run_ok(WAVS "--freeze 0 --error - | sox -t au - -t s16 - | cmp - d.s16");
    run_ok(WAVS "--freeze 0 --format s16 --error same.raw && cmp same.raw d.s16");
    run_fails(2, "same.raw names no format", WAVS "--error same.raw");
    write_text("volts.csv", "volts\n1500\n-0.25\n3e6\n");
    run_ok(FILTER "--input volts.csv --desired volts.csv --freeze 0 --error same.csv");
    assert_string_equal(read_text("same.csv"), "1500\n-0.25\n3000000\n");
    assert_contains(run_ok(FILTER "--input volts.csv --desired volts.csv --freeze 0 --error "
                                  "clipped.s16")
                        .err,
                    "2 samples of clipped.s16 were clipped");
    assert_string_equal(run_ok("od -An -td2 clipped.s16 | xargs").out, "32767 -8192 32767\n");
}

/* The writer waits for each answer before it sends the next sample, so any lag would hang. */
static void a_pipe_is_answered_block_by_block(void **state) {
    (void)state;
    run_result result = run_ok(
        "mkfifo in out; timeout 20 adaline filter --taps 1 --ahead 1 --freeze 0 --format table "
        "--block 1 --input - --output - <in >out & exec 3>in 4<out; "
        "for v in 3 5 7 9; do echo $v >&3; read answer <&4; echo $answer; done; exec 3>&-; wait");
    assert_string_equal(result.out, "0\n3\n5\n7\n");
}

static void differing_rates_and_channels_are_refused_by_name(void **state) {
    (void)state;
    run_ok("sox d.wav -r 16000 fast.wav");
    run_fails(1, "x.wav is 8000 Hz and fast.wav is 16000 Hz",
              FILTER "--input x.wav --desired fast.wav");
    run_fails(1, "--sample-rate is 100 Hz and x.wav is 8000 Hz", WAVS "--sample-rate 100");
    run_fails(1, "both.wav has 2 channels, so choose among them with --desired-channel",
              FILTER "--input x.wav --desired both.wav");
    run_fails(1, "x.wav has no channel 2", WAVS "--input-channel 2");
    run_fails(2, "give --sample-rate", FILTER "--input x.csv --desired d.csv --error new.wav");
    run_ok("test ! -e new.wav && " FILTER "--input x.csv --desired d.csv --error new.wav "
           "--sample-rate 50 && test $(soxi -r new.wav) = 50");
}

static void differing_lengths_stop_at_the_shorter_and_say_so(void **state) {
    (void)state;
    run_ok("head -n 1024 x.csv > x1024.csv; head -n 1024 d.csv > d1024.csv");
    for (int block = 1000; block <= 1024; block += 24) {
        assert_contains(
            run_ok(FILTER "--input x1024.csv --desired d.wav --error a.f64 --block %d", block).err,
            "x1024.csv ends after 1024 samples, so the rest of d.wav is left out");
        assert_contains(
            run_ok(FILTER "--input x.wav --desired d1024.csv --error b.f64 --block %d", block).err,
            "d1024.csv ends after 1024 samples, so the rest of x.wav is left out");
        run_ok("cmp a.f64 b.f64 && head -c 8192 scaled.f64 | cmp - a.f64");
    }
    assert_string_equal(run_ok(WAVS "--block 1000").err, "");
}

static void bad_input_is_named_and_changes_no_file(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"missing.wav", "missing.wav: No such file"},
        {"empty.wav", "empty.wav is empty"},
        {"text.dat", "give --format"},
        {"word.csv", "line 3001"},
        {"wide.csv", "column"},
        {"nan.f64", "nan.f64: sample 2 is nan"},
        {"huge.csv", "huge.csv: sample 1 is 1e+31"},
        {"odd.s16", "odd.s16 is cut off"},
        {"examples", "Is a directory"},
    };
    write_f64("nan.f64", (double[]){1, 2, NAN}, 3);
    run_ok(": > empty.wav; cp x.csv text.dat; (head -n 3000 x.csv; echo oops) > word.csv;"
           "paste -d';' x.csv d.csv > wide.csv; printf '1\\n1e31\\n' > huge.csv;"
           "head -c 101 x.s16 > odd.s16; mkdir kept; echo old | tee kept/e.csv > kept/m.json");
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        run_fails(1, cases[i][1],
                  FILTER "--input %s --desired d.wav --block 100 --error kept/e.csv -o kept/m.json",
                  cases[i][0]);
    assert_string_equal(run_ok("ls -A kept; cat kept/*").out, "e.csv\nm.json\nold\nold\n");
    run_fails(1, "cannot write nowhere/e.wav", WAVS "--error nowhere/e.wav");
    run_fails(1, "No space left", FILTER "--input x.csv --desired d.csv --error /dev/full");
    run_fails(2, "--error would overwrite d.wav", WAVS "--error ./d.wav");
    run_fails(2, "--output and --error are the same file", WAVS "--error o.wav --output ./o.wav");
    run_fails(2, "standard output", WAVS "--error - --json");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_format_file_or_pipe_gives_the_same_bits),
        cmocka_unit_test(output_and_error_add_up_to_the_desired_signal),
        cmocka_unit_test(outputs_keep_the_units_and_format),
        cmocka_unit_test(a_pipe_is_answered_block_by_block),
        cmocka_unit_test(differing_rates_and_channels_are_refused_by_name),
        cmocka_unit_test(differing_lengths_stop_at_the_shorter_and_say_so),
        cmocka_unit_test(bad_input_is_named_and_changes_no_file),
    };
    return cmocka_run_group_tests(tests, make_signals, scratch_leave);
}
