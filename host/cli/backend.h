/* The backend that the shared options name. */
#ifndef ADALINE_CLI_BACKEND_H
#define ADALINE_CLI_BACKEND_H

#include "host/backend/backend.h"
#include "host/cli/cli.h"

#include <glib.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(adaline_backend, adaline_backend_close)

extern struct poptOption cli_backend_table[];
/* --backend, --board, --device, --baud, --compare and --waves */
#define CLI_BACKEND_OPTIONS CLI_TABLE(cli_backend_table, "Where it runs:")
const char *cli_backend_name(void);
int cli_open_backend(adaline_backend **backend, adaline_error *error);

/* For the commands that need a core, and so default to a board. */
extern struct poptOption cli_core_table[];
/* --backend usb|serial|sim, --board, --device and --baud */
#define CLI_CORE_OPTIONS CLI_TABLE(cli_core_table, "Which core:")
/* The backend has a device. */
int cli_open_core(adaline_backend **backend, adaline_error *error);

#endif
