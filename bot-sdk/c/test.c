/* Tests the header from inside the arena. A check that fails is a fault that names it. */
#define FUELPIT_IMPLEMENTATION
#include "fuelpit.h"

#define CHECK(condition) ((condition) ? (void)0 : fp_fail(#condition))

static bool holds(const char *bytes, size_t length, const char *expected) {
    while (length > 0 && *bytes == *expected) bytes++, expected++, length--;
    return length == 0 && !*expected;
}

static void test_reading(void) {
    fp_json json = {"{\"skip\": [{\"n\": \"]}\\\"\"}, []], \"key\": \"n\","
                    " \"n\": [-9223372036854775807, 2.5e3, -0.125, 1E-2],"
                    " \"text\": \"\\\"\\\\\\n\\u001fé\", \"yes\": true, \"nothing\": null}"};
    fp_json numbers = fp_get(json, "n"), text = fp_get(json, "text"), missing = fp_get(fp_at(numbers, 4), "n");
    CHECK(fp_count(numbers) == 4 && fp_count(fp_at(fp_get(json, "skip"), 1)) == 0);
    CHECK(fp_int(fp_at(numbers, 0)) == -INT64_MAX && fp_int(fp_at(numbers, 1)) == 2500);
    CHECK(fp_number(fp_at(numbers, 2)) == -0.125 && fp_number(fp_at(numbers, 3)) == 0.01);
    CHECK(fp_bool(fp_get(json, "yes")) && !fp_is_null(fp_get(json, "yes")));
    CHECK(fp_is_null(fp_get(json, "nothing")) && fp_exists(fp_get(json, "nothing")));
    CHECK(!fp_exists(missing) && fp_int(missing) == 0 && fp_number(text) == 0 && !fp_equals(missing, ""));
    CHECK(fp_equals(text, "\"\\\n\x1fé") && !fp_equals(text, "\"") && !fp_equals(fp_get(json, "key"), "no"));

    char copy[7];
    CHECK(fp_string(text, copy, 7) == 6 && holds(copy, 6, "\"\\\n\x1fé") && copy[6] == 0);
    CHECK(fp_string(text, copy, 6) == 6 && copy[4] == 0);
    CHECK(fp_string(missing, copy, 7) == 0 && copy[0] == 0 && fp_string(text, NULL, 0) == 6);
}

static void test_writing(void) {
    char bytes[200];
    fp_writer out = {bytes, sizeof bytes, 0};
    fp_json copied = {"[1,\"]\"],2"};
    const double numbers[] = {0, -1.05, 0.9999999, 0.000012, 1e19, __builtin_inf()};
    fp_begin_object(&out, NULL);
    fp_begin_list(&out, "n");
    fp_put_int(&out, NULL, INT64_MIN);
    for (size_t index = 0; index < 6; index++) fp_put_number(&out, NULL, numbers[index]);
    fp_end_list(&out);
    fp_put_string(&out, "\"", "\\\n\x1fé{");
    fp_put_bool(&out, "b", false);
    fp_put_json(&out, "c", copied);
    fp_put_null(&out, "d");
    fp_end_object(&out);
    CHECK(holds(bytes, out.length,
                "{\"n\":[-9223372036854775808,0,-1.05,1,0.000012,100000000000000000e2,null],"
                "\"\\\"\":\"\\\\\\u000a\\u001fé{\",\"b\":false,\"c\":[1,\"]\"],\"d\":null}"));

    fp_writer small = {bytes, 2, 0};
    fp_put_string(&small, NULL, "long");
    CHECK(small.length == 6 && bytes[1] == 'l' && bytes[2] == 'n');
}

#ifdef __cplusplus
static volatile int constructions;
static struct Counted {
    Counted() { constructions = constructions + 1; }
} counted;
#else
static const int constructions = 1;
#endif

void fp_turn(fp_json message, fp_writer *reply) {
    test_reading();
    test_writing();
    CHECK(constructions == 1);
    CHECK(fp_exists(fp_get(message, "type")) && fp_fuel_left() > 0 && fp_seed() != 0);
    fp_put_null(reply, NULL);
}
