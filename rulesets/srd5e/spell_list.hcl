chapter "spell_list" {
  doc   = "Every spell of the SRD, as a row of a table."
  book  = "Spell Descriptions"
  needs = ["casting", "attacks"]
}

stat "spells" {
  doc     = "The spells that it knows, which tactics cast and reactions offer."
  book    = "Known and Prepared Spells"
  aliases = ["spells known", "spells prepared", "prepared spells"]
  type    = "list of spell"
  follows = true
  manual  = true
  section = "Spellcasting"
  reads   = entry.level == 0 ? "(cantrip)" : "(level {entry.level}, slots: {sum(slot_level, .number >= entry.level ? self.slots[#] : 0)})"
}

condition "blessed" {
  doc    = "Adds a d4 to attacks and saves."
  book   = "Bless"
  manual = true

  during "adjust_d20" "blessed" {
    as   = "who"
    when = kind != "check"
    do   = add(total, roll("1d4"))
  }
}

table "spell" {
  doc  = "What each spell does. A spell of your own is one more row, and needs only a level."
  book = "Spell Descriptions"
  open = true

  column "level" {
    doc  = "0 is a cantrip, whose dice or rays grow at levels 5, 11 and 17."
    type = "number"
  }

  column "evocation" {
    doc     = "Whether it is of that school and does harm, which an evoker's features ask."
    default = false
  }

  column "takes" {
    doc     = "None is a minute or more."
    type    = "turn_part"
    default = "action"
  }

  column "targets" {
    doc     = "How many it can be cast on, unless it has an area or rays. With 0, only the caster."
    default = 1
  }

  column "more_targets" {
    doc     = "Whether each higher slot adds one."
    default = false
  }

  column "area" {
    doc     = "The feet of its radius, side or length. It falls on all who are named."
    default = 0
  }

  column "shape" {
    doc     = "The shape of the area."
    type    = "area_shape"
    default = "sphere"
  }

  column "only" {
    doc     = "The one kind of creature that it works on, if there is one."
    type    = "list of text"
    default = []
  }

  column "spares" {
    doc     = "The kinds that it does nothing to."
    type    = "list of text"
    default = []
  }

  column "attack" {
    doc     = "Whether it takes a spell attack."
    values  = ["no", "melee", "ranged"]
    default = "no"
  }

  column "rays" {
    doc     = "Rays or darts, which are shared out among the targets. Each higher slot adds one."
    default = 0
  }

  column "save" {
    doc     = "The save that avoids it."
    type    = "ability"
    default = null
  }

  column "dc" {
    doc     = "The DC, where it is not the caster's."
    default = 0
  }

  column "half" {
    doc     = "Whether a save or a miss still leaves half the damage."
    default = false
  }

  column "damage" {
    doc     = "Rolled once for all, unless it takes an attack or has rays."
    type    = "dice"
    default = null
  }

  column "type" {
    doc     = "The type of the damage."
    type    = "damage_type"
    default = "untyped"
  }

  column "extra" {
    doc     = "Damage of a second type."
    type    = "dice"
    default = null
  }

  column "extra_type" {
    doc     = "That type."
    type    = "damage_type"
    default = "untyped"
  }

  column "heals" {
    doc     = "Hit points for each target."
    type    = "dice"
    default = null
  }

  column "temp_hp" {
    doc     = "Temporary hit points for each target."
    type    = "dice"
    default = null
  }

  column "covers" {
    doc     = "Hit points that are shared out among the targets, as sleep does."
    type    = "dice"
    default = null
  }

  column "on_hits" {
    doc     = "Damage that it adds to the caster's hits with a weapon: on its target, if it has one."
    type    = "dice"
    default = null
  }

  column "revives" {
    doc     = "The hit points that the dead come back with, up to their maximum."
    default = 0
  }

  column "higher" {
    doc     = "What each higher slot adds to any of those dice."
    type    = "dice"
    default = null
  }

  column "per_slots" {
    doc     = "How many levels of slot that takes."
    default = 1
  }

  column "adds_mod" {
    doc     = "Whether the spell modifier is added to them."
    default = false
  }

  column "effect" {
    doc     = "A condition for those whom it takes hold of."
    type    = "condition"
    default = null
  }

  column "ac" {
    doc     = "What it adds to their Armor Class."
    default = 0
  }

  column "speed" {
    doc     = "What it adds to their speed."
    default = 0
  }

  column "concentration" {
    doc     = "Whether it ends with the caster's concentration."
    default = false
  }

  column "unaided_at" {
    doc     = "The level of slot from which it needs no concentration after all."
    default = 10
  }

  column "lasts" {
    doc     = "How long it lasts at most."
    type    = "duration"
    default = null
  }

  column "until" {
    doc     = "Or whose next turn ends its hold, by starting or by ending."
    values  = ["no", "caster_starts", "caster_ends", "target_starts", "target_ends"]
    default = "no"
  }

  column "save_ends" {
    doc     = "Whether they save again as each of their turns ends."
    default = false
  }

  column "fragile" {
    doc     = "Whether damage ends its hold."
    default = false
  }

  column "delayed" {
    doc     = "Whether its damage waits for the targets' turns, or until it is repeated."
    default = false
  }

  column "each_turn" {
    doc     = "When in each of their turns it strikes them again."
    values  = ["no", "start", "end"]
    default = "no"
  }

  column "later" {
    doc     = "The damage that it then does, where that takes no attack or save."
    type    = "dice"
    default = null
  }

  column "again" {
    doc     = "What it takes to repeat it while it lasts, with no slot."
    type    = "turn_part"
    default = null
  }

  column "lingers" {
    doc     = "Whether its area stays, so that it can be repeated on those who enter."
    default = false
  }

  column "own_rules" {
    doc     = "Whether the action spell_of_its_own plays all that it does to a target."
    default = false
  }

  column "marks" {
    doc     = "Whether a rule of its own needs its targets marked, beside its condition or its damage."
    default = false
  }

  column "by_hand" {
    doc     = "Whether the GM plays what it does."
    default = false
  }

  rows = {
    # Cantrips
    acid_splash     = { level = 0, damage = "1d6", type = "acid", save = "dex", targets = 2 }
    chill_touch     = { level = 0, damage = "1d8", type = "necrotic", attack = "ranged", until = "caster_starts" }
    eldritch_blast  = { level = 0, damage = "1d10", type = "force", attack = "ranged", rays = 1, evocation = true }
    fire_bolt       = { level = 0, damage = "1d10", type = "fire", attack = "ranged", evocation = true }
    guidance        = { level = 0, concentration = true, lasts = "1 minute" }
    poison_spray    = { level = 0, damage = "1d12", type = "poison", save = "con" }
    produce_flame   = { level = 0, damage = "1d8", type = "fire", attack = "ranged" }
    ray_of_frost    = { level = 0, damage = "1d8", type = "cold", attack = "ranged", until = "caster_starts", speed = -10, evocation = true }
    resistance      = { level = 0, concentration = true, lasts = "1 minute" }
    sacred_flame    = { level = 0, damage = "1d8", type = "radiant", save = "dex", evocation = true }
    shillelagh      = { level = 0, targets = 0, takes = "bonus_action", lasts = "1 minute" }
    shocking_grasp  = { level = 0, damage = "1d8", type = "lightning", attack = "melee", until = "target_starts", evocation = true }
    spare_the_dying = { level = 0, spares = ["undead", "construct"], own_rules = true }
    vicious_mockery = { level = 0, damage = "1d4", type = "psychic", save = "wis", until = "target_ends" }

    # First level
    bane                          = { level = 1, save = "cha", targets = 3, more_targets = true, concentration = true, lasts = "1 minute" }
    bless                         = { level = 1, effect = "blessed", targets = 3, more_targets = true, concentration = true, lasts = "1 minute" }
    burning_hands                 = { level = 1, damage = "3d6", type = "fire", higher = "1d6", save = "dex", half = true, area = 15, shape = "cone", evocation = true }
    charm_person                  = { level = 1, save = "wis", effect = "charmed", only = ["humanoid"], more_targets = true, lasts = "1 hour" }
    color_spray                   = { level = 1, covers = "6d10", higher = "2d10", effect = "blinded", area = 15, shape = "cone", until = "caster_ends" }
    cure_wounds                   = { level = 1, heals = "1d8", higher = "1d8", adds_mod = true, spares = ["undead", "construct"] }
    divine_favor                  = { level = 1, on_hits = "1d4", type = "radiant", targets = 0, takes = "bonus_action", concentration = true, lasts = "1 minute" }
    entangle                      = { level = 1, save = "str", effect = "restrained", area = 20, shape = "cube", concentration = true, lasts = "1 minute", marks = true }
    faerie_fire                   = { level = 1, save = "dex", area = 20, shape = "cube", concentration = true, lasts = "1 minute", evocation = true }
    false_life                    = { level = 1, temp_hp = "1d4+4", higher = 5, targets = 0 }
    goodberry                     = { level = 1, targets = 0, own_rules = true }
    grease                        = { level = 1, save = "dex", effect = "prone", area = 10, shape = "cube", lingers = true, lasts = "1 minute" }
    guiding_bolt                  = { level = 1, damage = "4d6", type = "radiant", higher = "1d6", attack = "ranged", until = "caster_ends", evocation = true }
    healing_word                  = { level = 1, heals = "1d4", higher = "1d4", adds_mod = true, spares = ["undead", "construct"], takes = "bonus_action" }
    hellish_rebuke                = { level = 1, damage = "2d10", type = "fire", higher = "1d10", save = "dex", half = true, takes = "reaction", evocation = true }
    heroism                       = { level = 1, more_targets = true, concentration = true, lasts = "1 minute" }
    hideous_laughter              = { level = 1, save = "wis", effect = "incapacitated", save_ends = true, concentration = true, lasts = "1 minute", marks = true }
    hunters_mark                  = { level = 1, on_hits = "1d6", again = "bonus_action", takes = "bonus_action", concentration = true, lasts = "1 hour", aliases = ["hunter's mark"] }
    inflict_wounds                = { level = 1, damage = "3d10", type = "necrotic", higher = "1d10", attack = "melee" }
    longstrider                   = { level = 1, speed = 10, more_targets = true, lasts = "1 hour" }
    mage_armor                    = { level = 1, lasts = "8 hours" }
    magic_missile                 = { level = 1, damage = "1d4+1", type = "force", rays = 3, evocation = true }
    protection_from_evil_and_good = { level = 1, concentration = true, lasts = "10 minutes" }
    shield                        = { level = 1, ac = 5, targets = 0, takes = "reaction", until = "caster_starts" }
    shield_of_faith               = { level = 1, ac = 2, takes = "bonus_action", concentration = true, lasts = "10 minutes" }
    sleep                         = { level = 1, covers = "5d8", higher = "2d8", effect = "unconscious", fragile = true, spares = ["undead"], area = 20, lasts = "1 minute" }
    thunderwave                   = { level = 1, damage = "2d8", type = "thunder", higher = "1d8", save = "con", half = true, area = 15, shape = "cube", evocation = true }

    # Second level
    acid_arrow          = { level = 2, damage = "4d4", later = "2d4", type = "acid", higher = "1d4", attack = "ranged", half = true, each_turn = "end", until = "target_ends", evocation = true }
    aid                 = { level = 2, targets = 3, lasts = "8 hours" }
    alter_self          = { level = 2, targets = 0, concentration = true, lasts = "1 hour" }
    barkskin            = { level = 2, concentration = true, lasts = "1 hour" }
    blindness_deafness  = { level = 2, save = "con", effect = "blinded", save_ends = true, more_targets = true, lasts = "1 minute", aliases = ["blindness"] }
    blur                = { level = 2, targets = 0, concentration = true, lasts = "1 minute" }
    branding_smite      = { level = 2, on_hits = "2d6", type = "radiant", higher = "1d6", targets = 0, takes = "bonus_action", concentration = true, lasts = "1 minute" }
    enlarge_reduce      = { level = 2, concentration = true, lasts = "1 minute", aliases = ["enlarge"] }
    flame_blade         = { level = 2, damage = "3d6", type = "fire", higher = "1d6", per_slots = 2, attack = "melee", delayed = true, again = "action", takes = "bonus_action", concentration = true, lasts = "10 minutes", evocation = true }
    flaming_sphere      = { level = 2, damage = "2d6", type = "fire", higher = "1d6", save = "dex", half = true, delayed = true, each_turn = "end", again = "bonus_action", area = 5, concentration = true, lasts = "1 minute" }
    heat_metal          = { level = 2, damage = "2d8", type = "fire", higher = "1d8", again = "bonus_action", concentration = true, lasts = "1 minute" }
    hold_person         = { level = 2, save = "wis", effect = "paralyzed", save_ends = true, only = ["humanoid"], more_targets = true, concentration = true, lasts = "1 minute" }
    invisibility        = { level = 2, effect = "invisible", more_targets = true, concentration = true, lasts = "1 hour", marks = true }
    lesser_restoration  = { level = 2, own_rules = true }
    magic_weapon        = { level = 2, takes = "bonus_action", concentration = true, lasts = "1 hour" }
    mirror_image        = { level = 2, targets = 0, lasts = "1 minute" }
    moonbeam            = { level = 2, damage = "2d10", type = "radiant", higher = "1d10", save = "con", half = true, delayed = true, each_turn = "start", area = 5, concentration = true, lasts = "1 minute", evocation = true }
    prayer_of_healing   = { level = 2, heals = "2d8", higher = "1d8", adds_mod = true, spares = ["undead", "construct"], targets = 6, takes = null }
    ray_of_enfeeblement = { level = 2, attack = "ranged", concentration = true, lasts = "1 minute" }
    reduce              = { level = 2, save = "con", concentration = true, lasts = "1 minute" }
    scorching_ray       = { level = 2, damage = "2d6", type = "fire", attack = "ranged", rays = 3, evocation = true }
    shatter             = { level = 2, damage = "3d8", type = "thunder", higher = "1d8", save = "con", half = true, area = 10, evocation = true }
    spike_growth        = { level = 2, damage = "2d4", type = "piercing", delayed = true, area = 20, concentration = true, lasts = "10 minutes" }
    spiritual_weapon    = { level = 2, damage = "1d8", type = "force", higher = "1d8", per_slots = 2, adds_mod = true, attack = "melee", again = "bonus_action", takes = "bonus_action", lasts = "1 minute", evocation = true }
    warding_bond        = { level = 2, ac = 1, lasts = "1 hour" }
    web                 = { level = 2, save = "dex", effect = "restrained", area = 20, shape = "cube", concentration = true, lasts = "1 hour", lingers = true, marks = true }

    # Third level
    beacon_of_hope         = { level = 3, area = 30, concentration = true, lasts = "1 minute" }
    bestow_curse           = { level = 3, save = "wis", concentration = true, unaided_at = 5, lasts = "1 minute", own_rules = true }
    call_lightning         = { level = 3, damage = "3d10", type = "lightning", higher = "1d10", save = "dex", half = true, again = "action", area = 5, concentration = true, lasts = "10 minutes" }
    counterspell           = { level = 3, takes = "reaction" }
    fear                   = { level = 3, save = "wis", effect = "frightened", area = 30, shape = "cone", concentration = true, lasts = "1 minute" }
    fireball               = { level = 3, damage = "8d6", type = "fire", higher = "1d6", save = "dex", half = true, area = 20, evocation = true }
    glyph_of_warding       = { level = 3, damage = "5d8", type = "fire", higher = "1d8", save = "dex", half = true, delayed = true, area = 20, takes = null }
    haste                  = { level = 3, ac = 2, concentration = true, lasts = "1 minute" }
    hypnotic_pattern       = { level = 3, save = "wis", effect = "incapacitated", fragile = true, area = 30, shape = "cube", concentration = true, lasts = "1 minute" }
    lightning_bolt         = { level = 3, damage = "8d6", type = "lightning", higher = "1d6", save = "dex", half = true, area = 100, shape = "line", evocation = true }
    mass_healing_word      = { level = 3, heals = "1d4", higher = "1d4", adds_mod = true, spares = ["undead", "construct"], targets = 6, takes = "bonus_action" }
    meld_into_stone        = { level = 3, damage = "6d6", type = "bludgeoning", delayed = true, targets = 0, lasts = "8 hours" }
    protection_from_energy = { level = 3, type = "fire", concentration = true, lasts = "1 hour" }
    revivify               = { level = 3, revives = 1 }
    slow                   = { level = 3, save = "wis", ac = -2, save_ends = true, targets = 6, concentration = true, lasts = "1 minute" }
    spirit_guardians       = { level = 3, damage = "3d8", type = "radiant", higher = "1d8", save = "wis", half = true, delayed = true, each_turn = "start", area = 15, concentration = true, lasts = "10 minutes" }
    vampiric_touch         = { level = 3, damage = "3d6", type = "necrotic", higher = "1d6", attack = "melee", again = "action", concentration = true, lasts = "1 minute" }
    wind_wall              = { level = 3, damage = "3d8", type = "bludgeoning", save = "str", half = true, area = 50, shape = "line", concentration = true, lasts = "1 minute", evocation = true }

    # Fourth level
    banishment           = { level = 4, save = "cha", effect = "incapacitated", more_targets = true, concentration = true, lasts = "1 minute" }
    black_tentacles      = { level = 4, damage = "3d6", type = "bludgeoning", save = "dex", effect = "restrained", delayed = true, each_turn = "start", area = 20, shape = "cube", concentration = true, lasts = "1 minute" }
    blight               = { level = 4, damage = "8d8", type = "necrotic", higher = "1d8", save = "con", half = true, spares = ["undead", "construct"] }
    control_water        = { level = 4, damage = "2d8", type = "bludgeoning", save = "str", half = true, delayed = true, area = 100, shape = "cube", concentration = true, lasts = "10 minutes" }
    death_ward           = { level = 4, lasts = "8 hours" }
    dimension_door       = { level = 4, damage = "4d6", type = "force", delayed = true, targets = 2, until = "caster_starts" }
    faithful_hound       = { level = 4, damage = "4d8", type = "piercing", attack = "melee", delayed = true, lasts = "8 hours" }
    fire_shield          = { level = 4, type = "fire", targets = 0, lasts = "10 minutes" }
    greater_invisibility = { level = 4, effect = "invisible", concentration = true, lasts = "1 minute" }
    guardian_of_faith    = { level = 4, damage = 20, type = "radiant", save = "dex", half = true, delayed = true, area = 10, lasts = "8 hours" }
    ice_storm            = { level = 4, damage = "2d8", type = "bludgeoning", extra = "4d6", extra_type = "cold", higher = "1d8", save = "dex", half = true, area = 20, evocation = true }
    phantasmal_killer    = { level = 4, damage = "4d10", type = "psychic", higher = "1d10", save = "wis", effect = "frightened", save_ends = true, delayed = true, each_turn = "end", concentration = true, lasts = "1 minute" }
    stoneskin            = { level = 4, concentration = true, lasts = "1 hour" }
    wall_of_fire         = { level = 4, damage = "5d8", later = "5d8", type = "fire", higher = "1d8", save = "dex", half = true, each_turn = "end", area = 60, shape = "line", concentration = true, lasts = "1 minute", evocation = true }

    # Fifth level
    animate_objects     = { level = 5, targets = 0, concentration = true, lasts = "1 minute", own_rules = true }
    arcane_hand         = { level = 5, damage = "4d8", type = "force", higher = "2d8", attack = "melee", again = "bonus_action", concentration = true, lasts = "1 minute", evocation = true }
    cloudkill           = { level = 5, damage = "5d8", type = "poison", higher = "1d8", save = "con", half = true, delayed = true, each_turn = "start", area = 20, concentration = true, lasts = "10 minutes" }
    cone_of_cold        = { level = 5, damage = "8d8", type = "cold", higher = "1d8", save = "con", half = true, area = 60, shape = "cone", evocation = true }
    contact_other_plane = { level = 5, damage = "6d6", type = "psychic", save = "int", dc = 15, targets = 0, takes = null }
    dream               = { level = 5, damage = "3d6", type = "psychic", save = "wis", delayed = true, takes = null, lasts = "8 hours" }
    flame_strike        = { level = 5, damage = "4d6", type = "fire", extra = "4d6", extra_type = "radiant", higher = "1d6", save = "dex", half = true, area = 10, evocation = true }
    geas                = { level = 5, later = "5d10", type = "psychic", save = "wis", effect = "charmed", takes = null, lasts = "30 days" }
    greater_restoration = { level = 5, own_rules = true }
    hold_monster        = { level = 5, save = "wis", effect = "paralyzed", save_ends = true, spares = ["undead"], more_targets = true, concentration = true, lasts = "1 minute" }
    insect_plague       = { level = 5, damage = "4d10", type = "piercing", higher = "1d10", save = "con", half = true, each_turn = "end", area = 20, concentration = true, lasts = "10 minutes" }
    mass_cure_wounds    = { level = 5, heals = "3d8", higher = "1d8", adds_mod = true, spares = ["undead", "construct"], targets = 6 }
    raise_dead          = { level = 5, revives = 1, takes = null }
    reincarnate         = { level = 5, revives = 999, takes = null }

    # Sixth level
    blade_barrier   = { level = 6, damage = "6d10", type = "slashing", save = "dex", half = true, delayed = true, each_turn = "start", area = 100, shape = "line", concentration = true, lasts = "10 minutes", evocation = true }
    chain_lightning = { level = 6, damage = "10d8", type = "lightning", save = "dex", half = true, targets = 4, more_targets = true, evocation = true }
    circle_of_death = { level = 6, damage = "8d6", type = "necrotic", higher = "2d6", save = "con", half = true, area = 60 }
    disintegrate    = { level = 6, damage = "10d6+40", type = "force", higher = "3d6", save = "dex" }
    forbiddance     = { level = 6, damage = "5d10", type = "radiant", delayed = true, each_turn = "start", area = 200, shape = "cube", takes = null, lasts = "24 hours" }
    freezing_sphere = { level = 6, damage = "10d6", type = "cold", higher = "1d6", save = "con", half = true, area = 60, evocation = true }
    harm            = { level = 6, damage = "14d6", type = "necrotic", save = "con", half = true, lasts = "1 hour", own_rules = true }
    heal            = { level = 6, heals = 70, higher = 10, spares = ["undead", "construct"] }
    heroes_feast    = { level = 6, targets = 13, takes = null, lasts = "24 hours", own_rules = true, aliases = ["heroes' feast"] }
    sunbeam         = { level = 6, damage = "6d8", type = "radiant", save = "con", half = true, effect = "blinded", until = "caster_starts", again = "action", area = 60, shape = "line", concentration = true, lasts = "1 minute", evocation = true }
    wall_of_ice     = { level = 6, damage = "10d6", type = "cold", higher = "2d6", save = "dex", half = true, area = 100, shape = "line", concentration = true, lasts = "10 minutes", lingers = true, evocation = true }
    wall_of_thorns  = { level = 6, damage = "7d8", type = "piercing", higher = "1d8", save = "dex", half = true, each_turn = "end", area = 60, shape = "line", concentration = true, lasts = "10 minutes" }

    # Seventh level
    arcane_sword           = { level = 7, damage = "3d10", type = "force", attack = "melee", again = "bonus_action", concentration = true, lasts = "1 minute", evocation = true }
    delayed_blast_fireball = { level = 7, damage = "12d6", type = "fire", higher = "1d6", save = "dex", half = true, delayed = true, area = 20, concentration = true, lasts = "1 minute", evocation = true }
    divine_word            = { level = 7, save = "cha", area = 30, takes = "bonus_action", own_rules = true, evocation = true }
    etherealness           = { level = 7, damage = 10, type = "force", delayed = true, targets = 0, lasts = "8 hours" }
    finger_of_death        = { level = 7, damage = "7d8+30", type = "necrotic", save = "con", half = true }
    fire_storm             = { level = 7, damage = "7d10", type = "fire", save = "dex", half = true, area = 30, shape = "cube", evocation = true }
    prismatic_spray        = { level = 7, damage = "10d6", save = "dex", half = true, area = 60, shape = "cone", own_rules = true, evocation = true }
    regenerate             = { level = 7, heals = "4d8+15", takes = null, lasts = "1 hour" }
    resurrection           = { level = 7, revives = 999, takes = null }
    reverse_gravity        = { level = 7, damage = "10d6", type = "bludgeoning", save = "dex", effect = "prone", delayed = true, area = 50, concentration = true, lasts = "1 minute" }
    symbol                 = { level = 7, damage = "10d10", type = "necrotic", save = "con", half = true, delayed = true, area = 60, takes = null }
    teleport               = { level = 7, damage = "3d10", type = "force", delayed = true, targets = 9, until = "caster_starts" }

    # Eighth level
    earthquake       = { level = 8, damage = "5d6", type = "bludgeoning", save = "dex", half = true, effect = "prone", delayed = true, area = 100, concentration = true, lasts = "1 minute", evocation = true }
    feeblemind       = { level = 8, damage = "4d6", type = "psychic", save = "int", marks = true }
    incendiary_cloud = { level = 8, damage = "10d8", type = "fire", save = "dex", half = true, each_turn = "end", area = 20, concentration = true, lasts = "1 minute" }
    power_word_stun  = { level = 8, effect = "stunned" }
    sunburst         = { level = 8, damage = "12d6", type = "radiant", save = "con", half = true, effect = "blinded", save_ends = true, area = 60, lasts = "1 minute", evocation = true }

    # Ninth level
    mass_heal          = { level = 9, covers = 700, spares = ["undead", "construct"], area = 60 }
    meteor_swarm       = { level = 9, damage = "20d6", type = "fire", extra = "20d6", extra_type = "bludgeoning", save = "dex", half = true, area = 40, evocation = true }
    power_word_kill    = { level = 9 }
    prismatic_wall     = { level = 9, damage = "10d6", type = "fire", save = "dex", half = true, delayed = true, area = 90, shape = "line", lasts = "10 minutes" }
    storm_of_vengeance = { level = 9, damage = "2d6", type = "thunder", save = "con", effect = "deafened", again = "action", area = 360, concentration = true, lasts = "1 minute" }
    true_resurrection  = { level = 9, revives = 999, takes = null }
    weird              = { level = 9, damage = "4d10", type = "psychic", save = "wis", effect = "frightened", save_ends = true, delayed = true, each_turn = "end", area = 30, concentration = true, lasts = "1 minute" }
    wish               = { level = 9, targets = 20 }

    # The rest spend their slot and take up concentration. What they do is for the GM to say.
    dancing_lights            = { level = 0, concentration = true, lasts = "1 minute", by_hand = true }
    druidcraft                = { level = 0, by_hand = true }
    light                     = { level = 0, by_hand = true }
    mage_hand                 = { level = 0, by_hand = true }
    mending                   = { level = 0, takes = null, by_hand = true }
    message                   = { level = 0, by_hand = true }
    minor_illusion            = { level = 0, by_hand = true }
    prestidigitation          = { level = 0, by_hand = true }
    thaumaturgy               = { level = 0, by_hand = true }
    true_strike               = { level = 0, concentration = true, until = "caster_ends", by_hand = true }
    alarm                     = { level = 1, takes = null, by_hand = true }
    animal_friendship         = { level = 1, by_hand = true }
    command                   = { level = 1, by_hand = true }
    comprehend_languages      = { level = 1, by_hand = true }
    create_or_destroy_water   = { level = 1, by_hand = true }
    detect_evil_and_good      = { level = 1, concentration = true, lasts = "10 minutes", by_hand = true }
    detect_magic              = { level = 1, concentration = true, lasts = "10 minutes", by_hand = true }
    detect_poison_and_disease = { level = 1, concentration = true, lasts = "10 minutes", by_hand = true }
    disguise_self             = { level = 1, by_hand = true }
    expeditious_retreat       = { level = 1, takes = "bonus_action", concentration = true, lasts = "10 minutes", by_hand = true }
    feather_fall              = { level = 1, takes = "reaction", by_hand = true }
    find_familiar             = { level = 1, takes = null, by_hand = true }
    floating_disk             = { level = 1, by_hand = true }
    fog_cloud                 = { level = 1, concentration = true, lasts = "1 hour", by_hand = true }
    identify                  = { level = 1, takes = null, by_hand = true }
    illusory_script           = { level = 1, takes = null, by_hand = true }
    jump                      = { level = 1, by_hand = true }
    purify_food_and_drink     = { level = 1, by_hand = true }
    sanctuary                 = { level = 1, takes = "bonus_action", by_hand = true }
    silent_image              = { level = 1, concentration = true, lasts = "10 minutes", by_hand = true }
    speak_with_animals        = { level = 1, by_hand = true }
    unseen_servant            = { level = 1, by_hand = true }
    animal_messenger          = { level = 2, by_hand = true }
    arcane_lock               = { level = 2, by_hand = true }
    arcanists_magic_aura      = { level = 2, aliases = ["arcanist's magic aura"], by_hand = true }
    augury                    = { level = 2, takes = null, by_hand = true }
    calm_emotions             = { level = 2, concentration = true, lasts = "1 minute", by_hand = true }
    continual_flame           = { level = 2, by_hand = true }
    darkness                  = { level = 2, concentration = true, lasts = "10 minutes", by_hand = true }
    darkvision                = { level = 2, by_hand = true }
    detect_thoughts           = { level = 2, concentration = true, lasts = "1 minute", by_hand = true }
    enhance_ability           = { level = 2, concentration = true, lasts = "1 hour", by_hand = true }
    enthrall                  = { level = 2, by_hand = true }
    find_steed                = { level = 2, takes = null, by_hand = true }
    find_traps                = { level = 2, by_hand = true }
    gentle_repose             = { level = 2, by_hand = true }
    gust_of_wind              = { level = 2, concentration = true, lasts = "1 minute", by_hand = true }
    knock                     = { level = 2, by_hand = true }
    levitate                  = { level = 2, concentration = true, lasts = "10 minutes", by_hand = true }
    locate_animals_or_plants  = { level = 2, by_hand = true }
    locate_object             = { level = 2, concentration = true, lasts = "10 minutes", by_hand = true }
    magic_mouth               = { level = 2, takes = null, by_hand = true }
    misty_step                = { level = 2, takes = "bonus_action", by_hand = true }
    pass_without_trace        = { level = 2, concentration = true, lasts = "1 hour", by_hand = true }
    protection_from_poison    = { level = 2, by_hand = true }
    rope_trick                = { level = 2, by_hand = true }
    see_invisibility          = { level = 2, by_hand = true }
    silence                   = { level = 2, concentration = true, lasts = "10 minutes", by_hand = true }
    spider_climb              = { level = 2, concentration = true, lasts = "1 hour", by_hand = true }
    suggestion                = { level = 2, concentration = true, lasts = "8 hours", by_hand = true }
    zone_of_truth             = { level = 2, by_hand = true }
    animate_dead              = { level = 3, takes = null, by_hand = true }
    blink                     = { level = 3, by_hand = true }
    clairvoyance              = { level = 3, takes = null, concentration = true, lasts = "10 minutes", by_hand = true }
    conjure_animals           = { level = 3, concentration = true, lasts = "1 hour", by_hand = true }
    create_food_and_water     = { level = 3, by_hand = true }
    daylight                  = { level = 3, by_hand = true }
    dispel_magic              = { level = 3, by_hand = true }
    fly                       = { level = 3, concentration = true, lasts = "10 minutes", by_hand = true }
    gaseous_form              = { level = 3, concentration = true, lasts = "1 hour", by_hand = true }
    magic_circle              = { level = 3, takes = null, by_hand = true }
    major_image               = { level = 3, concentration = true, unaided_at = 6, lasts = "10 minutes", by_hand = true }
    nondetection              = { level = 3, by_hand = true }
    phantom_steed             = { level = 3, takes = null, by_hand = true }
    plant_growth              = { level = 3, by_hand = true }
    remove_curse              = { level = 3, by_hand = true }
    sending                   = { level = 3, by_hand = true }
    sleet_storm               = { level = 3, concentration = true, lasts = "1 minute", by_hand = true }
    speak_with_dead           = { level = 3, by_hand = true }
    speak_with_plants         = { level = 3, by_hand = true }
    stinking_cloud            = { level = 3, concentration = true, lasts = "1 minute", by_hand = true }
    tiny_hut                  = { level = 3, takes = null, by_hand = true }
    tongues                   = { level = 3, by_hand = true }
    water_breathing           = { level = 3, by_hand = true }
    water_walk                = { level = 3, by_hand = true }
    arcane_eye                = { level = 4, concentration = true, lasts = "1 hour", by_hand = true }
    compulsion                = { level = 4, concentration = true, lasts = "1 minute", by_hand = true }
    confusion                 = { level = 4, concentration = true, lasts = "1 minute", by_hand = true }
    conjure_minor_elementals  = { level = 4, takes = null, concentration = true, lasts = "1 hour", by_hand = true }
    conjure_woodland_beings   = { level = 4, concentration = true, lasts = "1 hour", by_hand = true }
    divination                = { level = 4, by_hand = true }
    dominate_beast            = { level = 4, concentration = true, lasts = "1 minute", by_hand = true }
    fabricate                 = { level = 4, takes = null, by_hand = true }
    freedom_of_movement       = { level = 4, by_hand = true }
    giant_insect              = { level = 4, concentration = true, lasts = "10 minutes", by_hand = true }
    hallucinatory_terrain     = { level = 4, takes = null, by_hand = true }
    locate_creature           = { level = 4, concentration = true, lasts = "1 hour", by_hand = true }
    polymorph                 = { level = 4, concentration = true, lasts = "1 hour", by_hand = true }
    private_sanctum           = { level = 4, takes = null, by_hand = true }
    resilient_sphere          = { level = 4, concentration = true, lasts = "1 minute", by_hand = true }
    secret_chest              = { level = 4, by_hand = true }
    stone_shape               = { level = 4, by_hand = true }
    antilife_shell            = { level = 5, concentration = true, lasts = "1 hour", by_hand = true }
    awaken                    = { level = 5, takes = null, by_hand = true }
    commune                   = { level = 5, takes = null, by_hand = true }
    commune_with_nature       = { level = 5, takes = null, by_hand = true }
    conjure_elemental         = { level = 5, takes = null, concentration = true, lasts = "1 hour", by_hand = true }
    contagion                 = { level = 5, by_hand = true }
    creation                  = { level = 5, takes = null, by_hand = true }
    dispel_evil_and_good      = { level = 5, concentration = true, lasts = "1 minute", by_hand = true }
    dominate_person           = { level = 5, concentration = true, lasts = "1 minute", by_hand = true }
    hallow                    = { level = 5, takes = null, by_hand = true }
    legend_lore               = { level = 5, takes = null, by_hand = true }
    mislead                   = { level = 5, concentration = true, lasts = "1 hour", by_hand = true }
    modify_memory             = { level = 5, concentration = true, lasts = "1 minute", by_hand = true }
    passwall                  = { level = 5, by_hand = true }
    planar_binding            = { level = 5, takes = null, by_hand = true }
    scrying                   = { level = 5, takes = null, concentration = true, lasts = "10 minutes", by_hand = true }
    seeming                   = { level = 5, by_hand = true }
    telekinesis               = { level = 5, concentration = true, lasts = "10 minutes", by_hand = true }
    telepathic_bond           = { level = 5, by_hand = true }
    teleportation_circle      = { level = 5, takes = null, by_hand = true }
    tree_stride               = { level = 5, concentration = true, lasts = "1 minute", by_hand = true }
    wall_of_force             = { level = 5, concentration = true, lasts = "10 minutes", by_hand = true }
    wall_of_stone             = { level = 5, concentration = true, lasts = "10 minutes", by_hand = true }
    conjure_fey               = { level = 6, takes = null, concentration = true, lasts = "1 hour", by_hand = true }
    contingency               = { level = 6, takes = null, by_hand = true }
    create_undead             = { level = 6, takes = null, by_hand = true }
    eyebite                   = { level = 6, concentration = true, lasts = "1 minute", by_hand = true }
    find_the_path             = { level = 6, takes = null, concentration = true, lasts = "24 hours", by_hand = true }
    flesh_to_stone            = { level = 6, concentration = true, lasts = "1 minute", by_hand = true }
    globe_of_invulnerability  = { level = 6, concentration = true, lasts = "1 minute", by_hand = true }
    guards_and_wards          = { level = 6, takes = null, by_hand = true }
    instant_summons           = { level = 6, takes = null, by_hand = true }
    irresistible_dance        = { level = 6, concentration = true, lasts = "1 minute", by_hand = true }
    magic_jar                 = { level = 6, takes = null, by_hand = true }
    mass_suggestion           = { level = 6, by_hand = true }
    move_earth                = { level = 6, concentration = true, lasts = "2 hours", by_hand = true }
    planar_ally               = { level = 6, takes = null, by_hand = true }
    programmed_illusion       = { level = 6, by_hand = true }
    transport_via_plants      = { level = 6, by_hand = true }
    true_seeing               = { level = 6, by_hand = true }
    wind_walk                 = { level = 6, takes = null, by_hand = true }
    word_of_recall            = { level = 6, by_hand = true }
    conjure_celestial         = { level = 7, takes = null, concentration = true, lasts = "1 hour", by_hand = true }
    forcecage                 = { level = 7, by_hand = true }
    magnificent_mansion       = { level = 7, takes = null, by_hand = true }
    mirage_arcane             = { level = 7, takes = null, by_hand = true }
    plane_shift               = { level = 7, by_hand = true }
    project_image             = { level = 7, concentration = true, lasts = "24 hours", by_hand = true }
    sequester                 = { level = 7, by_hand = true }
    simulacrum                = { level = 7, takes = null, by_hand = true }
    animal_shapes             = { level = 8, concentration = true, lasts = "24 hours", by_hand = true }
    antimagic_field           = { level = 8, concentration = true, lasts = "1 hour", by_hand = true }
    antipathy_sympathy        = { level = 8, takes = null, by_hand = true }
    clone                     = { level = 8, takes = null, by_hand = true }
    control_weather           = { level = 8, takes = null, concentration = true, lasts = "8 hours", by_hand = true }
    demiplane                 = { level = 8, by_hand = true }
    dominate_monster          = { level = 8, concentration = true, lasts = "1 hour", by_hand = true }
    glibness                  = { level = 8, by_hand = true }
    holy_aura                 = { level = 8, concentration = true, lasts = "1 minute", by_hand = true }
    maze                      = { level = 8, concentration = true, lasts = "10 minutes", by_hand = true }
    mind_blank                = { level = 8, by_hand = true }
    astral_projection         = { level = 9, takes = null, by_hand = true }
    foresight                 = { level = 9, takes = null, by_hand = true }
    gate                      = { level = 9, concentration = true, lasts = "1 minute", by_hand = true }
    imprisonment              = { level = 9, takes = null, by_hand = true }
    shapechange               = { level = 9, concentration = true, lasts = "1 hour", by_hand = true }
    time_stop                 = { level = 9, by_hand = true }
    true_polymorph            = { level = 9, concentration = true, lasts = "1 hour", by_hand = true }
  }
}
