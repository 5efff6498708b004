#include "tests/support/tables.h"
#include "tests/support/cli.h"

void make_table(const char *header, const char *row) {
    run_ok("awk 'BEGIN { OFS = \",\"; print \"%s\"; for (i = 1; i <= 30; i++) print %s }' > t.csv",
           header, row);
}
