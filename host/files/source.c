#include "host/files/source.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { BLOCK = 1 << 16, GZIP_WINDOW = MAX_WBITS + 16 };

static int read_block(adaline_source *source, void *block, size_t *count, adaline_error *error) {
    struct pollfd input = {.fd = source->descriptor, .events = POLLIN};
    if (source->before_wait && source->is_pipe && poll(&input, 1, 0) != 1 &&
        source->before_wait(source->context, error))
        return ADALINE_EINPUT;
    ssize_t result = TEMP_FAILURE_RETRY(read(source->descriptor, block, BLOCK));
    *count = result < 0 ? 0 : (size_t)result;
    return result < 0 ? adaline_fail(error, ADALINE_EINPUT, "%s: %s", source->name, strerror(errno))
                      : ADALINE_OK;
}

/* zlib's gzread would wait on a pipe until its own buffer was full. */
static int inflate_block(adaline_source *source, char *block, size_t *count, adaline_error *error) {
    z_stream *gzip = &source->gzip;
    gzip->next_out = (unsigned char *)block;
    gzip->avail_out = BLOCK;
    while (gzip->avail_out == BLOCK) {
        size_t packed = gzip->avail_in;
        if (!packed) {
            if (read_block(source, source->packed, &packed, error))
                return ADALINE_EINPUT;
            gzip->next_in = source->packed;
            gzip->avail_in = (uInt)packed;
        }
        if (!packed && !source->within_member)
            break;
        int result = inflate(gzip, Z_NO_FLUSH);
        if (result != Z_OK && result != Z_STREAM_END)
            return adaline_fail(error, ADALINE_EINPUT, "%s: the gzip data is %s", source->name,
                                result == Z_BUF_ERROR ? "cut off" : "damaged");
        source->within_member = result == Z_OK;
        if (result == Z_STREAM_END)
            inflateReset(gzip);
    }
    *count = BLOCK - gzip->avail_out;
    return ADALINE_OK;
}

static int next_block(adaline_source *source, char *block, size_t *count, adaline_error *error) {
    return source->packed ? inflate_block(source, block, count, error)
                          : read_block(source, block, count, error);
}

static int decode_block(adaline_source *source, char *block, size_t *count, adaline_error *error) {
    GString *waiting = source->undecoded;
    for (size_t added = 1; added;) {
        char *in = waiting->str, *out = block;
        size_t left = waiting->len, room = BLOCK;
        bool invalid =
            g_iconv(source->decoder, &in, &left, &out, &room) == (gsize)-1 && errno == EILSEQ;
        g_string_erase(waiting, 0, in - waiting->str);
        *count = BLOCK - room;
        if (*count)
            return ADALINE_OK;
        if (invalid)
            break;
        if (next_block(source, block, &added, error))
            return ADALINE_EINPUT;
        g_string_append_len(waiting, block, (gssize)added);
    }
    return waiting->len ? adaline_fail(error, ADALINE_EINPUT,
                                       "%s: the text is cut off, or is not in the character set "
                                       "that `encoding` names",
                                       source->name)
                        : ADALINE_OK;
}

int adaline_source_decode(adaline_source *source, const char *encoding, adaline_error *error) {
    if (!encoding)
        return ADALINE_OK;
    source->decoder = g_iconv_open("UTF-8", encoding);
    if ((intptr_t)source->decoder == -1)
        return adaline_fail(error, ADALINE_EUSAGE,
                            "`encoding`: '%.40s' is unknown; `iconv -l` lists the names", encoding);
    source->undecoded = g_string_new_len(source->window, (gssize)source->size);
    source->size = 0;
    source->ended = false;
    return adaline_source_need(source, 1, error);
}

static void make_room(adaline_source *source) {
    if (source->position && !source->hold) {
        source->size -= source->position;
        memmove(source->window, source->window + source->position, source->size);
        source->position = 0;
    }
    if (source->size + BLOCK >= source->capacity) {
        source->capacity = 2 * (source->size + BLOCK);
        source->window = g_realloc(source->window, source->capacity);
    }
}

int adaline_source_need(adaline_source *source, size_t count, adaline_error *error) {
    while (adaline_source_available(source) < count && !source->ended) {
        make_room(source);
        char *block = source->window + source->size;
        size_t added = 0;
        int status = (source->undecoded ? decode_block : next_block)(source, block, &added, error);
        source->size += added;
        source->window[source->size] = 0;
        source->ended = added == 0 && !status; /* so that a later call meets the fault again */
        if (status)
            return status;
    }
    return ADALINE_OK;
}

int adaline_source_open(adaline_source *source, const char *path, adaline_error *error) {
    bool standard = strcmp(path, "-") == 0;
    *source = (adaline_source){.name = g_strdup(standard ? "standard input" : path)};
    source->descriptor = standard ? dup(STDIN_FILENO) : open(path, O_RDONLY | O_CLOEXEC);
    if (source->descriptor < 0)
        return adaline_fail(error, ADALINE_EINPUT, "%s: %s", source->name, strerror(errno));
    struct stat file;
    source->is_pipe = fstat(source->descriptor, &file) || !S_ISREG(file.st_mode);
    int status = adaline_source_need(source, 2, error);
    if (status || !g_str_has_prefix(source->window, "\x1f\x8b"))
        return status;

    source->packed = (unsigned char *)g_steal_pointer(&source->window);
    source->gzip = (z_stream){.next_in = source->packed, .avail_in = (uInt)source->size};
    source->size = source->capacity = 0;
    if (inflateInit2(&source->gzip, GZIP_WINDOW) != Z_OK)
        return adaline_fail(error, ADALINE_ENOMEM, "%s: no memory to unpack it", source->name);
    return adaline_source_need(source, 2, error);
}

void adaline_source_close(adaline_source *source) {
    if (source->name && source->descriptor >= 0)
        close(source->descriptor);
    if (source->packed)
        inflateEnd(&source->gzip);
    if (source->undecoded) {
        g_iconv_close(source->decoder);
        g_string_free(source->undecoded, TRUE);
    }
    g_free(source->packed);
    g_free(source->window);
    g_free(source->name);
    *source = (adaline_source){0};
}
