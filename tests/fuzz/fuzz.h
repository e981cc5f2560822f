/* What the fuzz targets share: an input read as values, and promises that stop the run. */
#ifndef FUZZ_H
#define FUZZ_H

#include "collide.h"

#define PROMISE(condition) promise((condition), #condition, __FILE__, __LINE__)
void promise(bool kept, const char *text, const char *file, int line);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Past its end an input gives zeros. Take one value a statement: C leaves argument order open. */
typedef struct input {
    const uint8_t *next, *end;
} input;

bool input_ended(const input *in);
int take_int(input *in, int low, int high); /* both included, at most 255 apart */
bool take_bool(input *in);
bool take_rarely(input *in);
uint32_t take_bits(input *in);
float take_float(input *in); /* mostly small, so that things meet, but any bits can come */
float take_size(input *in);  /* the same, but seldom negative */
cld_vec take_vec(input *in);
cld_rect take_rect(input *in);

#endif
