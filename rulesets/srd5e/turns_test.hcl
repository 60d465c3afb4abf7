test "an action, a bonus action and a reaction last until the next turn, and refuse nothing" {
  script = <<-EOT
    add Oda
    add Gob hp 99 ac 30
    arm Oda with axe to hit 0 damage 1 slashing
    Oda attacks Gob
    expect !Oda.used_this_turn.action
    start fight
    Oda attacks Gob
    Oda attacks Gob
    Oda attacks Gob as a bonus action
    expect Oda.used_this_turn.action && Oda.used_this_turn.bonus_action && can_react(Oda)
    next
    Oda attacks Gob as a reaction
    expect !can_react(Oda)
    next
    expect !Oda.used_this_turn.action && !Oda.used_this_turn.bonus_action && can_react(Oda)
    Gob takes a reaction
    expect !can_react(Gob)
    end fight
    expect can_react(Gob)
  EOT
}

test "the surprised lose a turn, and cannot react until it is over" {
  script = <<-EOT
    add Oda
    add Gob
    add Bo
    inflict surprised on Gob
    start fight
    expect !can_react(Gob)
    next
    expect acting == Bo && can_react(Gob)
  EOT
}
