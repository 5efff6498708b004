#include "host/report/page.h"
#include "host/files/atomic.h"

#include <math.h>

/* The policy is a second fence: the page may run no script and load nothing. */
static const char head[] =
    "<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">\n"
    "<meta http-equiv=\"Content-Security-Policy\" "
    "content=\"default-src 'none'; img-src data:; style-src 'unsafe-inline'\">\n"
    "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
    "<style>\n"
    "body{font:15px/1.45 system-ui,sans-serif;color:#222;background:#fff;max-width:50em;"
    "margin:2em auto;padding:0 1em;overflow-wrap:anywhere}\n"
    "h1{font-size:1.5em}h2{font-size:1.15em;margin:1.8em 0 .3em}p{margin:.3em 0;color:#555}\n"
    "dl{display:grid;grid-template-columns:11em 1fr;gap:.15em 1em}dt{color:#555}dd{margin:0}\n"
    "figure{margin:.5em 0}img{width:100%;display:block}figcaption{text-align:center}\n"
    ".chart{display:grid;grid-template-columns:1.5em 1fr}.chart figcaption{grid-column:2}\n"
    ".axis{writing-mode:vertical-rl;rotate:180deg;text-align:center;max-height:22em;"
    "overflow:hidden;align-self:center}\n"
    ".key span{margin:0 .7em;display:inline-block}.key b{margin-right:.3em}\n"
    ".tiles{display:grid;grid-template-columns:repeat(auto-fill,minmax(8em,1fr));gap:0 .6em}\n"
    ".pair{display:grid;grid-template-columns:1fr 1fr}\n"
    ".scroll{overflow-x:auto}table{border-collapse:collapse;font-variant-numeric:tabular-nums}\n"
    "td,th{padding:.2em .6em;text-align:right;overflow-wrap:normal}td{border:1px solid #eee}\n"
    ".units td{text-align:center;vertical-align:top;font-size:.8em;padding:.2em;min-width:4.4em;"
    "border-color:#fff;overflow-wrap:anywhere}\n"
    ".units small,.units b{display:block}.units small{color:#555}.units b{font-size:1.4em}\n"
    "</style>\n";

adaline_page adaline_page_start(const char *words, const char *file) {
    g_autofree char *name = g_filename_display_basename(file),
                    *title = g_strjoin(" ", words, name, NULL);
    adaline_page page = {.html = g_string_new(head)};
    adaline_page_add(&page, "<title>%s</title></head><body>\n<h1>%s</h1>\n", title, title);
    return page;
}

int adaline_page_save(adaline_page *page, const char *path, adaline_error *error) {
    g_autoptr(GString) html = g_steal_pointer(&page->html);
    if (page->status)
        return adaline_fail(error, page->status, "%s: %s", path, page->error.message);

    g_autofree char *text = g_utf8_make_valid(html->str, -1); /* an argument need not be */
    adaline_atomic file;
    int status = adaline_atomic_open(&file, path, error);
    if (status)
        return status;
    fprintf(file.stream, "%s</body></html>\n", text);
    return adaline_atomic_commit(&file, error);
}

void adaline_page_add(adaline_page *page, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *markup = g_markup_vprintf_escaped(format, arguments);
    va_end(arguments);
    g_string_append(page->html, markup);
}

void adaline_page_fact(adaline_page *page, const char *name, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    adaline_page_add(page, "<dt>%s</dt><dd>%s</dd>\n", name, text);
}

void adaline_page_cell(adaline_page *page, double value, int digits, double shade) {
    g_string_append_printf(page->html, "<td style=\"background:rgba(%s,%.2f)\">%.*g</td>",
                           shade < 0 ? "213,94,0" : "0,114,178", 0.6 * fabs(shade), digits, value);
}
