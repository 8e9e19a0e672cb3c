/* An archer that runs at the nearest foe, shoots when level with it, and fetches arrows. It is valid C++ too.
 *
 * It leaves you plenty to improve: it never dodges, it shoots only sideways and through walls, and it stumbles towards
 * its goal, though the `scenario` message has the whole level.
 */
#define FUELPIT_IMPLEMENTATION
#include "fuelpit.h"

/* In pixels, with y up. An arrow flies straight for about RANGE. */
static const double RANGE = 100, FAR = 1000;

typedef struct {
    double x, y;
} Way;

/* Globals last from tick to tick. */
static int64_t player_index;
static bool is_aiming;

static double magnitude(double value) { return value < 0 ? -value : value; }
static double length(Way way) { return magnitude(way.x) + magnitude(way.y); }

static Way way_between(fp_json from, fp_json to) {
    fp_json a = fp_get(from, "pos"), b = fp_get(to, "pos");
    Way way = {fp_number(fp_get(b, "x")) - fp_number(fp_get(a, "x")),
               fp_number(fp_get(b, "y")) - fp_number(fp_get(a, "y"))};
    return way;
}

static bool is(fp_json entity, const char *type) { return fp_equals(fp_get(entity, "type"), type); }

static bool is_me(fp_json entity) {
    return is(entity, "archer") && fp_int(fp_get(entity, "playerIndex")) == player_index;
}

static bool is_foe(fp_json entity, fp_json me) {
    char team[16];
    fp_string(fp_get(me, "team"), team, sizeof team);
    bool is_ally = !fp_equals(fp_get(me, "team"), "neutral") && fp_equals(fp_get(entity, "team"), team);
    return fp_bool(fp_get(entity, "isEnemy")) || (is(entity, "archer") && !is_me(entity) && !is_ally);
}

/* The buttons to hold: l, r, u and d, j to jump, z to dodge and s to draw the bow. */
static const char *choose(fp_json entities, int64_t tick) {
    fp_json me = {NULL};
    FP_EACH(entity, entities) {
        if (is_me(entity)) me = entity;
    }
    /* A dead archer is not listed. Letting go of s is what fires the bow. */
    if (!fp_exists(me) || is_aiming) {
        is_aiming = false;
        return "";
    }

    bool is_armed = fp_count(fp_get(me, "arrows")) > 0;
    Way goal = {FAR, FAR};
    FP_EACH(entity, entities) {
        bool is_wanted = is_armed ? is_foe(entity, me) : is(entity, "arrow");
        if (is_wanted && length(way_between(me, entity)) < length(goal)) goal = way_between(me, entity);
    }
    if (is_armed && magnitude(goal.y) < 8 && magnitude(goal.x) < RANGE) {
        is_aiming = true;
        return goal.x > 0 ? "rs" : "ls";
    }

    /* With the goal on another floor, keep going one way for a while. A jump takes a new press. */
    bool goes_right = magnitude(goal.y) < 20 ? goal.x > 0 : (tick / 150 + player_index) % 2 == 0;
    bool jumps = tick % 30 < 20 && (goal.y > 10 || fp_bool(fp_get(me, "onWall")));
    return goes_right ? (jumps ? "rj" : "r") : (jumps ? "lj" : "l");
}

/* Gets `init` and `scenario` as each round starts, and then an `update` 60 times a game second. */
void fp_turn(fp_json message, fp_writer *reply) {
    if (is(message, "init")) player_index = fp_int(fp_get(message, "index"));
    if (!is(message, "update")) return;
    fp_begin_object(reply, NULL);
    fp_put_string(reply, "type", "actions");
    fp_put_string(reply, "actions", choose(fp_get(message, "entities"), fp_int(fp_get(message, "id"))));
    fp_end_object(reply);
}
