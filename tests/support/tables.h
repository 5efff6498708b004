/* Small tables for the command line's tests. */
#ifndef TESTS_SUPPORT_TABLES_H
#define TESTS_SUPPORT_TABLES_H

/* Writes t.csv. `row` is an awk print list, run for each i from 1 to 30. */
void make_table(const char *header, const char *row);

#endif
