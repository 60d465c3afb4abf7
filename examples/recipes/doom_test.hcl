test "doom grows by the hour, however many are playing" {
  script = <<-EOT
    wait 2 hours
    add 3 Hero
    wait 1 hour
    expect shared.doom == 3
    expect refused spend 4 doom
    spend 3 doom
    expect shared.doom == 0
  EOT
}

test "a clock fills once, and by itself" {
  script = <<-EOT
    tick alarm by 3
    tick ritual
    expect shared.doom == 0
    tick alarm by 3
    expect said "the guards arrive"
    tick alarm
    expect shared.doom == 2 and shared.clock.alarm == 4 and shared.clock.ritual == 1
  EOT
}
