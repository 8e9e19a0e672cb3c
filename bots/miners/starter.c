/* A Miners bot whose miners each fly to the nearest deposit, fill their holds and come home. It is valid C++ too.
 *
 * It leaves you plenty to improve: it builds nothing, its miners plan no routes, and they fly straight
 * into enemy fire.
 */
#define FUELPIT_IMPLEMENTATION
#include "fuelpit.h"

enum { MOST_DEPOSITS = 4096, MOST_TAKEN = 8192, DIRECTIONS = 4, NONE = -1 };

typedef struct {
    int x, y;
} Tile;

static const char *const NAMES[DIRECTIONS] = {"up", "down", "left", "right"};
static const Tile STEPS[DIRECTIONS] = {{0, -1}, {0, 1}, {-1, 0}, {1, 0}};

/* Globals last from turn to turn. */
static int width, height;
static size_t hold;

/* These are filled anew in each turn. A tile is taken by a deposit, or by a ship that is there or on its way. */
static Tile deposits[MOST_DEPOSITS], taken[MOST_TAKEN];
static int64_t unclaimed[MOST_DEPOSITS];
static int turn, deposit_count, taken_count;

static Tile position(fp_json thing) {
    fp_json pos = fp_get(thing, "pos");
    Tile tile = {(int)fp_int(fp_get(pos, "x")), (int)fp_int(fp_get(pos, "y"))};
    return tile;
}

static Tile beside(Tile tile, int direction) {
    Tile next = {tile.x + STEPS[direction].x, tile.y + STEPS[direction].y};
    return next;
}

static int gap(int a, int b) { return a > b ? a - b : b - a; }
static int distance(Tile a, Tile b) { return gap(a.x, b.x) + gap(a.y, b.y); }

static void take(Tile tile) {
    if (taken_count < MOST_TAKEN) taken[taken_count++] = tile;
}

static bool is_free(Tile tile) {
    for (int index = 0; index < taken_count; index++) {
        if (distance(taken[index], tile) == 0) return false;
    }
    return tile.x >= 0 && tile.x < width && tile.y >= 0 && tile.y < height;
}

/* Takes the free tile that is nearest to the goal, even if that is a step back, since ships that wait block each other
 * for good. Two ships on one open tile destroy each other, even friends, but a base has room for them all. */
static void step_towards(fp_writer *reply, Tile from, Tile goal, Tile base) {
    int best = NONE;
    for (int count = 0; count < DIRECTIONS; count++) {
        /* Ties go another way from time to time. */
        int direction = (count + turn / 3) % DIRECTIONS;
        Tile next = beside(from, direction);
        if (distance(next, base) > 0 && !is_free(next)) continue;
        if (best == NONE || distance(next, goal) < distance(beside(from, best), goal)) best = direction;
    }
    if (best == NONE) return;
    fp_put_string(reply, "move", NAMES[best]);
    take(beside(from, best));
}

/* Writes the rest of a miner's order, such as "work": {"mine": "up"}. */
static void steer(fp_writer *reply, fp_json miner, Tile base) {
    Tile here = position(miner);
    size_t cargo = fp_count(fp_get(miner, "cargo"));
    int nearest = NONE;
    for (int index = 0; index < deposit_count; index++) {
        if (unclaimed[index] == 0) continue;
        if (nearest == NONE || distance(here, deposits[index]) < distance(here, deposits[nearest])) nearest = index;
    }

    if (cargo > 0 && fp_bool(fp_get(miner, "docked"))) {
        /* The list is what the miner is to hold afterwards. */
        fp_log_number("Unloading", (double)cargo);
        fp_begin_object(reply, "work");
        fp_begin_list(reply, "cargo");
        fp_end_list(reply);
        fp_end_object(reply);
    } else if (cargo >= hold || nearest == NONE) {
        step_towards(reply, here, base, base);
    } else if (distance(here, deposits[nearest]) > 1) {
        step_towards(reply, here, deposits[nearest], base);
    } else {
        /* A deposit with more claims than units would pay nobody. */
        unclaimed[nearest]--;
        fp_begin_object(reply, "work");
        for (int direction = 0; direction < DIRECTIONS; direction++) {
            if (distance(beside(here, direction), deposits[nearest]) > 0) continue;
            fp_put_string(reply, "mine", NAMES[direction]);
        }
        fp_end_object(reply);
    }
}

static void play(fp_json view, fp_writer *reply) {
    fp_json players = fp_get(view, "players"), me = fp_at(players, (size_t)fp_int(fp_get(view, "seat")));
    Tile base = position(fp_at(fp_get(me, "buildings"), 0));

    turn = (int)fp_int(fp_get(view, "turn"));
    deposit_count = taken_count = 0;
    FP_EACH(deposit, fp_get(view, "deposits")) {
        if (deposit_count == MOST_DEPOSITS) break;
        unclaimed[deposit_count] = fp_int(fp_get(deposit, "amount"));
        take(deposits[deposit_count++] = position(deposit));
    }
    FP_EACH(player, players) {
        FP_EACH(ship, fp_get(player, "ships")) take(position(ship));
    }

    /* The reply is a list of orders. The fighters get none, and guard the base from inside. */
    fp_begin_list(reply, NULL);
    FP_EACH(ship, fp_get(me, "ships")) {
        if (!fp_equals(fp_get(ship, "kind"), "miner")) continue;
        fp_begin_object(reply, NULL);
        fp_put_json(reply, "id", fp_get(ship, "id"));
        steer(reply, ship, base);
        fp_end_object(reply);
    }
    fp_end_list(reply);
}

void fp_turn(fp_json message, fp_writer *reply) {
    fp_json type = fp_get(message, "type");
    if (fp_equals(type, "briefing")) {
        width = (int)fp_int(fp_get(message, "width"));
        height = (int)fp_int(fp_get(message, "height"));
        hold = (size_t)fp_int(fp_get(fp_get(message, "settings"), "hold"));
    }
    if (fp_equals(type, "turn")) play(message, reply);
}
