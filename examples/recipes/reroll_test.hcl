test "each token buys a try, and the best try counts" {
  script = <<-EOT
    add Red fighting d8
    grant tokens to Red
    dice 3 2 1 1 8 2 5
    Red tests fighting
    choose yes
    expect said "Red has 3"
    choose yes
    choose no
    expect said "trait roll: 10"
    expect Red.features.tokens.uses_left == 1
  EOT
}

test "with no token left, nothing is asked" {
  script = <<-EOT
    add Red
    add Blue fighting 0
    expect refused Blue tests fighting
    grant tokens to Red
    dice 1 1 1 1 1 1 2 1
    Red tests fighting
    choose always
    expect said "trait roll: 2"
    expect Red.features.tokens.uses_left == 0
    end session
    expect Red.features.tokens.uses_left == 3
  EOT
}
