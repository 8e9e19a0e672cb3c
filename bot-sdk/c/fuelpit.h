/* Write a fuelpit bot in C, C++ or Zig. This header needs no C library and never allocates.
 *
 * Define FUELPIT_IMPLEMENTATION before including it in one file, and define fp_turn. docs/other-languages.md has the
 * compiler's command line.
 *
 * SPDX-License-Identifier: MIT OR Apache-2.0
 */
#ifndef FUELPIT_H
#define FUELPIT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* A place in this turn's message. It is no longer valid once fp_turn has returned.
 *
 * Asking for what is not there gives a missing value, which reads as 0, false or empty, so calls can be chained. */
typedef struct {
    const char *at;
} fp_json;

/* Writes JSON into a buffer. A length greater than the capacity means that it did not fit. */
typedef struct {
    char *bytes;
    size_t capacity, length;
} fp_writer;

/* You define this. It is called with each message, and what you write to `reply` is your action. */
void fp_turn(fp_json message, fp_writer *reply);

/* Reading. fp_get and fp_at search from the start each time, so go through a list with FP_EACH. */
fp_json fp_get(fp_json object, const char *key);
fp_json fp_at(fp_json list, size_t index);
size_t fp_count(fp_json list);
/* In an object, these give each key and then its value. */
fp_json fp_first(fp_json list);
fp_json fp_next(fp_json item);
#define FP_EACH(item, list) for (fp_json item = fp_first(list); fp_exists(item); item = fp_next(item))

bool fp_exists(fp_json value);
/* True of a missing value too. */
bool fp_is_null(fp_json value);
bool fp_bool(fp_json value);
int64_t fp_int(fp_json value);
/* The last bit or two may differ from what strtod would give. */
double fp_number(fp_json value);
bool fp_equals(fp_json string, const char *text);
/* Like snprintf, it ends the copy with a zero, and returns the length of the whole UTF-8 text. */
size_t fp_string(fp_json string, char *buffer, size_t capacity);

/* Writing. `key` names the value inside an object, and is NULL anywhere else. */
void fp_begin_object(fp_writer *out, const char *key);
void fp_end_object(fp_writer *out);
void fp_begin_list(fp_writer *out, const char *key);
void fp_end_list(fp_writer *out);
void fp_put_null(fp_writer *out, const char *key);
void fp_put_bool(fp_writer *out, const char *key, bool value);
void fp_put_int(fp_writer *out, const char *key, int64_t value);
/* To six decimal places. Infinity and NaN become null. */
void fp_put_number(fp_writer *out, const char *key, double value);
void fp_put_string(fp_writer *out, const char *key, const char *text);
/* Copies a part of the message. */
void fp_put_json(fp_writer *out, const char *key, fp_json value);

/* The arena, as docs/abi.md describes it. */
void fp_log(const char *line);
void fp_log_number(const char *label, double value);
/* Takes one shape, or a list of them. */
void fp_draw(const fp_writer *shapes);
void fp_fail(const char *reason);
int64_t fp_fuel_left(void);
uint64_t fp_seed(void);

#ifdef FUELPIT_IMPLEMENTATION

/* Define this first to change the longest message that the bot can read. */
#ifndef FUELPIT_MESSAGE_BYTES
#define FUELPIT_MESSAGE_BYTES (4 << 20)
#endif

#define FP__IMPORT(name) __attribute__((import_module("arena"), import_name(name)))
FP__IMPORT("read") void fp__read(char *buffer);
FP__IMPORT("reply") void fp__reply(const char *bytes, size_t length);
FP__IMPORT("log") void fp__log(const char *bytes, size_t length);
FP__IMPORT("draw") void fp__draw(const char *bytes, size_t length);
FP__IMPORT("fail") void fp__fail(const char *bytes, size_t length);
FP__IMPORT("fuel_left") int64_t fp__fuel_left(void);
FP__IMPORT("seed") uint64_t fp__seed(void);

/* Reading trusts the arena to send valid JSON. */

static bool fp__is_digit(char c) { return c >= '0' && c <= '9'; }
static bool fp__is_gap(char c) { return c == ',' || c == ':' || (c > 0 && c <= ' '); }
static bool fp__is_end(char c) { return c == ']' || c == '}' || !c; }
static bool fp__starts(fp_json value, char c) { return value.at && *value.at == c; }

static fp_json fp__value_from(const char *at) {
    while (fp__is_gap(*at)) at++;
    fp_json value = {fp__is_end(*at) ? NULL : at};
    return value;
}

static const char *fp__past(const char *at) {
    if (*at != '"' && *at != '[' && *at != '{') {
        while (!fp__is_gap(*at) && !fp__is_end(*at)) at++;
        return at;
    }
    int depth = 0;
    do {
        char c = *at++;
        if (c == '"') {
            while (*at != '"') at += *at == '\\' ? 2 : 1;
            at++;
        } else if (c == '[' || c == '{') {
            depth++;
        } else if (c == ']' || c == '}') {
            depth--;
        }
    } while (depth > 0);
    return at;
}

/* Takes one byte of a string. The arena uses \u for control characters only. */
static char fp__unescape(const char **at) {
    char c = *(*at)++;
    if (c != '\\') return c;
    switch (c = *(*at)++) {
    case 'b': return '\b';
    case 'f': return '\f';
    case 'n': return '\n';
    case 'r': return '\r';
    case 't': return '\t';
    case 'u':
        *at += 4;
        c = (*at)[-1];
        return (char)(16 * ((*at)[-2] - '0') + (fp__is_digit(c) ? c - '0' : (c | ' ') - 'a' + 10));
    default: return c;
    }
}

bool fp_exists(fp_json value) { return value.at != NULL; }
bool fp_is_null(fp_json value) { return !value.at || *value.at == 'n'; }
bool fp_bool(fp_json value) { return fp__starts(value, 't'); }
fp_json fp_next(fp_json item) { return item.at ? fp__value_from(fp__past(item.at)) : item; }

fp_json fp_first(fp_json list) {
    return fp__value_from(fp__starts(list, '[') || fp__starts(list, '{') ? list.at + 1 : "");
}

fp_json fp_get(fp_json object, const char *key) {
    fp_json name = fp__value_from(fp__starts(object, '{') ? object.at + 1 : "");
    while (name.at && !fp_equals(name, key)) name = fp_next(fp_next(name));
    return fp_next(name);
}

fp_json fp_at(fp_json list, size_t index) {
    fp_json item = fp_first(list);
    while (item.at && index-- > 0) item = fp_next(item);
    return item;
}

size_t fp_count(fp_json list) {
    size_t count = 0;
    FP_EACH(item, list) count++;
    return count;
}

int64_t fp_int(fp_json value) {
    if (!value.at) return 0;
    const char *at = value.at + (*value.at == '-');
    uint64_t size = 0;
    while (fp__is_digit(*at)) size = 10 * size + (uint64_t)(*at++ - '0');
    if (at > value.at && (*at == '.' || *at == 'e' || *at == 'E')) {
        double number = fp_number(value);
        return number >= 0x1p63 ? INT64_MAX : number <= -0x1p63 ? INT64_MIN : (int64_t)number;
    }
    return (int64_t)(*value.at == '-' ? 0 - size : size);
}

double fp_number(fp_json value) {
    if (!value.at || !(*value.at == '-' || fp__is_digit(*value.at))) return 0;
    const char *at = value.at + (*value.at == '-');
    double digits = 0, scale = 1;
    int64_t exponent = 0;
    while (fp__is_digit(*at)) digits = 10 * digits + (*at++ - '0');
    if (*at == '.') {
        for (at++; fp__is_digit(*at); exponent--) digits = 10 * digits + (*at++ - '0');
    }
    if (*at == 'e' || *at == 'E') exponent += fp_int(fp__value_from(at + 1 + (at[1] == '+')));
    for (int64_t left = exponent < 0 ? -exponent : exponent; left > 0; left--) scale *= 10;
    digits = exponent < 0 ? digits / scale : digits * scale;
    return *value.at == '-' ? -digits : digits;
}

bool fp_equals(fp_json string, const char *text) {
    if (!fp__starts(string, '"')) return false;
    for (const char *at = string.at + 1; *at != '"'; text++) {
        if (!*text || fp__unescape(&at) != *text) return false;
    }
    return !*text;
}

static void fp__byte(fp_writer *out, char c) {
    if (out->length < out->capacity) out->bytes[out->length] = c;
    out->length++;
}

size_t fp_string(fp_json string, char *buffer, size_t capacity) {
    fp_writer out = {buffer, capacity, 0};
    const char *at = fp__starts(string, '"') ? string.at + 1 : "\"";
    while (*at != '"') fp__byte(&out, fp__unescape(&at));
    if (capacity > 0) {
        size_t end = out.length < capacity ? out.length : capacity - 1;
        /* Half a character would spoil any reply that it was put in. */
        while (end > 0 && end < out.length && (buffer[end] & 0xc0) == 0x80) end--;
        buffer[end] = 0;
    }
    return out.length;
}

/* Writing */

static void fp__text(fp_writer *out, const char *text) {
    while (*text) fp__byte(out, *text++);
}

static void fp__digits(fp_writer *out, uint64_t number) {
    if (number >= 10) fp__digits(out, number / 10);
    fp__byte(out, (char)('0' + number % 10));
}

static void fp__decimal(fp_writer *out, double value) {
    if (!__builtin_isfinite(value)) {
        fp__text(out, "null");
        return;
    }
    if (value < 0) fp__byte(out, '-');
    double size = __builtin_fabs(value);
    uint64_t exponent = 0;
    for (; size >= 1e18; exponent++) size /= 10;
    uint64_t whole = (uint64_t)size, millionths = (uint64_t)((size - (double)whole) * 1e6 + 0.5);
    fp__digits(out, whole + millionths / 1000000);
    if (millionths %= 1000000) fp__byte(out, '.');
    for (; millionths; millionths = millionths % 100000 * 10) fp__digits(out, millionths / 100000);
    if (exponent) {
        fp__byte(out, 'e');
        fp__digits(out, exponent);
    }
}

static void fp__quoted(fp_writer *out, const char *text) {
    fp__byte(out, '"');
    for (; *text; text++) {
        if ((unsigned char)*text < ' ') {
            fp__text(out, *text < 16 ? "\\u000" : "\\u001");
            fp__byte(out, "0123456789abcdef"[*text % 16]);
        } else {
            if (*text == '"' || *text == '\\') fp__byte(out, '\\');
            fp__byte(out, *text);
        }
    }
    fp__byte(out, '"');
}

/* Writes what comes before a value, and then the start of the value. */
static void fp__put(fp_writer *out, const char *key, const char *start) {
    if (out->length > 0 && out->length <= out->capacity) {
        char last = out->bytes[out->length - 1];
        if (last != '[' && last != '{') fp__byte(out, ',');
    }
    if (key) {
        fp__quoted(out, key);
        fp__byte(out, ':');
    }
    fp__text(out, start);
}

void fp_begin_object(fp_writer *out, const char *key) { fp__put(out, key, "{"); }
void fp_end_object(fp_writer *out) { fp__byte(out, '}'); }
void fp_begin_list(fp_writer *out, const char *key) { fp__put(out, key, "["); }
void fp_end_list(fp_writer *out) { fp__byte(out, ']'); }
void fp_put_null(fp_writer *out, const char *key) { fp__put(out, key, "null"); }
void fp_put_bool(fp_writer *out, const char *key, bool value) { fp__put(out, key, value ? "true" : "false"); }

void fp_put_int(fp_writer *out, const char *key, int64_t value) {
    fp__put(out, key, value < 0 ? "-" : "");
    fp__digits(out, value < 0 ? 0 - (uint64_t)value : (uint64_t)value);
}

void fp_put_number(fp_writer *out, const char *key, double value) {
    fp__put(out, key, "");
    fp__decimal(out, value);
}

void fp_put_string(fp_writer *out, const char *key, const char *text) {
    fp__put(out, key, "");
    fp__quoted(out, text);
}

void fp_put_json(fp_writer *out, const char *key, fp_json value) {
    fp__put(out, key, value.at ? "" : "null");
    if (!value.at) return;
    for (const char *at = value.at, *end = fp__past(at); at < end; at++) fp__byte(out, *at);
}

/* The arena */

static size_t fp__length(const char *text) {
    fp_writer nowhere = {NULL, 0, 0};
    fp__text(&nowhere, text);
    return nowhere.length;
}

void fp_log(const char *line) { fp__log(line, fp__length(line)); }
void fp_fail(const char *reason) { fp__fail(reason, fp__length(reason)); }
int64_t fp_fuel_left(void) { return fp__fuel_left(); }
uint64_t fp_seed(void) { return fp__seed(); }

void fp_log_number(const char *label, double value) {
    char line[256];
    fp_writer out = {line, sizeof line, 0};
    fp__text(&out, label);
    fp__byte(&out, ' ');
    fp__decimal(&out, value);
    fp__log(line, out.length < sizeof line ? out.length : sizeof line);
}

void fp_draw(const fp_writer *shapes) {
    if (shapes->length > shapes->capacity) {
        fp_log("a drawing was dropped, as it did not fit in its buffer");
    } else {
        fp__draw(shapes->bytes, shapes->length);
    }
}

__attribute__((export_name("turn"))) void fp__turn(size_t length) {
    static char message[FUELPIT_MESSAGE_BYTES + 1], action[64 << 10];
    if (length >= sizeof message) {
        fp_fail("the message is longer than FUELPIT_MESSAGE_BYTES");
        return;
    }
    fp__read(message);
    message[length] = 0;
    fp_writer reply = {action, sizeof action, 0};
    fp_turn(fp__value_from(message), &reply);
    if (reply.length > reply.capacity) {
        fp_fail("the reply is longer than 64 KiB");
    } else if (reply.length > 0) {
        fp__reply(action, reply.length);
    }
}

#ifndef __wasi__
/* Unless something calls this, the linker runs the constructors of C++ globals again before every turn. */
void __wasm_call_ctors(void);
__attribute__((export_name("_initialize"))) void fp__initialize(void) { __wasm_call_ctors(); }
#endif

#endif /* FUELPIT_IMPLEMENTATION */

#ifdef __cplusplus
}
#endif

#endif /* FUELPIT_H */
