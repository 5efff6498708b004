/* Runs a case on a device and on the reference, and fails the test at any differing bit. */
#ifndef TESTS_SUPPORT_DEVICE_CASE_H
#define TESTS_SUPPORT_DEVICE_CASE_H

#include "host/selftest/random_case.h"
#include "sim/sim.h"
#include "tests/support/cli.h"

/* A cmocka test whose state is the board's name. */
#define ON_BOARD(test, board)                                                                      \
    { #test " on " board, test, NULL, NULL, board }

/* NULL is the default board. Each skips the test if SIM_BOARDS left the board out. */
adaline_transport *open_simulator(const char *board);
adaline_transport *open_simulator_with(adaline_sim_options options);
void skip_without_simulator(const char *board);
adaline_device *open_device(adaline_transport *transport);

/* A tame ADALINE with random inputs, or an LMS filter if `neurons` is 0. */
random_case plain_case(size_t inputs, size_t neurons, size_t samples);
/* Makes every input a signed byte times 32. */
void round_to_bytes(random_case *made);

/* Loads the case, then draws for each of `passes` its order, learn bit and wanted results. */
void check_case(adaline_device *device, const random_case *made, bool keep, random_dice *dice,
                int passes);
/* A random case of about `clocks`, as bytes or words, stored or streamed. */
void check_random_case(adaline_device *device, uint32_t seed, size_t clocks);

#endif
