#include "host/files/foreign.h"
#include "host/files/text.h"

static const struct {
    const char *signature, *remedy;
} formats[] = {
    {"\\APK\\x03\\x04", "an .xlsx workbook, or another zip archive; save the table as CSV"},
    {"\\A\\xd0\\xcf\\x11\\xe0", "an .xls workbook; save the table as CSV"},
    {"\\A\\x93NUMPY", "a NumPy .npy array; save it as CSV, with numpy.savetxt"},
    {"(?im)^@relation\\s", "an ARFF file; save it as CSV, with Weka's CSVSaver"},
    {"\\A(#.*\\n)*[-+.,\\d]+( +(qid|\\d+):[-+.\\deE]+){2,} *(#|\\r|\\n|\\z)",
     "a libsvm file; load it with scikit-learn's load_svmlight_file, and save it as CSV"},
    {"\\A(\\xff\\xfe|\\xfe\\xff)", "UTF-16, not UTF-8 text; give `encoding` UTF-16"},
};

int adaline_refuse_foreign(const adaline_source *source, adaline_error *error) {
    enum { JUDGED_BYTES = 1 << 16 };
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++)
        if (adaline_matches(formats[i].signature, source->window,
                            (gssize)MIN(source->size, JUDGED_BYTES)))
            return adaline_fail(error, ADALINE_EINPUT, "%s: this is %s", source->name,
                                formats[i].remedy);
    return ADALINE_OK;
}
