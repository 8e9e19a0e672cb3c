/* A Mages bot whose mages each cast their element's strongest attack at the weakest enemy. It is valid C++ too.
 *
 * It leaves you plenty to improve: its mages all have the same stats, it pays no heed to which element beats which,
 * and it knows only the classic spells, though the briefing has the whole book.
 */
#define FUELPIT_IMPLEMENTATION
#include "fuelpit.h"

static const struct {
    const char *name, *element, *spell;
} TEAM[] = {
    {"Ada", "Fire", "Drop Mixtape"},        {"Basil", "Ice", "Frostbite"}, {"Cleo", "Water", "Sting of Neptune"},
    {"Dara", "Thunder", "Lightning Blade"}, {"Emil", "Earth", "Fracture"},
};
enum { MAGES = sizeof TEAM / sizeof *TEAM };

/* Globals last from turn to turn. */
static int64_t team_size, budget;

static void declare_team(fp_writer *reply) {
    fp_begin_object(reply, NULL);
    fp_begin_list(reply, "team");
    for (int slot = 0; slot < MAGES && slot < team_size; slot++) {
        fp_begin_object(reply, NULL);
        fp_put_string(reply, "name", TEAM[slot].name);
        fp_put_string(reply, "element", TEAM[slot].element);
        fp_put_int(reply, "health", budget * 35 / 100);
        fp_put_int(reply, "attack", budget * 25 / 100);
        fp_put_int(reply, "defense", budget * 20 / 100);
        fp_put_int(reply, "speed", budget * 20 / 100);
        fp_begin_list(reply, "spells");
        fp_put_string(reply, NULL, TEAM[slot].spell);
        fp_end_list(reply);
        fp_end_object(reply);
    }
    fp_end_list(reply);
    fp_end_object(reply);
}

/* A wounded enemy hits as hard as a healthy one, so go for whoever is closest to fainting. */
static void attack(fp_json view, fp_writer *reply) {
    fp_json enemies = fp_at(fp_get(view, "teams"), (size_t)(1 - fp_int(fp_get(view, "seat"))));
    int64_t target = 0, slot = 0, least = INT64_MAX;
    FP_EACH(enemy, enemies) {
        int64_t health = fp_int(fp_get(enemy, "health"));
        if (health > 0 && health < least) {
            least = health;
            target = slot;
        }
        slot++;
    }
    fp_log_number("Aiming at slot", (double)target);

    /* Writes, for example, {"cast": {"spell": "Frostbite", "target": {"enemy": 2}}}. */
    fp_begin_object(reply, NULL);
    fp_begin_object(reply, "cast");
    fp_put_string(reply, "spell", TEAM[fp_int(fp_get(view, "slot"))].spell);
    fp_begin_object(reply, "target");
    fp_put_int(reply, "enemy", target);
    fp_end_object(reply);
    fp_end_object(reply);
    fp_end_object(reply);
}

void fp_turn(fp_json message, fp_writer *reply) {
    fp_json type = fp_get(message, "type");
    if (fp_equals(type, "briefing")) {
        team_size = fp_int(fp_get(message, "team_size"));
        budget = fp_int(fp_get(message, "budget"));
    } else if (fp_equals(type, "turn") && fp_is_null(fp_get(message, "slot"))) {
        declare_team(reply);
    } else if (fp_equals(type, "turn")) {
        attack(message, reply);
    }
}
