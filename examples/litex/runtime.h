/* The little that the firmware needs in place of a C library. */
#ifndef RUNTIME_H
#define RUNTIME_H

#include <stdint.h>

void put_char(char c);
void put_number(int32_t number);
/* Reads a whole number from the serial port, and returns the character that ended it. */
char get_number(int32_t *number);

#endif
